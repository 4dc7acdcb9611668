//! Adds, copies and renames maps, so that their rules go with them.

use std::path::{Path, PathBuf};

use so_long_core::project::ConfigText;

use super::{Place, Project, RuleEdit};
use crate::error::Failure;
use crate::platform::files;

impl Project {
    /// Returns the path for a name that the user has typed, which no file but the `renamed` one may have yet.
    pub(crate) fn path_for_new_map(
        &self,
        name: &str,
        renamed: Option<&Path>,
    ) -> Result<PathBuf, Failure> {
        let folder = self.folder().ok_or(Failure::NoProject)?;
        let name = name.trim();
        if name.is_empty() || name.ends_with(std::path::is_separator) {
            return Err(Failure::NoName);
        }
        let name = format!("{}.ber", name.strip_suffix(".ber").unwrap_or(name));
        let path = files::absolute(&folder.join(name));
        let is_respelt = renamed.is_some_and(|old| files::storage().is_other_spelling(old, &path));
        if files::storage().exists(&path) && !is_respelt {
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
        self.move_edits(&Place::of_file(old), &Place::of_file(new));
        self.refresh_listing();
        // The map has its new name by now. A campaign that could not follow shows it as missing.
        let _ = self.rename_level_above(old, new);
        Ok(())
    }

    /// Writes a new map with the rules of `original`.
    pub(crate) fn copy_map(
        &mut self,
        original: &Place,
        copy: &Path,
        bytes: &[u8],
    ) -> Result<(), Failure> {
        let named =
            self.edited_config(&original.path, |text| text.name_copy(&original.path, copy))?;
        files::create(copy, bytes)?;
        if let Some((file, bytes)) = named
            && let Err(reason) = files::write(&file, &bytes)
        {
            files::storage().remove(copy)?;
            return Err(reason.into());
        }
        let mut edits = self.rules.unsaved_edits.clone();
        for edit in self.rules.unsaved_edits.iter().filter(|edit| edit.place.covers(original)) {
            edits.push(RuleEdit { place: Place::of_file(copy), ..edit.clone() });
        }
        self.set_unsaved_edits(edits);
        self.refresh_listing();
        Ok(())
    }

    /// Takes the rules along after a map was saved under another name.
    pub(crate) fn follow_saved_map(&mut self, old: &Place, new: &Path) -> Result<(), Failure> {
        let new_place = Place::of_file(new);
        if !old.is_draft() {
            self.move_edits(old, &new_place);
            if let Some((file, bytes)) =
                self.edited_config(&old.path, |text| text.name_copy(&old.path, new))?
            {
                files::write(&file, &bytes)?;
            }
            return Ok(());
        }
        // What a sample or a link needs depends on the folder that it is saved in.
        let was_brought = |edit: &RuleEdit| edit.place == *old && edit.is_for_one_map;
        let needed = self
            .rules
            .unsaved_edits
            .iter()
            .any(was_brought)
            .then(|| self.config_of(old))
            .transpose()?;
        self.retain_edits(|edit| !was_brought(edit));
        self.move_edits(old, &new_place);
        if let Some(needed) = needed {
            self.bring_rules(&new_place, needed.options());
        }
        Ok(())
    }

    /// Makes the edits that were made on one map count for another.
    fn move_edits(&mut self, old: &Place, new: &Place) {
        let mut edits = self.rules.unsaved_edits.clone();
        for edit in edits.iter_mut().chain(&mut self.rules.saved_edits) {
            if edit.place.covers(old) {
                edit.place = new.clone();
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
        let file = self.rules.config_file_of(place);
        let mut text = self.rules.read_config(&file)?;
        if edit(&mut text) { Ok(Some((file, text.to_document().to_bytes()))) } else { Ok(None) }
    }
}
