//! Where each tile's bit is, in masks of 64 tiles to a word.

use crate::grid::Position;

/// Which bit stands for which tile. A clear column follows each row, and clear words lie before the
/// first and after the last, so every tile has four neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) width: usize,
    pub(super) height: usize,
    /// The number of bits from a tile to the one below it: under 64, or whole words.
    pub(super) pitch: usize,
}

impl Frame {
    pub(super) fn new(width: usize, height: usize) -> Self {
        // Narrow rows share words, or they would outweigh their text. An odd number of words keeps
        // a column from crowding into a few sets of the processor's cache.
        let pitch = if width < 63 { width + 1 } else { 64 * ((width + 1).div_ceil(64) | 1) };
        Self { width, height, pitch }
    }

    #[inline]
    pub(super) fn margin(self) -> usize {
        self.pitch / 64 + 1
    }

    pub(super) fn words(self) -> usize {
        (self.height * self.pitch).div_ceil(64) + 2 * self.margin()
    }

    #[inline]
    pub(super) fn bit(self, place: Position) -> usize {
        64 * self.margin() + place.y * self.pitch + place.x
    }

    pub(super) fn place(self, bit: usize) -> Position {
        let bit = bit - 64 * self.margin();
        Position::new(bit % self.pitch, bit / self.pitch)
    }

    #[inline]
    pub(super) fn around(self, bit: usize) -> [usize; 4] {
        [bit - self.pitch, bit + self.pitch, bit - 1, bit + 1]
    }
}

/// Returns the word of a bit, and the bit within it.
#[inline]
pub(super) fn split(bit: usize) -> (usize, u64) {
    (bit / 64, 1 << (bit % 64))
}

/// Visits the one or two words that `bits` fall into if their lowest is at `start`.
#[inline]
pub(super) fn align(start: usize, bits: u64, mut visit: impl FnMut(usize, u64)) {
    let shift = start % 64;
    visit(start / 64, bits << shift);
    if shift > 0 {
        visit(start / 64 + 1, bits >> (64 - shift));
    }
}
