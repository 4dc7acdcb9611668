//! Tiled's maps. Its XML and its JSON are both read into one tree of [`element::Element`]s.

mod cells;
mod element;
mod json;
mod layers;
mod left_out;
mod names;
mod objects;
mod painter;
mod read;
mod tilesets;
mod write;
mod xml;

pub use left_out::LeftOut;
pub use names::{TileNames, UnknownTile};
pub use read::{TiledImport, from_tiled};
pub use write::{TmxExport, tileset_picture, to_tmx};

use super::Error;

/// The property that holds a tile's character.
const PROPERTY: &str = "ber";
/// A map may have this many cells, in all its layers together.
const MAX_CELLS: u64 = 1 << 26;
/// The four highest bits of a global id flip and turn its tile.
const ID_BITS: u32 = u32::MAX >> 4;

/// The most elements in one file, apart from its cells. An object or a property is one element.
const MAX_ELEMENTS: usize = 1 << 18;

fn too_many_elements() -> Error {
    Error::TooLarge(format!("it has more than {MAX_ELEMENTS} objects, tiles and properties"))
}

fn too_large() -> Error {
    Error::TooLarge(format!("the map is too large: its layers may have {MAX_CELLS} cells in all"))
}
