//! The last resort on a crowded map: takes whichever collectible can be had next.
//!
//! The other searches follow a planned order. Among very many enemies, the next collectible of that
//! order may be out of reach for thousands of beats, while another is free at once. So this one
//! follows all tiles that the player could be on, beat by beat, until some collectible has been taken
//! and outlived for a while. It keeps the inputs up to that one, and starts again from there.
//!
//! ```text
//! 1C0X00P0C1    The shortest route goes left first. `X` is in the way, so the right `C` is taken.
//! ```
//!
//! It finds wins, and proves nothing.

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
/// What the work costs, in steps of the budget.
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
    /// How the player came to the collectible that it took.
    taking: Origin,
}

pub(super) struct Gatherer<'a, 'map> {
    pub(super) map: &'map Map,
    pub(super) mode: Mode,
    pub(super) danger: &'a mut Danger<'map>,
}

impl Gatherer<'_, '_> {
    pub(super) fn win(&mut self, budget: &mut Budget) -> Option<Vec<Option<Direction>>> {
        let grid = self.map.grid();
        let (mut here, _) = self.map.ends();
        let mut goals = FixedBitSet::with_capacity(grid.len());
        let mut inputs = Vec::new();
        goals.extend(grid.find(Tile::Collectible));
        for collectibles_left in (0..=goals.count_ones(..)).rev() {
            if collectibles_left == 0 {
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
        let grid = self.map.grid();
        let rule = self.map.options().locked_exit();
        let to_goal = steps_from(grid, goals.ones(), |_, next| rule.crosses(grid.at(next)));
        budget.spend(STEPS_PER_TILE * grid.len());
        let mut players = vec![Player {
            tile: start,
            origin: Origin::START,
            rank: (usize::MAX, 0),
            taking: Origin::START,
        }];
        let mut history = History::default();
        let mut slots = vec![usize::MAX; grid.len()];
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
                let here = player.tile;
                let remembered = history.add(player.origin);
                let [up, down, left, right] = grid.around(here);
                let deadly = self.danger.deadly_from(here);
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
