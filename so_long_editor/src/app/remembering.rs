//! Keeps the preferences up to date with the tabs that are open.

use std::path::{Path, PathBuf};

use crate::model::{Documents, Environment, Preferences, Project};

pub(super) struct Memory {
    pub(super) preferences: Preferences,
    state_folder: PathBuf,
    /// The tabs that were last written to the preferences.
    written: OpenFiles,
}

#[derive(Default, PartialEq)]
struct OpenFiles {
    folder: Option<PathBuf>,
    paths: Vec<PathBuf>,
    shown: Option<PathBuf>,
}

impl Memory {
    pub(super) fn new(environment: &Environment) -> Self {
        let state_folder = environment.state_folder.clone();
        Self {
            preferences: Preferences::read(&state_folder),
            state_folder,
            written: OpenFiles::default(),
        }
    }

    pub(super) fn update(&mut self, change: impl FnOnce(&mut Preferences)) {
        self.preferences.update(&self.state_folder, change);
    }

    /// Remembers the project's tabs, and each newly opened file as a recent one.
    pub(super) fn follow(&mut self, documents: &Documents, project: &Project) {
        if !crate::platform::ABILITIES.has_folders {
            return;
        }
        let with_files = documents.all().iter().filter(|map| map.has_file());
        let now = OpenFiles {
            folder: project.folder().map(Path::to_owned),
            paths: with_files.filter_map(|map| map.path().map(Path::to_owned)).collect(),
            shown: documents.shown().path().map(Path::to_owned),
        };
        if now == self.written {
            return;
        }
        self.preferences.update(&self.state_folder, |preferences| {
            for path in now.paths.iter().filter(|path| !self.written.paths.contains(path)) {
                preferences.remember(path);
            }
            if let Some(folder) = &now.folder {
                preferences.remember_project(folder, now.paths.clone(), now.shown.as_deref());
            }
        });
        self.written = now;
    }
}
