//! Winning with the enemies alive.
//!
//! `foreseen` solves a game whose enemies ignore the player, and `reacting` solves the others.

mod danger;
mod estimate;
mod foreseen;
mod gather;
mod history;
mod joint;
mod proof;
mod reacting;
mod search;
mod selection;

use super::budget::Budget;
use super::{Route, Solver};
use crate::game::{Game, Mode, Replay};
use crate::grid::{Direction, Position};
use crate::map::Map;
use estimate::Estimate;

/// The route that ignores enemies gets one part in this many of the effort.
const GUIDE_SHARE: u64 = 16;
/// The searches through time get one part in this many, because their steps are slower.
const SEARCH_SHARE: u64 = 4;

/// The proof that follows a real-time game tick by tick gets one part in this many of what is left.
const TICKS_SHARE: u64 = 8;

/// Whether one game can be won alive.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Verdict {
    /// A route that has been played through in a [`Game`], and wins.
    Won(Route),
    /// It is proved that no way of playing wins against enemies that move exactly as ours do.
    Impossible(Cause),
    /// The effort ran out, the map has an [unknown letter](Map::unknown_letters), or our game is lost
    /// to enemies that are not [exact](Map::has_exact_enemies).
    Unknown,
}

impl Verdict {
    /// `won`, `impossible` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Won(_) => "won",
            Self::Impossible(_) => "impossible",
            Self::Unknown => "unknown",
        }
    }

    /// The route, if the game is won.
    pub fn route(&self) -> Option<&Route> {
        if let Self::Won(route) = self { Some(route) } else { None }
    }
}

/// Why a game cannot be won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cause {
    position: Position,
    message: String,
}

impl Cause {
    /// Where the enemy that is to blame starts, or else the place that is.
    pub fn position(&self) -> Position {
        self.position
    }

    /// What is wrong there. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// Decides one game, with the effort and the stop of `solver`.
pub(super) fn solve(map: &Map, mode: Mode, seed: u64, solver: &Solver) -> Verdict {
    match solve_our_game(map, mode, seed, solver) {
        Verdict::Impossible(_) if !map.has_exact_enemies() => Verdict::Unknown,
        verdict => verdict,
    }
}

fn solve_our_game(map: &Map, mode: Mode, seed: u64, solver: &Solver) -> Verdict {
    let effort = solver.effort;
    let definitions = map.enemy_definitions();
    let guide_effort = if definitions.is_empty() { effort } else { effort / GUIDE_SHARE };
    let guide = solver.clone().with_effort(guide_effort).shortest(map);
    let question = Question { map, mode, seed, lower_bound: guide.lower_bound };
    let can_be_decided = mode == Mode::TurnBased
        && !definitions.is_empty()
        && !definitions.iter().any(|enemy| enemy.moves().uses_seed());
    let guide_wins = Replay::new(Game::new(map.clone(), mode, seed), guide.inputs().collect())
        .finish()
        .is_some();
    if guide_wins && (guide.is_optimal() || !can_be_decided) {
        return Verdict::Won(guide);
    }
    let budget = &mut Budget::new(effort / SEARCH_SHARE, &solver.stop);
    let mut estimate = Estimate::new(map, &guide.steps, budget);
    if can_be_decided && let Some(verdict) = reacting::decide(&question, &mut estimate, budget) {
        verdict
    } else if guide_wins {
        Verdict::Won(guide)
    } else if definitions.iter().any(|enemy| enemy.reacts()) {
        reacting::solve(&question, &mut estimate, budget)
    } else {
        foreseen::solve(&question, estimate, effort, budget)
    }
}

/// The game that is being solved.
struct Question<'a> {
    map: &'a Map,
    mode: Mode,
    seed: u64,
    /// No win is shorter than this, even without enemies.
    lower_bound: usize,
}

impl Question<'_> {
    /// Plays the inputs that a search has found in the real game, and returns their route if they win.
    fn replayed(&self, inputs: Vec<Option<Direction>>) -> Option<Route> {
        let game = Game::new(self.map.clone(), self.mode, self.seed);
        let used = Replay::new(game, inputs.clone()).finish();
        debug_assert!(used.is_some(), "the search and the game disagree");
        Some(Route::of_inputs(&inputs[..used?], self.lower_bound))
    }

    /// Returns the verdict when no input wins. In real time an input is a sprint or a pause of one beat,
    /// so the other ways of playing must be tried as well.
    fn no_input_wins(&self, budget: &mut Budget) -> Verdict {
        let is_lost = self.mode == Mode::TurnBased
            || budget.within(budget.left() / TICKS_SHARE, |budget| {
                joint::is_lost_in_real_time(self.map, self.seed, budget)
            });
        if is_lost { Verdict::Impossible(self.every_way_loses()) } else { Verdict::Unknown }
    }

    /// Returns the cause of a loss for which no single enemy is to blame.
    fn every_way_loses(&self) -> Cause {
        let message = "from here, every way of playing meets an enemy before it wins".into();
        Cause { position: self.map.player(), message }
    }
}
