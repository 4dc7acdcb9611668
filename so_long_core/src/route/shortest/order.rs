//! Chooses the methods for one block by its size, from cheap to dear.

use std::ops::ControlFlow;

use super::area::Area;
use super::bounds::branch;
use super::bounds::tree_bound::TreeBound;
use super::exhaustive;
use super::local_search::LocalSearch;
use super::metric::{Metric, Neighbours, OnDemand, Table, neighbours};
use super::sweep::{self, Outcome};
use super::trail::Trail;
use crate::route::budget::Budget;

/// The most stops for which a proof is likely: a table is always made, and may take all effort.
const PROVABLE_STOPS: usize = 130;
/// The most stops for which a proof is worth a short try.
const BRANCHABLE_STOPS: usize = 300;
const TABLE_STOPS: usize = 2500;
/// The most tile visits that filling a table may take.
const TABLE_WORK: usize = 200_000_000;
/// The tile visits that cost no effort, so that a small part of a map is solved exactly even when
/// little effort is allowed.
const FREE_WORK: usize = 10_000;
/// What a visited tile costs, in steps.
const TILE_COST: usize = 3;
/// The search for each stop's nearest others visits a tile about this often.
const NEIGHBOUR_VISITS: usize = 16;
/// A local search gives up after this many failed kicks for each stop: before there is a bound,
/// when distances are worked out on demand, and when they are in a table.
const FIRST_PATIENCE: usize = 3;
const PATIENCE_ON_DEMAND: usize = 20;
const PATIENCE_WITH_TABLE: usize = 60;

/// The best order so far, its length, and a lower bound on any.
struct Best {
    order: Vec<usize>,
    length: u64,
    bound: u64,
    /// A shortest route from the sweep, which takes the place of `order`.
    steps: Option<Vec<(usize, usize)>>,
}

/// Adds a short walk through the area's stops to `trail`, and returns a lower bound on any.
pub(crate) fn walk(area: &mut Area, trail: &mut Trail, budget: &mut Budget) -> u64 {
    let Best { order, bound, steps, .. } = find(area, budget);
    if let Some(steps) = steps {
        for (from, to) in steps {
            trail.add(from, to);
        }
        return bound;
    }
    let mut length = 0;
    for leg in order.windows(2) {
        area.walk(leg[0], leg[1], |from, to| {
            trail.add(from, to);
            length += 1;
        });
        budget.watch(TILE_COST * area.last_work());
    }
    // Three stops have only one order.
    if order.len() <= 3 { length } else { bound }
}

/// Takes the cost of so many tile visits from the budget, if it has that much.
fn affords(visits: usize, budget: &mut Budget) -> bool {
    visits <= FREE_WORK
        || (visits as u64 * (TILE_COST as u64) < budget.left() && budget.spend(visits * TILE_COST))
}

fn find(area: &mut Area, budget: &mut Budget) -> Best {
    let stops = area.stops();
    let tiles = area.tiles();
    let best = |(order, bound)| Best { order, length: u64::MAX, bound, steps: None };
    if stops <= 3 {
        return best(((0..stops).collect(), 0));
    }
    if stops <= exhaustive::MAX_STOPS && affords(stops * tiles, budget) {
        return best(exhaustive::best_order(&Table::new(area, budget)));
    }
    if stops <= exhaustive::MAX_STOPS || !affords(NEIGHBOUR_VISITS * tiles, budget) {
        return best(around_tree(area));
    }
    let near = neighbours(area, budget);
    let first_order = nearest_first(area, &near);
    // Without a proof in sight, more effort buys ever less.
    let share = if stops <= PROVABLE_STOPS { budget.left() } else { budget.left() / 4 };
    budget.within(share, |budget| {
        let table_work = stops.saturating_mul(tiles);
        let wants_table =
            stops <= PROVABLE_STOPS || (stops <= TABLE_STOPS && table_work <= TABLE_WORK);
        if wants_table && affords(table_work, budget) {
            return with_table(area, first_order, &near, budget);
        }
        let bound = around_tree(area).1;
        let mut metric = OnDemand::new(area);
        let mut search = LocalSearch::new(first_order, &near, &mut metric);
        budget.within(budget.left() / 2, |budget| {
            search.improve(&mut metric, bound, PATIENCE_ON_DEMAND * stops, budget)
        });
        Best { order: search.order(), length: search.length, bound, steps: None }
            .swept(area, budget)
    })
}

