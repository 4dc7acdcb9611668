//! The settings that can be changed in the window.

use egui::{ComboBox, Grid, Ui};
use so_long_core::lint::Severity;
use so_long_core::project::Change;
use so_long_core::{Dialect, LockedExit};

use super::letters;
use crate::ui::Snapshot;
use crate::ui::commands::Command;
use crate::ui::widgets::look;

/// Of more unsaved changes, only the number is shown.
const MOST_LISTED: usize = 3;

pub(super) fn show(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let options = editor.map().options();
    let mut change = None;
    Grid::new("rules").num_columns(2).spacing([6.0, 5.0]).show(ui, |ui| {
        let letters = [(Dialect::Mandatory, "E"), (Dialect::Bonus, "X, and E is an enemy")];
        let dialect = choice(ui, "The exit is", letters, options.dialect());
        let ways =
            [(LockedExit::Walkable, "can be walked over"), (LockedExit::Blocks, "blocks the way")];
        let locked_exit = choice(ui, "A locked exit", ways, options.locked_exit());
        let numbers = [(false, "one exit"), (true, "one or more exits")];
        let several_exits = choice(ui, "A map has", numbers, options.several_exits());
        change = dialect
            .map(Change::Dialect)
            .or(locked_exit.map(Change::LockedExit))
            .or(several_exits.map(Change::SeveralExits));
    });
    ui.separator();
    letters::show(ui, options, &editor.view.art.atlas).or(change).map(Command::ChangeRules)
}

/// Shows why a change was refused, and the unsaved changes of the whole project.
pub(super) fn unsaved_changes(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    if let Some(refusal) = &editor.tab().rule_refusal {
        ui.colored_label(ui.visuals().error_fg_color, refusal);
    }
    if !editor.project.has_unsaved_rules() {
        return None;
    }
    ui.separator();
    ui.colored_label(look::bad(ui, Severity::Warning), "lint does not know these rules yet:");
    let lines = Vec::from_iter(editor.project.unsaved_rules_in_words());
    for line in lines.iter().take(MOST_LISTED) {
        ui.add(egui::Label::new(egui::RichText::new(line).weak()).truncate());
    }
    if lines.len() > MOST_LISTED {
        ui.weak(format!("and {} more", lines.len() - MOST_LISTED))
            .on_hover_text(lines[MOST_LISTED..].join("\n"));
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
    ui.add_space(4.0);
    asked
}

/// Shows a row with a list of values, and returns the one that was chosen.
fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    values: [(T, &str); 2],
    current: T,
) -> Option<T> {
    let label = ui.label(name);
    let shown = values.iter().find(|(value, _)| *value == current).map_or("", |(_, words)| words);
    let mut chosen = None;
    let list = ComboBox::from_id_salt(name).width(140.0).selected_text(shown).show_ui(ui, |ui| {
        for (value, words) in values {
            if ui.selectable_label(value == current, words).clicked() {
                chosen = Some(value);
            }
        }
    });
    list.response.labelled_by(label.id);
    ui.end_row();
    chosen
}
