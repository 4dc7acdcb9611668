//! Opening, saving and closing, and the questions that keep work from being lost.

use std::path::{Path, PathBuf};

use egui::{Event, ViewportCommand};
use so_long_core::{Tile, project};

use super::Editor;
use super::dialogs::{Dialog, PathField, Purpose};
use crate::model::{FileKind, OpenMap, Project, Recovered, SaveError};
use crate::platform::IS_BROWSER;

/// Something that would end a map with its changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Intent {
    CloseTab,
    Quit,
}

impl Editor {
    /// Holds the window open while there is unsaved work, also if it is minimised.
    pub(super) fn guard_closing(&mut self) {
        if self.context.input(|input| input.viewport().close_requested()) && !self.may_close {
            self.request(Intent::Quit);
            if !self.may_close {
                for command in [
                    ViewportCommand::CancelClose,
                    ViewportCommand::Minimized(false),
                    ViewportCommand::Focus,
                ] {
                    self.context.send_viewport_cmd(command);
                }
                self.context.request_repaint();
            }
        }
    }

    pub(super) fn take_window_events(&mut self) {
        let (dropped, is_back) = self.context.input(|input| {
            let dropped: Vec<_> =
                input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect();
            (dropped, input.events.contains(&Event::WindowFocused(true)))
        });
        if self.dialog.is_none() {
            dropped.iter().for_each(|path| self.open_existing(path));
        }
        self.take_arrivals();
        if is_back {
            self.read_config_again();
            self.art.forget();
        }
    }

