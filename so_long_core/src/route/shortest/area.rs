//! Searches on the tiles of one block. Stops are named by their place in the part.

use std::ops::ControlFlow;

use petgraph::unionfind::UnionFind;

use super::blocks::{Blocks, Part};
use crate::grid::{Grid, Position, Tile};
use crate::map::Map;
use crate::reach::Search;

const NONE: u32 = u32::MAX;

/// All searches share this memory, so that a small search costs little on a large map.
pub(crate) struct Scratch {
    search: Search,
    /// The steps to each tile that A* or the spanning tree has reached, and a list of those tiles.
    steps: Vec<u32>,
    touched: Vec<u32>,
    /// Which stop each tile is. The last stop is left out where it repeats the first.
    stop_at: Vec<u32>,
}

impl Scratch {
    pub(crate) fn new(map: &Map) -> Self {
        let none = vec![NONE; map.grid().len()];
        Self {
            search: Search::new(map.grid()),
            steps: none.clone(),
            touched: Vec::new(),
            stop_at: none,
        }
    }

    fn reach(&mut self, tile: usize, steps: u32) {
        if std::mem::replace(&mut self.steps[tile], steps) == NONE {
            self.touched.push(tile as u32);
        }
    }

    fn clear(&mut self) {
        for tile in self.touched.drain(..) {
            self.steps[tile as usize] = NONE;
        }
    }
}

pub(crate) struct Area<'a> {
    grid: &'a Grid,
    block_of: &'a [u32],
    part: &'a Part,
    places: Vec<Position>,
    /// The exit's tile, if the locked exit blocks.
    dead_end: Option<usize>,
    scratch: &'a mut Scratch,
}

impl<'a> Area<'a> {
    pub(crate) fn new(
        map: &'a Map,
        blocks: &'a Blocks,
        part: &'a Part,
        scratch: &'a mut Scratch,
    ) -> Self {
        for (stop, &tile) in part.stops.iter().enumerate().rev() {
            scratch.stop_at[tile as usize] = stop as u32;
        }
        let places = part.stops.iter().map(|&tile| map.grid().position(tile as usize)).collect();
        let crosses_exit = map.options().locked_exit().crosses(Tile::Exit);
        let dead_end = if crosses_exit { None } else { Some(map.ends().1) };
        Self { grid: map.grid(), block_of: &blocks.block_of, part, places, dead_end, scratch }
    }

    pub(crate) fn stops(&self) -> usize {
        self.places.len()
    }

    pub(crate) fn tiles(&self) -> usize {
        self.part.tiles
    }

    pub(crate) fn tile_of(&self, stop: usize) -> usize {
        self.part.stops[stop] as usize
    }

    pub(crate) fn position(&self, tile: usize) -> Position {
        self.grid.position(tile)
    }

    pub(crate) fn is_stop(&self, tile: usize) -> bool {
        self.scratch.stop_at[tile] != NONE
    }

    pub(crate) fn is_dead_end(&self, tile: usize) -> bool {
        self.dead_end == Some(tile)
    }

