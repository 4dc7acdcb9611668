//! The dialogs that are no more than a sentence and a row of buttons.

use std::path::{Path, PathBuf};

use egui::Ui;
use so_long_core::text::printable;

use super::super::commands::{Command, Intent, Overwriting};
use super::{Answer, CANCEL, Reply, buttons, close_button, introduce};
use crate::model::{OpenMap, Project};

pub(super) fn failure(ui: &mut Ui, heading: &str, reason: &str) -> Reply {
    introduce(ui, heading, reason);
    match close_button(ui, "OK") {
        Reply::Stay if ui.input(|input| input.key_pressed(egui::Key::Enter)) => Reply::Close,
        reply => reply,
    }
}

pub(super) fn unsaved_map(ui: &mut Ui, map: &OpenMap, intent: Intent) -> Reply {
    introduce(ui, "Save your changes?", &format!("{} has changes that are not saved.", map.name()));
    save_or_discard(ui, intent, Command::SaveAndThen(intent), Command::DiscardAndThen(intent))
}

pub(super) fn unsaved_rules(ui: &mut Ui, project: &Project, intent: Intent) -> Reply {
    let changes = project.unsaved_rules_in_words().join("\n");
    introduce(
        ui,
        "Save the rules?",
        &format!("These changes are not in so_long.toml yet:\n{changes}"),
    );
    save_or_discard(
        ui,
        intent,
        Command::SaveRulesAndThen(intent),
        Command::DiscardRulesAndThen(intent),
    )
}

pub(super) fn delete(ui: &mut Ui, map: &OpenMap) -> Reply {
    let text = format!("The file {} will be gone for good. Undo cannot bring it back.", map.name());
    introduce(ui, "Delete this map?", &text);
    confirm(ui, "Delete", Command::ConfirmDelete)
}

pub(super) fn overwrite(
    ui: &mut Ui,
    map: &OpenMap,
    path: &Path,
    existing: &[PathBuf],
    by: Overwriting,
) -> Reply {
    let mut lines = Vec::new();
    for file in existing {
        let is_own = map.path() == Some(file);
        let state = if is_own { "has been changed somewhere else" } else { "exists already" };
        lines.push(format!("{} {state}.", printable(&file.to_string_lossy())));
    }
    let heading = if lines.len() > 1 { "Overwrite the files?" } else { "Overwrite the file?" };
    introduce(ui, heading, &lines.join("\n"));
    confirm(ui, "Overwrite", Command::Overwrite(path.to_owned(), by))
}

fn confirm(ui: &mut Ui, name: &str, command: Command) -> Reply {
    match buttons(ui, &[(name, Answer::Confirm), CANCEL]) {
        Some(Answer::Confirm) => Reply::CloseWith(command),
        Some(_) => Reply::Close,
        None => Reply::Stay,
    }
}

fn save_or_discard(ui: &mut Ui, intent: Intent, save: Command, discard: Command) -> Reply {
    let without =
        if matches!(intent, Intent::CloseTab | Intent::Quit) { "Discard" } else { "Leave out" };
    match buttons(ui, &[("Save", Answer::Confirm), (without, Answer::Discard), CANCEL]) {
        Some(Answer::Confirm) => Reply::CloseWith(save),
        Some(Answer::Discard) => Reply::CloseWith(discard),
        Some(_) => Reply::Close,
        None => Reply::Stay,
    }
}
