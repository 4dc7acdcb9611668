//! One module for each command.

mod completions;
mod convert;
mod edit;
mod generate;
mod init;
pub(crate) mod lint;
pub(crate) mod play;
mod render;
pub(crate) mod rules;
mod server;
mod solve;
mod test_program;

use clap::Subcommand;

use crate::output::{Failure, Outcome};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Check maps, stories and adventures, and fix what can be fixed
    Lint(lint::Args),
    /// Write a so_long.toml that fits the maps of your project
    Init(init::Args),
    /// List the rules, or explain one
    Rules(rules::Args),
    /// Paint a map, and see at once whether it can be won
    Edit(edit::Args),
    /// Play a map, a story or an adventure
    Play(play::Args),
    /// Find the shortest way to win
    Solve(solve::Args),
    /// Make a valid map
    Generate(generate::Args),
    /// Draw a map as PNG or SVG, or a story as a graph
    Render(render::Args),
    /// Convert a map to or from Tiled, and a story to or from Twine or to a web page
    Convert(convert::Args),
    /// Test your own so_long with good and bad maps, and by playing it
    TestProgram(test_program::Args),
    /// Run the language server, for a text editor
    Server(server::Args),
    /// Print shell completions
    Completions(completions::Args),
}

/// `definition` builds the whole command line, for completions.
pub(crate) fn run(command: Command, definition: fn() -> clap::Command) -> Result<Outcome, Failure> {
    match command {
        Command::Init(args) => init::run(&args),
        Command::Lint(args) => lint::run(&args),
        Command::Rules(args) => rules::run(&args),
        Command::Edit(args) => edit::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Server(args) => server::run(args),
        Command::TestProgram(args) => test_program::run(&args),
        Command::Completions(args) => completions::run(&args, definition()),
    }
}
