//! Distances between stops: from a table, or on demand where a table would be too large.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::area::Area;
use crate::route::budget::Budget;

/// Local search tries to join each stop to this many of its nearest stops.
const NEIGHBOURS: usize = 10;
/// The remembered distances are dropped at this many, which bounds memory.
const MAX_REMEMBERED: usize = 1 << 21;
/// What a visited tile and a remembered distance cost, in steps.
const TILE_COST: usize = 6;
const LOOKUP_COST: usize = 12;
const TABLE_LOOKUP_COST: usize = 4;

/// For each stop, the nearest others with their distances, nearest first.
pub(crate) type Neighbours = Vec<Vec<(usize, u32)>>;

pub(crate) trait Metric {
    /// Returns the distance, if it is below `limit`.
    fn below(&mut self, a: usize, b: usize, limit: u32) -> Option<u32>;

    /// Returns the steps spent since the last call.
    fn take_work(&mut self) -> usize;

    fn distance(&mut self, a: usize, b: usize) -> u32 {
        self.below(a, b, u32::MAX).expect("a block is connected")
    }

    fn length(&mut self, order: &[usize]) -> u64 {
        order.windows(2).map(|leg| u64::from(self.distance(leg[0], leg[1]))).sum()
    }
}

pub(crate) fn neighbours(area: &mut Area, budget: &mut Budget) -> Neighbours {
    let stops = 0..area.stops();
    let nearest = |from| {
        let mut found = Vec::with_capacity(NEIGHBOURS);
        let tiles_searched = area.search(from, |stop, distance| {
            if stop != from {
                found.push((stop, distance));
            }
            if found.len() < NEIGHBOURS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        budget.watch(TILE_COST * tiles_searched);
        found
    };
    stops.map(nearest).collect()
}

pub(crate) struct Table {
    stops: usize,
    distances: Vec<u32>,
    lookups: usize,
}

impl Table {
    pub(crate) fn new(area: &mut Area, budget: &mut Budget) -> Self {
        let stops = area.stops();
        let mut distances = vec![0; stops * stops];
        for from in 1..stops {
            let mut missing = from;
            let tiles_searched = area.search(from, |stop, distance| {
                if stop < from {
                    distances[from * stops + stop] = distance;
                    distances[stop * stops + from] = distance;
                    missing -= 1;
                }
                if missing > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            budget.watch(TILE_COST * tiles_searched);
        }
        Self { stops, distances, lookups: 0 }
    }

    pub(crate) fn stops(&self) -> usize {
        self.stops
    }

    #[inline]
    pub(crate) fn row(&self, from: usize) -> &[u32] {
        &self.distances[from * self.stops..][..self.stops]
    }
}

impl Metric for Table {
    #[inline]
    fn below(&mut self, a: usize, b: usize, limit: u32) -> Option<u32> {
        self.lookups += 1;
        Some(self.distances[a * self.stops + b]).filter(|&distance| distance < limit)
    }

    fn take_work(&mut self) -> usize {
        TABLE_LOOKUP_COST * std::mem::take(&mut self.lookups)
    }
}

pub(crate) struct OnDemand<'a, 'b> {
    area: &'a mut Area<'b>,
    known: HashMap<(u32, u32), Known>,
    work: usize,
}

#[derive(Clone, Copy)]
enum Known {
    Exactly(u32),
    AtLeast(u32),
}

impl<'a, 'b> OnDemand<'a, 'b> {
    pub(crate) fn new(area: &'a mut Area<'b>) -> Self {
        Self { area, known: HashMap::new(), work: 0 }
    }
}

impl Metric for OnDemand<'_, '_> {
    fn below(&mut self, a: usize, b: usize, limit: u32) -> Option<u32> {
        self.work += 2;
        match self.area.straight_distance(a, b) {
            far if far >= limit => return None,
            beside @ (0 | 1) => return Some(beside),
            _ => self.work += LOOKUP_COST,
        }
        let pair = (a.min(b) as u32, a.max(b) as u32);
        match self.known.get(&pair) {
            Some(&Known::Exactly(distance)) => {
                return Some(distance).filter(|&distance| distance < limit);
            }
            Some(&Known::AtLeast(distance)) if distance >= limit => return None,
            _ => {}
        }
        let distance = self.area.distance_below(a, b, limit);
        self.work += TILE_COST * self.area.last_work();
        if self.known.len() >= MAX_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(pair, distance.map_or(Known::AtLeast(limit), Known::Exactly));
        distance
    }

    fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }
}
