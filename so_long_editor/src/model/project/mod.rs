//! The project: its list of maps, its configs, and the changes to its rules that are not saved yet.

mod campaign;
mod listing;
mod naming;
mod place;
mod rule_edits;
mod rules;
mod saving;
mod stored_edits;
mod summary;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use listing::MapListing;
pub(crate) use place::Place;
use rule_edits::RuleEdit;
use rules::Rules;
pub(crate) use saving::{RulesSaved, ScopeChoice, ScopeQuestion};
use so_long_core::project::{self, Config};
pub(crate) use stored_edits::RecoveredRules;
use stored_edits::StoredEdits;
pub(crate) use summary::{ListedGame, MapStatus, Outcome, Thumbnail};

use super::document::disk::BackgroundWatch;
use super::document::starter::starter;
use super::{Documents, Environment, MapSize};
use crate::platform::files;

/// A project exists even while no folder is open, because any map has rules.
pub(crate) struct Project {
    rules: Rules,
    listing: Option<MapListing>,
    stored_edits: StoredEdits,
    /// Each folder with an open map has a watch on the configs that could apply in it.
    config_watches: BTreeMap<PathBuf, BackgroundWatch>,
}

impl Project {
    pub(crate) fn new(environment: Environment) -> Self {
        Self {
            stored_edits: StoredEdits::new(environment.unsaved_rules_folder()),
            rules: Rules {
                environment,
                folder: None,
                unsaved_edits: Vec::new(),
                saved_edits: Vec::new(),
            },
            listing: None,
            config_watches: BTreeMap::new(),
        }
    }

    pub(crate) fn environment(&self) -> &Environment {
        &self.rules.environment
    }

    /// Returns the list of maps, if a folder is open.
    pub(crate) fn listing(&self) -> Option<&MapListing> {
        self.listing.as_ref()
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.rules.folder.as_deref()
    }

    pub(crate) fn open_folder(&mut self, folder: &Path) {
        let folder = files::absolute(folder);
        self.rules.folder = Some(folder.clone());
        self.listing = Some(MapListing::open(&folder, &self.rules));
    }

    /// Looks at the folder at once, after the editor itself has changed something in it.
    pub(crate) fn refresh_listing(&mut self) {
        if let Some(listing) = &mut self.listing {
            listing.refresh(&self.rules);
        }
    }

    pub(crate) fn folder_for_new_map(&self) -> PathBuf {
        files::absolute(self.folder().unwrap_or(Path::new(".")))
    }

    pub(crate) fn place_for_new_map(&self) -> Place {
        Place::of_draft(&self.folder_for_new_map(), None)
    }

    /// Returns a map's settings: those of its config, with the unsaved edits and the flags.
    pub(crate) fn config_of(&self, place: &Place) -> Result<Config, project::Error> {
        self.rules.config_of(place)
    }

    /// Returns the text of a new map, in the letters that apply at its place.
    pub(crate) fn starter(&self, place: &Place, size: MapSize) -> so_long_core::Document {
        starter(size, self.config_of(place).unwrap_or_default().options())
    }

    /// Returns the config that applies to a map, or else where a new one belongs.
    pub(crate) fn config_file_of(&self, place: &Place) -> PathBuf {
        self.rules.config_file_of(&place.path)
    }

    /// Takes in what has happened on the disk. Returns whether the config of an open map has changed.
    pub(crate) fn follow_disk(&mut self, documents: &Documents) -> bool {
        if let Some(listing) = &mut self.listing {
            listing.poll();
        }
        let mut has_changed = false;
        let mut old_watches = std::mem::take(&mut self.config_watches);
        for map in documents.all() {
            let path = map.place().path;
            let folder = path.parent().unwrap_or(&path);
            if self.config_watches.contains_key(folder) {
                continue;
            }
            let watch = old_watches.remove(folder).unwrap_or_else(|| {
                let environment = self.environment();
                BackgroundWatch::new(
                    environment.files.watch_configs_of(&path),
                    environment.wake.clone(),
                )
            });
            has_changed |= watch.take_touched();
            self.config_watches.insert(folder.to_owned(), watch);
        }
        has_changed
    }
}
