//! The whole command line.

use std::ffi::OsString;
use std::path::PathBuf;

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
pub(crate) fn parse(mut arguments: Vec<OsString>) -> Result<Command, Outcome> {
    let last_paths = take_last_paths(&mut arguments);
    let mut command = parse_with_clap(arguments)?;
    if let Command::Lint(args) = &mut command {
        args.paths.extend(last_paths.into_iter().map(PathBuf::from));
    }
    Ok(command)
}

/// On `lint *.ber` with thousands of maps, clap would take a tenth of the run. No flag has more
/// than one value, so of the last words that are no flags, all but the first must be paths.
fn take_last_paths(arguments: &mut Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).is_none_or(|command| command != "lint") {
        return Vec::new();
    }
    let is_plain =
        |word: &&OsString| word.as_encoded_bytes().first().is_some_and(|&first| first != b'-');
    let plain = arguments[2..].iter().rev().take_while(is_plain).count();
    arguments.split_off(arguments.len() - plain.saturating_sub(1))
}

fn parse_with_clap(arguments: Vec<OsString>) -> Result<Command, Outcome> {
    let has_controls = arguments
        .iter()
        .any(|argument| argument.as_encoded_bytes().iter().any(|b| !(32..127).contains(b)));
    Cli::try_parse_from(arguments).map(|cli| cli.command).map_err(|message| {
        // clap quotes a wrong argument as it came, so its message may hold control characters.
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
