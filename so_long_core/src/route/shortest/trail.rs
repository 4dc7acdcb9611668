//! Joins the walks of all blocks into one route.
//!
//! The blocks only say how often each pair of neighbouring tiles is passed. Every tile but the two
//! ends has an even number of passes, so one walk can use them all: an Euler trail. A collectible in a
//! side niche adds two passes to the niche, and the trail takes them when it comes by.

use fixedbitset::FixedBitSet;

use crate::grid::{Direction, Tile};
use crate::map::Map;

pub(crate) struct Trail<'a> {
    map: &'a Map,
    /// How often the route passes between each tile and the one to its right, and below.
    uses: Vec<[u8; 2]>,
}

impl<'a> Trail<'a> {
    pub(crate) fn new(map: &'a Map) -> Self {
        Self { map, uses: vec![[0; 2]; map.grid().len()] }
    }

    pub(crate) fn len(&self) -> usize {
        self.uses.iter().flatten().map(|&uses| usize::from(uses)).sum()
    }

    /// Adds a pass between two tiles. A third pass cancels against the second, since one pass keeps
    /// the route connected.
    pub(crate) fn add(&mut self, from: usize, to: usize) {
        let uses = self.between(from, to);
        *uses = *uses % 2 + 1;
    }

    fn between(&mut self, a: usize, b: usize) -> &mut u8 {
        &mut self.uses[a.min(b)][usize::from(a.abs_diff(b) != 1)]
    }

    /// Turns the passes into steps by Hierholzer's algorithm. Started at the exit, it gives the
    /// tiles from the player on.
    pub(crate) fn into_steps(mut self) -> Vec<Direction> {
        let grid = self.map.grid();
        let (player, exit) = self.map.ends();
        let mut left = self.map.collectibles().count();
        let mut taken = FixedBitSet::with_capacity(grid.len());
        let mut stack = vec![exit as u32];
        let mut steps = Vec::new();
        let mut previous = player;
        while let Some(here) = stack.last().map(|&here| here as usize) {
            if let Some(next) =
                grid.around(here).into_iter().find(|&next| *self.between(here, next) > 0)
            {
                *self.between(here, next) -= 1;
                stack.push(next as u32);
                continue;
            }
            stack.pop();
            steps.extend(
                grid.around(previous)
                    .iter()
                    .position(|&tile| tile == here)
                    .map(|direction| Direction::ALL[direction]),
            );
            previous = here;
            left -= usize::from(grid.at(here) == Tile::Collectible && !taken.put(here));
            // A route that is not the shortest may cross the open exit early.
            if here == exit && left == 0 {
                break;
            }
        }
        steps
    }
}
