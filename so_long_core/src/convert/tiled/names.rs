//! The characters that the user gives to tiles, and the tiles that still lack one.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::PROPERTY;

/// The characters that [`from_tiled`](super::from_tiled) gives to tiles, besides what the map says itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileNames {
    pub(super) ids: Vec<(RangeInclusive<u32>, char)>,
    pub(super) layers: BTreeMap<String, char>,
    pub(super) default: Option<char>,
    /// By the class in lower case.
    classes: BTreeMap<String, char>,
    pub(super) empty: Option<char>,
}

impl TileNames {
    /// Names the tiles with these global ids. A later call wins over an earlier one.
    #[must_use]
    pub fn with_ids(mut self, ids: RangeInclusive<u32>, character: char) -> Self {
        self.ids.push((ids, character));
        self
    }

    /// Names every tile and object of a layer or a group, even of one that is hidden.
    #[must_use]
    pub fn with_layer(mut self, name: &str, character: char) -> Self {
        self.layers.insert(name.into(), character);
        self
    }

    /// Names every tile and object of a class. Capitals do not matter.
    #[must_use]
    pub fn with_class(mut self, class: &str, character: char) -> Self {
        self.classes.insert(class.trim().to_lowercase(), character);
        self
    }

    /// Names the cells in which nothing shows. They are floor by default.
    #[must_use]
    pub fn with_empty(mut self, character: char) -> Self {
        self.empty = Some(character);
        self
    }

    pub(super) fn of_class(&self, class: &str) -> Option<char> {
        self.classes.get(&class.to_lowercase()).copied()
    }

    /// Names every tile that has no other name. If that is the floor, it covers nothing below it.
    #[must_use]
    pub fn with_default(mut self, character: char) -> Self {
        self.default = Some(character);
        self
    }

    pub(super) fn of_id(&self, id: u32) -> Option<char> {
        self.ids.iter().rev().find(|(ids, _)| ids.contains(&id)).map(|&(_, character)| character)
    }
}

/// A tile or an object that shows in one layer, and stands for no character.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownTile {
    /// Its global id, if it is a tile of the map's own tilesets.
    pub id: Option<u32>,
    /// What it is, such as `tile 5`, and why a name that it has gives no character.
    pub description: String,
    /// Its class, if it has one.
    pub class: Option<String>,
    /// The name of the layer.
    pub layer: String,
    /// How many cells show it.
    pub cells: usize,
    /// The x and y of the first of them, as Tiled counts.
    pub first_cell: (i64, i64),
    /// The file of its picture, and its left, top, width and height there, in pixels.
    pub picture: Option<(PathBuf, [u32; 4])>,
}

impl UnknownTile {
    /// Returns a sentence that names each tile, with the first place where it shows.
    pub(crate) fn list(tiles: &[Self]) -> String {
        const MOST_LISTED: usize = 100;
        let mut tiles = Vec::from_iter(tiles);
        tiles.sort_by_key(|tile| tile.id);
        tiles.dedup_by(|a, b| a.description == b.description);
        let mut listed = Vec::new();
        for tile in tiles.iter().take(MOST_LISTED) {
            listed.push(format!(
                "{} at x {}, y {}",
                tile.description, tile.first_cell.0, tile.first_cell.1
            ));
        }
        if tiles.len() > MOST_LISTED {
            listed.push(format!("{} more", tiles.len() - MOST_LISTED));
        }
        format!(
            "no character is known for {}. In Tiled, give each a class such as `wall`, or its character in a property `{PROPERTY}`",
            listed.join("; ")
        )
    }
}
