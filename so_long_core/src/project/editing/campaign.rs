//! Reads and writes `[campaign]`.

use std::path::Path;

use toml_edit::{Array, InlineTable, Item, Value};

use super::ConfigText;
use crate::project::{Campaign, CampaignLevel};

impl ConfigText {
    /// Its campaign. That is empty if it has none.
    pub fn campaign(&self) -> Campaign {
        self.as_file().ok().and_then(|file| file.campaign).unwrap_or_default()
    }

    /// Writes `[campaign]`. A level keeps the comments above it.
    pub fn set_campaign(&mut self, campaign: &Campaign) {
        let old = self.campaign();
        let Some(table) =
            self.toml.entry("campaign").or_insert(toml_edit::table()).as_table_like_mut()
        else {
            return;
        };
        if old.title != campaign.title {
            match &campaign.title {
                Some(title) => super::key_edit::set_key(table, "title", title.into()),
                None => drop(table.remove("title")),
            }
        }
        if old.levels == campaign.levels {
            return;
        }
        let old_list = table.get("levels").and_then(Item::as_array).cloned().unwrap_or_default();
        let mut list = Array::new();
        for (index, level) in campaign.levels.iter().enumerate() {
            // A level that is not found by its path has been renamed, unless the list has grown.
            let is_same_length = old.levels.len() == campaign.levels.len();
            let old_index = old.levels.iter().position(|old| old.path == level.path);
            let old_value =
                old_index.or(is_same_length.then_some(index)).and_then(|index| old_list.get(index));
            let prefix = old_value.and_then(|value| value.decor().prefix()?.as_str());
            let prefix = prefix.filter(|prefix| prefix.contains('\n')).unwrap_or("\n    ");
            list.push_formatted(written(level).decorated(prefix, ""));
        }
        list.set_trailing_comma(!list.is_empty());
        list.set_trailing(
            old_list.trailing().as_str().filter(|end| end.contains('\n')).unwrap_or("\n"),
        );
        super::key_edit::set_key(table, "levels", list.into());
    }

    /// Takes a map out of the campaign. Returns whether it was there.
    pub fn remove_level(&mut self, map: impl AsRef<Path>) -> bool {
        self.replace_level(map.as_ref(), None)
    }

    /// Gives a map its new path in the campaign, and nowhere else. Returns whether it was there.
    pub fn rename_level(&mut self, old: impl AsRef<Path>, new: impl AsRef<Path>) -> bool {
        self.replace_level(old.as_ref(), Some(new.as_ref()))
    }

    /// Gives each level at `old` the path `new`, or takes it out. Returns whether there was one.
    fn replace_level(&mut self, old: &Path, new: Option<&Path>) -> bool {
        let (Some(old), mut campaign) = (self.relative(old), self.campaign()) else { return false };
        if !campaign.levels.iter().any(|level| level.is_at(&old)) {
            return false;
        }
        match new.map(|new| self.relative(new).unwrap_or(new.to_owned())) {
            Some(new) => {
                for level in campaign.levels.iter_mut().filter(|level| level.is_at(&old)) {
                    level.path.clone_from(&new);
                }
            }
            None => campaign.levels.retain(|level| !level.is_at(&old)),
        }
        self.set_campaign(&campaign);
        true
    }
}

fn written(level: &CampaignLevel) -> Value {
    let path = Value::from(level.path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
    if *level == CampaignLevel::new(level.path.clone()) {
        return path;
    }
    let keys = [
        ("path", Some(path)),
        ("title", level.title.as_deref().map(Value::from)),
        ("mode", level.mode.map(|mode| mode.name().into())),
        ("seed", level.seed.map(|seed| i64::try_from(seed).unwrap_or(i64::MAX).into())),
    ];
    InlineTable::from_iter(keys.into_iter().filter_map(|(key, value)| Some((key, value?)))).into()
}
