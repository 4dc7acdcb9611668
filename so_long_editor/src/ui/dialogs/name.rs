//! Asks for the name of a map in the project.

use egui::{Key, TextEdit, Ui};

use super::super::Editor;
use super::super::commands::Command;
use super::super::projects::Naming;
use super::{Answer, CANCEL, buttons};

pub(in crate::ui) struct NameField {
    naming: Naming,
    text: String,
    refusal: Option<String>,
    wants_focus: bool,
}

impl NameField {
    /// It starts with the shown map's name, or for a new map with that one's folder.
    pub(in crate::ui) fn new(naming: Naming, editor: &Editor) -> Self {
        let path = editor
            .tab
            .open_map
            .path()
            .zip(editor.project.as_ref())
            .filter(|(path, project)| path.starts_with(&project.folder));
        let name = path
            .map(|(path, project)| project.name_of(&path.with_extension("")))
            .unwrap_or_default();
        let text = match naming {
            Naming::Add => {
                name[..name.rfind(std::path::is_separator).map_or(0, |at| at + 1)].to_owned()
            }
            Naming::Duplicate => name + "_copy",
            Naming::Rename => name,
        };
        Self { naming, text, refusal: None, wants_focus: true }
    }

    /// Returns whether the dialog is done.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        ui.heading(Command::Name(self.naming).name());
        let label = ui.label("Name");
        let field = ui
            .add(TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY))
            .labelled_by(label.id);
        if ui.is_visible() && std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        self.refusal
            .iter()
            .for_each(|why| drop(ui.colored_label(ui.visuals().error_fg_color, why)));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        match buttons(ui, &[("OK", Answer::Confirm), CANCEL])
            .or(is_entered.then_some(Answer::Confirm))
        {
            Some(Answer::Confirm) => {
                (self.refusal, self.wants_focus) =
                    (editor.name_map(self.naming, &self.text).err(), true);
                self.refusal.is_none()
            }
            answer => answer.is_some(),
        }
    }
}
