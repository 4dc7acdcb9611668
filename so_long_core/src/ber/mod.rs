//! The parser: any text as rows and cells, with the place of each.
//!
//! Parsing never fails and judges nothing. It finds the rows among blank lines, padding, titles and
//! comments, as people really save them. Whether they make a valid map is for [`lint`](crate::lint)
//! and [`Map`](crate::Map) to say.
//!
//! ```
//! use so_long_core::{Document, MapOptions, Position, Reachability, Tile, ber};
//!
//! let document = Document::from("My level\n\n1111111\n1P?1CE1\n1111111\n");
//! let options = MapOptions::default();
//! let rows = ber::parse(&document, &options);
//!
//! let unknown = rows.iter().flat_map(|row| row.cells()).find(|cell| cell.tile().is_none()).unwrap();
//! assert_eq!(&document.text()[unknown.span()], b"?");
//! assert_eq!(rows.location(Position::new(2, 1)).unwrap().to_string(), "4:3");
//!
//! // The grid need not be a valid map.
//! let grid = rows.to_grid()?;
//! assert_eq!(grid.tile(Position::new(4, 1)), Some(Tile::Collectible));
//! assert!(!Reachability::new(&grid, &options).is_reachable(Position::new(4, 1)));
//! # Ok::<(), ber::NoGrid>(())
//! ```
//!
//! The grammar is written with nom:
//!
//! ```text
//! document  = line*
//! line      = padding (walled_word remark | word (padding word)*)? padding line_end
//! word      = cell+                      up to padding or a line end
//! cell      = tile | separator | unknown
//! tile      = a character of the legend
//! separator = " " | "\t" | "," | ";"
//! padding   = (" " | "\t")*
//! remark    = padding word (padding word)*     with an unknown cell
//! line_end  = "\n" | "\r\n" | "\r\r\n" | "\r" | the end of the text
//! ```
//!
//! The legend wins: a space that stands for a tile is neither padding nor a separator.

mod block;
mod candidate;
mod cells;
mod grammar;
mod layout;
mod row;
mod rows;

pub use cells::Cell;
pub(crate) use cells::Reading;
pub(crate) use layout::{Gap, Layout, Side};
pub(crate) use row::RowBytes;
pub use rows::{NoGrid, Row, Rows, parse};
