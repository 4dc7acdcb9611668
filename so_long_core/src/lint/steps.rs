//! Distances in a map that need not be valid.

use super::map_check::MapFile;
use super::settings::Settings;
use crate::grid::{Grid, Position, Tile};
use crate::path::Distances;
use crate::text::Document;

/// The fewest steps from the player to a character of a map's text, given by its column and line
/// from 0. `None` if there is no way, and wherever [`is_reachable`](super::Report::is_reachable)
/// does not know.
///
/// ```
/// use so_long_core::Position;
/// use so_long_core::lint::{Settings, steps_from_player};
///
/// let open = "11111\n1P000\n11111\n".into();
/// assert_eq!(steps_from_player(&open, &Settings::default(), Position::new(4, 1)), Some(3));
/// ```
pub fn steps_from_player(
    document: &Document,
    settings: &Settings,
    place: Position,
) -> Option<usize> {
    let file = MapFile::new(None, document, settings);
    let scan = file.scan()?;
    let (grid, y) = (scan.grid()?, place.y.checked_sub(scan.layout.first_line_if_aligned()?)?);
    // The search needs a closed border, which this map may lack.
    let mut walled = Grid::filled(grid.width() + 2, grid.height() + 2, Tile::Wall);
    for (inner, row) in walled.inner_rows().zip(grid.codes().chunks(grid.width())) {
        inner.copy_from_slice(row);
    }
    let goal = Position::new(place.x.checked_add(1)?, y.checked_add(1)?);
    let player = walled.find(Tile::Player).next();
    Distances::new(&walled, scan.movement(), player, walled.index(goal)).get(goal)
}
