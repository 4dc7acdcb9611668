//! `so_long MAP.ber`: the 42 program.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::CommandFactory;
use so_long_core::Map;
use so_long_core::game::{Game, Mode};
use so_long_core::lint::{self, Diagnostic, Settings, Severity};
use so_long_core::project::Storage;
use so_long_core::render::Theme;
use so_long_core::text::printable;

use crate::cli::Cli;
use crate::commands::Command;
use crate::commands::play::play_map;
use crate::output::{self, Failure, Outcome, shown};

/// Returns whether the arguments are in the subject's form, `so_long MAP.ber`: they start with no
/// command and no flag.
pub(crate) fn is_meant(arguments: &[OsString]) -> bool {
    let is_command = |word: &OsStr| {
        word == "help" || word.to_str().is_some_and(<Command as clap::Subcommand>::has_subcommand)
    };
    arguments
        .first()
        .is_none_or(|first| !first.as_encoded_bytes().starts_with(b"-") && !is_command(first))
}

pub(crate) fn run(arguments: &[OsString]) -> Outcome {
    let played = match arguments {
        [] => Err(Failure("no map was given; usage: so_long MAP.ber".into())),
        [word, ..] if let Some(command) = mistyped_command(word) => Err(Failure(format!(
            "`{}` is neither a .ber map nor a command; did you mean `so_long {command}`?",
            word.to_string_lossy()
        ))),
        [path] => play(Path::new(path)),
        _ => Err(Failure(format!(
            "expected one map, but got {} arguments; usage: so_long MAP.ber",
            arguments.len()
        ))),
    };
    let Err(Failure(reason)) = played else { return Outcome::Fine };
    output::eprint(&format!("Error\n{}\n", printable(&reason)));
    if arguments.is_empty() {
        let line = |command: &clap::Command| {
            format!("  {:13} {}\n", command.get_name(), command.get_about().unwrap_or_default())
        };
        output::eprint(&format!(
            "\nCommands:\n{}",
            Cli::command().get_subcommands().map(line).collect::<String>()
        ));
    }
    Outcome::Findings
}

fn mistyped_command(word: &OsStr) -> Option<String> {
    let word = word
        .to_str()
        .filter(|word| !word.contains(['.', '/']) && !Path::new(word).exists())?
        .to_lowercase();
    let names: Vec<String> =
        Cli::command().get_subcommands().map(|command| command.get_name().to_owned()).collect();
    let distance = |name: &String| {
        if word.len() > 2 && name.starts_with(&word) {
            0
        } else {
            strsim::damerau_levenshtein(name, &word)
        }
    };
    names.into_iter().min_by_key(distance).filter(|name| distance(name) <= 2)
}

fn play(path: &Path) -> Result<(), Failure> {
    let document = Storage::default().read(path)?;
    let settings = Settings::default();
    let report = lint::check_named(path, &document, &settings);
    if let Some(fault) =
        report.diagnostics().iter().find(|found| found.severity() == Severity::Error)
    {
        return Err(explain(path, fault));
    }
    let map = Map::read(&document, settings.options())?;
    play_map(path, Game::new(map, Mode::TurnBased, 0), Theme::default(), None)
}

/// Describes a fault in one line. The help is left out: it may name settings, and this form takes
/// none.
fn explain(path: &Path, fault: &Diagnostic) -> Failure {
    let place = fault.span().map(|span| format!(":{}", span.start())).unwrap_or_default();
    Failure(format!("{}{place}: {} (`so_long lint` tells more)", shown(path), fault.message()))
}
