//! The whole command line.

use std::ffi::OsString;

use clap::Parser;
use so_long_core::text::printable;

use crate::commands::Command;
use crate::output::{self, Outcome};

/// Lint, edit, solve and play the .ber maps of 42 School's so_long
#[derive(Parser)]
#[command(
    name = "so_long",
    bin_name = "so_long",
    version,
    max_term_width = 100,
    override_usage = "so_long MAP.ber\n       so_long <COMMAND> [OPTIONS]",
    after_help = "Examples:\n  so_long init\n  so_long lint maps\n  so_long maps/first_step.ber\n\n\
                  Commands exit with 0 (fine), 1 (findings) or 2 (could not run)."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Parses the arguments. On `Err`, the help, the version or the mistake has been printed.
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
