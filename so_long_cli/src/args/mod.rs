//! The options that several modules share.

pub(crate) mod test_program;

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use so_long_core::adventure::Limit;
use so_long_core::game::Mode;
use so_long_core::project::{self, ConfigSource, Flags, Project, Storage};
use so_long_core::{Dialect, LockedExit};

/// Parses one of the library's named values, and lists them in the help and in completions.
pub(crate) fn one_of<T>(values: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Display
        + FromStr<Err: std::error::Error + Send + Sync + 'static>
        + Clone
        + Send
        + Sync
        + 'static,
{
    PossibleValuesParser::new(values.iter().map(T::to_string)).try_map(|name| name.parse())
}

/// How to read maps.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Map options")]
pub(crate) struct MapArgs {
    /// mandatory: E is the exit (the default); bonus: X is the exit and E an enemy
    #[arg(long, value_parser = one_of(Dialect::ALL))]
    dialect: Option<Dialect>,
    /// More characters that are enemies, such as XM
    #[arg(long, value_name = "LETTERS")]
    enemies: Option<String>,
    /// Characters that stand still and kill, such as T
    #[arg(long, value_name = "LETTERS")]
    hazards: Option<String>,
    /// Whether the exit can be crossed before it opens [default: walkable]
    #[arg(long, value_name = "RULE", value_parser = one_of(LockedExit::ALL))]
    locked_exit: Option<LockedExit>,
    /// Use this file, not the nearest so_long.toml
    #[arg(long, value_name = "FILE", conflicts_with = "isolated")]
    config: Option<PathBuf>,
    /// Use no so_long.toml
    #[arg(long)]
    isolated: bool,
}

impl MapArgs {
    pub(crate) fn flags(&self) -> Flags {
        let source = match &self.config {
            Some(file) => ConfigSource::File(file.clone()),
            None if self.isolated => ConfigSource::Isolated,
            None => ConfigSource::Nearest,
        };
        Flags::default()
            .with_source(source)
            .with_dialect(self.dialect)
            .with_enemies(self.enemies.clone())
            .with_hazards(self.hazards.clone())
            .with_locked_exit(self.locked_exit)
    }

    /// Returns whether a flag says which letters there are.
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    pub(crate) fn names_letters(&self) -> bool {
        self.dialect.is_some() || self.enemies.is_some() || self.hazards.is_some()
    }

    /// Returns the path whose settings a map gets that has no file: one beside the named config, or else
    /// one in the current folder.
    pub(crate) fn path_of_any_map(&self) -> PathBuf {
        self.config.clone().unwrap_or_default().with_file_name("map.ber")
    }
}

/// Opens the files on the disk under these flags.
pub(crate) fn open_project(flags: Flags) -> Result<Project, project::Error> {
    Project::new(Storage::default(), flags)
}

/// How to draw maps.
#[derive(Args)]
#[command(next_help_heading = "Picture options")]
pub(crate) struct SpriteArgs {
    /// A folder of your own XPM, XPM42 or PNG sprites
    #[arg(long, value_name = "DIR")]
    textures: Option<PathBuf>,
    /// Print which file each tile gets, as a table for so_long.toml, and do nothing else
    #[arg(long)]
    pub(crate) list_textures: bool,
    /// A tile's side [default: tile-size in so_long.toml; else 32, or in a window what suits the screen]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..))]
    tile_size: Option<u32>,
}

impl SpriteArgs {
    pub(crate) fn add_to(&self, flags: Flags) -> Flags {
        flags.with_tile_size(self.tile_size).with_sprite_folder(self.textures.clone())
    }
}

/// Which game a route must survive.
#[derive(Args, Clone)]
#[command(next_help_heading = "Enemy options", group = clap::ArgGroup::new("with_enemies").multiple(true))]
pub(crate) struct EnemyArgs {
    /// Find a route that wins with the enemies alive, or prove that there is none
    #[arg(long, group = "with_enemies")]
    pub(crate) avoid_enemies: bool,
    /// The mode of a game with its enemies [default: the level's in the campaign; else real-time with enemies or the bonus dialect, else turn-based]
    #[arg(long, value_parser = one_of(Mode::ALL), requires = "with_enemies")]
    mode: Option<Mode>,
    /// With --avoid-enemies, decides their random steps [default: the level's, or 0]; or an adventure's world [default: any]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl EnemyArgs {
    pub(crate) fn add_to(&self, flags: Flags) -> Flags {
        flags.with_mode(self.mode).with_seed(self.seed)
    }
}

/// How adventures grow.
#[derive(Args)]
#[command(next_help_heading = "Adventure options")]
pub(crate) struct AdventureArgs {
    /// A branch ends this many steps from the start [default: 4]
    #[arg(long, value_name = "N", value_parser = limit(Limit::Depth))]
    depth_limit: Option<u32>,
    /// A branch ends at this many wrong turns [default: 2]
    #[arg(long, value_name = "N", value_parser = limit(Limit::Deviation))]
    deviation_limit: Option<u32>,
    /// The search that finds an item [default: 4]
    #[arg(long, value_name = "N", value_parser = limit(Limit::ItemCountdown))]
    item_countdown: Option<u32>,
    /// The quests that end the game [default: 1]
    #[arg(long, value_name = "N", value_parser = limit(Limit::QuestsToWin))]
    quests_to_win: Option<u32>,
}

impl AdventureArgs {
    pub(crate) fn add_to(&self, flags: Flags) -> Flags {
        flags
            .with_limit(Limit::Depth, self.depth_limit)
            .with_limit(Limit::Deviation, self.deviation_limit)
            .with_limit(Limit::ItemCountdown, self.item_countdown)
            .with_limit(Limit::QuestsToWin, self.quests_to_win)
    }
}

fn limit(limit: Limit) -> impl TypedValueParser<Value = u32> {
    value_parser!(u32).range(i64::from(limit.least())..)
}

/// Returns a seed for when none is given, short enough to note down.
pub(crate) fn any_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

pub(crate) fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.01..=86_400.0).contains(seconds))
        .ok_or("expected seconds, from 0.01 to 86400")
}
