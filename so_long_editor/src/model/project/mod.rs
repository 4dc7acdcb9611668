//! The project: its list of maps, its configs, and the changes to its rules that are not saved yet.

mod campaign;
mod listing;
mod naming;
mod rule_edits;
mod saving;
mod stored_edits;
mod summary;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use listing::MapListing;
use rule_edits::RuleEdit;
pub(crate) use saving::{RulesSaved, ScopeChoice, ScopeQuestion};
use so_long_core::project::{CONFIG_NAME, ConfigSource, ConfigText};
pub(crate) use stored_edits::RecoveredRules;
use stored_edits::StoredEdits;
pub(crate) use summary::{MapStatus, Outcome, Thumbnail};

use super::document::disk::BackgroundWatch;
use super::{Documents, Environment};
use crate::platform::{ABILITIES, files};
use so_long_core::Document;

pub(super) const UNTITLED: &str = "untitled.ber";

/// A project exists even while no folder is open, because any map has rules.
///
/// Its methods take a map's *place*: the map's absolute path, or for a map without a name, the path
/// that it would have as `untitled.ber` in the project's folder.
pub(crate) struct Project {
    environment: Environment,
    listing: Option<MapListing>,
    unsaved_edits: Vec<RuleEdit>,
    /// The edits that this editor has saved, remembered so that a flag of the command line does not
    /// win over them again.
    saved_edits: Vec<RuleEdit>,
    stored_edits: StoredEdits,
    /// Each folder with an open map has a watch on the configs that could apply in it.
    config_watches: BTreeMap<PathBuf, BackgroundWatch>,
}

impl Project {
    pub(crate) fn new(environment: Environment) -> Self {
        Self {
            stored_edits: StoredEdits::new(environment.unsaved_rules_folder()),
            environment,
            listing: None,
            unsaved_edits: Vec::new(),
            saved_edits: Vec::new(),
            config_watches: BTreeMap::new(),
        }
    }

    pub(crate) fn environment(&self) -> &Environment {
        &self.environment
    }

    /// Returns the list of maps, if a folder is open.
    pub(crate) fn listing(&self) -> Option<&MapListing> {
        self.listing.as_ref()
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        Some(&self.listing.as_ref()?.folder)
    }

    pub(crate) fn open_folder(&mut self, folder: &Path) {
        self.listing = Some(MapListing::open(&files::absolute(folder), &self.environment));
    }

    /// Looks at the folder at once, after the editor itself has changed something in it.
    pub(crate) fn refresh_listing(&mut self) {
        if let Some(listing) = &mut self.listing {
            listing.refresh(&self.environment);
        }
    }

    pub(crate) fn place_of(&self, path: Option<&Path>) -> PathBuf {
        match path {
            Some(path) => files::absolute(path),
            None => files::absolute(&self.folder().unwrap_or(Path::new("")).join(UNTITLED)),
        }
    }

    /// Takes in what has happened on the disk. Returns whether the config of an open map has changed.
    pub(crate) fn follow_disk(&mut self, documents: &Documents) -> bool {
        if let Some(listing) = &mut self.listing {
            listing.poll();
        }
        let mut has_changed = false;
        let mut old_watches = std::mem::take(&mut self.config_watches);
        for map in documents.all() {
            let place = map.path().map_or_else(|| self.place_of(None), Path::to_owned);
            let folder = place.parent().unwrap_or(&place);
            if self.config_watches.contains_key(folder) {
                continue;
            }
            let watch = old_watches.remove(folder).unwrap_or_else(|| {
                let configs = self.environment.files.watch_configs_of(&place);
                BackgroundWatch::new(configs, self.environment.wake.clone())
            });
            has_changed |= watch.take_touched();
            self.config_watches.insert(folder.to_owned(), watch);
        }
        has_changed
    }

    /// Returns the config that applies to a map, or else where a new one belongs: in the project's
    /// folder, or beside the map.
    pub(crate) fn config_file_of(&self, place: &Path) -> PathBuf {
        if let Some(file) = self.environment.files.config_file_of(place) {
            return files::absolute(&file);
        }
        match self.folder() {
            Some(folder) if place.starts_with(folder) => folder.join(CONFIG_NAME),
            _ if !ABILITIES.has_folders => CONFIG_NAME.into(),
            _ => place.with_file_name(CONFIG_NAME),
        }
    }

    /// Returns whether the editor was told to use no config, so that rules cannot be saved.
    fn is_isolated(&self) -> bool {
        *self.environment.flags().source() == ConfigSource::Isolated
    }

    /// Reads a config as it is on the disk at this moment.
    fn read_config(&self, file: &Path) -> Result<ConfigText, so_long_core::project::Error> {
        let storage = files::storage();
        let text = match self.environment.flags().source() {
            ConfigSource::Isolated => Document::default(),
            ConfigSource::File(_) => storage.read(file)?,
            _ => storage.read_if_exists(file)?.unwrap_or_default(),
        };
        ConfigText::parse(&storage, file, &text)
    }
}
