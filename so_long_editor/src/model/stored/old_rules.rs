//! The unsaved rules inside a map's recovery file. Earlier releases kept them there, as strings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use so_long_core::Tile;
use so_long_core::lint::{Level, Rule};
use so_long_core::project::{Change, Config, TextureKey};

/// The settings that old recovery files hold, by their names in `so_long.toml`. They are still
/// read, and always written empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OldRules {
    dialect: Option<String>,
    enemies: Option<String>,
    hazards: Option<String>,
    locked_exit: Option<String>,
    legend: BTreeMap<char, Option<String>>,
    textures: BTreeMap<String, String>,
    warns_of_enemies: bool,
}

impl OldRules {
    /// Returns the changes that give these settings to a map whose config is `saved`.
    pub(crate) fn to_changes(&self, saved: &Config) -> Vec<Change> {
        let mut changes = Vec::new();
        if let Some(Ok(dialect)) = self.dialect.as_deref().map(str::parse) {
            changes.push(Change::Dialect(dialect));
        }
        if let Some(Ok(rule)) = self.locked_exit.as_deref().map(str::parse) {
            changes.push(Change::LockedExit(rule));
        }
        for (&letter, tile) in &self.legend {
            changes.push(Change::Letter(letter, tile.as_ref().and_then(|tile| tile.parse().ok())));
        }
        for (letters, tile) in [(&self.enemies, Tile::Enemy), (&self.hazards, Tile::Hazard)] {
            let Some(letters) = letters else { continue };
            for change in changes_for_list(saved, tile, letters) {
                // A letter that has moved to the legend or to the other list must not be taken out.
                let has_moved = changes.iter().any(|earlier| earlier.replaces(&change));
                if !(has_moved && matches!(change, Change::Letter(_, None))) {
                    changes.push(change);
                }
            }
        }
        for (tile, file) in &self.textures {
            if let Ok(tile) = tile.parse() {
                changes.push(Change::Texture(TextureKey::Tile(tile), Some(file.into())));
            }
        }
        if self.warns_of_enemies {
            changes.push(Change::Level(Rule::EnemyBlocks, Level::Warning));
        }
        changes
    }
}

/// Returns the changes that turn a config's list of enemies or hazards into `letters`.
fn changes_for_list(config: &Config, tile: Tile, letters: &str) -> Vec<Change> {
    let old = if tile == Tile::Hazard { config.hazards() } else { config.enemies() };
    let is_letter = |letter: &char| !matches!(letter, ',' | ' ');
    let mut changes = Vec::new();
    for letter in old.chars().filter(is_letter).filter(|&letter| !letters.contains(letter)) {
        changes.push(Change::Letter(letter, None));
    }
    for letter in letters.chars().filter(is_letter).filter(|&letter| !old.contains(letter)) {
        changes.push(Change::Letter(letter, Some(tile)));
    }
    changes
}
