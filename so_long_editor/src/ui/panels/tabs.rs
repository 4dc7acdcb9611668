//! The row of tabs.

use egui::{Button, ScrollArea, Ui};

use crate::model::{OpenMap, Project};
use crate::ui::Snapshot;
use crate::ui::commands::Command;

/// Returns a map's name, with a star if it has unsaved tiles or rules.
pub(crate) fn marked_name(map: &OpenMap, project: &Project) -> String {
    let is_unsaved = map.is_modified() || project.has_unsaved_rules_from(&map.place());
    map.name() + if is_unsaved { " *" } else { "" }
}

pub(crate) fn show(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let mut asked = None;
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (place, map) in editor.documents.all().iter().enumerate() {
            let name = map.name();
            let is_shown = place == editor.documents.shown_index();
            let text = marked_name(map, editor.project);
            let label =
                ui.add(Button::selectable(is_shown, text)).accessible_name(format!("Tab {name}"));
            if is_shown
                && ui.data_mut(|data| {
                    std::mem::replace(data.get_temp_mut_or(ui.scope_id(), usize::MAX), place)
                }) != place
            {
                label.scroll_to_me(None);
            }
            let close = ui
                .add(Button::new("×").frame_when_inactive(false))
                .accessible_name(format!("Close {name}"));
            if close.clicked() || label.middle_clicked() {
                asked = Some(Command::CloseTabAt(place));
            } else if label.clicked() {
                asked = Some(Command::ShowTab(place));
            }
            ui.add_space(6.0);
        }
    };
    ScrollArea::horizontal().show(ui, |ui| ui.horizontal(row));
    asked
}
