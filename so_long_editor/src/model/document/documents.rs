//! The open maps, and which of them is shown.

use std::path::Path;

use crate::model::{OpenMap, Project};
use crate::platform::files;

/// The maps in the tabs, from left to right. There always is at least one.
pub(crate) struct Documents {
    maps: Vec<OpenMap>,
    shown: usize,
}

impl Documents {
    pub(crate) fn new(first: OpenMap) -> Self {
        Self { maps: vec![first], shown: 0 }
    }

    pub(crate) fn all(&self) -> &[OpenMap] {
        &self.maps
    }

    pub(crate) fn all_mut(&mut self) -> &mut [OpenMap] {
        &mut self.maps
    }

    pub(crate) fn shown_index(&self) -> usize {
        self.shown
    }

    pub(crate) fn shown(&self) -> &OpenMap {
        &self.maps[self.shown]
    }

    pub(crate) fn shown_mut(&mut self) -> &mut OpenMap {
        &mut self.maps[self.shown]
    }

    /// Returns the tab that has this file. Two restored copies may share one; the shown tab then wins.
    pub(crate) fn index_of(&self, path: &Path) -> Option<usize> {
        let path = files::absolute(path);
        if self.shown().path() == Some(&path) {
            return Some(self.shown);
        }
        self.maps.iter().position(|map| map.path() == Some(&path))
    }

    pub(crate) fn show(&mut self, index: usize) {
        if index < self.maps.len() {
            self.shown_mut().release();
            self.shown = index;
        }
    }

    /// Adds a tab at the right, and shows it. A blank tab that was shown goes away.
    pub(crate) fn add(&mut self, map: OpenMap) {
        self.shown_mut().release();
        if self.shown().is_blank() {
            self.maps.remove(self.shown);
        }
        self.shown = self.maps.len();
        self.maps.push(map);
    }

    /// Closes the shown tab, and gives up its changes. After the last tab comes a blank one.
    pub(crate) fn close_shown(&mut self, project: &Project) {
        self.maps.remove(self.shown).forget_unsaved();
        if self.maps.is_empty() {
            self.maps.push(OpenMap::blank(project));
        }
        self.shown = self.shown.min(self.maps.len() - 1);
    }

    /// Gives each map its present settings.
    pub(crate) fn follow_rules(&mut self, project: &Project) {
        for map in &mut self.maps {
            map.set_config(project.config_of(&map.place()));
        }
    }
}
