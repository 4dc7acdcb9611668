//! Opening, saving and closing, and the questions that keep work from being lost.

use std::path::{Path, PathBuf};

use egui::{Event, ViewportCommand};
use so_long_core::project;

use super::Editor;
use super::dialogs::{Dialog, PathField, Purpose};
use crate::model::{OpenMap, Recovered, SaveError};

/// Something that ends the current map.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    /// A file, or a new map.
    Open(Option<PathBuf>),
    Quit,
}

impl Editor {
    pub(super) fn take_window_events(&mut self) {
        let (is_closing, dropped, is_back) = self.context.input(|input| {
            let dropped = input.raw.dropped_files.first().map(|file| file.path().to_owned());
            (
                input.viewport().close_requested(),
                dropped,
                input.events.contains(&Event::WindowFocused(true)),
            )
        });
        if is_closing && !self.may_close {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.request(Intent::Quit);
        } else if let Some(path) = dropped.filter(|_| self.dialog.is_none()) {
            self.request(Intent::Open(Some(path)));
        } else if is_back {
            self.read_config_again();
        }
    }

    /// Asks first if there are changes.
    pub(super) fn request(&mut self, intent: Intent) {
        self.open_map.release();
        self.play_test = None;
        if self.open_map.history.is_modified() {
            self.dialog = Some(Dialog::Unsaved(intent))
        } else {
            self.proceed(intent)
        }
    }

    /// The current work is given up only once the next map has really opened.
    pub(super) fn proceed(&mut self, intent: Intent) {
        match intent {
            Intent::Open(Some(path)) if !path.exists() => {
                self.switch_to(Err(format!("{}: there is no such file", path.display())))
            }
            Intent::Open(path) => self.switch_to(OpenMap::open(path.as_deref(), &self.environment)),
            Intent::Quit => {
                self.open_map.forget_unsaved();
                self.may_close = true;
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn restore(&mut self, work: Recovered) {
        self.switch_to(OpenMap::restore(work, &self.environment));
    }

    pub(super) fn save(&mut self, then: Option<Intent>) {
        match self.open_map.path().map(Path::to_owned) {
            Some(path) => self.save_to(path, false, then),
            None => {
                self.dialog =
                    Some(Dialog::Path(PathField::new(Purpose::Save(then), &self.open_map)))
            }
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf, force: bool, then: Option<Intent>) {
        let links = if project::has_other_links(&path) {
            " Its other hard links keep the old text."
        } else {
            ""
        };
        match self.open_map.save(&path, force) {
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
                self.tell(format!("Saved {}.{links}", self.open_map.name()));
                self.read_config_again();
                self.remember_file();
                then.into_iter().for_each(|intent| self.proceed(intent));
            }
        }
    }

    pub(super) fn remember_file(&mut self) {
        if let Some(path) = self.open_map.path().filter(|path| path.exists()) {
            self.preferences
                .update(&self.environment.state_folder, |preferences| preferences.remember(path));
        }
    }

    fn read_config_again(&mut self) {
        if let Err(why) = self.open_map.configure(|_| {}) {
            self.tell(format!("The settings stay as they were: {why}"));
        }
    }

    fn switch_to(&mut self, next: Result<OpenMap, String>) {
        match next {
            Err(why) => self.dialog = Some(Dialog::Failure("Not opened", why)),
            Ok(open_map) => {
                std::mem::replace(&mut self.open_map, open_map).forget_unsaved();
                (self.canvas, self.analysis, self.rules, self.task, self.notice) =
                    Default::default();
                self.remember_file();
                self.context.request_repaint();
            }
        }
    }
}
