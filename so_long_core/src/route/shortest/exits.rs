//! The shortest win of a map that has several exits.
//!
//! Every win ends on one of the exits. So the map is solved once for each exit, as if that were the
//! only one, and the best of those routes is taken.

use fixedbitset::FixedBitSet;

use super::solve_for_one_exit;
use crate::grid::{Direction, Tile};
use crate::map::Map;
use crate::reach::Distances;
use crate::route::Route;
use crate::stop::Stop;

/// At most this many exits are solved for, and fewer if their maps would have more tiles in all.
const MAX_SOLVED_EXITS: usize = 32;
const MAX_SOLVED_TILES: usize = 1 << 24;

pub(crate) fn solve(map: &Map, effort: u64, stop: &Stop) -> Route {
    let grid = map.grid();
    let rule = map.options().locked_exit();
    let from_player = map.distances(map.player()).into_steps();
    let to_exit = Distances::to_nearest_exit(grid, rule);
    // Every win passes the collectible with the longest detour, which gives a bound for any exit.
    let detour =
        |collectible: &usize| from_player[*collectible] as usize + to_exit[*collectible] as usize;
    let farthest =
        grid.find(Tile::Collectible).max_by_key(detour).expect("a map has a collectible");
    let from_farthest = map.distances(grid.position(farthest)).into_steps();
    let bound_for = |exit: usize| from_player[farthest] as usize + from_farthest[exit] as usize;
    let mut exits =
        Vec::from_iter(grid.find(Tile::Exit).filter(|&exit| from_farthest[exit] != u32::MAX));
    exits.sort_by_key(|&exit| from_farthest[exit]);

    let solved = exits.len().min((MAX_SOLVED_TILES / grid.len()).clamp(1, MAX_SOLVED_EXITS));
    let share = effort / solved as u64;
    let mut best = None::<Vec<Direction>>;
    let mut lower_bound = usize::MAX;
    for (number, &exit) in exits.iter().enumerate() {
        // The exits come in the order of their bounds, so this bound holds for all that are left.
        if number == solved
            || (best.is_some() && stop.is_requested())
            || best.as_ref().is_some_and(|best| bound_for(exit) >= best.len())
        {
            lower_bound = lower_bound.min(bound_for(exit));
            break;
        }
        let route = solve_for_one_exit(&with_only_exit(map, exit), share, stop);
        lower_bound = lower_bound.min(route.lower_bound.max(bound_for(exit)));
        let steps = until_won(map, route.steps);
        if best.as_ref().is_none_or(|best| steps.len() < best.len()) {
            best = Some(steps);
        }
    }
    Route {
        steps: best.expect("a map has an exit that can be reached"),
        pauses: Vec::new(),
        lower_bound,
    }
}

/// Returns the map with its other exits as they behave while they are locked: as floor or as walls.
fn with_only_exit(map: &Map, kept: usize) -> Map {
    let is_walkable = map.options().locked_exit().crosses(Tile::Exit);
    let mut grid = map.grid().clone();
    for exit in map.grid().find(Tile::Exit).filter(|&exit| exit != kept) {
        grid.set_at(exit, if is_walkable { Tile::Floor } else { Tile::Wall });
    }
    Map::from_valid(grid, map.options().clone())
}

/// Cuts a route where it first steps on an open exit, which may be another than it was meant for.
fn until_won(map: &Map, mut steps: Vec<Direction>) -> Vec<Direction> {
    let grid = map.grid();
    let (mut here, _) = map.ends();
    let mut left = map.collectibles().count();
    let mut taken = FixedBitSet::with_capacity(grid.len());
    for index in 0..steps.len() {
        here = grid.around(here)[steps[index] as usize];
        match grid.at(here) {
            Tile::Collectible if !taken.put(here) => left -= 1,
            Tile::Exit if left == 0 => {
                steps.truncate(index + 1);
                break;
            }
            _ => {}
        }
    }
    steps
}
