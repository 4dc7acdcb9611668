//! From a grid to text, and to a map.

use super::{InvalidMap, Map};
use crate::fault::Fault;
use crate::grid::{Grid, MapOptions, Tile};
use crate::lint::{self, Diagnostic, Rule};

impl Grid {
    /// Proves that the grid is a map that can be won.
    ///
    /// # Errors
    /// With every fault. In their spans, line 1 is row 0 and column 1 is column 0. An enemy or
    /// a hazard is a fault unless `options` have a character for it.
    pub fn to_map(&self, options: &MapOptions) -> Result<Map, InvalidMap> {
        let mut complete = options.clone();
        let mut diagnostics = Vec::new();
        for &tile in Tile::ALL {
            if options.symbol(tile).is_none() && self.find(tile).next().is_some() {
                let fault = Fault::new(format!("the options have no character for the {tile}"))
                    .with_help("give them one with `MapOptions::with_symbol`");
                diagnostics.push(Diagnostic::new(Rule::UnknownTile, fault, None));
                // A tile that has no letter gets a stand-in, so that the other rules still see it
                // for what it is.
                let unused = ('A'..).find(|&c| complete.tile(c).is_none() && !c.is_control());
                complete = unused
                    .and_then(|c| complete.clone().with_symbol(c, tile).ok())
                    .unwrap_or(complete);
            }
        }
        let text = text_with_letters(self, &complete);
        match lint::valid_grid_of_rows(&text.as_str().into(), &complete) {
            Ok(grid) if diagnostics.is_empty() => Ok(Map::from_valid(grid, complete)),
            checked => {
                diagnostics.extend(checked.err().unwrap_or_default());
                Err(InvalidMap { diagnostics })
            }
        }
    }
}

/// Returns the rows, with the letter that each tile was written with.
pub(super) fn text_with_letters(grid: &Grid, options: &MapOptions) -> String {
    let usual: Vec<char> = Tile::ALL.iter().map(|&tile| options.letter(tile)).collect();
    let mut text = String::with_capacity(grid.len() + grid.height());
    for start in (0..grid.len()).step_by(grid.width()) {
        for index in start..start + grid.width() {
            text.push(
                grid.unusual_letter(index, options).unwrap_or(usual[grid.at(index) as usize]),
            );
        }
        text.push('\n');
    }
    text
}
