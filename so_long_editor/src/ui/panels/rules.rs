//! The settings that can be changed in the window.

use egui::{Grid, TextEdit, Ui};
use so_long_core::lint::Severity;
use so_long_core::project::Change;
use so_long_core::{Dialect, LockedExit, Tile};

use super::letters;
use crate::ui::Snapshot;
use crate::ui::commands::Command;
use crate::ui::widgets::look;

pub(crate) fn show(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let options = editor.map().options();
    let mut change = None;
    let mut asked = None;
    Grid::new("rules").num_columns(2).spacing([4.0, 5.0]).show(ui, |ui| {
        let hint = "mandatory: E is the exit. bonus: X is the exit, and E an enemy.";
        if let Some(dialect) = choice(ui, "Dialect", hint, Dialect::ALL, options.dialect()) {
            change = Some(Change::Dialect(dialect));
        }
        let hint = "Whether the player can cross the exit before it opens";
        if let Some(rule) = choice(ui, "Locked exit", hint, LockedExit::ALL, options.locked_exit())
        {
            change = Some(Change::LockedExit(rule));
        }
        let hint = "Whether a map may have more than one exit";
        let exits = if options.several_exits() { "several" } else { "one" };
        if let Some(exits) = choice(ui, "Exits", hint, &["one", "several"], exits) {
            change = Some(Change::SeveralExits(exits == "several"));
        }
        for (tile, name, hint) in [
            (Tile::Enemy, "Enemies", "More characters that are enemies, such as XM"),
            (Tile::Hazard, "Hazards", "Characters that stand still and kill, such as T"),
        ] {
            if let Some(letters) = letter_list(ui, editor, tile, name, hint) {
                asked = Some(Command::SetLetters(tile, letters));
            }
        }
        change = new_letter(ui).or(change.take());
    });
    change = letters::show(ui, options, &editor.view.art.atlas).or(change);
    if let Some(refusal) = &editor.tab().rule_refusal {
        ui.colored_label(ui.visuals().error_fg_color, refusal);
    }
    unsaved_changes(ui, editor).or(change.map(Command::ChangeRules)).or(asked)
}

/// Lists the unsaved changes of the whole project, whichever tab they were made in.
fn unsaved_changes(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    if !editor.project.has_unsaved_rules() {
        return None;
    }
    ui.colored_label(look::bad(ui, Severity::Warning), "lint does not know these rules yet:");
    for line in editor.project.unsaved_rules_in_words() {
        ui.weak(line);
    }
    let mut asked = None;
    ui.horizontal(|ui| {
        let hint = "Write them to so_long.toml. Saving a map saves its rules too.";
        if ui.button("Save rules").on_hover_text(hint).clicked() {
            asked = Some(Command::SaveRules);
        }
        if ui.button("Revert").clicked() {
            asked = Some(Command::RevertRules);
        }
    });
    asked
}

/// Shows the field for adding a character, which starts as a wall.
fn new_letter(ui: &mut Ui) -> Option<Change> {
    let label = ui.label("Legend").on_hover_text("Give another character a tile");
    let mut typed = String::new();
    ui.add(TextEdit::singleline(&mut typed).hint_text("add a character").desired_width(110.0))
        .labelled_by(label.id);
    ui.end_row();
    typed.chars().next().map(|symbol| Change::Letter(symbol, Some(Tile::Wall)))
}

/// Shows the field of the enemies or the hazards, and returns its text if that has changed.
fn letter_list(
    ui: &mut Ui,
    editor: Snapshot,
    tile: Tile,
    name: &str,
    hint: &str,
) -> Option<String> {
    let label = ui.label(name).on_hover_text(hint);
    let config = editor.map().config();
    let mut letters = match &editor.tab().refused_letters {
        Some((refused, letters)) if *refused == tile => letters.clone(),
        _ if tile == Tile::Enemy => config.enemies().to_owned(),
        _ => config.hazards().to_owned(),
    };
    let field = TextEdit::singleline(&mut letters).hint_text("none").desired_width(110.0);
    let has_changed = ui.add(field).labelled_by(label.id).changed();
    ui.end_row();
    has_changed.then_some(letters)
}

/// Shows a row of values, and returns the one that was clicked.
fn choice<T: Copy + PartialEq + ToString>(
    ui: &mut Ui,
    name: &str,
    hint: &str,
    values: &[T],
    current: T,
) -> Option<T> {
    ui.label(name).on_hover_text(hint);
    let mut chosen = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        for &value in values {
            let button = ui.selectable_label(value == current, value.to_string());
            if button.on_hover_text(hint).clicked() {
                chosen = Some(value);
            }
        }
    });
    ui.end_row();
    chosen
}
