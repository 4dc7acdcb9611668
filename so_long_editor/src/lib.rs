#![doc = include_str!("../README.md")]

mod adventure;
mod app;
mod error;
mod model;
mod platform;
mod play;
mod scene;
mod ui;
#[cfg(feature = "unstable")]
pub mod unstable;
mod work;

use std::path::Path;

use so_long_core::game::{Event, Game, Replay};
use so_long_core::project::{Flags, PackFolder};
use so_long_core::render::Theme;

pub use error::{Error, NotAMap};

/// What a game window shows. [`play`] takes each variant's value as it is.
#[derive(Debug)]
#[non_exhaustive]
pub enum Show {
    /// One level.
    Game(Box<Game>),
    /// Named levels, with a list to choose from if there are several.
    Campaign(Vec<(String, Game)>),
    /// A game that plays itself.
    Replay(Box<Replay>),
}

impl From<Game> for Show {
    fn from(game: Game) -> Self {
        Self::Game(Box::new(game))
    }
}

impl From<Vec<(String, Game)>> for Show {
    fn from(levels: Vec<(String, Game)>) -> Self {
        Self::Campaign(levels)
    }
}

impl From<Replay> for Show {
    fn from(replay: Replay) -> Self {
        Self::Replay(Box::new(replay))
    }
}

/// Opens the editor with a tab for each map among `paths`, and returns when it is closed. A folder
/// among them is the project, whose maps are listed at the side.
///
/// # Errors
/// If there is no display, or a file is no map at all. A wrong config is shown in the window.
pub fn edit(paths: &[impl AsRef<Path>], flags: Flags) -> Result<(), Error> {
    app::open(&Vec::from_iter(paths.iter().map(AsRef::as_ref)), flags)
}

/// Opens a game window with `name` in its title, and returns when it is closed. `on_event` hears of
/// each move as it happens. With no `tile_size`, the screen decides it. The fewest moves for each
/// level are kept in the user's data folder.
///
/// # Errors
/// If there is no display.
pub fn play(
    name: &str,
    show: impl Into<Show>,
    theme: Theme,
    tile_size: impl Into<Option<u32>>,
    on_event: impl FnMut(Event),
) -> Result<(), Error> {
    let tile_size = tile_size.into().map(|side| side.max(1));
    match show.into() {
        Show::Game(game) => {
            play::open(name, vec![(name.to_owned(), *game)], theme, tile_size, on_event)
        }
        Show::Campaign(levels) => play::open(name, levels, theme, tile_size, on_event),
        Show::Replay(replay) => play::watch(name, *replay, theme, tile_size, on_event),
    }
}

/// Plays an adventure in a window, with the pictures of `folder`, and returns when that is closed.
/// Save and Load use the file at `save`, which usually is [`PackFolder::save_file`].
///
/// # Errors
/// If there is no display.
pub fn play_adventure(
    folder: PackFolder,
    game: so_long_core::adventure::Game,
    save: impl AsRef<Path>,
) -> Result<(), Error> {
    adventure::open(folder, game, save.as_ref())
}

#[cfg(doctest)]
#[doc = include_str!("../tests/released/0_1/README.md")]
struct ReleasedReadme;
