//! Why a picture could not be read or drawn.

use std::fmt;
use std::sync::Arc;

use super::MAX_PIXELS;
use super::drawing::MAX_SVG_TILES;
use crate::lint::Diagnostic;
use crate::text::printable;

/// Why a picture could not be read or drawn. `Display` gives one line, safe for a terminal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// A texture starts as a PNG, and the decoder refuses it.
    BrokenPng(Arc<dyn std::error::Error + Send + Sync>),
    /// A texture is no PNG, and no whole XPM or XPM42 either.
    BrokenXpm {
        /// The line at which reading stopped, from 1.
        line: usize,
        /// What is wrong there.
        reason: String,
    },
    /// The document is empty, too large or not text, as this fault says.
    NoMap(Box<Diagnostic>),
    /// The map has this many tiles, which is more than an SVG can hold.
    TooManyTiles(usize),
    /// The picture would have more than [`MAX_PIXELS`].
    TooManyPixels {
        /// Its width and height.
        size: (u64, u64),
        /// The largest side of a tile that would fit, or 0.
        fitting_tile_size: u64,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BrokenPng(reason) => {
                write!(f, "it is not a readable picture: {}", printable(&reason.to_string()))
            }
            Self::BrokenXpm { line, reason } => write!(
                f,
                "it is not a whole XPM, XPM42 or PNG picture: line {line}: {}",
                printable(reason)
            ),
            Self::NoMap(fault) => fault.fmt(f),
            Self::TooManyTiles(tiles) => write!(
                f,
                "an SVG can hold {MAX_SVG_TILES} tiles, and this map has {tiles}; draw it as PNG"
            ),
            Self::TooManyPixels { size: (width, height), fitting_tile_size } => {
                write!(
                    f,
                    "the picture would be {width}×{height} px, past the limit of {MAX_PIXELS} pixels; "
                )?;
                match fitting_tile_size {
                    0 => f.write_str("no tile size would fit"),
                    side => write!(f, "a tile size of {side} would fit"),
                }
            }
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::BrokenPng(reason) => Some(reason.as_ref()),
            _ => None,
        }
    }
}
