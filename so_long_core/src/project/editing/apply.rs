//! Decides which table of a config gets a change.

use std::path::Path;

use toml_edit::{Array, Table, value};

use super::key_edit::{Action, KeyEdit, KeyValue};
use super::{Change, ConfigText, patterns_of};
use crate::grid::{Definition, MapOptions};
use crate::project::config::patterns::{literal_pattern, normalised};
use crate::project::{Config, Error, Flags};

/// Which maps a [`Change`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// One map.
    Map,
    /// The maps that lie directly in this map's folder.
    Folder,
    /// Everything below the config.
    Project,
}

impl ConfigText {
    /// Applies changes that were made while looking at `map`. That map always gets them, even under
    /// an override that sets the same key. Other maps keep the exceptions that they have.
    ///
    /// # Errors
    /// If `map` would not get the changes, or a letter would clash with its dialect. The text then
    /// stays as it was. Use [`Self::configs`] to see what happens to other maps.
    pub fn apply(
        &mut self,
        changes: &[Change],
        map: impl AsRef<Path>,
        scope: Scope,
    ) -> Result<(), Error> {
        let map = map.as_ref();
        let mut edited = self.clone();
        let relative = self.relative(map);
        let folder = self.storage.0.absolute(self.file.parent().unwrap_or(Path::new("")));
        for edit in changes.iter().flat_map(|change| change.key_edits(&folder)) {
            match (scope, &relative) {
                (Scope::Project, _) => edited.edit_everywhere(&edit, relative.as_deref())?,
                (_, None) => return Err(self.refusal("the map is outside this config's folder")),
                (_, Some(relative)) => edited.edit_in_scope(&edit, relative, scope)?,
            }
        }
        // The error's place would be a line of a text that was never written.
        let config = edited.config(map, &Flags::default());
        let config = config.map_err(|error| self.refusal(&error.reason()))?;
        for (index, change) in changes.iter().enumerate() {
            let is_replaced = changes[index + 1..].iter().any(|later| later.replaces(change));
            if !is_replaced && !has_taken_effect(change, &config) {
                return Err(self.refusal("it is set for more maps, and can only go for them all"));
            }
        }
        *self = edited;
        Ok(())
    }

    /// Whether an override that matches `map` sets a key that `changes` would edit.
    pub fn has_exception_for(&self, changes: &[Change], map: impl AsRef<Path>) -> bool {
        let mut text = self.clone();
        let relative = self.relative(map.as_ref());
        for edit in changes.iter().flat_map(|change| change.key_edits(Path::new(""))) {
            if let Ok(Some(index)) = text.last_override_with(&edit, relative.as_deref()) {
                let old = text.value_in(Some(index), &edit);
                if edit.applied_to(old.as_ref()) != old {
                    return true;
                }
            }
        }
        false
    }

    fn refusal(&self, reason: &str) -> Error {
        Error::Change(self.file.clone(), reason.to_owned())
    }

    /// Edits the top level, and each override that would keep the edit from the map.
    fn edit_everywhere(&mut self, edit: &KeyEdit, map: Option<&Path>) -> Result<(), Error> {
        let of_map = self.as_file()?.matches(map).overrides;
        for index in 0..self.overrides_mut().len() {
            let Some(old) = self.value_in(Some(index), edit) else { continue };
            // An override's list replaces the top level's, so it needs the new letter too. An empty
            // list says that its maps have no such letters at all.
            let needs_letter =
                matches!(edit.action, Action::AddLetter(_)) && old != KeyValue::Text(String::new());
            if of_map.contains(&index) || needs_letter {
                self.write(Some(index), edit, edit.applied_to(Some(&old)));
            }
        }
        self.edit_top_level(edit);
        Ok(())
    }

    pub(super) fn edit_top_level(&mut self, edit: &KeyEdit) {
        let old = self.value_in(None, edit);
        self.write(None, edit, edit.applied_to(old.as_ref()));
    }

    fn edit_in_scope(&mut self, edit: &KeyEdit, map: &Path, scope: Scope) -> Result<(), Error> {
        if scope == Scope::Folder {
            let folder = literal_pattern(map.parent().unwrap_or(Path::new("")));
            let pattern = normalised(&format!("{folder}/*.ber"));
            // No real file has this name, so only the overrides for the whole folder match it.
            let any_map = map.with_file_name("\0.ber");
            self.edit_for_pattern(edit, &any_map, &pattern, false)?;
        }
        self.edit_for_pattern(edit, map, &literal_pattern(map), true)
    }

