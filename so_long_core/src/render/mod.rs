//! Sprites, and maps as PNG or SVG. Needs no display.
//!
//! ```
//! use so_long_core::lint::Settings;
//! use so_long_core::render::{Drawing, Theme};
//!
//! let drawing = Drawing::new(&"11111\n1PCE1\n11111\n".into(), &Settings::default())?;
//! let png = drawing.with_tile_size(16).to_png(&Theme::default())?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), so_long_core::render::Error>(())
//! ```

mod art;
mod drawing;
mod error;
mod letter_looks;
mod line;
mod picture;
mod raster;
#[cfg(feature = "convert")]
mod strip;
mod svg;
mod texture;
mod theme;
mod xpm;

pub use drawing::{Drawing, MAX_PIXELS};
pub use error::Error;
pub use line::{Stroke, route_line};
pub use picture::Picture;
pub use texture::Texture;
pub use theme::{Sprite, Theme};
