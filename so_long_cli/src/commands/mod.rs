//! One module for each command.

mod completions;
mod lint;
pub(crate) mod rules;

use clap::Subcommand;

use crate::output::{Failure, Outcome};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Check maps, stories and adventures, and fix what can be fixed
    Lint(lint::Args),
    /// List the rules, or explain one
    Rules(rules::Args),
    /// Print shell completions
    Completions(completions::Args),
}

pub(crate) fn run(command: Command) -> Result<Outcome, Failure> {
    match command {
        Command::Lint(args) => lint::run(&args),
        Command::Rules(args) => rules::run(&args),
        Command::Completions(args) => completions::run(&args),
    }
}