    /// Gives `map` the edited value, through an override for `pattern`. A new override goes last if
    /// it `must_win`, and otherwise before the narrower overrides that set the same key.
    fn edit_for_pattern(
        &mut self,
        edit: &KeyEdit,
        map: &Path,
        pattern: &str,
        must_win: bool,
    ) -> Result<(), Error> {
        let source = self.last_override_with(edit, Some(map))?;
        let old = self.value_in(source, edit);
        let mut new = edit.applied_to(old.as_ref());
        if new.is_none()
            && let Action::SetUnlessTable(tile, _) = edit.action
            && matches!(old, Some(KeyValue::LetterTable(..)))
        {
            // A wider table would win over this scope's list, so the legend has to replace it.
            new = Some(KeyValue::Text(tile.name().to_owned()));
        }
        if new == old {
            return Ok(());
        }
        let count = self.overrides_mut().len();
        let mut end = count;
        if !must_win {
            let mut later = source.map_or(0, |index| index + 1)..count;
            end = later.find(|&index| self.value_in(Some(index), edit).is_some()).unwrap_or(count);
        }
        let overrides = self.overrides_mut();
        let is_for_pattern = |&index: &usize| {
            overrides.get(index).is_some_and(|table| patterns_of(table) == [pattern])
        };
        let index = match (source.unwrap_or(0)..end).rfind(is_for_pattern) {
            Some(index) => index,
            None if new.is_none() => return Ok(()),
            None => {
                let mut table = Table::new();
                table["paths"] = value(Array::from_iter([pattern]));
                overrides.insert(end, table);
                end
            }
        };
        self.write(Some(index), edit, new);
        Ok(())
    }

    /// Returns the override that gives `map` its value of the key. `None` means the top level.
    fn last_override_with(
        &mut self,
        edit: &KeyEdit,
        map: Option<&Path>,
    ) -> Result<Option<usize>, Error> {
        let mut of_map = self.as_file()?.matches(map).overrides.into_iter();
        Ok(of_map.rfind(|&index| self.value_in(Some(index), edit).is_some()))
    }

    /// Returns the override at `index`, or the top level for `None`.
    fn table_mut(&mut self, index: Option<usize>) -> Option<&mut Table> {
        match index {
            Some(index) => self.overrides_mut().get_mut(index),
            None => Some(self.toml.as_table_mut()),
        }
    }

    fn value_in(&mut self, index: Option<usize>, edit: &KeyEdit) -> Option<KeyValue> {
        let table = self.table_mut(index)?;
        let item = match edit.table {
            Some(name) => table.get(name)?.get(&edit.key),
            None => table.get(&edit.key),
        };
        KeyValue::read(item?)
    }

    fn write(&mut self, index: Option<usize>, edit: &KeyEdit, new: Option<KeyValue>) {
        if self.value_in(index, edit) == new {
            return;
        }
        let Some(table) = self.table_mut(index) else { return };
        let Some(name) = edit.table else {
            match new {
                Some(new) => new.write(table, &edit.key, false),
                None => drop(table.remove(&edit.key)),
            }
            return;
        };
        // In an override, an inline table keeps all of its settings together.
        let empty = if index.is_some() {
            value(toml_edit::InlineTable::new())
        } else {
            let mut section = Table::new();
            section.set_implicit(true);
            section.into()
        };
        let inner = table.entry(name).or_insert(empty);
        let is_inline = index.is_some() || inner.is_inline_table();
        let Some(inner) = inner.as_table_like_mut() else { return };
        match new {
            Some(new) => new.write(inner, &edit.key, is_inline),
            None => drop(inner.remove(&edit.key)),
        }
    }
}

/// A narrow override can set any key, but it cannot take out one that a wider table sets.
fn has_taken_effect(change: &Change, config: &Config) -> bool {
    let options = config.settings().options();
    match *change {
        Change::Letter(letter, None) => {
            options.tile(letter) == MapOptions::new(options.dialect()).tile(letter)
        }
        Change::Letter(letter, tile) => {
            options.definition(letter).filter(|found| !found.is_unknown()).map(Definition::tile)
                == tile
        }
        Change::Definition(letter, definition) => options.definition(letter) == Some(definition),
        Change::Transparent(colour) => config.transparent() == colour,
        Change::Texture(key, None) => config.textures.iter().all(|(named, _)| *named != key),
        _ => true,
    }
}
