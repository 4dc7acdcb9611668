//! Keeps the unsaved changes to the rules where the next start finds them.
//!
//! The file is JSON: a `version`, and a list of `edits`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use so_long_core::lint::{Level, Rule};
use so_long_core::project::{Change, TextureKey};
use so_long_core::{Definition, Dialect, LockedExit, Tile};

use super::Place;
use super::rule_edits::{RuleEdit, in_words};
use crate::platform::files;
use crate::platform::storage::{self, Slot, StoredPath};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct StoredFile {
    version: u32,
    edits: Vec<StoredEdit>,
}

#[derive(Serialize, Deserialize)]
struct StoredEdit {
    map: StoredPath,
    change: StoredChange,
    is_for_one_map: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredChange {
    Dialect(Dialect),
    LockedExit(LockedExit),
    Letter(char, Option<Tile>),
    SeveralExits(bool),
    Definition(char, Definition),
    Texture(TextureKey, Option<StoredPath>),
    Transparent(Option<[u8; 3]>),
    Level(Rule, Level),
}

impl StoredEdit {
    fn of(edit: &RuleEdit) -> Option<Self> {
        let change = match edit.change {
            Change::Dialect(dialect) => StoredChange::Dialect(dialect),
            Change::LockedExit(rule) => StoredChange::LockedExit(rule),
            Change::Letter(letter, tile) => StoredChange::Letter(letter, tile),
            Change::SeveralExits(is_allowed) => StoredChange::SeveralExits(is_allowed),
            Change::Definition(letter, definition) => StoredChange::Definition(letter, definition),
            Change::Texture(key, ref file) => {
                StoredChange::Texture(key, file.as_deref().map(storage::stored_path))
            }
            Change::Transparent(colour) => StoredChange::Transparent(colour),
            Change::Level(rule, level) => StoredChange::Level(rule, level),
            _ => return None,
        };
        let map = storage::stored_path(&edit.place.path);
        Some(Self { map, change, is_for_one_map: edit.is_for_one_map })
    }

    fn into_edit(self) -> RuleEdit {
        let change = match self.change {
            StoredChange::Dialect(dialect) => Change::Dialect(dialect),
            StoredChange::LockedExit(rule) => Change::LockedExit(rule),
            StoredChange::Letter(letter, tile) => Change::Letter(letter, tile),
            StoredChange::SeveralExits(is_allowed) => Change::SeveralExits(is_allowed),
            StoredChange::Definition(letter, definition) => Change::Definition(letter, definition),
            StoredChange::Texture(key, file) => Change::Texture(key, file.map(PathBuf::from)),
            StoredChange::Transparent(colour) => Change::Transparent(colour),
            StoredChange::Level(rule, level) => Change::Level(rule, level),
        };
        let path = PathBuf::from(self.map);
        // Release 0.1 hung the rules of all new maps on this name.
        let place = if path.ends_with("untitled.ber") && !files::is_file(&path) {
            Place::of_draft(&path.with_file_name(""), None)
        } else {
            Place::of_file(&path)
        };
        RuleEdit { place, change, is_for_one_map: self.is_for_one_map }
    }
}

/// The running editor's own file of unsaved rules. Dropping it keeps the file, as a crash does.
pub(super) struct StoredEdits {
    folder: PathBuf,
    slot: Option<Slot>,
    /// Why the last write has failed.
    pub(super) failure: Option<String>,
}

impl StoredEdits {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, slot: None, failure: None }
    }

    /// Writes the edits at once, since they are small and change seldom.
    pub(super) fn store(&mut self, edits: &[RuleEdit]) {
        // A draft's own rules are in its recovery file.
        let edits = Vec::from_iter(
            edits.iter().filter(|edit| !edit.belongs_to_draft()).filter_map(StoredEdit::of),
        );
        if !edits.is_empty() {
            self.failure = self.write(edits).err().map(|error| error.to_string());
        } else if let Some(slot) = self.slot.take() {
            slot.remove();
        }
    }

    fn write(&mut self, edits: Vec<StoredEdit>) -> std::io::Result<()> {
        let slot = match &mut self.slot {
            Some(slot) => slot,
            empty => empty.insert(Slot::create(&self.folder)?),
        };
        let bytes = serde_json::to_vec(&StoredFile { version: VERSION, edits });
        storage::store(&slot.file, &bytes?)
    }
}

/// The unsaved rules of an editor that has ended.
pub(crate) struct RecoveredRules {
    slot: Slot,
    pub(super) edits: Vec<RuleEdit>,
}

impl RecoveredRules {
    /// Returns the newest first. Files of running editors and of later releases are left alone.
    pub(crate) fn find(folder: &Path) -> Vec<Self> {
        Slot::claim_abandoned(folder).into_iter().filter_map(Self::read).collect()
    }

    pub(crate) fn in_words(&self) -> Vec<String> {
        self.edits.iter().map(in_words).collect()
    }

    pub(crate) fn discard(self) {
        self.slot.remove();
    }

    fn read(slot: Slot) -> Option<Self> {
        let file: StoredFile = serde_json::from_slice(&storage::load(&slot.file)?).ok()?;
        if file.version != VERSION {
            return None;
        }
        Some(Self { slot, edits: file.edits.into_iter().map(StoredEdit::into_edit).collect() })
    }
}
