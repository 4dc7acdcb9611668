//! The menu bar.

use egui::{Button, MenuBar, Ui};
use so_long_core::text::printable;

use super::Editor;
use super::commands::{Command, MENUS};

pub(super) fn show(ui: &mut Ui, editor: &Editor) -> Option<Command> {
    let mut asked = None;
    MenuBar::new().ui(ui, |ui| {
        for (name, groups) in MENUS {
            ui.menu_button(name, |ui| {
                ui.set_min_width(230.0);
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for command in *group {
                        asked = button(ui, editor, command).or(asked.take());
                        if *command == Command::Open {
                            asked = recent(ui, editor).or(asked.take());
                        }
                    }
                }
            });
        }
    });
    asked
}

/// A command with its shortcut, lit if it is a switch that is on.
pub(super) fn button(ui: &mut Ui, editor: &Editor, command: &Command) -> Option<Command> {
    let shortcut =
        command.shortcut().map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
    let button = Button::new(command.name()).shortcut_text(shortcut);
    let button = editor.is_on(command).into_iter().fold(button, Button::selected);
    ui.add_enabled(editor.is_enabled(command), button)
        .accessible_name(command.name())
        .clicked()
        .then(|| command.clone())
}

fn recent(ui: &mut Ui, editor: &Editor) -> Option<Command> {
    let files = &editor.preferences.recent;
    let list = |ui: &mut Ui| {
        files
            .iter()
            .filter(|path| ui.button(printable(&path.to_string_lossy())).clicked())
            .last()
            .cloned()
    };
    ui.add_enabled_ui(!files.is_empty(), |ui| ui.menu_button("Open recent", list).inner.flatten())
        .inner
        .map(Command::OpenRecent)
}
