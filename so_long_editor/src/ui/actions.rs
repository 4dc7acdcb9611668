//! Carries out the commands.

use egui::ViewportCommand;
use so_long_core::Map;
use so_long_core::game::{Game, Mode};

use super::Editor;
use super::commands::Command;
use super::dialogs::{Dialog, Generation, PathField, Purpose, ResizeForm};
use super::files::Intent;
use crate::play::{Driver, GameView};

impl Editor {
    pub(super) fn run(&mut self, command: Command) {
        self.open_map.release();
        if let Err(why) = self.try_run(command) {
            self.tell(format!("Not done: {why}."));
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.open_map.release();
        if let Err(why) = self.open_map.paste(text) {
            self.tell(format!("Not pasted: {why}."));
        }
    }

    pub(super) fn is_enabled(&self, command: &Command) -> bool {
        match command {
            Command::Undo => self.open_map.history.can_undo(),
            Command::Redo => self.open_map.history.can_redo(),
            Command::Cut => self.open_map.tools.selection.is_some(),
            Command::Reload => self.open_map.path().is_some(),
            _ => true,
        }
    }

    /// Whether a switch is on; `None` for a command that is no switch.
    pub(super) fn is_on(&self, command: &Command) -> Option<bool> {
        match command {
            Command::Grid => Some(self.canvas.shows_grid),
            Command::Route => Some(self.analysis.wants_route),
            Command::Heat => Some(self.analysis.wants_heat),
            Command::Light => Some(self.preferences.is_light),
            _ => None,
        }
    }

    fn try_run(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::New => self.request(Intent::Open(None)),
            Command::Open => {
                self.dialog = Some(Dialog::Path(PathField::new(Purpose::Open, &self.open_map)))
            }
            Command::OpenRecent(path) => self.request(Intent::Open(Some(path))),
            Command::Reload => self.open_map.reload()?,
            Command::Save => self.save(None),
            Command::SaveAs => {
                self.dialog =
                    Some(Dialog::Path(PathField::new(Purpose::Save(None), &self.open_map)))
            }
            Command::Export => {
                self.dialog = Some(Dialog::Path(PathField::new(Purpose::Export, &self.open_map)))
            }
            Command::Quit => self.request(Intent::Quit),
            Command::Undo => self.open_map.history.undo(),
            Command::Redo => self.open_map.history.redo(),
            Command::Cut if self.open_map.tools.selection.is_none() => {
                return Err("nothing is selected".into());
            }
            Command::Cut => {
                self.context.copy_text(self.open_map.copy());
                self.open_map.erase();
            }
            Command::Copy => {
                self.context.copy_text(self.open_map.copy());
                self.tell(if self.open_map.tools.selection.is_some() {
                    "Copied the selection."
                } else {
                    "Copied the whole map."
                });
            }
            Command::Paste => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Erase => self.open_map.erase(),
            Command::SelectAll => self.open_map.select_all(),
            Command::Turn(turn) => self.open_map.turn(turn)?,
            Command::Resize => self.dialog = Some(Dialog::Resize(ResizeForm::new())),
            Command::Insert(lines, is_after) => self.open_map.insert(lines, is_after)?,
            Command::Delete(lines) => self.open_map.delete(lines),
            Command::Generate => {
                self.dialog = Some(Dialog::Generate(Box::new(Generation::new(&self.open_map))))
            }
            Command::Fix(diagnostic) => self.start_fix(*diagnostic),
            Command::FixAll => self.start_fix_all(),
            Command::Repair => self.start_repair(),
            Command::PlayTest => self.play_test = Some(self.new_game()?),
            Command::ZoomIn => self.canvas.camera.zoom(1.5, None),
            Command::ZoomOut => self.canvas.camera.zoom(1.0 / 1.5, None),
            Command::ZoomToFit => self.canvas.camera.fit(),
            Command::Grid => self.canvas.shows_grid ^= true,
            Command::Route => self.analysis.wants_route ^= true,
            Command::Heat => self.analysis.wants_heat ^= true,
            Command::Light => {
                let is_light = !self.preferences.is_light;
                self.preferences.update(&self.environment.state_folder, |preferences| {
                    preferences.is_light = is_light
                });
            }
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::CancelWork => {
                self.task = None;
                self.analysis.cancel();
            }
        }
        Ok(())
    }

    fn new_game(&self) -> Result<GameView, String> {
        let map = Map::read_lenient(self.open_map.grid().document(), self.open_map.options())
            .map_err(|_| "only a valid map can be played; mend its errors first")?;
        let (mode, tile_size) =
            (Mode::for_map(&map), self.open_map.config().settings().tile_size());
        Ok(GameView::new(
            Driver::Person(Game::new(map, mode, self.open_map.history.revision())),
            tile_size,
            "back",
        ))
    }
}
