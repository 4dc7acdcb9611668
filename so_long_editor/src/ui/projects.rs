//! Opening a folder as the project, and changing the files in it.

use std::fs;
use std::path::{Path, PathBuf};

use so_long_core::project;

use super::Editor;
use crate::model::{OpenMap, Project};

/// What to do under a name that is yet to be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Naming {
    Add,
    Duplicate,
    Rename,
}

/// The nearest folder that holds all the files.
pub(super) fn common_folder(files: &[&PathBuf]) -> Option<PathBuf> {
    let files: Vec<_> = files.iter().filter_map(|file| std::path::absolute(file).ok()).collect();
    let mut folders = files.first()?.ancestors().skip(1);
    folders.find(|folder| files.iter().all(|file| file.starts_with(folder))).map(Path::to_owned)
}

impl Editor {
    /// Lists the folder, and opens the tabs that it had last time, or else its first map. Tabs of
    /// other folders stay only if they have unsaved work.
    pub(crate) fn open_project(&mut self, folder: &Path) {
        let had_project = self.project.take().is_some();
        for place in (0..=self.other_tabs.len()).rev().filter(|_| had_project) {
            self.switch_to(place);
            if !self.tab.is_unsaved() {
                self.close_tab();
            }
        }
        self.list_project(folder);
        let Some(project) = &self.project else { return };
        let last_time = self
            .preferences
            .projects
            .iter()
            .find(|session| session.folder == project.folder)
            .cloned()
            .unwrap_or_default();
        let mut paths: Vec<_> = last_time.tabs.into_iter().filter(|path| path.is_file()).collect();
        paths.extend(last_time.current.filter(|path| path.is_file()));
        if paths.is_empty() {
            paths.extend(project.maps.first().cloned());
        }
        if self.tab.is_blank() {
            self.new_map();
        }
        paths.iter().for_each(|path| self.open_file(path));
        self.remember_project();
    }

    pub(super) fn list_project(&mut self, folder: &Path) {
        let folder = if folder.components().any(|part| part == std::path::Component::ParentDir) {
            fs::canonicalize(folder)
        } else {
            std::path::absolute(folder)
        };
        let Ok(folder) = folder.map(|folder| folder.components().collect::<PathBuf>()) else {
            return;
        };
        self.environment.folder = Some(folder.clone());
        self.project = Some(Project::open(&folder, &self.environment));
        (self.shows_start, self.shows_maps) = (false, true);
    }

    pub(super) fn remember_project(&mut self) {
        let Some(folder) = self.project.as_ref().map(|project| project.folder.clone()) else {
            return;
        };
        let tabs = self.tabs().filter_map(|tab| tab.open_map.path()).map(Path::to_owned).collect();
        let current = self.tab.open_map.path();
        self.preferences.update(&self.environment.state_folder, |preferences| {
            preferences.remember_project(&folder, tabs, current)
        });
    }

    /// `name` is relative to the project's folder. No file is ever replaced.
    pub(super) fn name_map(&mut self, naming: Naming, name: &str) -> Result<(), String> {
        let folder = self.environment.folder.as_ref().ok_or("no project is open")?;
        let name = Some(name.trim())
            .filter(|name| !name.is_empty() && !name.ends_with('/'))
            .ok_or("type a name")?;
        let path = folder.join(format!("{}.ber", name.strip_suffix(".ber").unwrap_or(name)));
        if path.symlink_metadata().is_ok() {
            return Err("a file of this name exists already".into());
        }
        if naming == Naming::Rename {
            let old = self.tab.open_map.path().ok_or("save the map first")?;
            fs::rename(old, &path)
                .map_err(|error| format!("it cannot be renamed: {}", error.kind()))?;
            self.tab.open_map.renamed(&path);
            self.read_config_again();
            self.remember_project();
        } else {
            let bytes = match naming {
                Naming::Duplicate => self.tab.open_map.grid().document().to_bytes(),
                _ => OpenMap::open(Some(&path), &self.environment)?.grid().document().to_bytes(),
            };
            project::write_new(&path, &bytes).map_err(|error| error.to_string())?;
            self.open_file(&path);
        }
        self.project.iter_mut().for_each(Project::refresh);
        Ok(())
    }

    /// Deletes the shown map's file, and closes its tab.
    pub(super) fn delete_map(&mut self) -> Result<(), String> {
        let path = self.tab.open_map.path().ok_or("it has no file")?;
        fs::remove_file(path).map_err(|error| format!("{}: {}", path.display(), error.kind()))?;
        self.close_tab();
        self.project.iter_mut().for_each(Project::refresh);
        Ok(())
    }
}
