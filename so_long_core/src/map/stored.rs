//! A map as serde stores it: its text, and the options to read that by.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Map;
use crate::grid::{Definition, Dialect, LockedExit, MapOptions, Tile};
use crate::named::FirstVersion;

#[derive(Serialize, Deserialize)]
struct StoredMap {
    version: FirstVersion,
    text: String,
    dialect: Dialect,
    locked_exit: LockedExit,
    several_exits: bool,
    /// The plain letters of a map that an earlier release stored. All are now in `definitions`.
    legend: BTreeMap<char, Tile>,
    definitions: BTreeMap<char, Definition>,
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let options = self.options();
        let stored = StoredMap {
            version: FirstVersion,
            text: self.to_string(),
            dialect: options.dialect(),
            locked_exit: options.locked_exit(),
            several_exits: options.several_exits(),
            legend: BTreeMap::new(),
            definitions: options.definitions().collect(),
        };
        stored.serialize(to)
    }
}

/// The map is checked as it is read, so that no invalid one comes into being.
impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let stored = StoredMap::deserialize(from)?;
        let mut options = MapOptions::new(stored.dialect)
            .with_locked_exit(stored.locked_exit)
            .with_several_exits(stored.several_exits);
        for (letter, tile) in stored.legend {
            options = options.with_symbol(letter, tile).map_err(de::Error::custom)?;
        }
        for (letter, definition) in stored.definitions {
            options = options.with_definition(letter, definition).map_err(de::Error::custom)?;
        }
        Self::read(&stored.text.as_str().into(), &options).map_err(de::Error::custom)
    }
}
