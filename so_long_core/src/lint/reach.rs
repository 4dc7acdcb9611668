//! The tiles that the player reaches, by their place in a map's text.

use fixedbitset::FixedBitSet;

use super::scan::Scan;
use crate::grid::Position;

#[derive(Clone, Debug)]
pub(super) struct Reach {
    tiles: Tiles,
    width: usize,
    height: usize,
    /// The line of the text that holds row 0.
    first_line: usize,
}

/// A bit for each tile, as either pass leaves them. Converting would cost the fast one its speed.
#[derive(Clone, Debug)]
enum Tiles {
    Packed(FixedBitSet),
    /// Each row starts a word.
    Rows(Vec<u64>),
}

impl Reach {
    /// `None` if paths were not checked, or tiles do not lie where their characters do.
    pub(super) fn of_scan(scan: Scan) -> Option<Self> {
        let (width, height) = (scan.layout.width(), scan.layout.height());
        let first_line = scan.layout.first_line_if_aligned()?;
        Some(Self { tiles: Tiles::Packed(scan.into_reached()?), width, height, first_line })
    }

    /// From the masks of the streaming pass.
    pub(super) fn of_rows(words: Vec<u64>, width: usize) -> Self {
        let height = words.len() / width.div_ceil(64);
        Self { tiles: Tiles::Rows(words), width, height, first_line: 0 }
    }

    /// `None` outside the rows.
    pub(super) fn get(&self, Position { x, y }: Position) -> Option<bool> {
        let y = y.checked_sub(self.first_line).filter(|&y| y < self.height && x < self.width)?;
        Some(match &self.tiles {
            Tiles::Packed(bits) => bits[y * self.width + x],
            Tiles::Rows(words) => words[y * self.width.div_ceil(64) + x / 64] >> (x % 64) & 1 == 1,
        })
    }
}

impl PartialEq for Reach {
    fn eq(&self, other: &Self) -> bool {
        let area = |reach: &Self| (reach.width, reach.first_line..reach.first_line + reach.height);
        let (width, lines) = area(self);
        let mut places = lines.flat_map(|y| (0..width).map(move |x| Position::new(x, y)));
        area(self) == area(other) && places.all(|place| self.get(place) == other.get(place))
    }
}

impl Eq for Reach {}
