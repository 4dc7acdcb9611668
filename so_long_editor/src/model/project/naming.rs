//! Adds, copies and renames maps, so that their rules go with them.

use std::path::{Path, PathBuf};

use so_long_core::project::{Change, ConfigText};

use super::{Project, RuleEdit};
use crate::error::Failure;
use crate::platform::files;

impl Project {
    /// Returns the path for a name that the user has typed, which no file may have yet.
    pub(crate) fn path_for_new_map(&self, name: &str) -> Result<PathBuf, Failure> {
        let folder = self.folder().ok_or(Failure::NoProject)?;
        let name = name.trim();
        if name.is_empty() || name.ends_with(std::path::is_separator) {
            return Err(Failure::NoName);
        }
        let name = format!("{}.ber", name.strip_suffix(".ber").unwrap_or(name));
        let path = files::absolute(&folder.join(name));
        if files::storage().exists(&path) {
            return Err(Failure::NameTaken);
        }
        Ok(path)
    }

    /// Renames a map's file, and its name in the config.
    pub(crate) fn rename_map(&mut self, old: &Path, new: &Path) -> Result<(), Failure> {
        let renamed = self.edited_config(old, |text| text.rename(old, new))?;
        files::rename(old, new)?;
        if let Some((file, bytes)) = renamed
            && let Err(reason) = files::write(&file, &bytes)
        {
            // Without its override the map would have other rules, so it gets its old name back.
            files::rename(new, old)?;
            return Err(reason.into());
        }
        self.move_edits(old, new);
        self.refresh_listing();
        // The map has its new name by now. A campaign that could not follow shows it as missing.
        let _ = self.rename_level_above(old, new);
        Ok(())
    }

    /// Writes a new map with the rules of `original`.
    pub(crate) fn copy_map(
        &mut self,
        original: &Path,
        copy: &Path,
        bytes: &[u8],
    ) -> Result<(), Failure> {
        let named = self.edited_config(original, |text| text.name_copy(original, copy))?;
        files::create(copy, bytes)?;
        if let Some((file, bytes)) = named
            && let Err(reason) = files::write(&file, &bytes)
        {
            files::storage().remove(copy)?;
            return Err(reason.into());
        }
        let mut edits = self.unsaved_edits.clone();
        for edit in self.unsaved_edits.iter().filter(|edit| edit.place == original) {
            edits.push(RuleEdit { place: copy.to_owned(), ..edit.clone() });
        }
        self.set_unsaved_edits(edits);
        self.refresh_listing();
        Ok(())
    }

    /// Takes the rules along after a map was saved under another name.
    pub(crate) fn follow_saved_map(&mut self, old: &Path, new: &Path) -> Result<(), Failure> {
        if files::is_borrowed(old) {
            return self.adopt_rules(old, new);
        }
        self.move_edits(old, new);
        match self.edited_config(old, |text| text.name_copy(old, new))? {
            Some((file, bytes)) => Ok(files::write(&file, &bytes)?),
            None => Ok(()),
        }
    }

    /// Makes the rules of a sample or a link the user's own, as unsaved changes for `own_place`.
    pub(crate) fn adopt_rules(&mut self, borrowed: &Path, own_place: &Path) -> Result<(), Failure> {
        self.move_edits(borrowed, own_place);
        let needed = self.config_with(borrowed, &[])?;
        let users_config = self.config_with(own_place, &[])?;
        let needed = needed.settings().options();
        let mut edits = Vec::new();
        for change in Change::between(users_config.settings().options(), needed) {
            // The user's other letters do no harm, unless the map's dialect needs one.
            let is_needless =
                matches!(change, Change::Letter(letter, None) if needed.tile(letter).is_none());
            let is_replaced = self
                .unsaved_edits
                .iter()
                .any(|edit| edit.place == own_place && edit.change.replaces(&change));
            if !is_needless && !is_replaced {
                edits.push(RuleEdit { place: own_place.to_owned(), change, is_for_one_map: true });
            }
        }
        edits.extend_from_slice(&self.unsaved_edits);
        self.set_unsaved_edits(edits);
        Ok(())
    }

    /// Makes the edits that were made on one map count for another.
    pub(crate) fn move_edits(&mut self, old: &Path, new: &Path) {
        let mut edits = self.unsaved_edits.clone();
        for edit in edits.iter_mut().chain(&mut self.saved_edits) {
            if edit.place == old {
                edit.place = new.to_owned();
            }
        }
        self.set_unsaved_edits(edits);
    }

    /// Returns the config of a map and its new bytes, if `edit` says that it has changed it.
    fn edited_config(
        &self,
        place: &Path,
        edit: impl FnOnce(&mut ConfigText) -> bool,
    ) -> Result<Option<(PathBuf, Vec<u8>)>, Failure> {
        let file = self.config_file_of(place);
        let mut text = self.read_config(&file)?;
        if edit(&mut text) { Ok(Some((file, text.to_document().to_bytes()))) } else { Ok(None) }
    }
}
