//! A rectangle of one byte a tile, which may break any other rule.

use super::{Direction, Position, Tile};

/// Tiles are addressed by their index in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    width: usize,
    /// Each byte is a `Tile as u8`, so that memchr and vector code can search them.
    codes: Vec<u8>,
}

impl Grid {
    pub(crate) fn filled(width: usize, height: usize, tile: Tile) -> Self {
        Self::from_codes(width, vec![tile as u8; width * height])
    }

    pub(crate) fn from_codes(width: usize, codes: Vec<u8>) -> Self {
        debug_assert!(width > 0 && codes.len().is_multiple_of(width));
        Self { width, codes }
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.codes.len() / self.width
    }

    pub(crate) fn len(&self) -> usize {
        self.codes.len()
    }

    pub(crate) fn codes(&self) -> &[u8] {
        &self.codes
    }

    #[inline]
    pub(crate) fn tile(&self, index: usize) -> Tile {
        Tile::ALL[usize::from(self.codes[index])]
    }

    pub(crate) fn set(&mut self, index: usize, tile: Tile) {
        self.codes[index] = tile as u8;
    }

    pub(crate) fn index(&self, at: Position) -> Option<usize> {
        (at.x < self.width && at.y < self.height()).then(|| at.y * self.width + at.x)
    }

    #[inline]
    pub(crate) fn position(&self, index: usize) -> Position {
        Position::new(index % self.width, index / self.width)
    }

    /// The indexes of every `tile`, in reading order.
    pub(crate) fn find(&self, tile: Tile) -> impl Iterator<Item = usize> {
        memchr::memchr_iter(tile as u8, &self.codes)
    }

    pub(crate) fn is_border(&self, index: usize) -> bool {
        let x = index % self.width;
        x == 0 || x + 1 == self.width || index < self.width || index + self.width >= self.len()
    }

    /// A piece in a corner is cut off by the walls beside it. That is the border's fault,
    /// and not a fault of the paths as well.
    pub(crate) fn is_corner(&self, index: usize) -> bool {
        let is_rectangle = self.width > 2 && self.len() > 2 * self.width;
        is_rectangle
            && [0, self.width - 1, self.len() - self.width, self.len() - 1].contains(&index)
    }

    /// The neighbours of any tile, also one on the border.
    pub(crate) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        let at = self.position(index);
        Direction::ALL.into_iter().filter_map(move |way| self.index(at.step(way)?))
    }

    /// The neighbours of a tile inside the border, in the order of [`Direction::ALL`].
    #[inline]
    pub(crate) fn around(&self, index: usize) -> [usize; 4] {
        [index - self.width, index + self.width, index - 1, index + 1]
    }
}
