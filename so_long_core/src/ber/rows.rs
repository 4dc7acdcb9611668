//! The parser's public face.

use std::fmt;
use std::ops::Range;

use super::cells::Cell;
use super::layout::Layout;
use super::row::RowBytes;
use crate::fault::Location;
use crate::grid::{Grid, MapOptions, Position};
use crate::text::Document;

/// Finds the rows of `document`. `options` say which characters are tiles.
///
/// It takes time in proportion to the text, and keeps four bytes for each row. Text past
/// [`MAX_MAP_BYTES`](crate::lint::MAX_MAP_BYTES) is not read.
pub fn parse<'a>(document: &'a Document, options: &'a MapOptions) -> Rows<'a> {
    let text = document.text();
    let text = &text[..text.len().min(crate::grid::MAX_MAP_BYTES)];
    Rows { text, layout: Layout::new(text, options) }
}

/// The rows of a map's text, from [`parse`].
pub struct Rows<'a> {
    text: &'a [u8],
    layout: Layout<'a>,
}

impl<'a> Rows<'a> {
    /// Returns the number of cells that most rows have. If no two rows agree, it is that of the widest.
    pub fn width(&self) -> usize {
        self.layout.width()
    }

    /// Returns the number of rows. Blank lines, titles and comments do not count.
    pub fn height(&self) -> usize {
        self.layout.height()
    }

    /// Returns row `y`, counted from 0.
    pub fn get(&self, y: usize) -> Option<Row<'_>> {
        (y < self.height()).then(|| Row { layout: &self.layout, bytes: self.layout.row(y) })
    }

    /// Returns the rows from top to bottom.
    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.layout.rows().map(|bytes| Row { layout: &self.layout, bytes })
    }

    /// Returns the line and column of the file at which the tile `position` is written. They differ from
    /// [`Position::location`] if the map has lines above it or padding before it.
    pub fn location(&self, position: Position) -> Option<Location> {
        let cell = self.get(position.y)?.cells().nth(position.x)?;
        Some(Location::of(self.text, cell.span().start))
    }

    /// Returns the tiles as a grid, whether or not they make a valid map. A character outside the legend
    /// becomes floor, as it does for the path rules of `lint`.
    ///
    /// # Errors
    /// If there are no rows, or they are not equally wide.
    pub fn to_grid(&self) -> Result<Grid, NoGrid> {
        self.layout.to_grid()
    }
}

impl fmt::Debug for Rows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// One row of [`Rows`].
#[derive(Clone)]
pub struct Row<'a> {
    layout: &'a Layout<'a>,
    bytes: RowBytes,
}

impl<'a> Row<'a> {
    /// Returns the number of its cells.
    pub fn width(&self) -> usize {
        self.bytes.width
    }

    /// Returns where it is in [`Document::text`], without padding, remark and line end.
    pub fn span(&self) -> Range<usize> {
        self.bytes.content.clone()
    }

    /// Returns its cells from left to right. If the map's tiles are set apart by spaces or commas, those
    /// are left out.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<'a> {
        self.layout.cells(&self.bytes)
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Row").field("span", &self.span()).field("width", &self.width()).finish()
    }
}

/// Why rows make no [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoGrid {
    /// The text has no row.
    Empty,
    /// A row is not as wide as the others.
    Ragged {
        /// The first such row, counted from 0.
        row: usize,
        /// The number of its cells.
        width: usize,
        /// The [width](Rows::width) of the others.
        expected: usize,
    },
}

impl fmt::Display for NoGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the text has no row of tiles"),
            Self::Ragged { row, width, expected } => {
                write!(f, "row {} has {width} tiles, and not {expected}", row + 1)
            }
        }
    }
}

impl std::error::Error for NoGrid {}
