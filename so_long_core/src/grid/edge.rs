//! The sides and corners of a map's border.

use super::Position;
use crate::named::names;

/// A side or a corner of the border. Many games have a picture for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edge {
    /// The first row, without its corners.
    Top,
    /// The last row, without its corners.
    Bottom,
    /// The first column, without its corners.
    Left,
    /// The last column, without its corners.
    Right,
    /// The first tile of the first row.
    TopLeft,
    /// The last tile of the first row.
    TopRight,
    /// The first tile of the last row.
    BottomLeft,
    /// The last tile of the last row.
    BottomRight,
}

names!(Edge, "edge", {
    Top => "top",
    Bottom => "bottom",
    Left => "left",
    Right => "right",
    TopLeft => "top-left",
    TopRight => "top-right",
    BottomLeft => "bottom-left",
    BottomRight => "bottom-right"
});

impl Edge {
    /// Returns the part of the border that `place` lies on, in a map of this size.
    pub fn at(place: Position, width: usize, height: usize) -> Option<Self> {
        Self::of_sides(place.y == 0, place.y + 1 == height, place.x == 0, place.x + 1 == width)
    }

    pub(crate) fn of_sides(top: bool, bottom: bool, left: bool, right: bool) -> Option<Self> {
        match (top, bottom, left, right) {
            (true, _, true, _) => Some(Self::TopLeft),
            (true, _, _, true) => Some(Self::TopRight),
            (_, true, true, _) => Some(Self::BottomLeft),
            (_, true, _, true) => Some(Self::BottomRight),
            (true, ..) => Some(Self::Top),
            (_, true, ..) => Some(Self::Bottom),
            (.., true, _) => Some(Self::Left),
            (.., true) => Some(Self::Right),
            _ => None,
        }
    }
}
