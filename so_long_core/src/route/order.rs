//! Chooses the methods for one block by its size, from cheap to dear.

use std::ops::ControlFlow;

use super::area::Area;
use super::budget::Budget;
use super::local_search::LocalSearch;
use super::metric::{Neighbours, OnDemand, Table, neighbours};
use super::tree_bound::TreeBound;
use super::{branch, exhaustive};

/// The most stops for which a proof is likely: a table is always made, and may take all effort.
const PROVABLE_STOPS: usize = 130;
/// The most stops for which a proof is worth a short try.
const BRANCHABLE_STOPS: usize = 300;
const TABLE_STOPS: usize = 2500;
/// The tile visits that filling a table may take.
const TABLE_WORK: usize = 200_000_000;

/// A good order of the area's stops, and a lower bound on the length of any.
pub(super) fn find(area: &mut Area, budget: &mut Budget) -> (Vec<usize>, u64) {
    let stops = area.stops();
    if stops <= exhaustive::MAX_STOPS {
        return exhaustive::best_order(&Table::new(area));
    }
    let parity = u64::from(area.straight_distance(0, stops - 1)) % 2;
    // Every step changes the colour of a chessboard, so all routes have one parity.
    let rounded_up = |bound: u64| bound + (bound + parity) % 2;
    let near = neighbours(area);
    let first_order = nearest_first(area, &near);
    // Without a proof in sight, more effort buys ever less.
    let share = if stops <= PROVABLE_STOPS { budget.left() } else { budget.left() / 8 };
    budget.within(share, |budget| {
        if stops <= PROVABLE_STOPS || (stops <= TABLE_STOPS && stops * area.tiles() <= TABLE_WORK) {
            return with_table(Table::new(area), first_order, &near, rounded_up, budget);
        }
        let bound = rounded_up(area.spanning_tree_weight());
        let mut metric = OnDemand::new(area);
        let mut search = LocalSearch::new(first_order, &near, &mut metric);
        search.improve(&mut metric, bound, 20 * stops, budget);
        (search.order(), bound)
    })
}

fn with_table(
    mut table: Table,
    first_order: Vec<usize>,
    near: &Neighbours,
    rounded_up: impl Fn(u64) -> u64,
    budget: &mut Budget,
) -> (Vec<usize>, u64) {
    let stops = table.stops();
    let mut search = LocalSearch::new(first_order, near, &mut table);
    budget.within(budget.left() / 4, |budget| search.improve(&mut table, 0, 3 * stops, budget));
    let tree =
        budget.within(budget.left() / 4, |budget| TreeBound::raise(&table, search.length, budget));
    let bound = rounded_up(tree.steps());
    let share = if stops <= BRANCHABLE_STOPS { budget.left() / 2 } else { budget.left() };
    budget.within(share, |budget| search.improve(&mut table, bound, 60 * stops, budget));
    if bound == search.length || stops > BRANCHABLE_STOPS {
        return (search.order(), bound);
    }
    let edges = tree.possible_edges(&table, search.length - 2);
    let (order, proved) = branch::solve(&table, edges, search.order(), search.length, budget);
    (order, bound.max(rounded_up(proved)))
}

/// Always goes on to the nearest stop that is left.
fn nearest_first(area: &mut Area, near: &Neighbours) -> Vec<usize> {
    let last = area.stops() - 1;
    let mut is_left: Vec<bool> = (0..=last).map(|stop| stop != 0 && stop != last).collect();
    let (mut order, mut here) = (vec![0], 0);
    while order.len() < last {
        match near[here].iter().find(|&&(stop, _)| is_left[stop]) {
            Some(&(stop, _)) => here = stop,
            None => area.search(here, |stop, _| {
                here = stop;
                if is_left[stop] { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }),
        }
        is_left[here] = false;
        order.push(here);
    }
    order.push(last);
    order
}
