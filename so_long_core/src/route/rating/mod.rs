//! How hard a level is.

pub(super) mod danger;
mod player;
pub(super) mod plays;

use fixedbitset::FixedBitSet;

use super::{Route, Solver, Verdict, alive};
use crate::game::{Game, Mode};
use crate::grid::Tile;
use crate::map::Map;
use crate::reach::Search;

const RISK_SEEDS: u64 = 100;
const SOLVED_SEEDS: u64 = 20;
/// Each seed that is still open gets one part in this many of the effort, round after round. Most
/// are decided in the first, and all rounds together stay within the effort.
const ROUNDS: [u64; 3] = [4000, 400, 80];

/// How hard a level is, from [`Solver::rate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rating {
    greedy: usize,
    played: u32,
    plays_won: u32,
    deadly_seeds: u32,
    seeds_won: u32,
    seeds_impossible: u32,
}

impl Rating {
    /// The share of its games, from 0 to 1, that the [simulated player](Solver::simulate) wins.
    pub fn win_rate(&self) -> f64 {
        f64::from(self.plays_won) / f64::from(self.played)
    }

    /// The moves of a player who ignores enemies, always walks to the nearest collectible, and then
    /// to the nearest exit. Of equally near ones, the first in reading order is taken.
    pub fn greedy(&self) -> usize {
        self.greedy
    }

    /// The share of the seeds 0 to 99, from 0 to 1, in which the route of [`solve`](super::solve)
    /// dies. In real time, it is sprinted.
    pub fn risk(&self) -> f64 {
        f64::from(self.deadly_seeds) / RISK_SEEDS as f64
    }

    /// How many of the seeds 0 to 19 were won alive.
    pub fn seeds_won(&self) -> u32 {
        self.seeds_won
    }

    /// How many of those seeds are proved impossible.
    pub fn seeds_impossible(&self) -> u32 {
        self.seeds_impossible
    }

    /// For how many of those seeds the effort ran out.
    pub fn seeds_unknown(&self) -> u32 {
        SOLVED_SEEDS as u32 - self.seeds_won - self.seeds_impossible
    }
}

pub(super) fn rate(map: &Map, mode: Mode, solver: &Solver) -> Rating {
    let plays = plays::simulate(map, solver);
    let mut rating = Rating {
        greedy: greedy_moves(map),
        played: plays.played,
        plays_won: plays.won,
        deadly_seeds: 0,
        seeds_won: 0,
        seeds_impossible: 0,
    };
    if map.enemy_definitions().is_empty() {
        return Rating { seeds_won: SOLVED_SEEDS as u32, ..rating };
    }
    let wins =
        |route: &Route, seed| route.moves_to_win(Game::new(map.clone(), mode, seed)).is_some();
    // If no enemy draws, one game stands for all seeds.
    let uses_seed = map.uses_seed();
    let seeds_and_weight =
        |seeds: u64| if uses_seed { (0..seeds, 1) } else { (0..1, seeds as u32) };

    let plain = solver.shortest(map);
    let (seeds, weight) = seeds_and_weight(RISK_SEEDS);
    rating.deadly_seeds = weight * seeds.filter(|&seed| !wins(&plain, seed)).count() as u32;

    let (seeds, weight) = seeds_and_weight(SOLVED_SEEDS);
    let mut open_seeds = Vec::from_iter(seeds);
    let mut routes = vec![plain];
    for parts in ROUNDS {
        for seed in std::mem::take(&mut open_seeds) {
            if routes.iter().any(|route| wins(route, seed)) {
                rating.seeds_won += weight;
                continue;
            }
            if solver.stop.is_requested() {
                return rating;
            }
            let for_seed = solver.clone().with_effort(solver.effort / parts * u64::from(weight));
            match alive::solve(map, mode, seed, &for_seed) {
                Verdict::Won(route) => {
                    rating.seeds_won += weight;
                    routes.push(route);
                }
                Verdict::Impossible(_) => rating.seeds_impossible += weight,
                Verdict::Unknown => open_seeds.push(seed),
            }
        }
    }
    rating
}

fn greedy_moves(map: &Map) -> usize {
    let grid = map.grid();
    let rule = map.options().locked_exit();
    let can_step = |here, next| rule.crosses(grid.at(here)) && rule.enters(grid.at(next));
    let mut search = Search::new(grid);
    let mut taken = FixedBitSet::with_capacity(grid.len());
    let mut here = map.ends().0;
    let mut moves = 0;
    let goals = std::iter::repeat_n(Tile::Collectible, map.collectibles().count());
    for goal in goals.chain([Tile::Exit]) {
        // The least distance, and the first tile in reading order that has it.
        let mut nearest: Option<(u32, usize)> = None;
        search.restart([here]);
        while let Some((tile, steps)) = search.next(grid, &can_step)
            && nearest.is_none_or(|(least, _)| steps <= least)
        {
            if grid.at(tile) == goal && !taken.contains(tile) {
                nearest = Some(nearest.map_or((steps, tile), |found| found.min((steps, tile))));
            }
        }
        let Some((steps, tile)) = nearest else { break };
        taken.insert(tile);
        here = tile;
        moves += steps as usize;
    }
    moves
}
