//! All that differs between a desktop and a browser: files, storage, the clock, jobs and the
//! window. Both sides offer the same names.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

use std::path::PathBuf;
use std::sync::Arc;

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
use so_long_core::Tile;
pub(crate) use web_time::Instant;

/// Asks the window for a frame, from any thread.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// The file that each tile is drawn from.
pub(crate) type SpriteFiles = Vec<(Tile, PathBuf)>;

/// What the system's file chooser is opened for.
#[derive(Clone, Copy)]
pub(crate) enum Choosing {
    File,
    Folder,
    NewFile,
}

/// The path that was chosen, or else whether the chooser was really shown.
pub(crate) type Chosen = Result<PathBuf, bool>;

/// What a page hands to the editor.
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page has arrivals"))]
pub(crate) enum Arrival {
    /// From the picker, a drop or a paste: names and contents.
    Files(Vec<(String, Vec<u8>)>),
    /// The fragment of the page's address.
    Link(String),
}