fn with_table(
    area: &mut Area,
    first_order: Vec<usize>,
    near: &Neighbours,
    budget: &mut Budget,
) -> Best {
    let mut table = Table::new(area, budget);
    let stops = table.stops();
    let mut search = LocalSearch::new(first_order, near, &mut table);
    budget.within(budget.left() / 4, |budget| {
        search.improve(&mut table, 0, FIRST_PATIENCE * stops, budget)
    });
    let tree =
        budget.within(budget.left() / 4, |budget| TreeBound::raise(&table, search.length, budget));
    let bound = rounded_up(area, tree.steps());
    budget.within(budget.left() / 4, |budget| {
        search.improve(&mut table, bound, PATIENCE_WITH_TABLE * stops, budget)
    });
    let mut best = Best { order: search.order(), length: search.length, bound, steps: None };
    if stops > PROVABLE_STOPS {
        best = best.swept(area, budget);
    }
    if best.bound < best.length && stops <= BRANCHABLE_STOPS {
        let edges = tree.possible_edges(&table, best.length - 2);
        let (order, proved) = budget.within(budget.left() / 4 * 3, |budget| {
            branch::solve(&table, edges, best.order.clone(), best.length, budget)
        });
        best.length = table.length(&order);
        best.order = order;
        best.bound = bound.max(rounded_up(area, proved));
    }
    if stops <= PROVABLE_STOPS {
        best = best.swept(area, budget);
    }
    if best.bound < best.length {
        let shorter = search
            .wander(&mut table, best.bound, budget)
            .filter(|&(_, length)| length < best.length);
        (best.order, best.length) = shorter.unwrap_or((best.order, best.length));
    }
    best
}

impl Best {
    fn swept(self, area: &Area, budget: &mut Budget) -> Self {
        if self.bound == self.length {
            return self;
        }
        match budget.within(budget.left() / 2, |budget| sweep::solve(area, self.length, budget)) {
            Outcome::Shorter(steps) => {
                let length = steps.len() as u64;
                Self { length, bound: length, steps: Some(steps), ..self }
            }
            Outcome::NoneShorter => Self { bound: self.length, ..self },
            Outcome::TooWide => self,
        }
    }
}

/// Rounds a bound up to a possible length. Every step changes the colour of a chessboard, so all
/// routes have one parity.
fn rounded_up(area: &Area, bound: u64) -> u64 {
    bound + (bound + u64::from(area.straight_distance(0, area.stops() - 1))) % 2
}

/// Returns the order in which a walk around a minimum spanning tree meets the stops, and a bound
/// from that tree's weight. It takes one search of the block, however many stops there are.
fn around_tree(area: &mut Area) -> (Vec<usize>, u64) {
    let tree = area.spanning_tree();
    let last = area.stops() - 1;
    let mut beside = vec![Vec::new(); last + 1];
    for &(_, a, b) in tree.iter().rev() {
        beside[a as usize].push(b as usize);
        beside[b as usize].push(a as usize);
    }
    let mut order = Vec::new();
    let mut waiting = vec![(0, 0)];
    while let Some((stop, parent)) = waiting.pop() {
        order.extend(Some(stop).filter(|&stop| stop != last));
        waiting
            .extend(beside[stop].iter().filter(|&&next| next != parent).map(|&next| (next, stop)));
    }
    order.push(last);
    (order, rounded_up(area, tree.iter().map(|&(length, ..)| u64::from(length)).sum()))
}

/// Always goes on to the nearest stop that is left.
fn nearest_first(area: &mut Area, near: &Neighbours) -> Vec<usize> {
    let last = area.stops() - 1;
    let mut is_left: Vec<bool> = (0..=last).map(|stop| stop != 0 && stop != last).collect();
    let mut order = vec![0];
    let mut here = 0;
    while order.len() < last {
        match near[here].iter().find(|&&(stop, _)| is_left[stop]) {
            Some(&(stop, _)) => here = stop,
            None => {
                area.search(here, |stop, _| {
                    here = stop;
                    if is_left[stop] { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
            }
        }
        is_left[here] = false;
        order.push(here);
    }
    order.push(last);
    order
}
