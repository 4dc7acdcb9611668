//! What can go wrong: [`Error`] for the program that opens a window, and `Failure` inside it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use so_long_core::project;
use so_long_core::text::printable;

/// Why a window could not be opened, or not for these files. `Display` gives one line.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Neither `DISPLAY` nor `WAYLAND_DISPLAY` is set, or the program is a web page.
    #[error("cannot open a window: there is no display (DISPLAY and WAYLAND_DISPLAY are not set)")]
    NoDisplay,
    /// A display is named, but cannot be used.
    #[error(
        "cannot open a window: the display does not answer, or its X11 or Wayland libraries are not installed"
    )]
    DisplayUnreachable,
    /// The display cannot draw the window.
    #[error("cannot open a window: the display offers no working OpenGL")]
    NoOpenGl,
    /// More than one of the paths is a folder.
    #[error("the editor opens one folder at a time")]
    SeveralFolders,
    /// A file cannot be read, or a config is wrong.
    #[error(transparent)]
    Project(#[from] project::Error),
    /// The editor cannot paint the file at this path.
    #[error("{path}: {1}", path = printable(&.0.to_string_lossy()))]
    NotAMap(PathBuf, #[source] NotAMap),
}

/// Why the editor cannot paint a file or a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotAMap {
    /// It is a story.
    #[error("this is a story, {FOR_OTHER_COMMANDS}")]
    Story,
    /// It is one of an adventure's files.
    #[error("this is part of an adventure, {FOR_OTHER_COMMANDS}")]
    Adventure,
    /// It is no text.
    #[error("this is binary data, not a map")]
    Binary,
    /// It has too many tiles.
    #[error("this is too large for the editor, which takes {} tiles ({largest_square}×{largest_square}), and {longest_side} on a side", largest_square * largest_square)]
    TooLarge {
        /// A map may have as many tiles as a square with this side.
        largest_square: usize,
        /// The most tiles in a row or a column.
        longest_side: usize,
    },
}

const FOR_OTHER_COMMANDS: &str =
    "and the editor paints only maps; `so_long lint`, `so_long solve` and `so_long play` take it";

/// Why a command was not carried out. `Display` gives what the user is told.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Opening(#[from] Error),
    #[error(transparent)]
    NotAMap(#[from] NotAMap),
    #[error(transparent)]
    Project(#[from] project::Error),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Work(#[from] WorkError),
    #[cfg(target_family = "wasm")]
    #[error("{}", Vec::from_iter(.0.iter().map(ToString::to_string)).join("\n"))]
    Several(Vec<Failure>),

    // Painting.
    #[error("nothing is selected")]
    NothingSelected,
    #[error("select the tiles for the stamp first")]
    NoStamp,
    #[error("the clipboard holds no tiles")]
    NothingToPaste,
    #[error("a browser only pastes on Ctrl+V")]
    #[cfg_attr(
        not(target_family = "wasm"),
        allow(dead_code, reason = "a desktop can always paste")
    )]
    PasteNeedsKeys,
    #[error("a map needs at least 3 columns and 3 rows")]
    TooSmall,
    #[error("the rows differ in length; make the map a rectangle first")]
    Ragged,
    #[error("the selection would not fit into the map once it is rotated")]
    NoRoomToRotate,

    // Playing.
    #[error("only a valid map can be played; mend its errors first")]
    InvalidMap,
    #[error("put the cursor on the floor first")]
    CursorNotOnFloor,
    #[error("the map cannot be won from there")]
    UnwinnableFromCursor,
    #[error("{} cannot be started: {}", .0.display(), .1)]
    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page runs no program"))]
    ProgramNotStarted(PathBuf, #[source] Arc<io::Error>),

    // Files.
    #[error("the file is gone")]
    FileGone,
    #[error("there is no such sample")]
    NoSample,
    #[error("save the map first")]
    NotSaved,
    #[error("the campaign has no valid level to start at")]
    NoLevel,
    #[error("no project is open")]
    NoProject,
    #[error("type a name")]
    NoName,
    #[error("a file of this name exists already")]
    NameTaken,
    #[error("another export is still running")]
    ExportRunning,
    #[error("only the page makes links")]
    NoLinks,

    // What is handed to a page.
    #[cfg(target_family = "wasm")]
    #[error("{0}: {1}")]
    Picture(String, #[source] so_long_core::render::Error),
    #[cfg(target_family = "wasm")]
    #[error("{0}: {1}")]
    Zip(String, #[source] Arc<io::Error>),
    #[cfg(target_family = "wasm")]
    #[error("{}: only a file named so_long.toml holds rules", .0.display())]
    OtherToml(PathBuf),
    #[cfg(target_family = "wasm")]
    #[error("{}: left out, since a picture of over 1 MiB is no tile", .0.display())]
    LargePicture(PathBuf),
    #[cfg(target_family = "wasm")]
    #[error("{}: hand over one map of Tiled's at a time", .0.display())]
    SecondImport(PathBuf),

    // Rules and the campaign.
    #[error(
        "another program has changed this file since it was opened here; save again to overwrite that"
    )]
    ConfigChanged,
    #[error("the editor was started with `--isolated`, so it writes no config")]
    Isolated,
    #[error("the campaign was changed somewhere else, and is shown as it is now")]
    CampaignChanged,
    /// The user is looking at the rules, so the config's path is left out.
    #[error("{}", .0.reason())]
    Rules(#[source] project::Error),
    /// The new rules would be wrong for the maps that the words name.
    #[error("for {0}, {reason}", reason = .1.reason())]
    RulesClash(String, #[source] project::Error),
}

/// Why a link cannot be made or opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page opens links"))]
pub(crate) enum LinkError {
    #[error(
        "The link is damaged. A part of it may have been lost when it was copied; ask for it again."
    )]
    Damaged,
    #[error("A link holds maps of at most 4 MiB, and this is more. Send the files instead.")]
    TooLarge,
    #[error("The link would be longer than a browser takes. Send the file instead.")]
    TooLong,
    #[error("The link was made by a later release of so_long than this page.")]
    TooNew,
    #[error("This campaign has no level.")]
    NoLevel,
}

/// Why a job in the background has no result. In a browser it comes from a worker, as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub(crate) enum WorkError {
    /// The library refused, in these words.
    #[error("{0}")]
    Refused(String),
    #[error("the name must end in .png or .svg, or for Tiled in .tmx")]
    UnknownFormat,
    #[error("The job has failed.")]
    Crashed,
}

impl WorkError {
    pub(crate) fn refused(error: impl std::error::Error) -> Self {
        Self::Refused(error.to_string())
    }
}
