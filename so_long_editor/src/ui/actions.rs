//! Carries out the commands.

use egui::ViewportCommand;
use so_long_core::game::Game;
use so_long_core::{Map, Tile};

use super::Editor;
use super::commands::Command;
use super::dialogs::{Dialog, Generation, NameField, Purpose, ResizeForm, Share};
use super::files::Intent;
use super::projects::Naming;
use crate::model::{CONFIG_NAME, Tool, rules_text};
use crate::platform::{self, IS_BROWSER, files};
use crate::play::{Driver, GameView};
use crate::work::Mending;

impl Editor {
    pub(super) fn run(&mut self, command: Command) {
        self.tab.open_map.release();
        // The start screen hides the map, which no command may change unseen.
        self.shows_start &= matches!(
            command,
            Command::Open
                | Command::OpenFolder
                | Command::Light
                | Command::Shortcuts
                | Command::Quit
        );
        if let Err(why) = self.try_run(command) {
            self.tell(format!("Not done: {why}."));
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.tab.open_map.release();
        if let Err(why) = self.tab.open_map.paste(text) {
            self.tell(format!("Not pasted: {why}."));
        }
    }

    pub(super) fn is_enabled(&self, command: &Command) -> bool {
        match command {
            Command::Undo => self.tab.open_map.history.can_undo(),
            Command::Redo => self.tab.open_map.history.can_redo(),
            Command::Cut => self.tab.open_map.tools.selection.is_some(),
            Command::Reload | Command::DeleteMap | Command::Name(Naming::Rename) => {
                self.tab.open_map.path().is_some()
            }
            Command::MapList => self.project.is_some(),
            _ => true,
        }
    }

    /// Whether a switch is on; `None` for a command that is no switch.
    pub(super) fn is_on(&self, command: &Command) -> Option<bool> {
        match command {
            Command::Grid => Some(self.tab.canvas.shows_grid),
            Command::Route => Some(self.tab.analysis.wants_route),
            Command::Heat => Some(self.tab.analysis.wants_heat),
            Command::Beats => Some(self.tab.analysis.wants_beats),
            Command::Screen => Some(self.tab.canvas.shows_screen),
            Command::Stamp => Some(self.tab.open_map.tools.tool == Tool::Stamp),
            Command::Replace => Some(self.tab.open_map.tools.tool == Tool::Replace),
            Command::MapList => Some(self.is_listing_maps()),
            Command::Inspector => Some(self.shows_inspector),
            Command::Light => Some(self.preferences.is_light),
            _ => None,
        }
    }

    fn try_run(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::New => self.new_map(),
            Command::Open => self.ask_for_path(Purpose::Open),
            Command::OpenFolder => self.ask_for_path(Purpose::OpenFolder),
            Command::OpenRecent(path) => self.open_existing(&path),
            Command::Sample(index) => {
                let sample =
                    platform::samples().into_iter().nth(index).ok_or("there is no such sample")?;
                self.open_parcel(&sample, &sample.path())?;
            }
            Command::Share => {
                let share =
                    Share::new(self, &platform::page_address().ok_or("only the page makes links")?);
                self.dialog = Some(
                    share.map_or_else(|why| Dialog::Failure("Not shared", why), Dialog::Share),
                );
            }
            Command::DownloadRules => {
                let file = self.tab.open_map.config_file().unwrap_or_else(|| CONFIG_NAME.into());
                match files::read(&file)? {
                    _ if self.tab.open_map.has_unsaved_rules() => drop(self.save_rules()),
                    Some(rules) if !rules.text().is_empty() => {
                        files::write(&file, &rules.to_bytes())?
                    }
                    _ => files::write(
                        &file,
                        rules_text(self.tab.open_map.config().settings()).as_bytes(),
                    )?,
                }
            }
            Command::ForgetFiles => {
                files::forget_kept();
                self.read_all_configs_again();
                self.art.load_again();
            }
            Command::StartScreen => self.shows_start = true,
            Command::Reload => self.tab.open_map.reload()?,
            Command::Save => self.save(None),
            Command::SaveAs => self.ask_for_path(Purpose::Save(None)),
            Command::ImportTiled => self.ask_for_path(Purpose::ImportTiled),
            Command::ExportTiled => self.ask_for_path(Purpose::ExportTiled),
            Command::Export => self.ask_for_path(Purpose::Export),
            Command::CloseTab => self.request(Intent::CloseTab),
            Command::CloseTabAt(place) => {
                self.switch_to(place);
                self.request(Intent::CloseTab);
            }
            Command::ShowTab(place) => self.switch_to(place),
            Command::NextTab => self.switch_to((self.place + 1) % self.tabs().count()),
            Command::PreviousTab => {
                self.switch_to(self.place.checked_sub(1).unwrap_or(self.other_tabs.len()))
            }
            Command::Name(naming) => self.dialog = Some(Dialog::Name(NameField::new(naming, self))),
            Command::DeleteMap => self.dialog = Some(Dialog::Delete),
            Command::Stamp => self.tab.open_map.use_stamp()?,
            Command::Replace => self.tab.open_map.tools.tool = Tool::Replace,
            Command::Show(place) => {
                self.tab.open_map.drag_to(place, false);
                self.tab.canvas.camera.jump_to(self.tab.open_map.cursor);
            }
            Command::Declare(symbol, tile) => self.tab.open_map.declare(symbol, Some(tile))?,
            Command::SaveRules => {
                self.save_rules();
            }
            Command::PickSprite(tile) => self.ask_for_path(Purpose::Sprite(tile)),
            Command::PickSpriteFolder => self.ask_for_path(Purpose::SpriteFolder),
            Command::KeepSprites => {
                let files = self
                    .art
                    .files
                    .iter()
                    .map(|(tile, file)| (tile.to_string(), file.to_string_lossy().into()));
                self.tab.open_map.configure(|chosen| chosen.textures.extend(files))?;
                self.save_rules();
            }
            Command::PlayFromCursor => {
                let (map, cursor) = (self.playable_map()?, self.tab.open_map.cursor);
                let mut grid = map.grid().clone();
                grid.set(map.player(), Tile::Floor);
                grid.set(cursor, Tile::Player)
                    .filter(|&under| under == Tile::Floor)
                    .ok_or("put the cursor on the floor first")?;
                let moved =
                    grid.to_map(map.options()).map_err(|_| "the map cannot be won from there")?;
                self.play(Driver::Person(self.game_on(moved)));
            }
            Command::Watch => {
                self.playable_map()?;
                self.tab.analysis.wants_replay = true;
            }
            Command::Beats => self.tab.analysis.wants_beats ^= true,
            Command::Screen => self.tab.canvas.shows_screen ^= true,
            Command::MapList => {
                self.shows_maps = !self.is_listing_maps();
                self.shows_inspector &= !(self.shows_maps && self.is_narrow());
            }
            Command::Inspector => self.shows_inspector ^= true,
            Command::Quit => self.request(Intent::Quit),
            Command::Undo => self.tab.open_map.history.undo(),
            Command::Redo => self.tab.open_map.history.redo(),
            Command::Cut if self.tab.open_map.tools.selection.is_none() => {
                return Err("nothing is selected".into());
            }
            Command::Cut => {
                self.context.copy_text(self.tab.open_map.copy());
                self.tab.open_map.erase();
            }
            Command::Copy => {
                self.context.copy_text(self.tab.open_map.copy());
                self.tell(if self.tab.open_map.tools.selection.is_some() {
                    "Copied the selection."
                } else {
                    "Copied the whole map."
                });
            }
            Command::Paste if IS_BROWSER => return Err("a browser only pastes on Ctrl+V".into()),
            Command::Paste => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Erase => self.tab.open_map.erase(),
            Command::SelectAll => self.tab.open_map.select_all(),
            Command::Turn(turn) => self.tab.open_map.turn(turn)?,
            Command::Resize => self.dialog = Some(Dialog::Resize(ResizeForm::new())),
            Command::Insert(lines, is_after) => self.tab.open_map.insert(lines, is_after)?,
            Command::Delete(lines) => self.tab.open_map.delete(lines),
            Command::Generate => {
                self.dialog = Some(Dialog::Generate(Box::new(Generation::new(self))))
            }
            Command::Fix(diagnostic) => self.start_fix(Mending::of(&diagnostic)),
            Command::FixAll => self.start_fix(Mending::All),
            Command::Repair => self.start_fix(Mending::Walls),
            Command::PlayTest => self.play(Driver::Person(self.game_on(self.playable_map()?))),
            Command::ZoomIn => self.tab.canvas.camera.zoom(1.5, None),
            Command::ZoomOut => self.tab.canvas.camera.zoom(1.0 / 1.5, None),
            Command::ZoomToFit => self.tab.canvas.camera.fit(),
            Command::Grid => self.tab.canvas.shows_grid ^= true,
            Command::Route => self.tab.analysis.wants_route ^= true,
            Command::Heat => self.tab.analysis.wants_heat ^= true,
            Command::Light => {
                let is_light = !self.preferences.is_light;
                self.preferences.update(&self.environment.state_folder, |preferences| {
                    preferences.is_light = is_light
                });
            }
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::CancelWork => {
                (self.tab.fix, self.export) =
                    (None, self.export.take().filter(|_| self.tab.fix.is_some()));
                self.tab.analysis.cancel();
            }
        }
        Ok(())
    }

    /// Starts the replay that was asked for, once the solver has its answer.
    pub(super) fn start_awaited_replay(&mut self) {
        let analysis = &mut self.tab.analysis;
        if !analysis.wants_replay
            || analysis.solved.is_at_work()
            || self.tab.open_map.verdict().is_none()
        {
            return;
        }
        analysis.wants_replay = false;
        let route =
            analysis.solved.result.as_ref().and_then(|solved| solved.verdict.route()).cloned();
        match route.zip(self.playable_map().ok()) {
            Some((route, map)) => self.play(Driver::Solver(route.replay(self.game_on(map)))),
            None => self.tell("The solver has no win to show."),
        }
    }

    fn playable_map(&self) -> Result<Map, String> {
        Map::read_lenient(self.tab.open_map.grid().document(), self.tab.open_map.options())
            .map_err(|_| "only a valid map can be played; mend its errors first".into())
    }

    fn game_on(&self, map: Map) -> Game {
        Game::new(map.clone(), self.trial.mode_for(&map), self.trial.seed)
    }

    fn play(&mut self, driver: Driver) {
        self.play_test =
            Some(GameView::new(driver, self.tab.open_map.config().settings().tile_size(), "back"));
    }
}
