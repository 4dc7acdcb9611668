//! Opens few walls to connect sealed tiles to the player.
//!
//! This is a node-weighted Steiner tree. Joining the nearest target again and again is
//! exact for one target. For more, a small map gets several tries with other tie-breaks,
//! and each try closes again the walls that later paths made needless.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use fixedbitset::FixedBitSet;

use super::Regions;
use crate::grid::{Grid, LockedExit, Tile};
use crate::random::Random;

/// Repair needs about ten bytes a tile, so larger maps get none.
pub(crate) const MAX_REPAIR_TILES: usize = 1 << 25;
/// The tile visits that retries may cost in all.
const BUDGET: usize = 8_000_000;
const MAX_TRIES: usize = 48;

pub(crate) struct Openings {
    /// Indexes of the walls to open, in reading order.
    pub(crate) walls: Vec<usize>,
    pub(crate) lower_bound: usize,
}

/// What a player would reach if every wall inside the border were open.
pub(crate) fn reach_without_walls(grid: &Grid, rule: LockedExit) -> FixedBitSet {
    let mut opened = grid.clone();
    for code in opened.inner_rows().flatten() {
        *code = if *code == Tile::Wall as u8 { Tile::Floor as u8 } else { *code };
    }
    Regions::new(&opened, rule).reached()
}

/// Connects `targets`, each of which must be in [`reach_without_walls`]. `None` if `goes_on` said no.
pub(crate) fn connect(
    grid: &Grid,
    rule: LockedExit,
    targets: &FixedBitSet,
    goes_on: &dyn Fn() -> bool,
) -> Option<Openings> {
    let mut random = Random::new(0);
    let (mut best, lower_bound) = Search::new(grid, rule, targets, None).run(goes_on)?;
    let mut budget = BUDGET;
    prune(grid, rule, targets, &mut best, &mut budget);
    for _ in 0..MAX_TRIES {
        let cost = grid.len().saturating_mul(8 + best.len() / 8);
        if best.len() <= lower_bound || budget < cost {
            break;
        }
        budget -= cost;
        let (mut walls, _) = Search::new(grid, rule, targets, Some(&mut random)).run(goes_on)?;
        prune(grid, rule, targets, &mut walls, &mut budget);
        if walls.len() < best.len() {
            best = walls;
        }
    }
    best.sort_unstable();
    Some(Openings { walls: best, lower_bound })
}

fn prune(
    grid: &Grid,
    rule: LockedExit,
    targets: &FixedBitSet,
    walls: &mut Vec<usize>,
    budget: &mut usize,
) {
    // A check works on runs, which is about eight times as fast as visiting tiles.
    let Some(left) = budget.checked_sub(walls.len().saturating_mul(grid.len()) / 8) else { return };
    *budget = left;
    let mut opened = grid.clone();
    walls.iter().for_each(|&wall| opened.set_at(wall, Tile::Floor));
    walls.retain(|&wall| {
        opened.set_at(wall, Tile::Wall);
        let is_needed = !targets.is_subset(&Regions::new(&opened, rule).reached());
        if is_needed {
            opened.set_at(wall, Tile::Floor);
        }
        is_needed
    });
}

struct Search<'a> {
    grid: &'a Grid,
    rule: LockedExit,
    targets: &'a FixedBitSet,
    random: Option<&'a mut Random>,
    /// The walls between each tile and what is connected so far.
    cost: Vec<u32>,
    came_from: Vec<u32>,
    /// Cost, tie-break and tile. An entry is stale once its tile's cost has dropped.
    nearest: BinaryHeap<Reverse<(u32, u32, u32)>>,
}

impl<'a> Search<'a> {
    fn new(
        grid: &'a Grid,
        rule: LockedExit,
        targets: &'a FixedBitSet,
        random: Option<&'a mut Random>,
    ) -> Self {
        let (cost, came_from) = (vec![u32::MAX; grid.len()], vec![0; grid.len()]);
        Self { grid, rule, targets, random, cost, came_from, nearest: BinaryHeap::new() }
    }

    /// The walls to open, and the cost of the dearest target alone.
    fn run(mut self, goes_on: &dyn Fn() -> bool) -> Option<(Vec<usize>, usize)> {
        self.spread(self.grid.find(Tile::Player).collect());
        let costs = self.targets.ones().map(|target| self.cost[target]);
        let lower_bound = costs.filter(|&cost| cost != u32::MAX).max().unwrap_or(0) as usize;
        let mut walls = Vec::new();
        while let Some(Reverse((cost, _, target))) = self.nearest.pop() {
            let (mut here, mut path) = (target as usize, Vec::new());
            if self.cost[here] != cost {
                continue;
            }
            while self.cost[here] != 0 {
                path.push(here);
                here = self.came_from[here] as usize;
            }
            walls.extend(path.iter().filter(|&&tile| self.grid.at(tile) == Tile::Wall));
            self.spread(path);
            goes_on().then_some(())?;
        }
        Some((walls, lower_bound))
    }

    /// A 0-1 breadth-first search from newly connected tiles, as far as it lowers a cost.
    fn spread(&mut self, connected: Vec<usize>) {
        connected.iter().for_each(|&tile| self.cost[tile] = 0);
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
        (self.cost[to], self.came_from[to]) = (cost, from);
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
