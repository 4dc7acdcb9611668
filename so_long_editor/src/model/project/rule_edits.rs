//! The changes to the rules that are not saved yet.

use std::path::Path;

use so_long_core::project::{Change, Config};
use so_long_core::text::printable;
use so_long_core::{MapOptions, Tile};

use super::{Place, Project, RecoveredRules};
use crate::error::Failure;
use crate::model::Documents;

/// One change, with the map that was shown when it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RuleEdit {
    pub(super) place: Place,
    pub(super) change: Change,
    /// The change is what a sample or a link brought along, so it is never saved for other maps.
    pub(super) is_for_one_map: bool,
}

impl RuleEdit {
    /// Returns whether other maps show the edit before it is saved. They do if it only adds something.
    /// Another dialect would break them, so it waits for the question of its scope.
    pub(super) fn is_shown_everywhere(&self) -> bool {
        let only_adds = matches!(
            self.change,
            Change::Letter(_, Some(_))
                | Change::Definition(..)
                | Change::Texture(..)
                | Change::Transparent(_)
                | Change::Level(..)
        );
        only_adds && !self.is_for_one_map
    }

    /// Returns whether the edit comes and goes with one draft.
    pub(super) fn belongs_to_draft(&self) -> bool {
        self.place.draft.is_some() && !self.is_shown_everywhere()
    }

    /// A config can only name a map that has a file.
    pub(super) fn can_be_saved(&self) -> bool {
        !(self.is_for_one_map && self.place.is_draft())
    }
}

impl Project {
    /// Adds unsaved changes for a map, and returns the changes that would take them back. If they do not
    /// fit its settings, nothing changes.
    pub(crate) fn change_rules(
        &mut self,
        place: &Place,
        changes: &[Change],
    ) -> Result<Vec<Change>, Failure> {
        let rules = &self.rules;
        let before = rules.config_of(place)?;
        let mut edits = rules.unsaved_edits.clone();
        for change in changes {
            add_edit(&mut edits, place, change.clone());
        }

        // A flag such as `--enemies` stops counting now, so its other letters become edits too.
        let after = rules.config_with(place, &edits).map_err(Failure::Rules)?;
        for lost in Change::between(after.options(), before.options()) {
            if !changes.iter().any(|change| change.replaces(&lost)) {
                add_edit(&mut edits, place, lost);
            }
        }

        // A change that only goes back to what the file says needs no saving.
        let after = rules.config_with(place, &edits).map_err(Failure::Rules)?;
        for change in changes {
            let mut fewer = edits.clone();
            fewer.retain(|edit| edit.place != *place || edit.change != *change);
            if rules.config_with(place, &fewer).is_ok_and(|config| config == after) {
                edits = fewer;
            }
        }
        self.set_unsaved_edits(edits);
        Ok(self.changes_back(changes, &after, &before))
    }

    /// Returns what turns `after` into `before` again, which `changes` have led away from.
    fn changes_back(&self, changes: &[Change], after: &Config, before: &Config) -> Vec<Change> {
        let mut backwards = Change::between(after.options(), before.options());
        let named_sprites = self
            .environment()
            .files
            .sprites(&before.clone().with_sprite_folder(None))
            .unwrap_or_default();
        for change in changes.iter().filter(|_| after != before) {
            match *change {
                Change::Texture(key, _) => {
                    let named = named_sprites.iter().find(|choice| choice.key == key);
                    backwards.push(Change::Texture(key, named.map(|choice| choice.path.clone())));
                }
                Change::Transparent(_) => backwards.push(Change::Transparent(before.transparent())),
                Change::Level(rule, _) => {
                    backwards.push(Change::Level(rule, before.settings().level(rule)))
                }
                _ => {}
            }
        }
        backwards
    }

    /// Gives one map the letters of a sample or a link, as unsaved changes that are for no other map.
    pub(crate) fn bring_rules(&mut self, place: &Place, needed: &MapOptions) {
        let users_config = self.rules.config_with(place, &[]).unwrap_or_default();
        let mut edits = Vec::new();
        for change in Change::between(users_config.options(), needed) {
            // The user's other letters do no harm, unless the map's dialect needs one.
            let is_needless =
                matches!(change, Change::Letter(letter, None) if needed.tile(letter).is_none());
            let is_made = self.rules.unsaved_edits.iter().any(|edit| {
                (edit.place == *place && edit.change.replaces(&change))
                    || (edit.change == change && self.rules.is_shown_on_other(edit, place))
            });
            if !is_needless && !is_made {
                edits.push(RuleEdit { place: place.clone(), change, is_for_one_map: true });
            }
        }
        edits.extend_from_slice(&self.rules.unsaved_edits);
        self.set_unsaved_edits(edits);
    }

