//! How each player of a search came to its tile, so that a win can be traced back to its inputs.

use super::danger::INPUTS;
use crate::grid::Direction;

/// The most players that are remembered, at four bytes each.
const MAX_PLAYERS: usize = 1 << 26;

/// An input takes this many of the low bits of an origin.
const INPUT_BITS: u32 = 3;

/// An origin is an earlier player's place in the history, together with the input that led on from
/// there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Origin(u32);

impl Origin {
    pub(super) const START: Self = Self(u32::MAX);

    /// Adds an input to an origin. `input` indexes [`INPUTS`].
    pub(super) fn by(self, input: usize) -> Self {
        Self(self.0 | input as u32)
    }
}

#[derive(Default)]
pub(super) struct History(Vec<Origin>);

impl History {
    /// Remembers a player by its origin. The result, [`by`](Origin::by) an input, is the origin of
    /// the players that follow from this one.
    pub(super) fn add(&mut self, origin: Origin) -> Origin {
        self.0.push(origin);
        Origin((self.0.len() as u32 - 1) << INPUT_BITS)
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() > MAX_PLAYERS
    }

    pub(super) fn inputs_to(&self, mut origin: Origin) -> Vec<Option<Direction>> {
        let mut inputs = Vec::new();
        while origin != Origin::START {
            inputs.push(INPUTS[(origin.0 % (1 << INPUT_BITS)) as usize]);
            origin = self.0[(origin.0 >> INPUT_BITS) as usize];
        }
        inputs.reverse();
        inputs
    }
}
