//! Keeps the preferences up to date with the tabs that are open.

use std::path::{Path, PathBuf};

use crate::model::{Documents, Environment, Preferences, Project, RememberedProject};

pub(super) struct Memory {
    pub(super) preferences: Preferences,
    state_folder: PathBuf,
    /// The tabs that were last written to the preferences.
    written: RememberedProject,
}

impl Memory {
    pub(super) fn new(environment: &Environment) -> Self {
        let state_folder = environment.state_folder.clone();
        Self {
            preferences: Preferences::read(&state_folder),
            state_folder,
            written: RememberedProject::default(),
        }
    }

    pub(super) fn update(&mut self, change: impl FnOnce(&mut Preferences)) {
        self.preferences.update(&self.state_folder, change);
    }

    /// Remembers the project's tabs, and each newly opened file as a recent one.
    pub(super) fn follow(&mut self, documents: &Documents, project: &Project) {
        let mut now = RememberedProject {
            folder: project.folder().map(Path::to_owned).unwrap_or_default(),
            current: documents.shown().path().map(Path::to_owned),
            ..Default::default()
        };
        for map in documents.all().iter().filter(|map| map.has_file()) {
            now.tabs.extend(map.path().map(Path::to_owned));
            now.play_settings.extend(map.path().map(Path::to_owned).zip(map.play_settings));
        }
        if now == self.written {
            return;
        }
        self.preferences.update(&self.state_folder, |preferences| {
            for path in now.tabs.iter().filter(|path| !self.written.tabs.contains(path)) {
                preferences.remember(path);
            }
            if project.folder().is_some() {
                preferences.remember_project(now.clone());
            }
        });
        self.written = now;
    }
}