    /// Returns the tiles of the block beside `tile`.
    pub(crate) fn open_neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        self.grid.around(tile).into_iter().filter(|&next| self.contains(next))
    }

    /// Returns how many tiles the last call of `distance_below` or `spanning_tree` went through.
    pub(crate) fn last_work(&self) -> usize {
        self.scratch.touched.len()
    }

    /// Returns the distance between two stops if no wall were in the way. No walk is shorter, and
    /// every walk has the same parity.
    pub(crate) fn straight_distance(&self, a: usize, b: usize) -> u32 {
        self.places[a].steps_to(self.places[b]) as u32
    }

    #[inline]
    fn contains(&self, tile: usize) -> bool {
        self.part.contains(self.block_of, tile)
    }

    /// Visits the stops by their distance from `from`, itself included. Returns how many tiles that took.
    pub(crate) fn search(
        &mut self,
        from: usize,
        mut visit: impl FnMut(usize, u32) -> ControlFlow<()>,
    ) -> usize {
        let start = self.tile_of(from);
        let last = self.stops() - 1;
        let is_round_trip = self.part.stops[0] == self.part.stops[last];
        let Self { grid, block_of, part, dead_end, .. } = *self;
        let can_step =
            |here, next| (here == start || Some(here) != dead_end) && part.contains(block_of, next);
        let Scratch { search, stop_at, .. } = self.scratch;
        search.restart([start]);
        while let Some((tile, steps)) = search.next(grid, &can_step) {
            let stop = stop_at[tile];
            let mut is_enough = |stop| visit(stop, steps).is_break();
            if stop != NONE
                && (is_enough(stop as usize) || (stop == 0 && is_round_trip && is_enough(last)))
            {
                break;
            }
        }
        search.tiles_found()
    }

    /// Returns the distance between two stops, if it is below `limit`. This is A*; on a grid the
    /// estimate of a step's end is the same or two more, so two stacks are its queue.
    pub(crate) fn distance_below(&mut self, a: usize, b: usize, limit: u32) -> Option<u32> {
        let start = self.part.stops[a] as usize;
        let goal = self.part.stops[b] as usize;
        let target = self.places[b];
        self.scratch.clear();
        self.scratch.reach(start, 0);
        let mut now = vec![(start, 0)];
        let mut later = Vec::new();
        let mut estimate = self.straight_distance(a, b);
        while estimate < limit && !now.is_empty() {
            while let Some((here, steps)) = now.pop() {
                if here == goal {
                    return Some(steps);
                }
                if steps > self.scratch.steps[here]
                    || (Some(here) == self.dead_end && here != start)
                {
                    continue;
                }
                let at = self.grid.position(here);
                let is_closer =
                    [at.y > target.y, at.y < target.y, at.x > target.x, at.x < target.x];
                for (next, is_closer) in self.grid.around(here).into_iter().zip(is_closer) {
                    if steps + 1 < self.scratch.steps[next] && self.contains(next) {
                        self.scratch.reach(next, steps + 1);
                        if is_closer { &mut now } else { &mut later }.push((next, steps + 1));
                    }
                }
            }
            std::mem::swap(&mut now, &mut later);
            estimate += 2;
        }
        None
    }

    /// Visits each step of a shortest way between two stops, as a pair of tiles.
    pub(crate) fn walk(&mut self, a: usize, b: usize, mut visit: impl FnMut(usize, usize)) {
        let distance = self.distance_below(a, b, NONE).expect("a block is connected");
        let mut here = self.part.stops[b] as usize;
        for steps in (0..distance).rev() {
            let is_before = |&tile: &usize| {
                self.scratch.steps[tile] == steps && (steps == 0 || Some(tile) != self.dead_end)
            };
            let before = self
                .grid
                .around(here)
                .into_iter()
                .find(is_before)
                .expect("the search came from somewhere");
            visit(before, here);
            here = before;
        }
    }

    /// Returns a minimum spanning tree of the stops, as lengths with their two stops. It needs no
    /// table of distances: its edges all join stops whose nearest tiles touch (Mehlhorn, 1988).
    pub(crate) fn spanning_tree(&mut self) -> Vec<(u32, u32, u32)> {
        self.scratch.clear();
        for &tile in self.part.stops.iter() {
            self.scratch.reach(tile as usize, 0);
        }
        let mut head = 0;
        let mut edges = Vec::new();
        while let Some(here) = self.scratch.touched.get(head).map(|&tile| tile as usize) {
            head += 1;
            let steps = self.scratch.steps[here];
            let owner = self.scratch.stop_at[here];
            for next in self.grid.around(here) {
                if !self.contains(next) {
                    continue;
                }
                if self.scratch.steps[next] == NONE {
                    self.scratch.reach(next, steps + 1);
                    self.scratch.stop_at[next] = owner;
                } else if self.scratch.stop_at[next] < owner {
                    edges.push((
                        steps + 1 + self.scratch.steps[next],
                        owner,
                        self.scratch.stop_at[next],
                    ));
                }
            }
        }
        let borrowed =
            self.scratch.touched.iter().filter(|&&tile| self.scratch.steps[tile as usize] > 0);
        for &tile in borrowed {
            self.scratch.stop_at[tile as usize] = NONE;
        }
        edges.sort_unstable();
        let mut sets = UnionFind::new(self.stops());
        edges.retain(|&(_, a, b)| sets.union(a, b));
        edges
    }
}
