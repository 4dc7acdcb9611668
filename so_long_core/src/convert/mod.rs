//! Other programs' formats: Tiled's maps, Twine's stories, and a story as a web page.
//!
//! ```
//! use so_long_core::convert;
//! use so_long_core::lint::Settings;
//! use so_long_core::render::Theme;
//! use so_long_core::Document;
//!
//! let (map, settings) = (Document::from("11111\n1PCE1\n11111\n"), Settings::default());
//! let export = convert::to_tmx(&map, &settings, &Theme::default(), "a.tmx".as_ref())?;
//! let read = |_: &_| Ok::<_, String>(export.tmx().into());
//! let import = convert::from_tiled("a.tmx", read, settings.options(), &Default::default())?;
//! assert_eq!(*import.map(), map);
//! # Ok::<(), convert::Error>(())
//! ```

mod error;
mod graph;
mod page;
mod tiled;
mod twine;

pub use error::Error;

pub use graph::to_svg;
pub use page::to_html;
pub use tiled::{
    LeftOut, TileNames, TiledImport, TmxExport, UnknownTile, from_tiled, tileset_picture, to_tmx,
};
pub use twine::{TweeImport, from_twee, from_twine_html, to_twee};
