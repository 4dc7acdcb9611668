//! The editor by itself: the same as `so_long edit`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use so_long_core::project::{ConfigSource, Flags};
use so_long_core::{Dialect, LockedExit};

/// Paint a .ber map, and see at once whether it can be won
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:\n  so_long_editor\n  so_long_editor --dialect bonus maps/bonus/night_watch.ber"
)]
struct Args {
    /// A folder of maps, or maps, valid or not. A file that does not exist is made by the first save
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A folder of your own XPM, XPM42 or PNG sprites
    #[arg(long, value_name = "DIR")]
    textures: Option<PathBuf>,
    /// mandatory: E is the exit (the default); bonus: X is the exit and E an enemy
    #[arg(long)]
    dialect: Option<Dialect>,
    /// More characters that are enemies, such as XM
    #[arg(long, value_name = "LETTERS")]
    enemies: Option<String>,
    /// Characters that stand still and kill, such as T
    #[arg(long, value_name = "LETTERS")]
    hazards: Option<String>,
    /// Whether the exit can be crossed before it opens: walkable (the default) or blocks
    #[arg(long, value_name = "RULE")]
    locked_exit: Option<LockedExit>,
    /// Use this file, not the nearest so_long.toml
    #[arg(long, value_name = "FILE", conflicts_with = "isolated")]
    config: Option<PathBuf>,
    /// Use no so_long.toml
    #[arg(long)]
    isolated: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let source = match args.config {
        Some(file) => ConfigSource::File(file),
        None if args.isolated => ConfigSource::Isolated,
        None => ConfigSource::Nearest,
    };
    let flags = Flags::default()
        .with_source(source)
        .with_sprite_folder(args.textures)
        .with_dialect(args.dialect)
        .with_enemies(args.enemies)
        .with_hazards(args.hazards)
        .with_locked_exit(args.locked_exit);
    let Err(error) = so_long_editor::edit(&args.paths, flags) else { return ExitCode::SUCCESS };
    // There is nowhere left to report a failure to.
    let _ = writeln!(std::io::stderr(), "error: {error}");
    ExitCode::from(2)
}
