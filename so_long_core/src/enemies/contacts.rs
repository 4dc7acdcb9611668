//! Answers "does the player meet an enemy on this tile in this round?" in one lookup.
//!
//! The blockade proof asks that for every step of every state, and going through all enemies each
//! time would be slow. So each round's strides are written into a byte for each tile. For an enemy
//! that steps right from `a` to `b`:
//!
//! | tile | bits | meaning |
//! |---|---|---|
//! | `a` | `HELD`, and `Right` | It starts here. A player who steps left onto `a` meets it head on. |
//! | `b` | `ENTERED` | It ends here. A player who is on `b` afterwards is caught. |

use super::mover::Stride;
use crate::grid::Direction;

/// Bits 0 to 3 of a tile's byte say in which of [`Direction::ALL`] an enemy leaves it.
const HELD: u8 = 1 << 4;
const ENTERED: u8 = 1 << 5;

/// The strides of one round, filed by tile, so that asking about a tile costs the same however many
/// enemies there are.
pub(crate) struct Contacts {
    bits: Vec<u8>,
    round: Option<usize>,
    strides: Vec<Stride>,
}

impl Contacts {
    pub(crate) fn new(tiles: usize) -> Self {
        Self { bits: vec![0; tiles], round: None, strides: Vec::new() }
    }

    /// Makes later questions be about `round`, which is made of `strides`.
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
