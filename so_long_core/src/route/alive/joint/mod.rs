//! A search over the joint state of the player and the enemies.
//!
//! It is needed where enemies react to the player, because their future is then not known. It also
//! notices when a game repeats itself, so it can try every way of playing one that has no draws.

mod game;
mod ticks;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use indexmap::map::Entry;

use super::danger::INPUTS;
use super::estimate::{Estimate, Progress};
use super::search::Searched;
use crate::game::Mode;
use crate::grid::Direction;
use crate::map::Map;
use crate::route::budget::Budget;
use game::{JointGame, Outcome, State};
pub(super) use ticks::is_lost_in_real_time;

/// Looking at one state costs this many steps of the budget, besides the enemies' rounds.
const STEPS_PER_STATE: usize = 600;
/// A search ends when its crowds, sets and distances take this many words of four bytes.
const MAX_WORDS: usize = 1 << 26;

/// Which state is looked at next: the one with the lowest weight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// A state weighs no more than the shortest win that leads through it, so the first win that is
    /// found has the fewest moves.
    Shortest,
    /// A state weighs this much for each move that was made, for each move that is left, and for each
    /// earlier state on the same tile with as many collectibles. The last part makes the search try
    /// other places when it is stuck, which is how a player lures an enemy away.
    Weighted { made: u64, left: u64, visit: u64 },
}

/// How the search has come to a state.
#[derive(Clone, Copy)]
struct Arrival {
    /// The index of the state before.
    parent: u32,
    input: Option<Direction>,
    moves: u32,
    progress: Progress,
}

pub(super) struct JointSearch<'a, 'map> {
    pub(super) map: &'map Map,
    pub(super) mode: Mode,
    pub(super) seed: u64,
    pub(super) estimate: &'a mut Estimate<'map>,
}

impl JointSearch<'_, '_> {
    /// Looks for a win in fewer than `to_beat` moves, among at most `max_states` states.
    pub(super) fn run(
        &mut self,
        order: Order,
        to_beat: usize,
        max_states: usize,
        budget: &mut Budget,
    ) -> Searched {
        let (mut game, start) = JointGame::new(self.map, self.mode, self.seed);
        let mut states = IndexMap::<State, Arrival, FixedState>::default();
        states.insert(
            start,
            Arrival { parent: 0, input: None, moves: 0, progress: self.estimate.start },
        );
        // An entry is a weight, the moves that are left, the state's index, and its moves so far.
        let mut waiting = BinaryHeap::from([Reverse((0, 0, 0_u32, 0))]);
        let mut visits = HashMap::<(u32, u32), u64, FixedState>::default();
        let mut is_exhaustive = true;

        while let Some(Reverse((_, _, index, moves_when_queued))) = waiting.pop() {
            let (state, arrival) = states
                .get_index(index as usize)
                .map(|(&state, &arrival)| (state, arrival))
                .expect("states are never removed");
            if order == Order::Shortest && arrival.moves < moves_when_queued {
                continue;
            }
            let work = STEPS_PER_STATE + game.take_work() + std::mem::take(&mut self.estimate.work);
            if !budget.spend(work)
                || states.len() > max_states
                || game.words() + self.estimate.kept_distances > MAX_WORDS
            {
                return Searched { inputs: None, is_exhaustive: false };
            }
            for (input, outcome) in INPUTS.into_iter().zip(game.outcomes(state)) {
                let moves = arrival.moves + u32::from(input.is_some());
                let next = match outcome {
                    // Enemies wait for the first move, so standing still before it is no input.
                    Some(Outcome::GoesOn(next)) if index > 0 || input.is_some() => next,
                    Some(Outcome::Won) if (moves as usize) < to_beat => {
                        let mut inputs = inputs_to(&states, index);
                        inputs.push(input);
                        return Searched {
                            inputs: Some(inputs),
                            is_exhaustive: is_exhaustive && order == Order::Shortest,
                        };
                    }
                    _ => continue,
                };
                let progress = self.estimate.arrive(next.tile as usize, arrival.progress);
                let may_guess = order != Order::Shortest || self.estimate.is_exact();
                let left = if may_guess {
                    self.estimate.moves_left(next.tile as usize, progress)
                } else {
                    0
                };
                if moves as usize + left as usize >= to_beat {
                    is_exhaustive &= order == Order::Shortest;
                    continue;
                }
                let arrived = Arrival { parent: index, input, moves, progress };
                let next_index = match states.entry(next) {
                    Entry::Vacant(new) => new.insert_entry(arrived).index(),
                    Entry::Occupied(mut known) if moves < known.get().moves => {
                        known.insert(arrived);
                        if order != Order::Shortest {
                            continue;
                        }
                        known.index()
                    }
                    Entry::Occupied(_) => continue,
                };
                let weight = match order {
                    Order::Shortest => u64::from(moves) + u64::from(left),
                    Order::Weighted { made, left: left_weight, visit } => {
                        let visits =
                            visits.entry((next.tile, game.collectibles_left(next))).or_default();
                        *visits += 1;
                        made * u64::from(moves) + left_weight * u64::from(left) + visit * *visits
                    }
                };
                waiting.push(Reverse((weight, left, next_index as u32, moves)));
            }
        }
        // A weighted search may have come to a state by a detour, and so missed a win below `to_beat`.
        Searched {
            inputs: None,
            is_exhaustive: is_exhaustive && (order == Order::Shortest || to_beat == usize::MAX),
        }
    }
}

fn inputs_to(
    states: &IndexMap<State, Arrival, FixedState>,
    mut index: u32,
) -> Vec<Option<Direction>> {
    let mut inputs = Vec::new();
    while index != 0 {
        let arrival = states[index as usize];
        inputs.push(arrival.input);
        index = arrival.parent;
    }
    inputs.reverse();
    inputs
}
