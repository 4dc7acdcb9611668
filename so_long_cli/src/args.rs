//! The command line, and the options that several commands share.

use std::ffi::OsString;
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, value_parser};
use so_long_core::adventure::Limit;
use so_long_core::project::{Config, ConfigSource, Flags, Resolver};
use so_long_core::text::printable;
use so_long_core::{Dialect, LockedExit};

use crate::commands::Command;
use crate::output::{self, Failure, Outcome};

/// Lint, edit, solve and play the .ber maps of 42 School's so_long
#[derive(Parser)]
#[command(
    name = "so_long",
    bin_name = "so_long",
    version,
    max_term_width = 100,
    override_usage = "so_long MAP.ber\n       so_long <COMMAND> [OPTIONS]",
    after_help = "Examples:\n  so_long lint maps\n  so_long maps/first_step.ber\n\n\
                  Commands exit with 0 (fine), 1 (findings) or 2 (could not run)."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// On `Err`, the help, the version or the mistake has been printed.
pub(crate) fn parse(arguments: Vec<OsString>) -> Result<Command, Outcome> {
    let has_controls = arguments
        .iter()
        .any(|argument| argument.as_encoded_bytes().iter().any(|b| !(32..127).contains(b)));
    Cli::try_parse_from(arguments).map(|cli| cli.command).map_err(|message| {
        // clap quotes a wrong argument as it came.
        let text = if has_controls {
            message.to_string().lines().map(|line| format!("{}\n", printable(line))).collect()
        } else {
            message.render().ansi().to_string()
        };
        if message.use_stderr() {
            output::eprint(&text);
            return Outcome::CouldNotRun;
        }
        output::print(&text).map_or_else(|failure| failure.print(), |()| Outcome::Fine)
    })
}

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
        Flags::default()
            .with_dialect(self.dialect)
            .with_enemies(self.enemies.clone())
            .with_locked_exit(self.locked_exit)
    }

    pub(crate) fn source(&self) -> ConfigSource {
        match &self.config {
            Some(file) => ConfigSource::File(file.clone()),
            None if self.isolated => ConfigSource::Isolated,
            None => ConfigSource::Nearest,
        }
    }

    pub(crate) fn resolver(&self, flags: Flags) -> Result<Resolver, Failure> {
        Ok(Resolver::new(self.source(), flags)?)
    }
}

/// How to draw maps.
#[derive(Args)]
#[command(next_help_heading = "Picture options")]
pub(crate) struct SpriteArgs {
    /// A folder of your own XPM or PNG sprites
    #[arg(long, value_name = "DIR")]
    pub(crate) textures: Option<PathBuf>,
    /// A tile's side [default: 32, or tile-size in so_long.toml]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..))]
    tile_size: Option<u32>,
}

impl SpriteArgs {
    pub(crate) fn tile_size(&self, config: &Config) -> u32 {
        self.tile_size.unwrap_or(config.settings().tile_size())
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

/// A seed for when none is given, short enough to note down.
pub(crate) fn any_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}
