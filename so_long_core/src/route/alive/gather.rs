//! Takes whichever collectible can be had next, in no planned order.
//!
//! Among very many enemies a certain tile may be out of reach for thousands of beats, while some
//! other is free at once.

use fixedbitset::FixedBitSet;

use super::danger::{Danger, WINNING, useful_inputs};
use super::history::{History, Origin};
use crate::game::Mode;
use crate::grid::{Direction, Tile};
use crate::map::Map;
use crate::reach::steps_from;
use crate::route::budget::Budget;

/// A collectible counts as gathered once the player has lived for this many beats after taking it.
const OUTLIVE: usize = 10;
/// A player who is this much farther from any goal than the nearest one is dropped.
const WINDOW: u32 = 8;
/// These say what the work costs, in steps of the budget.
const STEPS_PER_PLAYER: usize = 8;
const STEPS_PER_TILE: usize = 4;
const DEADLY_TILES_PER_STEP: usize = 4;

#[derive(Clone, Copy)]
struct Player {
    tile: usize,
    origin: Origin,
    /// Players are ranked by the beat at which they took a collectible, or `usize::MAX`, and then
    /// by their moves until then.
    rank: (usize, u32),
    /// This says how the player came to the collectible that it took.
    taking: Origin,
}

pub(super) struct Gatherer<'a, 'map> {
    pub(super) map: &'map Map,
    pub(super) mode: Mode,
    pub(super) danger: &'a mut Danger<'map>,
}

impl Gatherer<'_, '_> {
    pub(super) fn win(&mut self, budget: &mut Budget) -> Option<Vec<Option<Direction>>> {
        let (grid, (mut here, _)) = (self.map.grid(), self.map.ends());
        let (mut goals, mut inputs) = (FixedBitSet::with_capacity(grid.len()), Vec::new());
        goals.extend(grid.find(Tile::Collectible));
        for is_last in (0..=goals.count_ones(..)).rev().map(|left| left == 0) {
            if is_last {
                goals.extend(grid.find(Tile::Exit));
            }
            let leg = self.leg(here, inputs.len(), &goals, budget)?;
            here = leg.iter().flatten().fold(here, |tile, &step| grid.around(tile)[step as usize]);
            goals.remove(here);
            inputs.extend(leg);
        }
        Some(inputs)
    }

    /// Returns the inputs from `start` to the first of `goals` that can be had.
    fn leg(
        &mut self,
        start: usize,
        first_beat: usize,
        goals: &FixedBitSet,
        budget: &mut Budget,
    ) -> Option<Vec<Option<Direction>>> {
        let (grid, rule) = (self.map.grid(), self.map.options().locked_exit());
        let to_goal = steps_from(grid, goals.ones(), |_, next| rule.crosses(grid.at(next)));
        budget.spend(STEPS_PER_TILE * grid.len());
        let mut players = vec![Player {
            tile: start,
            origin: Origin::START,
            rank: (usize::MAX, 0),
            taking: Origin::START,
        }];
        let (mut history, mut slots) = (History::default(), vec![usize::MAX; grid.len()]);
        for beat in first_beat.. {
            let best = players.iter().min_by_key(|player| player.rank)?;
            if best.rank.0.saturating_add(OUTLIVE) <= beat {
                return Some(history.inputs_to(best.taking));
            }
            let work = self.danger.turn_to(beat)? / DEADLY_TILES_PER_STEP
                + STEPS_PER_PLAYER * players.len();
            if !budget.spend(work) || history.is_full() {
                return None;
            }
            let nearest = players.iter().map(|player| to_goal[player.tile]).min()?;
            let inputs = useful_inputs(self.mode, beat);
            let mut next = Vec::<Player>::new();
            for player in players.iter().filter(|player| {
                to_goal[player.tile] <= nearest.saturating_add(WINDOW) || player.rank.0 < beat
            }) {
                let (here, remembered) = (player.tile, history.add(player.origin));
                let ([up, down, left, right], deadly) =
                    (grid.around(here), self.danger.deadly_from(here));
                for (input, tile) in
                    [up, down, left, right, here].into_iter().enumerate().take(inputs)
                {
                    let mut moved = Player { tile, origin: remembered.by(input), ..*player };
                    if grid.at(tile) == Tile::Exit && goals[tile] && tile != here {
                        if deadly >> (input + WINNING) & 1 == 0 {
                            return Some(history.inputs_to(moved.origin));
                        }
                        continue;
                    } else if deadly >> input & 1 == 1 || !rule.crosses(grid.at(tile)) {
                        continue;
                    } else if player.rank.0 == usize::MAX {
                        moved.rank = (
                            if goals[tile] { beat } else { usize::MAX },
                            player.rank.1 + u32::from(tile != here),
                        );
                        moved.taking = moved.origin;
                    }
                    match next.get_mut(slots[tile]).filter(|other| other.tile == tile) {
                        Some(other) if other.rank <= moved.rank => {}
                        Some(other) => *other = moved,
                        None => {
                            slots[tile] = next.len();
                            next.push(moved);
                        }
                    }
                }
            }
            players = next;
        }
        None
    }
}
