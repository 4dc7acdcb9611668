//! The list of problems, each with the way to its place and its fix.

use egui::text::LayoutJob;
use egui::{Align, Color32, CursorIcon, FontSelection, Label, RichText, Sense, Ui};
use so_long_core::Position;
use so_long_core::lint::{Diagnostic, FixSafety, Rule, Severity};
use so_long_core::project;
use so_long_core::text::{Symbol, printable};

use super::{card, letters, remedies};
use crate::ui::Snapshot;
use crate::ui::commands::Command;
use crate::ui::widgets::look::{bad, good};

/// At most this many problems are listed, because more would take longer to lay out than a frame
/// has.
const MAX_LISTED: usize = 60;

pub(super) fn has_any(editor: Snapshot) -> bool {
    let is_lost = editor
        .tab()
        .analysis
        .solved
        .result
        .as_ref()
        .is_some_and(|solved| solved.verdict.route().is_none());
    let has_faults =
        editor.map().verdict().is_some_and(|verdict| !verdict.report.diagnostics().is_empty());
    is_lost || has_faults || editor.map().config_fault().is_some()
}

pub(super) fn show(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let open_map = editor.map();
    let analysis = &editor.tab().analysis;
    if let Some(fault) = open_map.config_fault() {
        return card(ui, |ui| config_fault(ui, fault));
    }
    let Some(verdict) = open_map.verdict() else {
        ui.weak(if open_map.has_check_failed() {
            "The check has failed."
        } else {
            "Waiting for the check."
        });
        return None;
    };
    let all = verdict.report.diagnostics();
    let mut asked = None;
    let solved = analysis.solved.result.as_ref();
    if let Some(solved) = solved
        && solved.verdict.route().is_none()
        && verdict.unknown_letters.is_empty()
    {
        asked = card(ui, |ui| remedies::show(ui, editor, solved));
    } else if !verdict.unknown_letters.is_empty() {
        for &letter in &verdict.unknown_letters {
            let answer = card(ui, |ui| {
                ui.strong(format!("What is “{letter}” in your game?"));
                ui.label("Until you say so, nobody knows whether this map can be won alive.");
                letters::ask_what_it_is(ui, letter)
            });
            asked = answer.map(Command::ChangeRules).or(asked);
        }
    } else if all.is_empty() {
        // With enemies, only the solver can say that a map can be won.
        let is_won =
            verdict.enemies == 0 || solved.is_some_and(|solved| solved.verdict.route().is_some());
        ui.colored_label(
            good(ui),
            if is_won && verdict.report.is_valid() {
                "None. This map can be won."
            } else {
                "No rule is broken."
            },
        );
    }
    if let Some(solved) =
        solved.filter(|solved| !solved.assumed.is_empty() && verdict.unknown_letters.is_empty())
    {
        ui.label(with_code(ui, &solved.assumed_in_full(), ui.visuals().text_color()));
    }
    if all.iter().filter(|found| found.fix().is_some()).count() > 1
        && ui
            .button("Fix all")
            .on_hover_text("Apply every fix, as one step that can be undone")
            .clicked()
    {
        asked = Some(Command::FixAll);
    }
    for found in all.iter().take(MAX_LISTED) {
        let place = found
            .span()
            .map(|span| Position::new(span.start().column() - 1, span.start().line() - 1));
        let symbol = match place {
            Some(place) if found.rule() == Rule::UnknownTile => open_map.grid().cell(place),
            _ => None,
        };
        asked = card(ui, |ui| entry(ui, found, place, symbol)).or(asked.take());
    }
    if all.len() > MAX_LISTED {
        ui.weak(format!("and {} more", all.len() - MAX_LISTED));
    }
    asked
}

fn config_fault(ui: &mut Ui, fault: &project::Error) -> Option<Command> {
    let line = fault.location().map(|place| format!(", line {}", place.line())).unwrap_or_default();
    ui.colored_label(bad(ui, Severity::Error), format!("error  so_long.toml{line}"));
    ui.label(with_code(ui, &printable(&fault.reason()), ui.visuals().strong_text_color()));
    ui.label("No map is checked until this is mended.");
    ui.button(Command::EditConfig.name()).clicked().then_some(Command::EditConfig)
}

pub(super) fn show_button(ui: &mut Ui, place: Position) -> bool {
    ui.button(format!("Show {}", place.location()))
        .on_hover_text("Go to this line and column")
        .clicked()
}

/// Shows one problem. `symbol` is the unknown character, if that is the fault.
fn entry(
    ui: &mut Ui,
    found: &Diagnostic,
    place: Option<Position>,
    symbol: Option<Symbol>,
) -> Option<Command> {
    let severity = found.severity().name();
    let heading = RichText::new(severity).color(bad(ui, found.severity()));
    let reason =
        format!("{}\nIn so_long.toml, this rule is {}.", found.rule().reason(), found.rule());
    ui.label(heading).on_hover_text(reason);
    let message = ui.add(
        Label::new(with_code(ui, found.message(), ui.visuals().strong_text_color()))
            .sense(Sense::click()),
    );
    let mut asked = None;
    if let Some(place) = place
        && message.on_hover_cursor(CursorIcon::PointingHand).clicked()
    {
        asked = Some(Command::Show(place));
    }
    if let Some(Symbol::Char(letter)) =
        symbol.filter(|symbol| matches!(symbol, Symbol::Char(letter) if !letter.is_control()))
    {
        asked = letters::ask_what_it_is(ui, letter).map(Command::ChangeRules).or(asked);
    }
    if let Some(help) = found.help() {
        ui.label(with_code(ui, help, ui.visuals().text_color()));
    }
    let buttons = |ui: &mut Ui| {
        asked = place.filter(|&place| show_button(ui, place)).map(Command::Show).or(asked.take());
        if let Some(safety) = found.fix() {
            let hint = if safety == FixSafety::Safe {
                "Changes no tile"
            } else {
                "May change tiles or drop text; Undo takes it back"
            };
            if ui
                .button("Fix")
                .accessible_name(format!("Fix {}", found.rule()))
                .on_hover_text(hint)
                .clicked()
            {
                asked = Some(Command::Fix(Box::new(found.clone())));
            }
        }
    };
    if place.is_some() || found.fix().is_some() {
        ui.horizontal(buttons);
    }
    asked
}

/// Lays out a message, with the characters that it puts between backticks shown as code.
fn with_code(ui: &Ui, text: &str, colour: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    let parts: Vec<&str> = if text.matches('`').count().is_multiple_of(2) {
        text.split('`').collect()
    } else {
        vec![text]
    };
    for (index, part) in parts.into_iter().enumerate() {
        let part = RichText::new(part).color(colour);
        let part = if index % 2 == 1 { part.code() } else { part };
        part.append_to(&mut job, ui.style(), FontSelection::Default, Align::Center);
    }
    job
}
