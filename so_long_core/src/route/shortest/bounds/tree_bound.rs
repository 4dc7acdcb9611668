//! A quick lower bound for the order of the stops (Held and Karp).
//!
//! A path through all stops is a spanning tree, so no path is shorter than the lightest tree. But that
//! tree may be a star, and much lighter. So each stop gets a *toll*, which is added to its edges. Every
//! path pays the same tolls in all, so they can be taken off again, while a star pays its centre's toll
//! many times. Raising the toll wherever the tree has more than two edges pushes it towards a path, and
//! the bound up.

use crate::route::budget::Budget;
use crate::route::shortest::metric::Table;

/// Tolls are whole numbers of this fraction of a step, so the bound is exact arithmetic.
const SCALE: i64 = 4096;
/// The pace of the steps is halved after this many steps in a row that did not raise the bound.
const MAX_FAILURES: usize = 12;
/// The steps end when their pace has fallen below this.
const SLOWEST_PACE: f64 = 0.002;
/// Each step keeps this share of the direction of the step before it.
const MOMENTUM: f64 = 0.6;

pub(crate) struct TreeBound {
    tolls: Vec<i64>,
    weight: i64,
}

struct Tree {
    /// Each stop but the first with its parent, in the order in which they were joined.
    edges: Vec<(usize, usize)>,
    weight: i64,
}

impl TreeBound {
    /// Raises the bound by subgradient steps, until it rules out anything below `length`.
    pub(crate) fn raise(table: &Table, length: u64, budget: &mut Budget) -> Self {
        let stops = table.stops();
        let mut tolls = vec![0; stops];
        let mut best = Self { tolls: tolls.clone(), weight: 0 };
        let mut pace = 1.0;
        let mut failures = 0;
        let mut drift = vec![0.0; stops];
        loop {
            let tree = lightest_tree(table, &tolls);
            if tree.weight > best.weight {
                best = Self { tolls: tolls.clone(), weight: tree.weight };
                failures = 0;
            } else if failures == MAX_FAILURES {
                pace /= 2.0;
                failures = 0;
            } else {
                failures += 1;
            }
            let mut excess: Vec<f64> =
                (0..stops).map(|stop| -wanted_degree(stop, stops) as f64).collect();
            for stop in tree.edges.iter().flat_map(|&(a, b)| [a, b]) {
                excess[stop] += 1.0;
            }
            let is_path = excess.iter().all(|&edges| edges == 0.0);
            if is_path
                || best.steps() + 2 > length
                || pace < SLOWEST_PACE
                || !budget.spend(stops * stops / 2)
            {
                return best;
            }
            // Trees of equal weight differ a lot on a grid; averaging damps the zigzag.
            for (drift, excess) in drift.iter_mut().zip(&excess) {
                *drift = MOMENTUM * *drift + excess;
            }
            let gap = (length as i64 * SCALE - tree.weight) as f64;
            let step = pace * gap / drift.iter().map(|drift| drift * drift).sum::<f64>().max(1.0);
            for (toll, drift) in tolls.iter_mut().zip(&drift) {
                *toll += (step * drift) as i64;
            }
        }
    }

    /// Returns the bound, in whole steps.
    pub(crate) fn steps(&self) -> u64 {
        (self.weight as u64).div_ceil(SCALE as u64)
    }

    /// Returns the pairs of stops that an order of at most `length` could join directly.
    pub(crate) fn possible_edges(&self, table: &Table, length: u64) -> Vec<(usize, usize)> {
        let stops = table.stops();
        let tree = lightest_tree(table, &self.tolls);
        let weight =
            |a: usize, b: usize| i64::from(table.row(a)[b]) * SCALE + self.tolls[a] + self.tolls[b];
        // Forcing an edge into the tree pushes out the heaviest one on the way between its ends.
        let mut heaviest = vec![i64::MIN; stops * stops];
        let mut joined = vec![0];
        let mut edges = Vec::new();
        for &(stop, parent) in &tree.edges {
            for &other in &joined {
                let on_the_way = heaviest[parent * stops + other].max(weight(stop, parent));
                heaviest[stop * stops + other] = on_the_way;
                heaviest[other * stops + stop] = on_the_way;
                if tree.weight + weight(stop, other) - on_the_way <= length as i64 * SCALE
                    && stop.abs_diff(other) != stops - 1
                {
                    edges.push((stop, other));
                }
            }
            joined.push(stop);
        }
        edges
    }
}

fn wanted_degree(stop: usize, stops: usize) -> i64 {
    if stop == 0 || stop == stops - 1 { 1 } else { 2 }
}

/// Finds the lightest spanning tree by Prim's algorithm. The tolls that a path would pay are taken
/// off the weight.
fn lightest_tree(table: &Table, tolls: &[i64]) -> Tree {
    let stops = table.stops();
    let refund: i64 =
        tolls.iter().enumerate().map(|(stop, toll)| toll * wanted_degree(stop, stops)).sum();
    let mut tree = Tree { edges: Vec::with_capacity(stops), weight: -refund };
    // For each stop outside the tree: its lightest edge into the tree, the stop itself, and that
    // edge's end.
    let mut outside: Vec<(i64, u32, u32)> =
        (1..stops as u32).map(|stop| (i64::MAX, stop, 0)).collect();
    let mut newest = 0;
    while !outside.is_empty() {
        let row = table.row(newest);
        let toll = tolls[newest];
        let mut lightest = (i64::MAX, 0);
        for (index, (weight, stop, parent)) in outside.iter_mut().enumerate() {
            let through_newest =
                i64::from(row[*stop as usize]) * SCALE + toll + tolls[*stop as usize];
            if through_newest < *weight {
                *weight = through_newest;
                *parent = newest as u32;
            }
            if *weight < lightest.0 {
                lightest = (*weight, index);
            }
        }
        let (weight, stop, parent) = outside.swap_remove(lightest.1);
        newest = stop as usize;
        tree.edges.push((newest, parent as usize));
        tree.weight += weight;
    }
    tree
}
