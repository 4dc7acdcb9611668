//! The open maps, each with its own view and its own work in the background.

use std::path::Path;

use egui::{Button, ScrollArea, Ui};

use super::Editor;
use super::analysis::Analysis;
use super::canvas::Canvas;
use super::commands::Command;
use super::tasks::FixTask;
use crate::model::OpenMap;

pub(crate) struct Tab {
    pub(crate) open_map: OpenMap,
    pub(crate) canvas: Canvas,
    pub(super) analysis: Analysis,
    pub(super) fix: Option<FixTask>,
    /// The latest news for the status line, and the revision that it is about.
    pub(super) notice: Option<(String, u64)>,
}

impl Tab {
    pub(super) fn new(open_map: OpenMap) -> Self {
        Self {
            open_map,
            canvas: Canvas::default(),
            analysis: Analysis::default(),
            fix: None,
            notice: None,
        }
    }

    pub(super) fn tell(&mut self, news: impl Into<String>) {
        self.notice = Some((news.into(), self.open_map.history.revision()));
    }

    /// Whether closing it would lose something. Rules count only where they could be saved.
    pub(super) fn is_unsaved(&self) -> bool {
        self.open_map.history.is_modified()
            || (self.open_map.has_unsaved_rules() && self.open_map.config_file().is_some())
    }

    /// Whether it is a new map that nobody has touched.
    pub(super) fn is_blank(&self) -> bool {
        self.open_map.path().is_none()
            && self.open_map.history.revision() == 0
            && !self.is_unsaved()
    }
}

impl Editor {
    /// From left to right.
    pub(super) fn tabs(&self) -> impl Iterator<Item = &Tab> {
        let (left, right) = self.other_tabs.split_at(self.place);
        left.iter().chain([&self.tab]).chain(right)
    }

    pub(super) fn tab_of(&self, path: &Path) -> Option<usize> {
        let path = crate::platform::files::absolute(path);
        self.tabs().position(|tab| tab.open_map.path() == Some(&path))
    }

    pub(crate) fn switch_to(&mut self, place: usize) {
        self.shows_start = false;
        if place != self.place && place <= self.other_tabs.len() {
            self.tab.open_map.release();
            let next = self.other_tabs.remove(place - usize::from(place > self.place));
            let old = std::mem::replace(&mut self.tab, next);
            self.other_tabs.insert(self.place - usize::from(place < self.place), old);
            self.place = place;
            self.tabs_changed();
        }
    }

    /// The new tab goes last. It takes the place of a blank one.
    pub(super) fn add_tab(&mut self, open_map: OpenMap) {
        self.tab.open_map.release();
        let old = std::mem::replace(&mut self.tab, Tab::new(open_map));
        if !old.is_blank() {
            self.other_tabs.insert(self.place, old);
        }
        (self.place, self.shows_start) = (self.other_tabs.len(), false);
        self.remember_file();
        self.tabs_changed();
    }

    /// Closes the shown tab, and gives up its changes. After the last comes the start screen.
    pub(super) fn close_tab(&mut self) {
        let next = if self.other_tabs.is_empty() {
            let Ok(blank) = OpenMap::open(None, &self.environment) else {
                return self.tell("Not closed: a new map cannot be made here.");
            };
            self.shows_start = self.project.is_none();
            Tab::new(blank)
        } else {
            self.place = self.place.min(self.other_tabs.len() - 1);
            self.other_tabs.remove(self.place)
        };
        std::mem::replace(&mut self.tab, next).open_map.forget_unsaved();
        self.tabs_changed();
    }

    fn tabs_changed(&mut self) {
        self.rules = Default::default();
        self.remember_project();
        self.context.request_repaint();
    }
}

pub(super) fn show(ui: &mut Ui, editor: &Editor) -> Option<Command> {
    let mut asked = None;
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (place, tab) in editor.tabs().enumerate() {
            let (name, is_shown) = (tab.open_map.name(), place == editor.place);
            let text = format!("{name}{}", if tab.is_unsaved() { " *" } else { "" });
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
