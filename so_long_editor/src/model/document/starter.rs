//! The text that a new map starts as.

use so_long_core::{Document, MapOptions, Position, Tile};

/// The size of a new map, with its border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MapSize {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl MapSize {
    pub(crate) const USUAL: Self = Self { width: 13, height: 8 };
    pub(crate) const SMALLEST: Self = Self { width: 5, height: 3 };
    pub(crate) const LONGEST_SIDE: usize = 1000;
}

/// Returns a valid room with a player, a collectible and an exit.
pub(crate) fn starter(MapSize { width, height }: MapSize, options: &MapOptions) -> Document {
    // In a room that is large enough, the pieces keep away from the walls.
    let is_roomy = width >= 9 && height >= 8;
    let margin = if is_roomy { 2 } else { 1 };
    let collectible = Position::new(width / 2, height / 2);
    let mut text = String::new();
    for y in 0..height {
        for x in 0..width {
            let place = Position::new(x, y);
            let is_border = x == 0 || y == 0 || x + 1 == width || y + 1 == height;
            let is_shelf = is_roomy && y + 1 == collectible.y && x.abs_diff(collectible.x) <= 1;
            let tile = match place {
                _ if is_border || is_shelf => Tile::Wall,
                _ if place == Position::new(margin, margin) => Tile::Player,
                _ if place == collectible => Tile::Collectible,
                _ if place == Position::new(width - 1 - margin, height - 1 - margin) => Tile::Exit,
                _ => Tile::Floor,
            };
            text.extend(options.symbol(tile));
        }
        text.push('\n');
    }
    text.as_str().into()
}
