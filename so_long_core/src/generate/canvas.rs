//! The grid that a style draws on. Any change to a result here changes released seeds.

use std::collections::VecDeque;

use crate::grid::{Grid, Tile};
use crate::random::Random;

pub(super) const FAR: u32 = u32::MAX;

pub(super) struct Canvas {
    pub(super) grid: Grid,
    pub(super) random: Random,
}

impl Canvas {
    /// Makes a canvas that is all wall.
    pub(super) fn new(width: usize, height: usize, random: Random) -> Self {
        Self { grid: Grid::filled(width, height, Tile::Wall), random }
    }

    /// Returns the tiles inside the border, in reading order.
    pub(super) fn inside(&self) -> impl Iterator<Item = usize> + use<> {
        let (width, height) = (self.grid.width(), self.grid.height());
        (1..height - 1).flat_map(move |y| y * width + 1..(y + 1) * width - 1)
    }

    pub(super) fn is_open(&self, tile: usize) -> bool {
        self.grid.at(tile) != Tile::Wall
    }

    pub(super) fn open(&mut self, x: usize, y: usize) {
        self.grid.set_at(y * self.grid.width() + x, Tile::Floor);
    }

    /// Opens each inner tile with the given chance.
    pub(super) fn sprinkle(&mut self, percent_open: usize) {
        for tile in self.inside() {
            if self.random.percent(percent_open) {
                self.grid.set_at(tile, Tile::Floor);
            }
        }
    }

    /// Lowers `distances` to the steps from `start` wherever that is nearer, and returns
    /// those tiles, nearest first.
    pub(super) fn spread(&self, start: usize, distances: &mut [u32]) -> Vec<u32> {
        let mut reached = Vec::new();
        self.spread_into(start, distances, &mut reached);
        reached
    }

    /// Works like `spread`, but fills a list that is used again, which suits very many small
    /// searches.
    pub(super) fn spread_into(&self, start: usize, distances: &mut [u32], reached: &mut Vec<u32>) {
        distances[start] = 0;
        reached.clear();
        reached.push(start as u32);
        let mut head = 0;
        while let Some(&here) = reached.get(head) {
            head += 1;
            let steps = distances[here as usize] + 1;
            for next in self.grid.around(here as usize) {
                if steps < distances[next] && self.is_open(next) {
                    distances[next] = steps;
                    reached.push(next as u32);
                }
            }
        }
    }

    /// Leaves one connected floor: fills the areas of fewer than `smallest` tiles, and
    /// tunnels to the others through the fewest walls.
    pub(super) fn join_areas(&mut self, smallest: usize) {
        let mut seen = vec![FAR; self.grid.len()];
        let mut areas = Vec::new();
        for tile in self.inside() {
            if self.is_open(tile) && seen[tile] == FAR {
                let area = self.spread(tile, &mut seen);
                if area.len() < smallest {
                    for &tile in area.iter() {
                        self.grid.set_at(tile as usize, Tile::Wall);
                    }
                } else {
                    areas.push(tile);
                }
            }
        }
        let Some(&first) = areas.first() else {
            return self.open(self.grid.width() / 2, self.grid.height() / 2);
        };
        let mut came_from = self.cheapest_ways(first);
        for mut tile in areas {
            // A tile that leads to itself is connected already.
            while came_from[tile] as usize != tile {
                self.grid.set_at(tile, Tile::Floor);
                tile = std::mem::replace(&mut came_from[tile], tile as u32) as usize;
            }
        }
    }

    /// Returns for each inner tile the tile before it, on a way from `start` through few walls.
    fn cheapest_ways(&self, start: usize) -> Vec<u32> {
        let mut came_from = vec![0; self.grid.len()];
        for tile in self.inside() {
            came_from[tile] = FAR;
        }
        came_from[start] = start as u32;
        let mut queue = VecDeque::from([start]);
        while let Some(here) = queue.pop_front() {
            for next in self.grid.around(here) {
                if came_from[next] == FAR {
                    came_from[next] = here as u32;
                    if self.is_open(next) { queue.push_front(next) } else { queue.push_back(next) }
                }
            }
        }
        came_from
    }
}
