//! What a file that is handed to the editor is for.

use std::path::Path;

use so_long_core::project::Kind;

use crate::error::{Error, NotAMap};
use crate::platform::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FileKind {
    Rules,
    Picture,
    /// The file is a tileset or a template of Tiled's.
    TiledPart,
    TiledMap,
    Map,
}

impl FileKind {
    pub(crate) fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("toml") => Self::Rules,
            Some("xpm" | "xpm42" | "png" | "svg") => Self::Picture,
            Some("tsx" | "tsj" | "tx" | "tj") => Self::TiledPart,
            Some("tmx" | "tmj") => Self::TiledMap,
            _ => Self::Map,
        }
    }
}

/// Refuses a file that belongs to a text game.
pub(crate) fn check_editable(path: &Path) -> Result<(), Error> {
    let storage = files::storage();
    let reason = match Kind::of(&storage, path) {
        _ if storage.is_folder(path) => return Ok(()),
        Kind::Story => NotAMap::Story,
        Kind::Adventure => NotAMap::Adventure,
        _ => return Ok(()),
    };
    Err(Error::NotAMap(path.to_owned(), reason))
}
