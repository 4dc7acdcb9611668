//! What the rules about paths share.

use super::choice::Choice;
use crate::fault::MAX_PER_RULE;
use crate::grid::{LockedExit, Position, Tile};
use crate::path::{Areas, Flood, Terrain};
use crate::text::count;

pub(super) const OPENS_WALLS: &str =
    "Unsafe: opens few walls, the fewest for one sealed area, and never the border.";

pub(super) struct Paths {
    /// The tiles that the players reach.
    pub(super) reached: Flood,
    pub(super) sealed_collectibles: Areas,
    /// Of several exits, one that can be reached is enough: the others may be the ones to go.
    pub(super) sealed_exit: Option<Position>,
    pub(super) can_be_won: bool,
}

impl Paths {
    pub(super) fn new(terrain: &Terrain, rule: LockedExit) -> Self {
        let reached = terrain.reach(rule);
        let missed = reached.missed(terrain.marks(Tile::Collectible));
        let sealed_exit = terrain
            .find(Tile::Exit)
            .find(|&exit| !terrain.is_corner(exit))
            .filter(|_| !terrain.find(Tile::Exit).any(|exit| reached.reaches(exit)));
        let can_be_won = missed.is_empty() && sealed_exit.is_none();
        let sealed_collectibles = sealed_areas(terrain, &reached, terrain.places(&missed));
        Self { reached, sealed_collectibles, sealed_exit, can_be_won }
    }
}

/// Sorts tiles that `reached` lacks by their area. A corner with a wall beside it is left to
/// `ber/open-border`.
pub(super) fn sealed_areas(
    terrain: &Terrain,
    reached: &Flood,
    tiles: impl Iterator<Item = Position>,
) -> Areas {
    let is_only_a_corner = |place: Position| {
        terrain.is_corner(place) && !terrain.is_open(Position::new(place.x.abs_diff(1), place.y))
    };
    let tiles = terrain.marks_at(tiles.filter(|&place| !is_only_a_corner(place)));
    if tiles.is_empty() {
        Areas::default()
    } else {
        reached.clone().into_areas(&tiles, MAX_PER_RULE)
    }
}

/// Visits the tiles of the areas whose fix is chosen.
pub(super) fn for_each_chosen(
    terrain: &Terrain,
    areas: &Areas,
    choice: &Choice,
    visit: &mut dyn FnMut(Position),
) {
    let numbered = areas.listed.iter().enumerate().chain([(MAX_PER_RULE, &areas.rest)]);
    let chosen = numbered.filter(|&(ordinal, _)| choice.takes_unsafe(ordinal));
    chosen.flat_map(|(_, tiles)| terrain.places(tiles)).for_each(visit);
}

/// `a collectible` or `3 collectibles`.
pub(super) fn collectibles(number: usize) -> String {
    if number == 1 { "a collectible".to_owned() } else { count(number, "collectible") }
}
