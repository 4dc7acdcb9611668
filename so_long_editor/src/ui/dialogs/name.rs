//! Asks for the name of a map in the project.

use egui::{Key, TextEdit, Ui};

use super::super::commands::{Command, Naming};
use super::{Answer, CANCEL, Reply, buttons};
use crate::model::{MapSize, OpenMap, Project};
use crate::platform::files;

pub(crate) struct NameField {
    naming: Naming,
    text: String,
    /// A free name, for a new map that is given none.
    suggestion: String,
    /// The size of a map that is added.
    pub(crate) size: MapSize,
    refusal: Option<String>,
    wants_focus: bool,
}

impl NameField {
    /// The field starts with the shown map's name, or for a new map with that map's folder.
    pub(crate) fn new(naming: Naming, map: &OpenMap, project: &Project) -> Self {
        let mut name = String::new();
        if let Some((path, listing)) = map.path().zip(project.listing())
            && path.starts_with(&listing.folder)
        {
            name = listing.name_of(&path.with_extension(""));
        }
        match naming {
            Naming::Add => {
                name.truncate(name.rfind(std::path::is_separator).map_or(0, |at| at + 1))
            }
            Naming::Duplicate => {
                let copies = (2..).map(|number| format!("{name}_copy_{number}"));
                let is_free = |copy: &String| {
                    project.path_for_new_map(copy, None).is_ok() || project.folder().is_none()
                };
                name = [format!("{name}_copy")]
                    .into_iter()
                    .chain(copies)
                    .find(is_free)
                    .unwrap_or_default();
            }
            Naming::Rename => {}
        }
        let mut suggestions = (1..).map(|number| format!("level_{number}"));
        let is_free = |suggestion: &String| {
            !files::storage()
                .exists(project.folder_for_new_map().join(format!("{name}{suggestion}.ber")))
        };
        let suggestion = if naming == Naming::Add {
            suggestions.find(is_free).unwrap_or_default()
        } else {
            String::new()
        };
        Self {
            naming,
            text: name,
            suggestion,
            size: MapSize::USUAL,
            refusal: None,
            wants_focus: true,
        }
    }

    pub(crate) fn refuse(&mut self, reason: String) {
        self.refusal = Some(reason);
        self.wants_focus = true;
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Reply {
        ui.heading(Command::Name(self.naming).name());
        let label = ui.label("Name");
        let field = ui
            .add(
                TextEdit::singleline(&mut self.text)
                    .hint_text(&self.suggestion)
                    .desired_width(f32::INFINITY),
            )
            .labelled_by(label.id);
        if ui.is_visible() && std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if self.naming == Naming::Add {
            super::size::fields(ui, &mut self.size);
        }
        if let Some(reason) = &self.refusal {
            ui.colored_label(ui.visuals().error_fg_color, reason);
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let answer = buttons(ui, &[("OK", Answer::Confirm), CANCEL]);
        if is_entered || answer == Some(Answer::Confirm) {
            let mut name = self.text.clone();
            if name.is_empty() || name.ends_with(std::path::is_separator) {
                name += &self.suggestion;
            }
            return Reply::StayWith(Command::NameMap(self.naming, name));
        }
        if answer.is_some() { Reply::Close } else { Reply::Stay }
    }
}