    /// Takes back recovered changes without checking them, so that none is lost.
    pub(in crate::model) fn restore_changes(&mut self, place: &Place, changes: Vec<Change>) {
        let mut edits = self.rules.unsaved_edits.clone();
        for change in changes {
            add_edit(&mut edits, place, change);
        }
        self.set_unsaved_edits(edits);
    }

    pub(crate) fn restore_rules(&mut self, recovered: RecoveredRules) {
        self.set_unsaved_edits([recovered.edits.as_slice(), &self.rules.unsaved_edits].concat());
        if self.stored_edits.failure.is_none() {
            recovered.discard();
        }
    }

    /// Gives up every change that could be saved.
    pub(crate) fn revert_rules(&mut self) {
        self.retain_edits(|edit| !edit.can_be_saved());
    }

    /// Drops the edits of the drafts that have been closed.
    pub(crate) fn follow_tabs(&mut self, documents: &Documents) {
        self.retain_edits(|edit| {
            !edit.belongs_to_draft()
                || documents.all().iter().any(|map| edit.place.draft == Some(map.id))
        });
    }

    /// Returns the edits that quitting would lose. They count only where they could be saved.
    fn edits_to_save(&self) -> impl Iterator<Item = &RuleEdit> {
        self.rules
            .unsaved_edits
            .iter()
            .filter(|edit| edit.can_be_saved() && !self.rules.is_isolated())
    }

    pub(crate) fn has_unsaved_rules(&self) -> bool {
        self.edits_to_save().next().is_some()
    }

    /// Returns whether an unsaved change was made on this map.
    pub(crate) fn has_unsaved_rules_from(&self, place: &Place) -> bool {
        self.edits_to_save().any(|edit| edit.place == *place)
    }

    /// Returns a line for each unsaved change.
    pub(crate) fn unsaved_rules_in_words(&self) -> Vec<String> {
        self.edits_to_save().map(in_words).collect()
    }

    /// Returns a map that has unsaved changes. With `used_by`, that map must show one of them.
    pub(crate) fn next_place_to_save(&self, used_by: Option<&Place>) -> Option<Place> {
        let is_wanted = |edit: &&RuleEdit| match used_by {
            Some(place) => edit.place.covers(place) || self.rules.is_shown_on_other(edit, place),
            None => true,
        };
        self.edits_to_save().find(is_wanted).map(|edit| edit.place.clone())
    }

    /// Returns why the unsaved changes could not be kept for recovery, once.
    pub(crate) fn take_recovery_failure(&mut self) -> Option<String> {
        self.stored_edits.failure.take()
    }

    pub(super) fn retain_edits(&mut self, keep: impl FnMut(&RuleEdit) -> bool) {
        let mut edits = self.rules.unsaved_edits.clone();
        edits.retain(keep);
        self.set_unsaved_edits(edits);
    }

    pub(super) fn set_unsaved_edits(&mut self, edits: Vec<RuleEdit>) {
        if edits != self.rules.unsaved_edits {
            self.stored_edits.store(&edits);
            self.rules.unsaved_edits = edits;
            if let Some(listing) = &self.listing {
                listing.set_rules(&self.rules);
            }
        }
    }
}

fn add_edit(edits: &mut Vec<RuleEdit>, place: &Place, change: Change) {
    edits.retain(|edit| edit.place != *place || !change.replaces(&edit.change));
    edits.push(RuleEdit { place: place.clone(), change, is_for_one_map: false });
}

/// Returns a line such as `“M” as enemy (from a.ber)`.
pub(super) fn in_words(edit: &RuleEdit) -> String {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let change = match &edit.change {
        Change::Dialect(dialect) => format!("dialect {dialect}"),
        Change::LockedExit(rule) => format!("locked exit {rule}"),
        Change::Letter(letter, Some(tile)) => format!("“{letter}” as {tile}"),
        Change::Letter(letter, None) => format!("“{letter}” as no tile"),
        Change::SeveralExits(true) => "several exits".to_owned(),
        Change::SeveralExits(false) => "one exit".to_owned(),
        Change::Definition(letter, enemy) if enemy.tile() == Tile::Enemy => {
            let blocks = if enemy.blocks_path() { ", and blocks the path check" } else { "" };
            format!("“{letter}” {}{blocks}", enemy.movement_in_words())
        }
        Change::Definition(letter, definition) => format!("“{letter}” as {}", definition.name()),
        Change::Texture(key, Some(file)) => format!("{} for the {key}", name(file)),
        Change::Texture(key, None) => format!("no sprite for the {key}"),
        Change::Transparent(Some(_)) => "a transparent colour in the sprites".to_owned(),
        Change::Transparent(None) => "no transparent colour in the sprites".to_owned(),
        Change::Level(rule, level) => format!("{rule} as {level}"),
        _ => "a setting".to_owned(),
    };
    printable(&format!("{change} (from {})", name(&edit.place.path))).into_owned()
}
