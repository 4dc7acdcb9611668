//! The tiles that the player reaches, by their place in a map's text.

use super::scan::Scan;
use crate::grid::Position;
use crate::path::Flood;

#[derive(Clone, Debug)]
pub(super) struct Reach {
    pub(super) reached: Flood,
    /// The line of the text that holds row 0.
    pub(super) first_line: usize,
}

impl Reach {
    /// `None` if paths were not checked, or tiles do not lie where their characters do.
    pub(super) fn of_scan(scan: Scan) -> Option<Self> {
        let first_line = scan.layout.first_line_if_aligned()?;
        Some(Self { reached: scan.into_reached()?, first_line })
    }

    /// `None` outside the rows.
    pub(super) fn get(&self, Position { x, y }: Position) -> Option<bool> {
        self.reached.get(Position::new(x, y.checked_sub(self.first_line)?))
    }
}

impl PartialEq for Reach {
    fn eq(&self, other: &Self) -> bool {
        self.first_line == other.first_line && self.reached.reaches_as(&other.reached)
    }
}

impl Eq for Reach {}
