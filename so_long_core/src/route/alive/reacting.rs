//! The plan for a game whose enemies react to the player, or never draw.

use super::estimate::Estimate;
use super::joint::{JointSearch, Order};
use super::{Question, Verdict, proof};
use crate::game::Mode;
use crate::route::budget::Budget;

/// A turn-based game with no draws is always decided if it has no more states than this.
const DECIDED_STATES: usize = 50_000;
/// The first search for any win looks at this many states, and each later one at this many.
const QUICK_STATES: usize = 30_000;
const MOST_STATES: usize = 1_500_000;
/// Each search for a shorter win looks at this many states.
const POLISHING_STATES: usize = 20_000;

/// Hurries to the exit, and tries other places only slowly.
const HURRIED: Order = Order::Weighted { made: 0, left: 4, visit: 1 };
/// Tries all places about equally often.
const ROAMING: Order = Order::Weighted { made: 0, left: 1, visit: 4 };
/// Orders that care more and more about the moves that were made.
const POLISHING: [Order; 3] = [
    Order::Weighted { made: 4, left: 8, visit: 1 },
    Order::Weighted { made: 16, left: 20, visit: 1 },
    Order::Shortest,
];

/// Tries every way of playing a turn-based game with no draws. Returns `None` if there are too many.
pub(super) fn decide<'map>(
    question: &Question<'map>,
    estimate: &mut Estimate<'map>,
    budget: &mut Budget,
) -> Option<Verdict> {
    let found =
        search_for(question, estimate).run(Order::Shortest, usize::MAX, DECIDED_STATES, budget);
    if !found.is_exhaustive {
        return None;
    }
    let Some(inputs) = found.inputs else {
        // The proof about single enemies is not needed here, but it can say which one is to blame.
        let blame = budget.within(budget.left() / 64, |budget| proof::find(question, budget));
        return Some(Verdict::Impossible(blame.unwrap_or_else(|| question.every_way_loses())));
    };
    let mut route = question.replayed(inputs)?;
    route.lower_bound = route.moves();
    Some(Verdict::Won(route))
}

/// Looks briefly for a win, then for a proof that there is none, and then at length.
pub(super) fn solve<'map>(
    question: &Question<'map>,
    estimate: &mut Estimate<'map>,
    budget: &mut Budget,
) -> Verdict {
    let mut search = search_for(question, estimate);
    let mut found = search.run(HURRIED, usize::MAX, QUICK_STATES, budget);
    if found.inputs.is_none()
        && let Some(cause) =
            budget.within(budget.left() / 8, |budget| proof::find(question, budget))
    {
        return Verdict::Impossible(cause);
    }
    for order in [ROAMING, HURRIED] {
        if found.inputs.is_none() && !found.is_exhaustive {
            found = budget.within(budget.left() / 2, |budget| {
                search.run(order, usize::MAX, MOST_STATES, budget)
            });
        }
    }
    let Some(inputs) = found.inputs else {
        return if found.is_exhaustive { question.no_input_wins(budget) } else { Verdict::Unknown };
    };
    let Some(mut best) = question.replayed(inputs) else { return Verdict::Unknown };
    for order in POLISHING {
        if best.is_optimal() {
            break;
        }
        let shorter = search.run(order, best.moves(), POLISHING_STATES, budget);
        if let Some(route) = shorter.inputs.and_then(|inputs| question.replayed(inputs)) {
            best = route;
        }
        if shorter.is_exhaustive && question.mode == Mode::TurnBased {
            best.lower_bound = best.moves();
        }
    }
    Verdict::Won(best)
}

fn search_for<'a, 'map>(
    question: &Question<'map>,
    estimate: &'a mut Estimate<'map>,
) -> JointSearch<'a, 'map> {
    JointSearch { map: question.map, mode: question.mode, seed: question.seed, estimate }
}
