//! Saving and loading, and the question before a game is thrown away.

use std::path::{Path, PathBuf};

use egui::{Context, Id, Key, Modal, Modifiers, ViewportCommand};
use so_long_core::adventure::Game;
use so_long_core::project;

use crate::platform::files;

/// Something that would end the game as it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parting {
    Quit,
    Restart,
    Load,
}

pub(super) struct SaveFile {
    file: PathBuf,
    /// The seed and the turn of what was last saved or loaded.
    kept: Option<(u64, usize)>,
    asking: Option<Parting>,
    may_close: bool,
    /// How saving or loading went.
    pub(super) message: String,
}

impl SaveFile {
    pub(super) fn new(file: &Path) -> Self {
        Self {
            file: file.to_owned(),
            kept: None,
            asking: None,
            may_close: false,
            message: String::new(),
        }
    }

    pub(super) fn has_save(&self) -> bool {
        files::storage().exists(&self.file)
    }

    pub(super) fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    /// Saves the game, and returns whether that worked.
    pub(super) fn save(&mut self, game: &Game) -> bool {
        let saved = project::save_adventure(&files::storage(), &self.file, game);
        self.note(saved, game, ["Saved.", "Not saved"])
    }

    /// Loads the game, and returns whether that worked.
    pub(super) fn load(&mut self, game: &mut Game) -> bool {
        let loaded = project::load_adventure(&files::storage(), &self.file, game);
        self.note(loaded, game, ["Loaded.", "Not loaded"])
    }

    /// Ends the game, but asks first if progress would be lost.
    pub(super) fn request(&mut self, parting: Parting, game: &mut Game, context: &Context) {
        if self.is_at_stake(game) {
            self.asking = Some(parting)
        } else {
            self.part(parting, game, context)
        }
    }

    /// Shows the question, if there is one. It also holds the window open for it.
    pub(super) fn show(&mut self, game: &mut Game, context: &Context) {
        if context.input(|input| input.viewport().close_requested())
            && !self.may_close
            && self.is_at_stake(game)
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.asking = Some(Parting::Quit);
        }
        let Some(parting) = self.asking else { return };
        let verb = match parting {
            Parting::Quit => "Quit",
            Parting::Restart => "Restart",
            Parting::Load => "Load",
        };
        Modal::new(Id::unique("parting")).show(context, |ui| {
            ui.heading("This game is not saved");
            ui.add_space(10.0);
            ui.horizontal(|ui| {
                let saves = parting != Parting::Load
                    && ui.button(format!("Save and {}", verb.to_lowercase())).clicked();
                let discards = ui.button(format!("{verb} without saving")).clicked();
                let stays = ui.button("Keep playing").clicked()
                    || ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
                self.asking.take_if(|_| saves || discards || stays);
                if discards || saves && self.save(game) {
                    self.part(parting, game, context);
                }
            });
        });
    }

    fn is_at_stake(&self, game: &Game) -> bool {
        game.turns() > 0 && !game.is_won() && self.kept != Some((game.seed(), game.turns()))
    }

    fn part(&mut self, parting: Parting, game: &mut Game, context: &Context) {
        match parting {
            Parting::Quit => {
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Parting::Restart => {
                game.restart();
                self.kept = None;
            }
            Parting::Load => {
                self.load(game);
            }
        }
        context.request_repaint();
    }

    fn note(
        &mut self,
        outcome: Result<(), project::Error>,
        game: &Game,
        [done, failed]: [&str; 2],
    ) -> bool {
        self.message = match &outcome {
            Ok(()) => {
                self.kept = Some((game.seed(), game.turns()));
                done.into()
            }
            Err(error) => format!("{failed}: {}.", error.reason()),
        };
        outcome.is_ok()
    }
}
