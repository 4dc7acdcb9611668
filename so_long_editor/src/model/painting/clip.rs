//! A rectangle of characters, lifted off the grid.

use so_long_core::text::Symbol;
use so_long_core::{Document, MapOptions, Position, Tile};

use crate::error::Failure;
use crate::model::{Area, TextGrid};

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub(crate) width: usize,
    pub(crate) height: usize,
    cells: Vec<Symbol>,
}

impl Clip {
    pub(crate) fn from_fn(width: usize, height: usize, cell: impl Fn(Position) -> Symbol) -> Self {
        Self {
            width,
            height,
            cells: Area::new(Position::default(), width, height).places().map(cell).collect(),
        }
    }

    /// Copies an area. Past the end of a short row, the copy holds blanks.
    pub(crate) fn of(grid: &TextGrid, area: &Area, options: &MapOptions) -> Self {
        let cell = |place| grid.cell(place).unwrap_or_else(|| grid.blank(place, options));
        Self { width: area.x.len(), height: area.y.len(), cells: area.places().map(cell).collect() }
    }

    pub(crate) fn parse(text: &str, options: &MapOptions) -> Result<Self, Failure> {
        let grid = TextGrid::new(Document::from(text.trim_matches(['\r', '\n'])))?;
        if grid.area().is_empty() {
            return Err(Failure::NothingToPaste);
        }
        Ok(Self::of(&grid, &grid.area(), options))
    }

    pub(crate) fn cell(&self, x: usize, y: usize) -> Symbol {
        self.cells[y * self.width + x]
    }

    /// Returns whether its first `width` columns and `height` rows hold this tile.
    pub(crate) fn holds(
        &self,
        tile: Tile,
        width: usize,
        height: usize,
        options: &MapOptions,
    ) -> bool {
        let mut cells = self.rows().take(height).flat_map(|row| row.iter().take(width));
        cells.any(|&symbol| options.tile(symbol) == Some(tile))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Symbol]> {
        self.cells.chunks(self.width.max(1))
    }

    /// Returns the copy as plain `.ber` text.
    pub(crate) fn to_text(&self) -> String {
        let mut bytes = Vec::new();
        for row in self.rows() {
            for symbol in row.iter() {
                symbol.encode(&mut bytes);
            }
            bytes.push(b'\n');
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
