//! The status line.

use egui::{Align, Label, Layout, RichText, Ui};
use so_long_core::lint::Severity;
use so_long_core::route::Verdict;
use so_long_core::text::count;

use super::Editor;
use super::commands::Command;
use super::look::{self, bad, good};
use super::tabs::Tab;
use crate::model::{OpenMap, Standing};

pub(super) fn show(ui: &mut Ui, editor: &Editor) -> Option<Command> {
    let (open_map, mut asked) = (&editor.tab.open_map, None);
    if open_map.is_in_conflict {
        ui.horizontal(|ui| {
            ui.colored_label(
                bad(ui, Severity::Warning),
                "Another program has changed this file. Saving will ask before it overwrites that.",
            );
            asked = ui
                .button("Load their version")
                .on_hover_text("Undo brings yours back")
                .clicked()
                .then_some(Command::Reload);
        });
    }
    ui.horizontal(|ui| {
        ui.set_min_height(24.0);
        let verdict = verdict(ui, open_map);
        if editor.dialog.is_none() {
            crate::platform::announce(verdict.text());
        }
        ui.label(verdict);
        if let Some(alive) = alive(ui, &editor.tab) {
            ui.separator();
            ui.label(alive);
        }
        let mut facts = vec![format!("{}×{}", open_map.grid().width(), open_map.grid().height())];
        facts.extend(open_map.verdict().filter(|_| !editor.is_narrow()).map(|verdict| {
            format!(
                "{}, {}",
                count(verdict.collectibles, "collectible"),
                count(verdict.enemies, "enemy")
            )
        }));
        facts.extend(open_map.tools.selection.as_ref().map(|selection| {
            format!("{}×{} selected", selection.area.x.len(), selection.area.y.len())
        }));
        for fact in facts.into_iter().chain(editor.tab.analysis.summary()) {
            ui.separator();
            ui.label(fact);
        }
        if let Some(work) = editor
            .tab
            .fix
            .as_ref()
            .map(|task| task.name)
            .or(editor.export.as_ref().map(|_| "Exporting…"))
            .or(editor.tab.analysis.work())
        {
            ui.separator();
            ui.label(work);
            asked = ui.button("Cancel").clicked().then_some(Command::CancelWork).or(asked.take());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (line, column) = (open_map.cursor.y + 1, open_map.cursor.x + 1);
            ui.label(if editor.is_narrow() {
                format!("{line}:{column}")
            } else {
                format!("line {line}, column {column}")
            });
            if let Some((notice, _)) = editor
                .tab
                .notice
                .as_ref()
                .filter(|(_, revision)| *revision == open_map.history.revision())
            {
                ui.separator();
                ui.add(Label::new(RichText::new(notice).strong()).truncate());
            }
        });
    });
    asked
}

/// What `lint` says of the map, with the levels and the expectation of its config.
fn verdict(ui: &Ui, open_map: &OpenMap) -> RichText {
    match open_map.verdict() {
        _ if open_map.config().is_excluded() => RichText::new("Excluded from lint").weak(),
        Some(verdict) => look::standing(ui, Standing::of(&verdict.report)),
        None if open_map.has_check_failed() => {
            RichText::new("The check has failed").color(bad(ui, Severity::Error))
        }
        None => RichText::new("Checking…").weak(),
    }
}

/// What the solver says of a valid map with enemies.
fn alive(ui: &Ui, Tab { open_map, analysis, .. }: &Tab) -> Option<RichText> {
    open_map.verdict().filter(|verdict| verdict.enemies > 0 && !analysis.is_invalid)?;
    let Some(solved) = &analysis.solved.result else {
        return (!analysis.solved.is_at_work())
            .then(|| RichText::new("Not tried with its enemies").weak());
    };
    let (words, colour) = match solved.verdict {
        Verdict::Won(_) => ("Can be won alive", good(ui)),
        Verdict::Impossible(_) => ("Cannot be won", bad(ui, Severity::Error)),
        Verdict::Unknown => ("No win found", bad(ui, Severity::Warning)),
    };
    Some(RichText::new(format!("{words} ({})", solved.game)).color(colour))
}
