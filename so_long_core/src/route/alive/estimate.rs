//! How many moves are left if no enemy is in the way. The searches rank their players by it.
//!
//! With few collectibles the answer is exact, from a table over all sets of them. With many, it
//! follows the order of the shortest route: the distance to the next collectible, and then the rest
//! of that route.

use crate::grid::{Direction, Tile};
use crate::map::Map;
use crate::reach::Distances;
use crate::route::budget::Budget;

/// Up to this many collectibles, the estimate is exact for every set of them.
const MAX_EXACT: usize = 13;
/// The most distances that are kept at once.
const MAX_DISTANCES: usize = 1 << 26;
/// How many lists of distances are in use besides those of the collectibles taken early.
const LISTS_IN_USE: usize = 4;
/// Measuring the distance to one tile costs this many steps of the budget.
const STEPS_PER_TILE: usize = 12;
const NONE: u32 = u32::MAX;

/// Which collectibles are taken. They are numbered in the order of a route that ignores enemies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Progress {
    /// The first collectible that is not taken.
    pub(super) next: u32,
    /// A bit for each later collectible that is taken already. One that is too far ahead for a bit
    /// is simply visited again.
    early: u32,
    /// The moves from `next` to the exit, by way of the other collectibles in their order.
    rest: u32,
}

pub(super) struct Estimate<'a> {
    map: &'a Map,
    /// The collectibles' tiles. The last stop is an exit, and stands for all of them.
    stops: Vec<usize>,
    /// For each tile, the number of the collectible on it.
    number_at: Vec<u32>,
    /// For each stop, the distances to it, worked out when they are first needed.
    distances: Vec<Vec<u32>>,
    forgotten: usize,
    /// How many collectibles beyond the next are remembered if taken early.
    lookahead: u32,
    /// The fewest moves to win, by the set of collectibles that is left and then by the first of
    /// them to take.
    exact: Option<Vec<u32>>,
    pub(super) start: Progress,
    /// The work that has not been taken from the budget yet.
    pub(super) work: usize,
    /// How many distances have been worked out, for a search that never forgets any.
    pub(super) kept_distances: usize,
}

impl<'a> Estimate<'a> {
    pub(super) fn new(map: &'a Map, guide: &[Direction], budget: &mut Budget) -> Self {
        let grid = map.grid();
        let (mut here, exit) = map.ends();
        let mut stops = Vec::new();
        let mut number_at = vec![NONE; grid.len()];
        let mut first_at = 0;
        for (done, &step) in guide.iter().enumerate() {
            here = grid.around(here)[step as usize];
            if grid.at(here) == Tile::Collectible && number_at[here] == NONE {
                first_at = if stops.is_empty() { done + 1 } else { first_at };
                number_at[here] = stops.len() as u32;
                stops.push(here);
            }
        }
        stops.push(exit);
        let lookahead = (MAX_DISTANCES / grid.len())
            .saturating_sub(LISTS_IN_USE)
            .min(u32::BITS as usize - 1) as u32;
        let start = Progress { rest: (guide.len() - first_at) as u32, ..Progress::default() };
        let distances = vec![Vec::new(); stops.len()];
        let mut estimate = Self {
            map,
            stops,
            number_at,
            distances,
            forgotten: 0,
            lookahead,
            exact: None,
            start,
            work: 0,
            kept_distances: 0,
        };
        if estimate.collectibles() <= MAX_EXACT.min(lookahead as usize) {
            estimate.exact = Some(estimate.over_subsets());
        }
        budget.spend(std::mem::take(&mut estimate.work));
        estimate
    }

    /// Returns whether no route is ever shorter than its estimate, and no collectible is ever
    /// forgotten.
    pub(super) fn is_exact(&self) -> bool {
        self.exact.is_some()
    }

    pub(super) fn is_complete(&self, progress: Progress) -> bool {
        progress.next as usize == self.collectibles()
    }

    /// Returns the progress after arriving on a tile.
    #[inline]
    pub(super) fn arrive(&mut self, tile: usize, mut progress: Progress) -> Progress {
        let number = self.number_at[tile];
        let Progress { next, early, .. } = progress;
        let ahead = number.wrapping_sub(next);
        if number == NONE || ahead > self.lookahead || early >> ahead & 1 == 1 {
            return progress;
        }
        let after = number + 1 + (u64::from(early) >> (ahead + 1)).trailing_ones();
        let mut between = |a: u32, b: u32| self.distance(self.stops[a as usize], b as usize);
        if ahead == 0 {
            progress.rest = progress.rest.saturating_sub(between(number, after));
            progress.next = after;
            progress.early = early.checked_shr(after - next).unwrap_or(0);
        } else {
            let before = number - 1 - (early << (u32::BITS - ahead)).leading_ones();
            progress.rest = (progress.rest + between(before, after))
                .saturating_sub(between(before, number) + between(number, after));
            progress.early |= 1 << ahead;
        }
        if self.is_exact() || self.is_complete(progress) {
            progress.rest = 0;
        }
        progress
    }

    #[inline]
    pub(super) fn moves_left(&mut self, tile: usize, progress: Progress) -> u32 {
        let count = self.collectibles();
        match &self.exact {
            Some(exact) if !self.is_complete(progress) => {
                let left = (!(progress.early as usize) << progress.next) & ((1 << count) - 1);
                let by = |first: usize| {
                    self.distances[first][tile].saturating_add(exact[left * count + first])
                };
                (0..count).filter(|first| left >> first & 1 == 1).map(by).min().unwrap_or(NONE)
            }
            _ => self.distance(tile, progress.next as usize).saturating_add(progress.rest),
        }
    }

    /// Frees the distances to the collectibles before `next`, on a map where they weigh much.
    pub(super) fn forget_before(&mut self, next: u32) {
        if self.stops.len().saturating_mul(self.number_at.len()) > MAX_DISTANCES {
            let passed = self.forgotten.min(next as usize)..next as usize;
            self.distances[passed].fill(Vec::new());
            self.forgotten = next as usize;
        }
    }

    fn collectibles(&self) -> usize {
        self.stops.len() - 1
    }

    #[inline]
    fn distance(&mut self, tile: usize, stop: usize) -> u32 {
        if self.distances[stop].is_empty() {
            let grid = self.map.grid();
            let rule = self.map.options().locked_exit();
            self.distances[stop] = if stop == self.collectibles() {
                Distances::to_nearest_exit(grid, rule)
            } else {
                Distances::new(grid, rule, Some(self.stops[stop]), None).into_steps()
            };
            self.kept_distances += grid.len();
            self.work += STEPS_PER_TILE * grid.len();
        }
        self.distances[stop][tile]
    }

    fn over_subsets(&mut self) -> Vec<u32> {
        let count = self.collectibles();
        let stops = self.stops.clone();
        let between: Vec<Vec<u32>> = stops
            .iter()
            .map(|&from| (0..=count).map(|to| self.distance(from, to)).collect())
            .collect();
        let mut fewest = vec![NONE; count << count];
        for left in 1..1usize << count {
            for first in (0..count).filter(|first| left >> first & 1 == 1) {
                let others = left ^ 1 << first;
                let by = |second: usize| {
                    between[first][second].saturating_add(fewest[others * count + second])
                };
                let onward = (0..count).filter(|second| others >> second & 1 == 1).map(by).min();
                fewest[left * count + first] = onward.unwrap_or(between[first][count]);
            }
        }
        self.work += (count * count) << count;
        fewest
    }
}