    /// Asks first if there are changes. To quit, it asks of each tab in turn.
    pub(super) fn request(&mut self, intent: Intent) {
        self.tab.open_map.release();
        self.play_test = None;
        let first_unsaved = self.tabs().position(|tab| tab.is_unsaved());
        first_unsaved
            .filter(|_| intent == Intent::Quit)
            .into_iter()
            .for_each(|place| self.switch_to(place));
        match intent {
            _ if self.tab.is_unsaved() => self.dialog = Some(Dialog::Unsaved(intent)),
            Intent::CloseTab => self.close_tab(),
            Intent::Quit => {
                self.other_tabs
                    .iter_mut()
                    .chain([&mut self.tab])
                    .for_each(|tab| tab.open_map.forget_unsaved());
                self.may_close = true;
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Gives up the shown tab's changes, and goes on.
    pub(super) fn discard(&mut self, intent: Intent) {
        // When quitting, the project remembers the tab for next time.
        if intent == Intent::CloseTab {
            return self.close_tab();
        }
        let project = self.project.take();
        self.close_tab();
        self.request(intent);
        self.project = project;
    }

    pub(super) fn new_map(&mut self) {
        self.show_opened(OpenMap::open(None, &self.environment));
    }

    /// A map, or a folder as the project.
    pub(super) fn open_existing(&mut self, path: &Path) {
        match path.metadata() {
            Ok(found) if found.is_dir() => self.open_project(path),
            Ok(_) => self.open_file(path),
            Err(_) => self.show_opened(Err(format!("{}: there is no such file", path.display()))),
        }
    }

    /// Shows the file's tab, or opens one.
    pub(crate) fn open_file(&mut self, path: &Path) {
        self.play_test = None;
        match self.tab_of(path) {
            Some(place) => self.switch_to(place),
            None if FileKind::of(path) == FileKind::TiledMap => {
                self.show_opened(OpenMap::import(path, &self.environment))
            }
            None => self.show_opened(OpenMap::open(Some(path), &self.environment)),
        }
    }

    /// The work takes the place of its file's tab, unless that has changes of its own.
    pub(super) fn restore(&mut self, work: Recovered) {
        let stale = work.path().and_then(|path| self.tab_of(path));
        let restored = OpenMap::restore(work, &self.environment);
        if let Some(place) = stale.filter(|_| restored.is_ok()) {
            self.switch_to(place);
            if !self.tab.is_unsaved() {
                self.close_tab();
            }
        }
        self.show_opened(restored);
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        let beside = self.tab.open_map.path().and_then(Path::parent);
        let folder = self
            .environment
            .folder
            .as_deref()
            .or(beside)
            .unwrap_or(Path::new(if IS_BROWSER { "" } else { "." }));
        if IS_BROWSER && !purpose.is_for_writing() {
            self.art.awaited = if let Purpose::Sprite(tile) = purpose { Some(tile) } else { None };
            purpose.browse(&self.context, folder);
        } else {
            self.dialog = Some(Dialog::Path(PathField::new(purpose, folder)));
        }
    }

    pub(super) fn use_sprite(&mut self, tile: Tile, file: &Path) {
        let chosen = self.tab.open_map.configure(|chosen| {
            chosen.textures.insert(tile.to_string(), file.to_string_lossy().into());
        });
        chosen.err().into_iter().for_each(|why| self.tell(why));
    }

    pub(super) fn save(&mut self, then: Option<Intent>) {
        match self.tab.open_map.path().map(Path::to_owned) {
            Some(path) => self.save_to(path, false, then),
            None => self.ask_for_path(Purpose::Save(then)),
        }
    }

    /// Returns whether they are saved.
    pub(super) fn save_rules(&mut self) -> bool {
        let saved = self.tab.open_map.save_rules();
        match saved.clone() {
            Ok(()) => self.tell("Saved the rules to so_long.toml."),
            Err(why) => self.dialog = Some(Dialog::Failure("The rules are not saved", why)),
        }
        self.other_tabs.iter_mut().for_each(|tab| drop(tab.open_map.configure(|_| {})));
        self.project.iter_mut().for_each(Project::refresh);
        saved.is_ok()
    }

    pub(super) fn save_to(&mut self, path: PathBuf, force: bool, then: Option<Intent>) {
        let links = if project::has_other_links(&path) {
            " Its other hard links keep the old text."
        } else {
            ""
        };
        if self.tab_of(&path).is_some_and(|place| place != self.place) {
            let why = "That file is open in another tab. Close it there first.";
            self.dialog = Some(Dialog::Failure("Not saved", why.into()));
            return;
        }
        match self.tab.open_map.save(&path, force) {
            Err(SaveError::WouldOverwrite) => {
                self.dialog = Some(Dialog::Overwrite(path, Purpose::Save(then)))
            }
            Err(SaveError::Failed(why)) => {
                self.dialog = Some(Dialog::Failure(
                    "Not saved",
                    format!(
                        "{why}\n\nYour work is still here. Try \"Save as\" to put it somewhere else."
                    ),
                ))
            }
            Ok(()) => {
                self.read_config_again();
                self.remember_file();
                self.remember_project();
                self.project.iter_mut().for_each(Project::refresh);
                let has_rules = self.tab.is_unsaved();
                if !has_rules || self.save_rules() {
                    let rules = if has_rules { " and so_long.toml" } else { "" };
                    self.tell(format!("Saved {}{rules}.{links}", self.tab.open_map.name()));
                    then.into_iter().for_each(|intent| self.request(intent));
                }
            }
        }
    }

    pub(super) fn remember_file(&mut self) {
        if let Some(path) = self.tab.open_map.path().filter(|path| path.exists()) {
            self.preferences
                .update(&self.environment.state_folder, |preferences| preferences.remember(path));
        }
    }

    pub(super) fn read_config_again(&mut self) {
        if let Err(why) = self.tab.open_map.configure(|_| {}) {
            self.tell(format!("The settings stay as they were: {why}"));
        }
    }

    fn show_opened(&mut self, opened: Result<OpenMap, String>) {
        match opened {
            Ok(open_map) => self.add_tab(open_map),
            Err(why) => self.dialog = Some(Dialog::Failure("Not opened", why)),
        }
    }
}
