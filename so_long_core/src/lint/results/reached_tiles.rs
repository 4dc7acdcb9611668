//! The tiles that the player reaches, by their place in a map's text.

use crate::grid::Position;
use crate::lint::maps::parsed_map::ParsedMap;
use crate::reach::Flood;

#[derive(Clone, Debug)]
pub(crate) struct ReachedTiles {
    pub(crate) reached: Flood,
    /// The line of the text that holds row 0.
    pub(crate) first_line: usize,
}

impl ReachedTiles {
    /// Takes the reached tiles of a map. Returns `None` if paths were not checked, or tiles do not
    /// lie where their characters do.
    pub(crate) fn of_map(map: ParsedMap) -> Option<Self> {
        let first_line = map.layout.first_line_if_aligned()?;
        Some(Self { reached: map.into_reached()?, first_line })
    }

    /// Returns whether a tile is reached, or `None` outside the rows.
    pub(crate) fn get(&self, Position { x, y }: Position) -> Option<bool> {
        self.reached.get(Position::new(x, y.checked_sub(self.first_line)?))
    }
}

impl PartialEq for ReachedTiles {
    fn eq(&self, other: &Self) -> bool {
        self.first_line == other.first_line && self.reached.reaches_as(&other.reached)
    }
}

impl Eq for ReachedTiles {}
