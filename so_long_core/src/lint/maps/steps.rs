//! Distances in a map that need not be valid.

use crate::grid::{Grid, Position, Tile};
use crate::lint::maps::map_file::MapFile;
use crate::lint::settings::Settings;
use crate::reach::Distances;
use crate::text::Document;

/// The fewest steps from the player to a character of a map's text, given by its column and line
/// from 0. `None` if there is no way, and wherever [`is_reachable`](crate::lint::Report::is_reachable)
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
    let map = file.parsed()?;
    let grid = map.grid()?;
    let y = place.y.checked_sub(map.layout.first_line_if_aligned()?)?;
    // The search needs a closed border, which this map may lack.
    let mut walled = Grid::filled(grid.width() + 2, grid.height() + 2, Tile::Wall);
    for (inner, row) in walled.inner_rows().zip(grid.codes().chunks(grid.width())) {
        inner.copy_from_slice(row);
    }
    let goal = Position::new(place.x.checked_add(1)?, y.checked_add(1)?);
    let player = walled.find(Tile::Player).next();
    Distances::new(&walled, map.movement(), player, walled.index(goal)).get(goal)
}
