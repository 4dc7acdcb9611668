//! Keeps a config true when a map that it names is renamed or copied.

use std::path::Path;

use toml_edit::{Array, Item, Value};

use super::ConfigText;
use crate::project::config::patterns::{literal_pattern, name_pattern, normalised};

impl ConfigText {
    /// Adds `copy` to each override that names `original` by its own path. A pattern with wildcards
    /// is left as it is, and so is `exclude`. Returns whether anything has changed.
    pub fn name_copy(&mut self, original: impl AsRef<Path>, copy: impl AsRef<Path>) -> bool {
        let mut has_changed = false;
        for (original, copy) in self.patterns_for(original.as_ref(), copy.as_ref()) {
            for table in self.overrides_mut().iter_mut() {
                if let Some(paths) = table.get_mut("paths").and_then(Item::as_array_mut)
                    && position(paths, &copy).is_none()
                    && let Some(index) = position(paths, &original)
                {
                    let mut added = Value::from(&copy);
                    *added.decor_mut() = spacing_after(paths, index);
                    paths.insert_formatted(index + 1, added);
                    has_changed = true;
                }
            }
        }
        has_changed
    }

    /// Writes `new` wherever an override, `exclude` or the campaign names `old` by its own path. Returns whether
    /// anything has changed.
    pub fn rename(&mut self, old: impl AsRef<Path>, new: impl AsRef<Path>) -> bool {
        let mut has_changed = self.rename_level(&old, &new);
        for (old, new) in self.patterns_for(old.as_ref(), new.as_ref()) {
            has_changed |= replace_in(self.toml.get_mut("exclude"), &old, &new);
            for table in self.overrides_mut().iter_mut() {
                has_changed |= replace_in(table.get_mut("paths"), &old, &new);
            }
        }
        has_changed
    }

    /// Returns the ways in which a config may name the first path, each with the same way of naming
    /// the second: by the whole path, and by the name alone.
    fn patterns_for(&self, first: &Path, second: &Path) -> Vec<(String, String)> {
        let (Some(first), Some(second)) = (self.relative(first), self.relative(second)) else {
            return Vec::new();
        };
        let mut pairs = vec![
            (literal_pattern(&first), literal_pattern(&second)),
            (name_pattern(&first), name_pattern(&second)),
        ];
        pairs.retain(|(first, second)| first != second);
        pairs
    }
}

/// Returns whether the list held `old`.
fn replace_in(list: Option<&mut Item>, old: &str, new: &str) -> bool {
    let Some(list) = list.and_then(Item::as_array_mut) else { return false };
    let mut has_changed = false;
    while let Some(index) = position(list, old) {
        list.replace(index, new);
        has_changed = true;
    }
    has_changed
}

fn position(list: &Array, pattern: &str) -> Option<usize> {
    list.iter().position(|item| item.as_str().is_some_and(|text| normalised(text) == pattern))
}

/// Returns the spacing for an item that follows the one at `index`: on a line of its own if that
/// one is.
fn spacing_after(list: &Array, index: usize) -> toml_edit::Decor {
    let prefix = list.get(index).and_then(|item| item.decor().prefix()?.as_str());
    match prefix.and_then(|prefix| prefix.rsplit_once('\n')) {
        Some((_, indent)) => toml_edit::Decor::new(format!("\n{indent}"), ""),
        None => toml_edit::Decor::new(" ", ""),
    }
}
