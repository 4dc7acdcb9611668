//! A search through time, which keeps the most promising players on each tile.
//!
//! A *player* here is one way of having played so far. In each beat, every player tries all five
//! inputs, and those that `danger` kills are dropped. Who survives depends only on the tile and the
//! beat: of two players on one tile, both have the same future. So one player a tile already covers
//! every way of staying alive, and more of them only find better orders and shorter routes.

use std::ops::Range;

use super::danger::{Danger, WINNING, useful_inputs};
use super::estimate::Estimate;
use super::history::{History, Origin};
use super::selection::{Breadth, Player, Selection};
use crate::game::Mode;
use crate::grid::{Direction, Tile};
use crate::map::Map;
use crate::route::budget::Budget;

/// Following one player for one beat costs this many steps of the budget.
const STEPS_PER_PLAYER: usize = 40;

/// What one search has found.
pub(super) struct Searched {
    /// The shortest win that was found.
    pub(super) inputs: Option<Vec<Option<Direction>>>,
    /// Every order of inputs was followed to its end. In turns that proves that there is no shorter
    /// win. In real time it does not, because a player can do more than sprint on the beat.
    pub(super) is_exhaustive: bool,
}

pub(super) struct BeamSearch<'a> {
    pub(super) map: &'a Map,
    pub(super) mode: Mode,
    pub(super) danger: Danger<'a>,
    pub(super) estimate: Estimate<'a>,
}

impl BeamSearch<'_> {
    /// Looks for a win in fewer than `wanted.end` moves, and is content with `wanted.start`.
    pub(super) fn run(
        &mut self,
        breadth: Breadth,
        wanted: Range<usize>,
        budget: &mut Budget,
    ) -> Searched {
        let mut to_beat = wanted.end;
        let (start, _) = self.map.ends();
        let grid = self.map.grid();
        let rule = self.map.options().locked_exit();
        let mut players = vec![Player {
            tile: start as u32,
            progress: self.estimate.start,
            moves: 0,
            left: 0,
            origin: Origin::START,
        }];
        let mut history = History::default();
        let mut best = None;
        let mut is_exhaustive = self.estimate.is_exact();
        let mut selection = Selection::new(grid.len(), breadth);
        let mut nearest = (u32::MAX, 0);
        for beat in 0.. {
            if players.is_empty() || to_beat <= wanted.start {
                break;
            }
            let work = self.danger.turn_to(beat).map(|work| {
                work + STEPS_PER_PLAYER * (players.len() + 1)
                    + std::mem::take(&mut self.estimate.work)
            });
            if beat >= nearest.1 + breadth.patience
                || history.is_full()
                || !work.is_some_and(|work| budget.spend(work))
            {
                is_exhaustive = false;
                break;
            }
            let inputs = useful_inputs(self.mode, beat);
            for player in players.drain(..) {
                let here = player.tile as usize;
                let remembered = history.add(player.origin);
                let [up, down, left, right] = grid.around(here);
                let deadly = self.danger.deadly_from(here);
                for (input, tile) in
                    [up, down, left, right, here].into_iter().enumerate().take(inputs)
                {
                    let moves = player.moves + u32::from(tile != here);
                    let origin = remembered.by(input);
                    if grid.at(tile) == Tile::Exit
                        && tile != here
                        && self.estimate.is_complete(player.progress)
                    {
                        if deadly >> (input + WINNING) & 1 == 0 && (moves as usize) < to_beat {
                            best = Some(origin);
                            to_beat = moves as usize;
                        }
                    } else if deadly >> input & 1 == 0 && rule.crosses(grid.at(tile)) {
                        let progress = self.estimate.arrive(tile, player.progress);
                        let left = self.estimate.moves_left(tile, progress);
                        if moves as usize + (left as usize) < to_beat {
                            selection.offer(Player {
                                tile: tile as u32,
                                progress,
                                moves,
                                left,
                                origin,
                            });
                        }
                    }
                }
            }
            is_exhaustive &= selection.move_best_to(&mut players);
            nearest = players.iter().map(|player| (player.left, beat)).fold(nearest, Ord::min);
            self.estimate.forget_before(
                players.iter().map(|player| player.progress.next).min().unwrap_or(0),
            );
        }
        Searched { inputs: best.map(|last| history.inputs_to(last)), is_exhaustive }
    }
}
