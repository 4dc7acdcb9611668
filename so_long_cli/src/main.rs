//! The `so_long` command. It parses arguments and prints; every rule is in the library.

mod args;
mod commands;
#[cfg(test)]
mod manual;
mod output;
mod report;

use std::process::ExitCode;

use output::Outcome;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let outcome = match args::parse(arguments) {
        Ok(command) => commands::run(command).unwrap_or_else(|failure| failure.print()),
        Err(outcome) => outcome,
    };
    ExitCode::from(match outcome {
        Outcome::Fine => 0,
        Outcome::Findings => 1,
        Outcome::CouldNotRun => 2,
    })
}
