//! Opens few walls to connect sealed tiles to the player.
//!
//! This is a node-weighted Steiner tree, and both methods are exact for one sealed area. A small
//! map also gets several tries with other tie-breaks, and each try closes again the walls that
//! later paths made needless.

mod nearest;
mod spanning;

use fixedbitset::FixedBitSet;

use super::Terrain;
use crate::grid::{Grid, LockedExit, Tile};
use crate::random::Random;
use crate::stop::Stop;
use nearest::NearestFirst;
pub(crate) use spanning::least_walled_in;

/// Repair takes maps of at most this many tiles, because it needs about ten bytes for each.
pub(crate) const MAX_REPAIR_TILES: usize = 1 << 25;
/// Targets are joined one at a time, nearest first, while the number of tiles times the number of
/// sealed areas is at most this.
const MAX_JOINING_WORK: usize = 10_000_000;
/// Retries may visit this many tiles in all.
const BUDGET: usize = 8_000_000;
const MAX_TRIES: usize = 48;
/// A retry visits each tile about this many times, before its walls are pruned.
const VISITS_PER_RETRY: usize = 8;
/// A check works on words, which is at least this many times as fast as visiting tiles.
const TILES_PER_CHECKED_VISIT: usize = 8;

pub(crate) struct Openings {
    /// The indexes of the walls to open, in reading order.
    pub(crate) walls: Vec<usize>,
    pub(crate) lower_bound: usize,
}

/// Connects `targets`, each of which must be in [`Terrain::reach_without_walls`]. Returns `None` if
/// it was stopped.
pub(crate) fn connect(
    grid: &Grid,
    rule: LockedExit,
    targets: &FixedBitSet,
    stop: &Stop,
) -> Option<Openings> {
    let (mut best, areas) = spanning::connect(grid, rule, targets, stop)?;
    let mut random = Random::new(0);
    let mut budget = BUDGET;
    prune(grid, rule, targets, &mut best.walls, &mut budget);
    let tries = if grid.len().saturating_mul(areas) <= MAX_JOINING_WORK { MAX_TRIES } else { 0 };
    for attempt in 0..tries {
        let cost = if attempt == 0 {
            0
        } else {
            grid.len().saturating_mul(VISITS_PER_RETRY + best.walls.len() / TILES_PER_CHECKED_VISIT)
        };
        if best.walls.len() <= best.lower_bound || budget < cost {
            break;
        }
        budget -= cost;
        let mut walls =
            NearestFirst::new(grid, rule, targets, (attempt > 0).then_some(&mut random))
                .run(stop)?;
        prune(grid, rule, targets, &mut walls, &mut budget);
        if walls.len() < best.walls.len() {
            best.walls = walls;
        }
    }
    best.walls.sort_unstable();
    Some(best)
}

fn prune(
    grid: &Grid,
    rule: LockedExit,
    targets: &FixedBitSet,
    walls: &mut Vec<usize>,
    budget: &mut usize,
) {
    let visits = walls.len().saturating_mul(grid.len()) / TILES_PER_CHECKED_VISIT;
    let Some(left) = budget.checked_sub(visits) else { return };
    *budget = left;
    let mut opened = Terrain::of_grid(grid);
    let targets = opened.marks_at(targets.ones().map(|tile| grid.position(tile)));
    opened.paint(walls.iter().map(|&wall| (grid.position(wall), Tile::Floor)));
    walls.retain(|&wall| {
        opened.paint([(grid.position(wall), Tile::Wall)]);
        let is_needed = !opened.clone().into_reached(rule).missed(&targets).is_empty();
        if is_needed {
            opened.paint([(grid.position(wall), Tile::Floor)]);
        }
        is_needed
    });
}
