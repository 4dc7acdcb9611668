//! The changes to the rules that are not saved yet, and the settings that they lead to.

use std::path::{Path, PathBuf};

use so_long_core::Tile;
use so_long_core::project::{Change, Config, Flags, Scope};
use so_long_core::text::printable;

use super::{Project, RecoveredRules};
use crate::error::Failure;

/// One change, with the map that was shown when it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RuleEdit {
    pub(super) place: PathBuf,
    pub(super) change: Change,
    /// The change is what a sample or a link brought along, so it is never saved for other maps.
    pub(super) is_for_one_map: bool,
}

impl RuleEdit {
    /// Returns whether other tabs show the edit before it is saved. They do if it only adds
    /// something. Another dialect would break them, so it waits for the question of its scope.
    fn is_shown_everywhere(&self) -> bool {
        let only_adds = matches!(
            self.change,
            Change::Letter(_, Some(_))
                | Change::Definition(..)
                | Change::Texture(..)
                | Change::Level(..)
        );
        only_adds && !self.is_for_one_map
    }
}

impl Project {
    /// Returns a map's settings: those of its config, with the unsaved edits and the flags.
    pub(crate) fn config_of(&self, place: &Path) -> Result<Config, so_long_core::project::Error> {
        // An edit may clash with a config that has changed since. It then stays listed as unsaved.
        self.config_with(place, &self.unsaved_edits).or_else(|_| self.config_with(place, &[]))
    }

    /// Adds unsaved changes for a map. If they do not fit its settings, nothing changes.
    pub(crate) fn change_rules(&mut self, place: &Path, changes: &[Change]) -> Result<(), Failure> {
        let before = self.config_of(place)?;
        let mut edits = self.unsaved_edits.clone();
        for change in changes {
            add_edit(&mut edits, place, change.clone());
        }
        // A flag such as `--enemies` stops counting now, so its other letters become edits too.
        let after = self.config_with(place, &edits).map_err(Failure::Rules)?;
        for lost in Change::between(after.settings().options(), before.settings().options()) {
            if !changes.iter().any(|change| change.replaces(&lost)) {
                add_edit(&mut edits, place, lost);
            }
        }
        // A change that only goes back to what the file says needs no saving.
        let after = self.config_with(place, &edits).map_err(Failure::Rules)?;
        for change in changes {
            let mut fewer = edits.clone();
            fewer.retain(|edit| edit.place != place || edit.change != *change);
            if self.config_with(place, &fewer).is_ok_and(|config| config == after) {
                edits = fewer;
            }
        }
        self.set_unsaved_edits(edits);
        Ok(())
    }

    /// Takes back recovered changes without checking them, so that none is lost.
    pub(in crate::model) fn restore_changes(&mut self, place: &Path, changes: Vec<Change>) {
        let mut edits = self.unsaved_edits.clone();
        for change in changes {
            add_edit(&mut edits, place, change);
        }
        self.set_unsaved_edits(edits);
    }

    pub(crate) fn restore_rules(&mut self, recovered: RecoveredRules) {
        self.set_unsaved_edits([recovered.edits.as_slice(), &self.unsaved_edits].concat());
        if self.stored_edits.failure.is_none() {
            recovered.discard();
        }
    }

    /// Gives up every unsaved change.
    pub(crate) fn revert_rules(&mut self) {
        self.set_unsaved_edits(Vec::new());
    }

    /// Returns whether quitting would lose rules. They count only where they could be saved.
    pub(crate) fn has_unsaved_rules(&self) -> bool {
        !self.unsaved_edits.is_empty() && !self.is_isolated()
    }

    /// Returns a line for each unsaved change.
    pub(crate) fn unsaved_rules_in_words(&self) -> Vec<String> {
        self.unsaved_edits.iter().map(in_words).collect()
    }

    /// Returns a map that has unsaved changes. With `used_by`, that map must show one of them.
    pub(crate) fn next_place_to_save(&self, used_by: Option<&Path>) -> Option<PathBuf> {
        if self.is_isolated() {
            return None;
        }
        let is_wanted = |edit: &&RuleEdit| match used_by {
            Some(place) => edit.place == place || self.is_shown_on_other(edit, place),
            None => true,
        };
        self.unsaved_edits.iter().find(is_wanted).map(|edit| edit.place.clone())
    }

    /// Returns why the unsaved changes could not be kept for recovery, once.
    pub(crate) fn take_recovery_failure(&mut self) -> Option<String> {
        self.stored_edits.failure.take()
    }

    pub(super) fn set_unsaved_edits(&mut self, edits: Vec<RuleEdit>) {
        if edits != self.unsaved_edits {
            self.stored_edits.store(&edits);
            self.unsaved_edits = edits;
        }
    }

    fn is_shown_on_other(&self, edit: &RuleEdit, place: &Path) -> bool {
        edit.place != place
            && edit.is_shown_everywhere()
            && self.config_file_of(&edit.place) == self.config_file_of(place)
    }

    /// Applies edits to a copy of the config's text, so that the preview is what gets saved.
    pub(super) fn config_with(
        &self,
        place: &Path,
        edits: &[RuleEdit],
    ) -> Result<Config, so_long_core::project::Error> {
        let mut text = self.read_config(&self.config_file_of(place))?;
        let own_edits = || edits.iter().filter(|edit| edit.place == place);
        let own_changes: Vec<Change> = own_edits().map(|edit| edit.change.clone()).collect();
        let flags = self.flags_after(own_edits(), place);
        if !own_changes.is_empty() {
            text.apply(&own_changes, place, Scope::Project)?;
        }
        let mut config = text.config(place, &flags)?;
        for edit in edits.iter().filter(|edit| self.is_shown_on_other(edit, place)) {
            if own_changes.iter().any(|change| change.replaces(&edit.change)) {
                continue;
            }
            // Another map's letter may clash with this map's dialect. It is then left out here.
            let mut with_edit = text.clone();
            if with_edit.apply(std::slice::from_ref(&edit.change), place, Scope::Project).is_ok()
                && let Ok(fitting) = with_edit.config(place, &flags)
            {
                text = with_edit;
                config = fitting;
            }
        }
        Ok(config)
    }

    /// Returns the command line's flags, without those for which the window has chosen otherwise.
    fn flags_after<'a>(
        &'a self,
        unsaved: impl Iterator<Item = &'a RuleEdit>,
        place: &Path,
    ) -> Flags {
        let mut flags = self.environment.flags().clone();
        for edit in unsaved.chain(&self.saved_edits).filter(|edit| edit.place == place) {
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

fn add_edit(edits: &mut Vec<RuleEdit>, place: &Path, change: Change) {
    edits.retain(|edit| edit.place != place || !change.replaces(&edit.change));
    edits.push(RuleEdit { place: place.to_owned(), change, is_for_one_map: false });
}

/// Returns a line such as `a.ber: “M” is enemy`.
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
        Change::Level(rule, level) => format!("{rule} as {level}"),
        _ => "a setting".to_owned(),
    };
    printable(&format!("{change} (from {})", name(&edit.place))).into_owned()
}
