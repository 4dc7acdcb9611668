//! The sprites that the editor draws with, and the panel for choosing them.

use std::path::PathBuf;

use egui::{Button, Context, Ui};
use so_long_core::Tile;
use so_long_core::project::Config;
use so_long_core::render::{Sprite, Theme};
use so_long_core::text::printable;

use super::commands::Command;
use crate::platform::{IS_BROWSER, SpriteFiles, files};
use crate::scene::Atlas;

/// Larger sprites are shrunk to twice this.
const TILE_PIXELS: u32 = 48;

pub(super) struct Art {
    pub(super) atlas: Atlas,
    /// The folder that is searched for sprites, beside those that the config names.
    pub(super) folder: Option<PathBuf>,
    pub(super) files: SpriteFiles,
    /// The tile that the browser's picker was opened for.
    pub(super) awaited: Option<Tile>,
    problem: Option<String>,
    /// What the files were chosen by.
    subject: Option<(Option<PathBuf>, Config)>,
}

impl Art {
    pub(super) fn new(context: &Context) -> Self {
        Self {
            atlas: Atlas::new(context, Theme::default(), 16),
            folder: None,
            files: Vec::new(),
            awaited: None,
            problem: None,
            subject: None,
        }
    }

    /// Loads the sprites again if other files are now meant. On a failure the built-in ones stand in.
    pub(super) fn follow(&mut self, config: &Config, context: &Context) {
        if self
            .subject
            .as_ref()
            .is_some_and(|(folder, known)| *folder == self.folder && known == config)
        {
            return;
        }
        self.subject = Some((self.folder.clone(), config.clone()));
        let files = files::find_sprites(self.folder.as_deref(), config);
        if files.as_ref() != Some(&self.files) || self.problem.is_some() {
            let loaded = files::load_theme(self.folder.as_deref(), config);
            self.problem = loaded.as_ref().err().map(ToString::to_string);
            self.atlas = Atlas::new(context, loaded.unwrap_or_default(), TILE_PIXELS);
            self.files = files.unwrap_or_default();
        }
    }

    /// Loads the files again, which another program may have redrawn.
    pub(super) fn forget(&mut self) {
        if !self.files.is_empty() {
            self.load_again();
        }
    }

    pub(super) fn load_again(&mut self) {
        (self.subject, self.problem) = (None, Some(String::new()));
    }

    pub(super) fn show(&self, ui: &mut Ui) -> Option<Command> {
        let mut asked = None;
        for &tile in Tile::ALL {
            let file = self.files.iter().find(|(own, _)| *own == tile).map(|(_, file)| file);
            let name = file.map_or("built in".into(), |file| {
                printable(&file.file_name().unwrap_or_default().to_string_lossy()).into_owned()
            });
            let button = Button::new((self.atlas.image(Sprite::Tile(tile), 20.0), tile.name()))
                .shortcut_text(&name)
                .truncate();
            let response = ui.add(
                button.frame_when_inactive(false).min_size(egui::vec2(ui.available_width(), 0.0)),
            );
            let hint = file
                .map(|file| format!("{}\n", printable(&file.to_string_lossy())))
                .unwrap_or_default()
                + "Click to pick another file";
            if response
                .accessible_name(format!("Sprite of the {tile}: {name}"))
                .on_hover_text(hint)
                .clicked()
            {
                asked = Some(Command::PickSprite(tile));
            }
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(ui.visuals().error_fg_color, problem);
        }
        ui.horizontal_wrapped(|ui| {
            if ui
                .button(if IS_BROWSER { "Pick several…" } else { "Find in a folder…" })
                .on_hover_text("Match your sprites by their names")
                .clicked()
            {
                asked = Some(Command::PickSpriteFolder);
            }
            if self.folder.is_some()
                && ui.button("Keep these").on_hover_text("Name them in so_long.toml").clicked()
            {
                asked = Some(Command::KeepSprites);
            }
        });
        asked
    }
}
