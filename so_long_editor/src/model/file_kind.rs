//! What a file that is handed to the editor is for.

use std::path::Path;

use so_long_core::project::Kind;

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

/// Says why the editor cannot paint this file, if it belongs to a text game.
pub(crate) fn why_not_editable(path: &Path) -> Option<String> {
    let storage = files::storage();
    let what = match Kind::of(&storage, path) {
        _ if storage.is_folder(path) => return None,
        Kind::Story => "a story",
        Kind::Adventure => "part of an adventure",
        _ => return None,
    };
    Some(format!(
        "{}: this is {what}, and the editor paints only maps; `so_long lint`, `so_long solve` and `so_long play` take it",
        path.display()
    ))
}
