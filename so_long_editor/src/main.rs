//! The editor by itself: the same as `so_long edit`.

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use so_long_core::command_line::EditArgs;

/// Paint a .ber map, and see at once whether it can be won
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:\n  so_long_editor\n  so_long_editor --dialect bonus maps/bonus/night_watch.ber"
)]
struct Args {
    #[command(flatten)]
    edit: EditArgs,
}

fn main() -> ExitCode {
    let EditArgs { paths, textures, map } = Args::parse().edit;
    let Err(error) =
        so_long_editor::edit_project(&paths, textures.as_deref(), map.source(), map.flags())
    else {
        return ExitCode::SUCCESS;
    };
    // There is nowhere left to report a failure to.
    let _ = writeln!(std::io::stderr(), "error: {error}");
    ExitCode::from(2)
}
