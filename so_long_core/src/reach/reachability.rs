//! The reachability checker that `lint`, `Map` and other crates ask.

use std::sync::{Arc, OnceLock};

use super::area_graph::{AreaGraph, crossable_gates};
use super::flood::Flood;
use super::marks::Marks;
use super::terrain::Terrain;
use crate::grid::{Grid, LockedExit, MapOptions, Position, Tile};

/// What keeps the player from a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// Walls shut the tile in, or it is a wall itself, or it lies outside the grid.
    Walls,
    /// Every path leads over a hazard, or the tile is a hazard itself. The locked exit may be in
    /// the way as well.
    Hazard,
    /// There is a path, but it crosses the exit, which [blocks](LockedExit::Blocks).
    LockedExit,
    /// Every path leads over the start of an enemy that [blocks the path](crate::Definition::blocks_path),
    /// or the tile is such a start. The locked exit may be in the way as well.
    Enemy,
    /// The grid has no player, so no path starts anywhere.
    NoPlayer,
}

/// Tells which tiles of a [`Grid`] the player can walk to, and what is in the way of the others.
///
/// The grid need not be a valid map. If it has several players, a path may start at any of them.
/// No path leaves the grid through a hole in its border.
///
/// ```
/// use so_long_core::{Grid, MapOptions, Obstacle, Position, Reachability, Tile};
///
/// let mut grid = Grid::new(7, 3)?;
/// grid.set(Position::new(1, 1), Tile::Player);
/// grid.set(Position::new(3, 1), Tile::Hazard);
/// let reachability = Reachability::new(&grid, &MapOptions::default());
/// assert!(reachability.is_reachable(Position::new(2, 1)));
/// assert_eq!(reachability.obstacle(Position::new(5, 1)), Some(Obstacle::Hazard));
/// # Ok::<(), so_long_core::InvalidSetting>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reachability {
    terrain: Arc<Terrain>,
    rule: LockedExit,
    /// The graph whose gates are the exits. Hazards are walls in it.
    graph: AreaGraph,
    reached: Flood,
    /// The tiles that are reached if the exit may be crossed, found on first use.
    reached_across_exits: OnceLock<Flood>,
    /// The tiles that are reached if exits and hazards may be crossed, found on first use.
    reached_across_all_gates: OnceLock<Flood>,
    /// If enemies block the path, they are hazards in `terrain`, and plain ground in this checker.
    past_enemies: Option<Box<Self>>,
}

impl Reachability {
    /// Checks the grid as the path rules of `lint` do under `options`. This takes time in proportion
    /// to the size of the grid.
    pub fn new(grid: &Grid, options: &MapOptions) -> Self {
        let checked = grid.for_path_rules(options);
        let rule = options.locked_exit();
        let mut reachability = Self::past_enemies(&checked, rule);
        if *checked != *grid {
            reachability.past_enemies = Some(Box::new(Self::past_enemies(grid, rule)));
        }
        reachability
    }

    /// Checks the grid for a player whom no enemy stops.
    pub(crate) fn past_enemies(grid: &Grid, rule: LockedExit) -> Self {
        Self::of_terrain(Arc::new(Terrain::of_grid(grid)), rule)
    }

    /// Whether the player can walk to `position`.
    pub fn is_reachable(&self, position: Position) -> bool {
        self.reached.reaches(position)
    }

    /// What keeps the player from `position`. It is `None` if the player can walk there.
    pub fn obstacle(&self, position: Position) -> Option<Obstacle> {
        if self.is_reachable(position) {
            None
        } else if self.terrain.marks(Tile::Player).is_empty() {
            Some(Obstacle::NoPlayer)
        } else if self.is_behind_locked_exit(position) {
            Some(Obstacle::LockedExit)
        } else if !self.is_reached_across_hazards(position) {
            Some(Obstacle::Walls)
        } else if let Some(past_enemies) = &self.past_enemies
            && past_enemies.obstacle(position) != Some(Obstacle::Hazard)
        {
            Some(Obstacle::Enemy)
        } else {
            Some(Obstacle::Hazard)
        }
    }

    pub(crate) fn of_terrain(terrain: Arc<Terrain>, rule: LockedExit) -> Self {
        let terrain = terrain.without_crowd_of_exits(rule).map_or(terrain, Arc::new);
        let graph = AreaGraph::new(&terrain, &[Tile::Exit]);
        let mut reached = graph.reached_tiles(terrain.start_area().clone(), crossable_gates(rule));
        if rule.crosses(Tile::Exit) {
            // The rules go on to sort what is left into areas, and a walkable exit parts none.
            reached.open(terrain.marks(Tile::Exit));
        }
        Self {
            terrain,
            rule,
            graph,
            reached,
            reached_across_exits: OnceLock::new(),
            reached_across_all_gates: OnceLock::new(),
            past_enemies: None,
        }
    }

    /// The tiles that the player can step on, exits included.
    pub(crate) fn reached(&self) -> &Flood {
        &self.reached
    }

    pub(crate) fn into_reached(self) -> Flood {
        self.reached
    }

    /// Whether an exit that blocks is all that keeps the player from `position`.
    pub(crate) fn is_behind_locked_exit(&self, position: Position) -> bool {
        if self.rule.crosses(Tile::Exit) || self.is_reachable(position) {
            return false;
        }
        let traverse =
            || self.graph.reached_tiles(self.terrain.start_area().clone(), &[Tile::Exit]);
        self.reached_across_exits.get_or_init(traverse).reaches(position)
    }

    /// The collectibles that the player reaches, but would not reach if the exit blocked.
    pub(crate) fn collectibles_behind_exit(&self) -> Marks {
        if !self.graph.has_ground_behind_gates() {
            return Marks::default();
        }
        let without_crossing = self.graph.reached_tiles(self.terrain.start_area().clone(), &[]);
        let missed = without_crossing.missed(self.terrain.marks(Tile::Collectible));
        missed.within(|word| self.reached.words[word].reached)
    }

    fn is_reached_across_hazards(&self, position: Position) -> bool {
        const ALL_GATES: &[Tile] = &[Tile::Exit, Tile::Hazard];
        if self.terrain.marks(Tile::Hazard).is_empty() {
            return false;
        }
        let traverse = || {
            AreaGraph::new(&self.terrain, ALL_GATES)
                .reached_tiles(self.terrain.start_area().clone(), ALL_GATES)
        };
        self.reached_across_all_gates.get_or_init(traverse).reaches(position)
    }
}
