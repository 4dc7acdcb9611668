//! The `so_long` command. It parses arguments and prints; every rule is in the library.

mod args;
mod classic;
mod cli;
mod commands;
mod content;
mod discover;
mod files;
#[cfg(test)]
mod manual;
mod output;
mod played;
mod progress;
mod report;
mod server;
mod solving;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod tester;
mod windows;

use std::process::ExitCode;

use clap::CommandFactory;
use output::Outcome;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let outcome = match arguments.get(1..).unwrap_or_default() {
        words if classic::is_meant(words) => classic::run(words),
        _ => match cli::parse(arguments) {
            Ok(command) => {
                commands::run(command, cli::Cli::command).unwrap_or_else(|failure| failure.print())
            }
            Err(outcome) => outcome,
        },
    };
    ExitCode::from(match outcome {
        Outcome::Fine => 0,
        Outcome::Findings => 1,
        Outcome::CouldNotRun => 2,
    })
}
