//! Why something could not be converted.

use std::fmt;
use std::sync::Arc;

use super::{LeftOut, UnknownTile};
use crate::text::printable;

/// Why something could not be converted. `Display` gives one line, safe for a terminal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// The caller's function could not read a file.
    Read(Arc<dyn std::error::Error + Send + Sync>),
    /// The input is not as its format says. The words say where.
    Malformed(String),
    /// The input is right, but the other format cannot hold it. The words say why.
    Unsupported(String),
    /// The input is past the limit that the words name.
    TooLarge(String),
    /// A layer or a story must be chosen from those that the words list.
    Choice(String),
    /// Some tiles that show in a map of Tiled's stand for no character.
    UnknownTiles {
        /// Each such tile, once for each layer that shows it.
        tiles: Vec<UnknownTile>,
        /// What the import would leave out.
        left_out: Vec<LeftOut>,
    },
}

impl Error {
    pub(super) fn malformed(reason: impl fmt::Display) -> Self {
        Self::Malformed(reason.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self {
            Self::Read(reason) => reason.to_string(),
            Self::Malformed(reason)
            | Self::Unsupported(reason)
            | Self::TooLarge(reason)
            | Self::Choice(reason) => reason.clone(),
            Self::UnknownTiles { tiles, .. } => UnknownTile::list(tiles),
        };
        f.write_str(&printable(&reason))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Read(reason) => Some(reason.as_ref()),
            _ => None,
        }
    }
}
