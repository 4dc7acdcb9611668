//! The settings of any map: those of its config, with the unsaved edits and the flags.

use std::path::{Path, PathBuf};

use so_long_core::Document;
use so_long_core::project::{
    CONFIG_NAME, Change, Config, ConfigSource, ConfigText, Error, Flags, Scope,
};

use super::Place;
use super::rule_edits::RuleEdit;
use crate::model::Environment;
use crate::platform::files;

/// The list of maps has a copy, so that it judges a closed map as its tab would.
#[derive(Clone)]
pub(super) struct Rules {
    pub(super) environment: Environment,
    /// The open project's.
    pub(super) folder: Option<PathBuf>,
    pub(super) unsaved_edits: Vec<RuleEdit>,
    /// The edits that this editor has saved, remembered so that a flag of the command line does not win
    /// over them again.
    pub(super) saved_edits: Vec<RuleEdit>,
}

impl Rules {
    pub(super) fn config_of(&self, place: &Place) -> Result<Config, Error> {
        // An edit may clash with a config that has changed since. It then stays listed as unsaved.
        self.config_with(place, &self.unsaved_edits).or_else(|_| self.config_with(place, &[]))
    }

    /// Applies edits to a copy of the config's text, so that the preview is what gets saved.
    pub(super) fn config_with(&self, place: &Place, edits: &[RuleEdit]) -> Result<Config, Error> {
        let path = &place.path;
        let mut text = self.read_config(&self.config_file_of(path))?;
        let own_edits = || edits.iter().filter(|edit| edit.place.covers(place));
        let own_changes: Vec<Change> = own_edits().map(|edit| edit.change.clone()).collect();
        let flags = self.flags_after(own_edits(), place);
        if !own_changes.is_empty() {
            text.apply(&own_changes, path, Scope::Project)?;
        }
        let mut config = text.config(path, &flags)?;
        for edit in edits.iter().filter(|edit| self.is_shown_on_other(edit, place)) {
            if own_changes.iter().any(|change| change.replaces(&edit.change)) {
                continue;
            }
            // Another map's letter may clash with this map's dialect. It is then left out here.
            let mut with_edit = text.clone();
            if with_edit.apply(std::slice::from_ref(&edit.change), path, Scope::Project).is_ok()
                && let Ok(fitting) = with_edit.config(path, &flags)
            {
                text = with_edit;
                config = fitting;
            }
        }
        Ok(config)
    }

    pub(super) fn is_shown_on_other(&self, edit: &RuleEdit, place: &Place) -> bool {
        !edit.place.covers(place)
            && edit.is_shown_everywhere()
            && self.config_file_of(&edit.place.path) == self.config_file_of(&place.path)
    }

    /// Returns the config that applies to a map, or else where a new one belongs: in the project's folder,
    /// or beside the map.
    pub(super) fn config_file_of(&self, map: &Path) -> PathBuf {
        if let Some(file) = self.environment.files.config_file_of(map) {
            return files::absolute(&file);
        }
        match &self.folder {
            Some(folder) if map.starts_with(folder) => folder.join(CONFIG_NAME),
            _ => map.with_file_name(CONFIG_NAME),
        }
    }

    /// Returns whether the editor was told to use no config, so that rules cannot be saved.
    pub(super) fn is_isolated(&self) -> bool {
        *self.environment.flags().source() == ConfigSource::Isolated
    }

    /// Reads a config as it is on the disk at this moment.
    pub(super) fn read_config(&self, file: &Path) -> Result<ConfigText, Error> {
        let storage = files::storage();
        let text = match self.environment.flags().source() {
            ConfigSource::Isolated => Document::default(),
            ConfigSource::File(_) => storage.read(file)?,
            _ => storage.read_if_exists(file)?.unwrap_or_default(),
        };
        ConfigText::parse(&storage, file, &text)
    }

    /// Returns the command line's flags, without those for which the window has chosen otherwise.
    fn flags_after<'a>(
        &'a self,
        unsaved: impl Iterator<Item = &'a RuleEdit>,
        place: &Place,
    ) -> Flags {
        let mut flags = self.environment.flags().clone();
        for edit in unsaved.chain(&self.saved_edits).filter(|edit| edit.place.covers(place)) {
            flags = match edit.change {
                Change::Dialect(_) => flags.with_dialect(None),
                Change::LockedExit(_) => flags.with_locked_exit(None),
                Change::Letter(..) | Change::Definition(..) => {
                    flags.with_enemies(None).with_hazards(None)
                }
                _ => flags,
            };
        }
        flags
    }
}
