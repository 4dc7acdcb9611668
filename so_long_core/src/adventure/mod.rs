//! Point-and-click adventures, whose worlds grow from a pack of three JSON files.
//!
//! The same pack, limits and seed give the same world on every platform and in every
//! release, and every world can be won.
//!
//! ```
//! use so_long_core::adventure::{Files, Game, Limit, Limits, Pack};
//!
//! let pack = Pack::read(&Files::new(
//!     r#"[{"name": "Glade", "description": "Sunny.", "landmarks": ["stump"]},
//!         {"name": "Forest", "description": "Dark.", "landmarks": ["oak"]}]"#.into(),
//!     r#"[{"itemAlias": "key", "name": "Key", "description": "", "itemTargetAlias": "box"}]"#.into(),
//!     r#"[{"alias": "box", "name": "Box", "description": "", "requiredItemAlias": "key",
//!          "completedDescription": "It opens."}]"#.into(),
//! ))?;
//! let limits = Limits::default().with(Limit::Depth, 1).with(Limit::ItemCountdown, 1);
//!
//! let mut game = Game::new(&pack, limits, 7)?;
//! for number in game.walkthrough().unwrap() {
//!     game.choose(game.choices()[number - 1]);
//! }
//! assert!(game.is_won());
//! # Ok::<(), so_long_core::InvalidContent>(())
//! ```

mod game;
mod limits;
mod pack;
mod prose;
pub(crate) mod reading;
mod save;
mod walkthrough;
mod world;

pub use game::{Choice, Game, Place};
pub use limits::{Limit, Limits};
pub use pack::Pack;
pub use prose::{Phrase, Role};
pub use save::LoadError;

pub use crate::adventure::reading::written::{Files, Subject};
use crate::lint::{Report, Settings};
use world::World;

/// Checks a pack against every `adventure/` rule.
pub fn check(files: &Files, limits: Limits, settings: &Settings) -> Report {
    let (pack, mut found) = Pack::read_anyway(files);
    // A world can be grown for every seed or for none, so one seed is enough to check.
    found.extend(pack.and_then(|pack| World::grow(&pack, limits, 0).err()).unwrap_or_default());
    Report::new(found, settings)
}
