//! The editor by itself: the same as `so_long edit`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use so_long_core::command_line::MapArgs;

/// Paint a .ber map, and see at once whether it can be won
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:\n  so_long_editor\n  so_long_editor --dialect bonus maps/bonus/night_watch.ber"
)]
struct Args {
    /// The map to open, valid or not. A file that does not exist is made by the first save
    map: Option<PathBuf>,
    #[command(flatten)]
    options: MapArgs,
}

fn main() -> ExitCode {
    let Args { map, options } = Args::parse();
    let Err(error) = so_long_editor::edit(map.as_deref(), options.source(), options.flags()) else {
        return ExitCode::SUCCESS;
    };
    // There is nowhere left to report a failure to.
    let _ = writeln!(std::io::stderr(), "error: {error}");
    ExitCode::from(2)
}
