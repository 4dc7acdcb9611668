//! Links that hold the shown map and its rules.

use egui::{TextEdit, Ui};

use super::super::Editor;
use super::{Answer, buttons};
use crate::model::{Opening, Parcel, rules_text};

pub(in crate::ui) struct Share {
    to_editor: String,
    to_game: String,
    copied: Opening,
}

impl Share {
    /// Copies the link to the editor at once.
    pub(in crate::ui) fn new(editor: &Editor, page: &str) -> Result<Self, String> {
        let open_map = &editor.tab.open_map;
        let rules = rules_text(open_map.config().settings());
        let parcel = Parcel {
            mode: editor.trial.mode,
            seed: editor.trial.seed,
            ..Parcel::new(&open_map.name(), &rules, open_map.grid().document().to_bytes())
        };
        let link = |opening| parcel.to_link(opening).map(|fragment| format!("{page}#{fragment}"));
        let share = Self {
            to_editor: link(Opening::Editor)?,
            to_game: link(Opening::Game)?,
            copied: Opening::Editor,
        };
        editor.context.copy_text(share.to_editor.clone());
        Ok(share)
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> bool {
        /// A field of more is too slow to lay out.
        const MAX_SHOWN: usize = 20_000;
        ui.heading("Share this map");
        ui.label("The link holds the map and its rules. Nothing is uploaded.");
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            for (opening, name, link) in [
                (Opening::Editor, "Open in the editor", &self.to_editor),
                (Opening::Game, "Open in the game", &self.to_game),
            ] {
                if ui.radio_value(&mut self.copied, opening, name).clicked() {
                    ui.copy_text(link.clone());
                }
            }
        });
        let link = if self.copied == Opening::Game { &self.to_game } else { &self.to_editor };
        let label = ui.label("Copied to the clipboard:");
        if link.len() <= MAX_SHOWN {
            ui.add(TextEdit::singleline(&mut link.as_str()).desired_width(f32::INFINITY))
                .labelled_by(label.id);
        } else {
            ui.weak(format!("a link of {} characters, which some chats will cut", link.len()));
        }
        buttons(ui, &[("Close", Answer::Cancel)]).is_some()
    }
}
