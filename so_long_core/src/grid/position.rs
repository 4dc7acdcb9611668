//! Places and directions on a map.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::fault::Location;
use crate::named::{InvalidSetting, serde_as_name};

/// A tile's place. `(0, 0)` is the top left corner.
///
/// Positions sort in reading order: by row, then by column.
///
/// ```
/// use so_long_core::Position;
///
/// assert!(Position::new(9, 0) < Position::new(0, 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    /// The column, from 0.
    pub x: usize,
    /// The row, from 0.
    pub y: usize,
}

impl Position {
    /// The tile in column `x` of row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// The neighbouring position; `None` above or left of the origin.
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (dx, dy) = direction.offset();
        Some(Self::new(self.x.checked_add_signed(dx)?, self.y.checked_add_signed(dy)?))
    }

    /// Returns its line and column, which count from 1, in a text that holds only the map. For any other
    /// text, ask [`Rows::location`](crate::ber::Rows::location).
    ///
    /// ```
    /// assert_eq!(so_long_core::Position::new(3, 1).location().to_string(), "2:4");
    /// ```
    pub const fn location(self) -> Location {
        Location::new(self.y + 1, self.x + 1)
    }

    /// Returns the steps to `other` if no wall were in the way.
    pub fn steps_to(self, other: Self) -> usize {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// One of the four ways to step.
///
/// `Display` gives its name, and `FromStr` reads that or its [letter](Self::letter).
///
/// ```
/// use so_long_core::Direction;
///
/// assert_eq!(Direction::Up.to_string(), "up");
/// assert_eq!(("left".parse(), "R".parse()), (Ok(Direction::Left), Ok(Direction::Right)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// Up, down, left and right.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// What a step adds to `x` and `y`.
    pub const fn offset(self) -> (isize, isize) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }

    /// The way back.
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// `U`, `D`, `L` or `R`.
    pub const fn letter(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Down => 'D',
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Direction {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        let is_meant =
            |direction: &Self| text == direction.name() || text.chars().eq([direction.letter()]);
        Self::ALL
            .into_iter()
            .find(is_meant)
            .ok_or_else(|| InvalidSetting::unknown("direction", text, &Self::ALL.map(Self::name)))
    }
}

serde_as_name!(Direction);
