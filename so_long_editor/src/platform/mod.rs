//! All that differs between a desktop and a browser: files, storage, the clock, jobs and the
//! window. Both sides offer the same names, and neither knows the rest of the editor.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
pub(crate) mod files;
mod job;
mod window;

use std::path::PathBuf;
use std::sync::Arc;

#[cfg(target_family = "wasm")]
use browser as system;
#[cfg(not(target_family = "wasm"))]
use desktop as system;
pub(crate) use job::{Job, Work};
pub(crate) use system::*;
pub(crate) use web_time::Instant;
pub(crate) use window::{App, Content};

/// Asks the window for a frame, from any thread.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// The facts about a platform that decide what the editor offers there.
pub(crate) struct Abilities {
    /// The editor is a program on the user's machine: it sees their disk, can run their game, and can quit.
    /// A page keeps its projects in the browser, and files come and go by picking and downloading.
    pub(crate) has_disk: bool,
    /// Goes with the keys that open, close and switch tabs.
    pub(crate) tab_modifier: egui::Modifiers,
    /// A word for the usual way in which the editor ends without saving.
    pub(crate) sudden_end: &'static str,
    /// A mouse's wheel reports points here, as elsewhere only a touchpad does.
    pub(crate) wheel_scrolls_by_points: bool,
}

/// What the system's file chooser is opened for.
#[cfg(not(target_family = "wasm"))]
#[derive(Clone, Copy)]
pub(crate) enum Choosing {
    File,
    Folder,
    NewFile,
}

/// The path that was chosen. The error says whether the chooser was really shown.
pub(crate) type Chosen = Result<PathBuf, bool>;

/// What a [`Watch`] is for. The paths are absolute, and need not exist.
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page hears of every change"))]
pub(crate) struct Watched {
    pub(crate) files: Vec<PathBuf>,
    /// Everything below it counts, except what lies behind a link.
    pub(crate) folder: Option<PathBuf>,
}

/// Something that comes to the editor from outside its window.
pub(crate) enum Arrival {
    /// A file or a folder of the disk was dropped on the window.
    #[cfg(not(target_family = "wasm"))]
    Path(PathBuf),
    /// Paths and contents, from the page's picker or else from a drop or a paste. A path has folders only if
    /// a folder was handed over.
    #[cfg(target_family = "wasm")]
    Files { files: Vec<(PathBuf, Vec<u8>)>, is_picked: bool },
    /// The fragment of the page's address.
    #[cfg(target_family = "wasm")]
    Link(String),
}

/// How the user's own game has ended, and what it printed last.
pub(crate) struct ProgramRun {
    pub(crate) end: ProgramEnd,
    pub(crate) printed: String,
}

#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page runs no program"))]
pub(crate) enum ProgramEnd {
    Exited(i32),
    /// A signal ended it, which the words name.
    Crashed(String),
}

/// A level that comes with the page.
pub(crate) struct Sample {
    pub(crate) name: &'static str,
    /// The text of its `so_long.toml`.
    pub(crate) rules: &'static str,
    pub(crate) map: &'static [u8],
}
