//! The status line.

use egui::{Align, Label, Layout, RichText, Ui};
use so_long_core::lint::Severity;
use so_long_core::route::Verdict;
use so_long_core::text::count;

use super::map_list::AT_RISK;
use crate::model::{MapStatus, OpenMap};
use crate::platform::files;
use crate::ui::Snapshot;
use crate::ui::analysis::{Analysis, Solved};
use crate::ui::commands::Command;
use crate::ui::widgets::look::{self, bad, good};

/// The points that are kept free for the map's size and the cursor's place.
const ROOM_FOR_FACTS: f32 = 340.0;

pub(crate) fn show(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let open_map = editor.map();
    let mut asked = None;
    if open_map.is_in_conflict {
        ui.horizontal(|ui| {
            ui.colored_label(
                bad(ui, Severity::Warning),
                "This file was changed somewhere else. Saving will ask before it overwrites that.",
            );
            asked = ui
                .button("Load their version")
                .on_hover_text("Undo brings yours back")
                .clicked()
                .then_some(Command::Reload);
        });
    }
    let is_on_phone = editor.view.is_on_phone();
    let layout = Layout::left_to_right(Align::Center).with_main_wrap(is_on_phone);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 24.0), layout, |ui| {
        ui.set_min_height(24.0);
        let verdict = verdict(ui, open_map);
        let notice = editor.tab().notice.as_ref();
        let notice = notice.filter(|(_, revision)| *revision == open_map.history.revision());
        let is_at_risk = open_map.path().is_some_and(|path| files::at_risk().contains(path));
        if editor.view.dialog.is_none() {
            let mut words = vec![verdict.text()];
            if is_at_risk {
                words.push("Not downloaded");
            }
            words.extend(notice.map(|(notice, _)| notice.as_str()));
            crate::platform::announce(&words.join(". "));
        }
        ui.label(verdict);
        if let Some(letter) = open_map.verdict().and_then(|verdict| verdict.unknown_letters.first())
        {
            ui.separator();
            ui.colored_label(bad(ui, Severity::Warning), format!("“{letter}” is unknown"));
        } else if let Some(alive) = alive(ui, open_map, &editor.tab().analysis) {
            ui.separator();
            ui.label(alive);
            if let Some(solved) = &editor.tab().analysis.solved.result {
                assumed(ui, solved, is_on_phone);
            }
        }
        if is_at_risk {
            ui.separator();
            ui.colored_label(bad(ui, Severity::Warning), "Not downloaded").on_hover_text(AT_RISK);
        }
        let mut facts = vec![format!("{}×{}", open_map.grid().width(), open_map.grid().height())];
        if !editor.view.is_narrow()
            && let Some(verdict) = open_map.verdict()
        {
            let collectibles = count(verdict.collectibles, "collectible");
            facts.push(format!("{collectibles}, {}", count(verdict.enemies, "enemy")));
        }
        facts.extend(open_map.tools.selection.as_ref().map(|selection| {
            format!("{}×{} selected", selection.area.x.len(), selection.area.y.len())
        }));
        for fact in facts.into_iter().chain(editor.tab().analysis.summary(&editor.view.overlays)) {
            ui.separator();
            ui.label(fact);
        }
        if let Some(work) = editor
            .tab()
            .fix
            .as_ref()
            .map(|task| task.name)
            .or(editor.view.export.as_ref().map(|_| "Exporting…"))
            .or(editor.tab().analysis.work())
        {
            ui.separator();
            ui.label(work);
            asked = ui.button("Cancel").clicked().then_some(Command::CancelWork).or(asked.take());
        }
        if editor.view.own_game.is_some() {
            ui.separator();
            if ui.button("Stop my game").clicked() {
                asked = Some(Command::StopOwnGame);
            }
        }
        if is_on_phone {
            if let Some((notice, _)) = notice {
                ui.strong(notice);
            }
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let location = open_map.cursor.location();
            ui.label(if editor.view.is_narrow() {
                location.to_string()
            } else {
                format!("line {}, column {}", location.line(), location.column())
            });
            if let Some((notice, _)) = notice {
                ui.separator();
                ui.add(Label::new(RichText::new(notice).strong()).truncate());
            }
        });
    });
    asked
}

/// Returns what `lint` says of the map, with the levels and the expectation of its config.
fn verdict(ui: &Ui, open_map: &OpenMap) -> RichText {
    match open_map.verdict() {
        _ if open_map.config_fault().is_some() => look::status(ui, MapStatus::WrongConfig),
        _ if open_map.config().is_excluded() => RichText::new("Excluded from lint").weak(),
        Some(verdict) => look::status(ui, MapStatus::of(&verdict.report)),
        None if open_map.has_check_failed() => {
            RichText::new("The check has failed").color(bad(ui, Severity::Error))
        }
        None => RichText::new("Checking…").weak(),
    }
}

/// Shows how the enemies were taken to move, as far as there is room.
fn assumed(ui: &mut Ui, solved: &Solved, may_wrap: bool) {
    let advice = if solved.assumes_default { "; set it under Rules" } else { "" };
    let words = format!("if {}{advice}", solved.assumed.replace('`', ""));
    if may_wrap {
        ui.label(words);
        return;
    }
    ui.scope(|ui| {
        ui.set_max_width((ui.available_width() - ROOM_FOR_FACTS).max(60.0));
        ui.add(Label::new(words).truncate());
    });
}

/// Returns what the solver says of a valid map with enemies.
fn alive(ui: &Ui, open_map: &OpenMap, analysis: &Analysis) -> Option<RichText> {
    open_map.verdict().filter(|verdict| verdict.enemies > 0 && !analysis.is_invalid)?;
    let Some(solved) = &analysis.solved.result else {
        return (!analysis.solved.is_at_work())
            .then(|| RichText::new("Not tried with its enemies").weak());
    };
    // A verdict about a movement that nobody has declared may say nothing of the user's game.
    let (words, colour) = match solved.verdict {
        Verdict::Won(_) if solved.assumes_default => {
            ("Can be won alive", ui.visuals().text_color())
        }
        Verdict::Won(_) => ("Can be won alive", good(ui)),
        Verdict::Impossible(_) => ("Cannot be won", bad(ui, Severity::Error)),
        Verdict::Unknown => ("No win found", bad(ui, Severity::Warning)),
    };
    Some(RichText::new(format!("{words} ({})", solved.game)).color(colour))
}
