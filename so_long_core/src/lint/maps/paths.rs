//! What the rules about paths share.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::fault::MAX_PER_RULE;
use crate::grid::{LockedExit, Position, Tile};
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::parsed_map::ParsedMap;
use crate::reach::{Areas, Flood, Obstacle, Reachability, Terrain};
use crate::text::count;

pub(crate) const OPENS_WALLS: &str =
    "Unsafe: opens few walls, the fewest for one sealed area, and never the border.";

/// The help names no obstacle in a map with more hazards than this, since each needs a node.
const MAX_HAZARDS_EXPLAINED: usize = 1 << 18;

/// The reachability checker's answers about a map's pieces.
pub(crate) struct Paths {
    pub(crate) reachability: Reachability,
    pub(crate) sealed_collectibles: Areas,
    /// An exit that cannot be reached. Of several exits, one that can be reached is enough, because
    /// the user may remove the others.
    pub(crate) sealed_exit: Option<Position>,
    pub(crate) can_be_won: bool,
    /// A checker that can tell an enemy that blocks the path from a hazard, made on first use.
    telling_enemies_apart: OnceCell<Reachability>,
}

impl Paths {
    pub(crate) fn new(terrain: &Arc<Terrain>, rule: LockedExit) -> Self {
        let reachability = Reachability::of_terrain(terrain.clone(), rule);
        let reached = reachability.reached();
        let missed = reached.missed(terrain.marks(Tile::Collectible));
        let mut sealed_exit = None;
        if !terrain.find(Tile::Exit).any(|exit| reachability.is_reachable(exit)) {
            sealed_exit = terrain.find(Tile::Exit).find(|&exit| !terrain.is_corner(exit));
        }
        let can_be_won = missed.is_empty() && sealed_exit.is_none();
        let sealed_collectibles = sealed_areas(terrain, reached, terrain.places(&missed));
        Self {
            reachability,
            sealed_collectibles,
            sealed_exit,
            can_be_won,
            telling_enemies_apart: OnceCell::new(),
        }
    }

    /// The help for a piece that cannot be reached, which says what is in the way.
    pub(crate) fn help_for(&self, map: &ParsedMap, piece: Position) -> &'static str {
        if map
            .terrain()
            .is_some_and(|terrain| terrain.marks(Tile::Hazard).count() > MAX_HAZARDS_EXPLAINED)
        {
            return "open a path; diagonal steps do not count";
        }
        let mut reachability = &self.reachability;
        if map.options.has_path_blockers()
            && let Some(grid) = map.grid()
        {
            let options = map.options.clone().with_locked_exit(map.movement());
            reachability =
                self.telling_enemies_apart.get_or_init(|| Reachability::new(grid, &options));
        }
        match reachability.obstacle(piece) {
            Some(Obstacle::Enemy) => {
                "a letter with `blocks-path` is in the way: move it, or open a path around it"
            }
            Some(Obstacle::Hazard) => "a hazard is in the way: move it, or open a path around it",
            _ => "walls are in the way: open a path; diagonal steps do not count",
        }
    }
}

/// Sorts tiles that `reached` lacks by their area. A corner with a wall beside it is left to
/// `ber/open-border`.
pub(crate) fn sealed_areas(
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
pub(crate) fn for_each_chosen(
    terrain: &Terrain,
    areas: &Areas,
    choice: &Choice,
    visit: &mut dyn FnMut(Position),
) {
    let numbered = areas.listed.iter().enumerate().chain([(MAX_PER_RULE, &areas.rest)]);
    for (ordinal, tiles) in numbered {
        if choice.takes_unsafe(ordinal) {
            for place in terrain.places(tiles) {
                visit(place);
            }
        }
    }
}

/// Counts collectibles in words: `a collectible` or `3 collectibles`.
pub(crate) fn collectibles(number: usize) -> String {
    if number == 1 { "a collectible".to_owned() } else { count(number, "collectible") }
}
