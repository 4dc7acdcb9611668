//! The menu bar.

use egui::{Button, MenuBar, Ui};
use so_long_core::text::printable;

use crate::platform::{ABILITIES, SAMPLES};
use crate::ui::Snapshot;
use crate::ui::commands::{Command, MENUS};

pub(crate) fn show(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let mut asked = None;
    MenuBar::new().ui(ui, |ui| {
        if editor.view.is_on_phone() {
            ui.spacing_mut().item_spacing.x = 3.0;
        }
        for (name, groups) in MENUS {
            ui.menu_button(name, |ui| {
                ui.set_min_width(230.0);
                let groups = groups.iter().filter(|group| group.iter().any(Command::is_offered));
                for (index, group) in groups.enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for command in group.iter().filter(|command| command.is_offered()) {
                        asked = button(ui, editor, command).or(asked.take());
                        if *command == Command::Open && ABILITIES.has_disk {
                            asked = recent(ui, editor).or(asked.take());
                        }
                    }
                }
            });
        }
        if editor.view.is_on_phone() && ui.button("Play").clicked() {
            asked = Some(Command::PlayTest);
        }
        if !SAMPLES.is_empty() {
            ui.separator();
            ui.menu_button("Samples", |ui| asked = samples(ui).or(asked.take()));
            asked = ui.button("Share").clicked().then_some(Command::Share).or(asked.take());
        }
    });
    asked
}

fn samples(ui: &mut Ui) -> Option<Command> {
    let mut asked = None;
    for (index, sample) in SAMPLES.iter().enumerate() {
        let kind = if sample.rules.is_empty() { "" } else { "with enemies" };
        if ui.add(Button::new(sample.name).shortcut_text(kind)).clicked() {
            asked = Some(Command::Sample(index));
        }
    }
    asked
}

/// Shows a command with its shortcut, lit if it is a switch that is on.
pub(crate) fn button(ui: &mut Ui, editor: Snapshot, command: &Command) -> Option<Command> {
    let shortcut =
        command.shortcut().map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
    let button = Button::new(command.name()).shortcut_text(shortcut);
    let button = editor.is_on(command).into_iter().fold(button, Button::selected);
    ui.add_enabled(editor.is_enabled(command), button)
        .accessible_name(command.name())
        .clicked()
        .then(|| command.clone())
}

fn recent(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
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
