//! Rectangles of cells.

use std::ops::Range;

use so_long_core::Position;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) x: Range<usize>,
    pub(crate) y: Range<usize>,
}

impl Area {
    pub(crate) fn new(corner: Position, width: usize, height: usize) -> Self {
        Self { x: corner.x..corner.x + width, y: corner.y..corner.y + height }
    }

    pub(crate) fn cell(place: Position) -> Self {
        Self::new(place, 1, 1)
    }

    /// Returns the area between two corners, both of which are inside it.
    pub(crate) fn between(a: Position, b: Position) -> Self {
        Self { x: a.x.min(b.x)..a.x.max(b.x) + 1, y: a.y.min(b.y)..a.y.max(b.y) + 1 }
    }

    pub(crate) fn corner(&self) -> Position {
        Position::new(self.x.start, self.y.start)
    }

    pub(crate) fn contains(&self, place: Position) -> bool {
        self.x.contains(&place.x) && self.y.contains(&place.y)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.x.is_empty() || self.y.is_empty()
    }

    pub(crate) fn within(&self, other: &Self) -> Self {
        let common = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        Self { x: common(&self.x, &other.x), y: common(&self.y, &other.y) }
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Position> + use<> {
        let columns = self.x.clone();
        self.y.clone().flat_map(move |y| columns.clone().map(move |x| Position::new(x, y)))
    }
}
