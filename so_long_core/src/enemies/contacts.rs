//! Where the enemies of one round meet the player.

use super::mover::Stride;
use crate::grid::Direction;

/// The four bits below these say in which of [`Direction::ALL`] an enemy leaves a tile.
const HELD: u8 = 1 << 4;
const ENTERED: u8 = 1 << 5;

/// These are the strides of one round by their tiles, so that a look at a tile costs the same
/// however many enemies there are.
pub(crate) struct Contacts {
    bits: Vec<u8>,
    round: Option<usize>,
    strides: Vec<Stride>,
}

impl Contacts {
    pub(crate) fn new(tiles: usize) -> Self {
        Self { bits: vec![0; tiles], round: None, strides: Vec::new() }
    }

    /// Shows the round of this number, which is made of `strides`.
    pub(crate) fn turn_to(&mut self, round: usize, strides: &[Stride]) {
        if self.round == Some(round) {
            return;
        }
        for stride in self.strides.drain(..) {
            self.bits[stride.from as usize] = 0;
            self.bits[stride.to as usize] = 0;
        }
        for stride in strides {
            let leaving = u8::from(stride.is_step()) << stride.facing as u8;
            self.bits[stride.from as usize] |= HELD | leaving;
            self.bits[stride.to as usize] |= ENTERED;
        }
        self.strides.extend_from_slice(strides);
        self.round = Some(round);
    }

    /// Returns whether an enemy starts the round on a tile.
    pub(crate) fn is_held(&self, tile: usize) -> bool {
        self.bits[tile] & HELD != 0
    }

    /// Returns whether an enemy ends the round on a tile.
    pub(crate) fn is_entered(&self, tile: usize) -> bool {
        self.bits[tile] & ENTERED != 0
    }

    /// Returns whether a player who steps to a tile in this direction meets an enemy that comes from it.
    pub(crate) fn is_head_on(&self, tile: usize, step: Direction) -> bool {
        self.bits[tile] >> step.opposite() as u8 & 1 == 1
    }
}
