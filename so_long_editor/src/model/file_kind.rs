//! What a file that is handed to the editor is for.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use so_long_core::Document;
use so_long_core::project::Kind;

use crate::error::{Error, NotAMap};
use crate::platform::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Rules,
    Picture,
    /// A tileset or a template of Tiled's.
    TiledPart,
    TiledMap,
    Map,
}

impl FileKind {
    /// Returns the kind of a file of the user's.
    pub(crate) fn of(path: &Path) -> Self {
        Self::of_contents(path, || files::read(path).ok().flatten().unwrap_or_default())
    }

    /// Only a JSON file is read: Tiled may use that extension for its maps and tilesets.
    pub(crate) fn of_contents(path: &Path, read: impl FnOnce() -> Document) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("toml") => Self::Rules,
            Some("xpm" | "xpm42" | "png" | "svg" | "jpg" | "jpeg") => Self::Picture,
            Some("tsx" | "tsj" | "tx" | "tj") => Self::TiledPart,
            Some("tmx" | "tmj") => Self::TiledMap,
            Some("json") => match serde_json::from_slice(read().text()) {
                Ok(TiledKeys { tilewidth: Some(_), layers: Some(_) }) => Self::TiledMap,
                Ok(TiledKeys { tilewidth: Some(_), layers: None }) => Self::TiledPart,
                _ => Self::Map,
            },
            _ => Self::Map,
        }
    }
}

#[derive(Deserialize)]
struct TiledKeys {
    tilewidth: Option<u32>,
    layers: Option<IgnoredAny>,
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

/// Returns `wanted`, or if that is taken, the first of `NAME_2`, `NAME_3` and so on that is not.
#[cfg(target_family = "wasm")]
pub(crate) fn free_name(wanted: &Path, is_taken: impl Fn(&Path) -> bool) -> std::path::PathBuf {
    let mut path = wanted.to_owned();
    let mut number = 1;
    while is_taken(&path) {
        number += 1;
        path.set_file_name(format!(
            "{}_{number}",
            wanted.file_stem().unwrap_or_default().to_string_lossy()
        ));
        path.add_extension(wanted.extension().unwrap_or_default());
    }
    path
}
