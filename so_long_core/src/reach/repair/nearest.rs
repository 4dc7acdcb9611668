//! Wall repair that joins the nearest sealed target again and again.
//!
//! A search in which a wall costs 1 and floor costs 0 finds the target with the fewest walls before
//! it. Those are opened, and the new way is a start for the next search. So two collectibles behind
//! one thick wall share a tunnel. It opens few walls, but each join may search the whole map.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use fixedbitset::FixedBitSet;

use crate::grid::{Grid, LockedExit, Tile};
use crate::random::Random;
use crate::stop::Stop;

pub(super) struct NearestFirst<'a> {
    grid: &'a Grid,
    rule: LockedExit,
    targets: &'a FixedBitSet,
    random: Option<&'a mut Random>,
    /// For each tile, the number of walls between it and what is connected so far.
    cost: Vec<u32>,
    came_from: Vec<u32>,
    /// Each entry is a cost, a tie-break and a tile. An entry is stale once its tile's cost has
    /// dropped.
    nearest: BinaryHeap<Reverse<(u32, u32, u32)>>,
}

impl<'a> NearestFirst<'a> {
    pub(super) fn new(
        grid: &'a Grid,
        rule: LockedExit,
        targets: &'a FixedBitSet,
        random: Option<&'a mut Random>,
    ) -> Self {
        let cost = vec![u32::MAX; grid.len()];
        let came_from = vec![0; grid.len()];
        Self { grid, rule, targets, random, cost, came_from, nearest: BinaryHeap::new() }
    }

    /// Returns the walls to open.
    pub(super) fn run(mut self, stop: &Stop) -> Option<Vec<usize>> {
        self.spread(self.grid.find(Tile::Player).collect());
        let mut walls = Vec::new();
        while let Some(Reverse((cost, _, target))) = self.nearest.pop() {
            let mut here = target as usize;
            let mut path = Vec::new();
            if self.cost[here] != cost {
                continue;
            }
            while self.cost[here] != 0 {
                path.push(here);
                here = self.came_from[here] as usize;
            }
            walls.extend(path.iter().filter(|&&tile| self.grid.at(tile) == Tile::Wall));
            self.spread(path);
            if stop.is_requested() {
                return None;
            }
        }
        Some(walls)
    }

    /// Runs a 0-1 breadth-first search from newly connected tiles, as far as it lowers a cost.
    fn spread(&mut self, connected: Vec<usize>) {
        for &tile in connected.iter() {
            self.cost[tile] = 0;
        }
        let mut queue: VecDeque<_> = connected.into_iter().map(|tile| (tile as u32, 0)).collect();
        while let Some((here, cost)) = queue.pop_front() {
            let tile = self.grid.at(here as usize);
            let is_dead_end = tile != Tile::Wall && !self.rule.crosses(tile);
            if cost > self.cost[here as usize] || is_dead_end {
                continue;
            }
            for next in self.grid.neighbours(here as usize) {
                let is_wall = match self.grid.at(next) {
                    Tile::Wall if !self.grid.is_border(next) => true,
                    tile if self.rule.enters(tile) => false,
                    _ => continue,
                };
                self.relax(here, next, cost + u32::from(is_wall), is_wall, &mut queue);
            }
        }
    }

    fn relax(
        &mut self,
        from: u32,
        to: usize,
        cost: u32,
        is_wall: bool,
        queue: &mut VecDeque<(u32, u32)>,
    ) {
        if cost >= self.cost[to] {
            return;
        }
        self.cost[to] = cost;
        self.came_from[to] = from;
        if cost > 0 && self.targets[to] {
            let tie_break = self.random.as_mut().map_or(0, |random| random.below(1 << 16) as u32);
            self.nearest.push(Reverse((cost, tie_break, to as u32)));
        }
        if !is_wall {
            queue.push_front((to as u32, cost));
            return;
        }
        queue.push_back((to as u32, cost));
        // Equally dear walls may be tried in any order, which gives other paths.
        if let Some(random) = &mut self.random {
            let other = random.below(queue.len());
            if queue[other].1 == cost {
                queue.swap(other, queue.len() - 1);
            }
        }
    }
}
