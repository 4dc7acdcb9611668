//! What the rules about paths share.

use fixedbitset::FixedBitSet;

use super::sealed::{self, Groups};
use crate::grid::{Grid, Tile};
use crate::path::Regions;
use crate::text::count;

pub(super) const OPENS_WALLS: &str =
    "Unsafe: opens few walls, the fewest for one sealed area, and never the border.";

/// What is kept of a map's regions, which on a checkered map outweigh the file.
pub(super) struct Paths {
    /// The tiles that the players reach.
    pub(super) reached: FixedBitSet,
    /// `None` if every collectible is reached.
    pub(super) sealed_collectibles: Option<Groups>,
}

impl Paths {
    pub(super) fn new(regions: &Regions) -> Self {
        let reached = regions.reached();
        let is_sealed = regions.grid().find(Tile::Collectible).any(|tile| !reached[tile]);
        let sealed_collectibles = is_sealed.then(|| sealed::groups(regions, Tile::Collectible));
        Self { reached, sealed_collectibles }
    }
}

/// Of several exits, one that can be reached is enough: the others may be the ones to go.
pub(super) fn sealed_exit(grid: &Grid, reached: &FixedBitSet) -> Option<usize> {
    grid.find(Tile::Exit)
        .find(|&exit| !grid.is_corner(exit))
        .filter(|_| !grid.find(Tile::Exit).any(|exit| reached[exit]))
}

/// `a collectible` or `3 collectibles`.
pub(super) fn collectibles(number: usize) -> String {
    if number == 1 { "a collectible".to_owned() } else { count(number, "collectible") }
}
