//! The plan for a game whose enemies do not react to the player, so that their future is known.

use std::ops::Range;

use super::danger::Danger;
use super::estimate::Estimate;
use super::gather::Gatherer;
use super::search::BeamSearch;
use super::selection::{Breadth, MADE_MOVE_WEIGHT};
use super::{Question, Verdict, proof};
use crate::game::Mode;
use crate::grid::Direction;
use crate::route::budget::Budget;

/// Shortening a win gets one part in this many of the effort, for each move of that win.
const POLISH_SHARE: u64 = 1 << 16;
/// A shorter win gets as much effort for shortening as a win of this many moves.
const USUAL_MOVES: usize = 200;
/// The searches for a shorter win keep this many players on each tile, one search after another.
const POLISH_BREADTHS: [usize; 5] = [1, 4, 16, 128, 2048];
/// The proof that enemies bar the way gets one part in this many of the effort. Its steps are slow
/// on a large map, and where it succeeds it does so early.
const PROOF_SHARE: u64 = 16;
/// The widest search for a first win keeps this many players on each tile.
const WIDEST: usize = 8192;
/// A narrow search drops a player who is this many moves behind the foremost one.
const NARROW_WINDOW: u32 = 32;
/// With this haste, only the moves that are left count, and not those that were made.
const FULL_HASTE: u64 = 1 << 24;
/// A search at first waits this many beats for an opening, which is about a minute of real time.
const PATIENCE: usize = 500;
const LONG_PATIENCE: usize = 16 * PATIENCE;
const LONGEST_PATIENCE: usize = 256 * PATIENCE;
/// A search that wants this range of moves takes the first win that it finds.
const ANY_WIN: Range<usize> = usize::MAX - 1..usize::MAX;

/// Finds a first win, and then shortens it. `effort` is that of the whole solver.
pub(super) fn solve<'map>(
    question: &Question<'map>,
    estimate: Estimate<'map>,
    effort: u64,
    budget: &mut Budget,
) -> Verdict {
    let &Question { map, mode, seed, .. } = question;
    let mut search = BeamSearch { map, mode, danger: Danger::new(map, mode, seed), estimate };
    let first = match first_win(question, &mut search, budget) {
        Ok(inputs) => question.replayed(inputs),
        Err(verdict) => return verdict,
    };
    let Some(mut best) = first else { return Verdict::Unknown };

    // A longer route is worth more effort, but a usual map should feel instant.
    let polish = (effort / POLISH_SHARE).saturating_mul(best.moves().max(USUAL_MOVES) as u64);
    budget.within(polish, |budget| {
        let hastes: &[u64] = if mode == Mode::RealTime {
            &[MADE_MOVE_WEIGHT + 1, 2 * MADE_MOVE_WEIGHT]
        } else {
            &[MADE_MOVE_WEIGHT]
        };
        for (per_tile, &haste) in POLISH_BREADTHS
            .into_iter()
            .flat_map(|per_tile| hastes.iter().map(move |haste| (per_tile, haste)))
        {
            if best.is_optimal() || budget.left() == 0 {
                break;
            }
            let patience = best.inputs().count().min(PATIENCE) + 2 * best.moves().min(PATIENCE);
            let window = if search.estimate.is_exact() { u32::MAX } else { NARROW_WINDOW };
            let found = search.run(
                Breadth { per_tile, window, haste, patience },
                best.lower_bound..best.moves(),
                budget,
            );
            if let Some(route) = found.inputs.and_then(|inputs| question.replayed(inputs)) {
                best = route;
            }
            if found.is_exhaustive && mode == Mode::TurnBased {
                best.lower_bound = best.moves();
            }
        }
    });
    Verdict::Won(best)
}

/// Looks near the route first, then for a proof that there is no win, then in any order, then
/// far and long.
fn first_win(
    question: &Question,
    search: &mut BeamSearch,
    budget: &mut Budget,
) -> Result<Vec<Option<Direction>>, Verdict> {
    let hurried =
        |per_tile, window, patience| Breadth { per_tile, window, haste: FULL_HASTE, patience };
    let attempt = |search: &mut BeamSearch, breadth, budget: &mut Budget| {
        budget.within(budget.left() / 2, |budget| search.run(breadth, ANY_WIN, budget))
    };
    if let Some(inputs) = attempt(search, hurried(1, NARROW_WINDOW, PATIENCE), budget).inputs {
        return Ok(inputs);
    }
    if let Some(cause) =
        budget.within(budget.left() / PROOF_SHARE, |budget| proof::find(question, budget))
    {
        return Err(Verdict::Impossible(cause));
    }
    let mut gatherer = Gatherer { map: search.map, mode: search.mode, danger: &mut search.danger };
    if let Some(inputs) = budget.within(budget.left() / 2, |budget| gatherer.win(budget)) {
        return Ok(inputs);
    }
    for breadth in [
        hurried(1, u32::MAX, LONG_PATIENCE),
        hurried(POLISH_BREADTHS[1], u32::MAX, PATIENCE),
        hurried(WIDEST, u32::MAX, PATIENCE),
        hurried(POLISH_BREADTHS[1], u32::MAX, LONGEST_PATIENCE),
    ] {
        let found = attempt(search, breadth, budget);
        match found.inputs {
            Some(inputs) => return Ok(inputs),
            None if found.is_exhaustive => return Err(question.no_input_wins(budget)),
            None => {}
        }
    }
    Err(Verdict::Unknown)
}
