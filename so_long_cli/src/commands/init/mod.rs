//! `so_long init`

#[cfg(any(target_os = "linux", target_os = "macos"))]
mod program;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use so_long_core::project::{CONFIG_NAME, InitOptions, Project, Proposal};
use so_long_core::text::count;

use crate::output::{self, BOLD, Failure, GREEN, Outcome, shown};
use crate::report::{self, FileReport, Format, diff};
use crate::{discover, files};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long init
  so_long init --program ./so_long_bonus
  so_long init --force --accept-all

Run it at the top of your project. It changes no map.")]
pub(crate) struct Args {
    /// Add what is missing to the so_long.toml in this folder; its keys and comments stay
    #[arg(long)]
    force: bool,
    /// Also expect every file that still fails to fail, so that `lint` passes today
    #[arg(long)]
    accept_all: bool,
    /// Learn the letters and the rules from your compiled game, by starting it on small maps
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    let options = InitOptions::default().with_accept_all(args.accept_all);
    // A wrong config is refused here, before any program is started.
    let mut proposal = Proposal::new(&Project::default(), ".", &options)?;
    if proposal.original().is_some() && !args.force {
        return Err(Failure::at(
            CONFIG_NAME.as_ref(),
            "the file exists; `--force` adds what is missing, and keeps what you wrote",
        ));
    }
    let mut program = None;
    if let Some(path) = &args.program {
        let started = program::Program::start(path)?;
        let options = options.with_observed(started.rules(proposal.files())?);
        // Asking takes a while, in which the config may have been edited.
        proposal = Proposal::new(&Project::default(), ".", &options)?;
        program = Some(started);
    }
    if proposal.original() != Some(proposal.text()) {
        files::create(&[(CONFIG_NAME.as_ref(), &proposal.text().to_bytes())], args.force)?;
    }

    let (failing, failures, nearer_configs) = lint(&Project::default());
    let mut text = what_was_done(&proposal, &nearer_configs);
    text += &what_is_left(&failing, args.accept_all, !proposal.guesses().is_empty());
    if let Some(program) = program {
        text += &program.disagreements(proposal.files())?;
    }
    output::print(&text)?;
    for failure in failures {
        output::warn(&failure.0);
    }
    Ok(Outcome::Fine)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod program {
    use std::path::{Path, PathBuf};

    use so_long_core::project::ObservedRules;

    use crate::output::Failure;

    pub(super) enum Program {}

    impl Program {
        pub(super) fn start(_: &Path) -> Result<Self, Failure> {
            Err(Failure(
                "`--program` runs on Linux and macOS only; on Windows, use it inside WSL".into(),
            ))
        }

        pub(super) fn rules(&self, _: &[PathBuf]) -> Result<ObservedRules, Failure> {
            match *self {}
        }

        pub(super) fn disagreements(&self, _: &[PathBuf]) -> Result<String, Failure> {
            match *self {}
        }
    }
}

fn what_was_done(proposal: &Proposal, nearer_configs: &BTreeSet<PathBuf>) -> String {
    let files = count(proposal.files().len(), "file");
    let mut decisions = proposal.decisions().to_vec();
    let mut text = match proposal.original() {
        None => format!("{BOLD}Wrote {CONFIG_NAME}{BOLD:#} for {files}.\n"),
        Some(old) if old == proposal.text() => {
            format!("{BOLD}{CONFIG_NAME} stays as it is{BOLD:#}: it lacks nothing for {files}.\n")
        }
        Some(_) => format!("{BOLD}Edited {CONFIG_NAME}{BOLD:#} for {files}.\n"),
    };
    if decisions.is_empty() && proposal.original().is_none() {
        decisions.push("Nothing needs declaring: the defaults stay.".into());
    }
    for config in nearer_configs {
        decisions.push(format!("{} still applies to its own folder, alone.", shown(config)));
    }
    for decision in decisions {
        text += &format!("  - {decision}\n");
    }
    if let Some(old) = proposal.original()
        && old != proposal.text()
    {
        text += &format!("\n{}", diff::readable(CONFIG_NAME.as_ref(), old, proposal.text()));
    }
    if !proposal.guesses().is_empty() {
        text += &format!(
            "\n{BOLD}Please check these maps.{BOLD:#} They now pass as broken on purpose, but that is a guess.\n\
                 If one is a level with a bug, take it out of `paths` in {CONFIG_NAME}.\n"
        );
        for guess in proposal.guesses() {
            text += &format!("  - {guess}\n");
        }
    }
    text
}

/// Lints the folder. Returns the files that fail, those that cannot be checked, and the configs below
/// the folder's own.
fn lint(project: &Project) -> (Vec<FileReport>, BTreeSet<Failure>, BTreeSet<PathBuf>) {
    let found = discover::find(project, &[], None);
    let here = project.storage().absolute(".");
    let mut failures = BTreeSet::from_iter(
        found.unchecked.into_iter().chain(found.empty_folders).map(|path| path.failure),
    );
    let mut failing = Vec::new();
    let mut configs = BTreeSet::new();
    for target in &found.targets {
        configs.extend(
            target
                .member
                .config()
                .file()
                .and_then(|file| file.strip_prefix(&here).ok())
                .map(Path::to_owned),
        );
        match target.member.check() {
            Ok(checked) if checked.report().passed() => {}
            Ok(checked) => {
                failing.push(FileReport::new(target.path(), &checked, Format::Concise, false))
            }
            Err(error) => _ = failures.insert(error.into()),
        }
    }
    for checked in project.check_campaigns().iter().filter(|checked| !checked.report().passed()) {
        for source in checked.sources() {
            failing.push(FileReport::new(
                source.path().strip_prefix(&here).unwrap_or(source.path()),
                checked,
                Format::Concise,
                false,
            ));
        }
    }
    configs.remove(Path::new(CONFIG_NAME));
    (failing, failures, configs)
}

fn what_is_left(failing: &[FileReport], has_accepted: bool, has_guesses: bool) -> String {
    if failing.is_empty() {
        let verdict = if has_guesses { "Nothing else fails." } else { "Nothing fails." };
        return format!(
            "\n{GREEN}{verdict}{GREEN:#} Commit the file, and run `so_long lint` from now on.\n"
        );
    }
    let accept = if has_accepted {
        ""
    } else {
        "To accept them as they are, run `so_long init --force --accept-all`.\n"
    };
    format!(
        "\n{BOLD}Still failing{BOLD:#}: {}, with the first error of each.\n{}\n`so_long lint` shows every fault in its rows.\n{accept}",
        count(failing.len(), "file"),
        report::first_errors(failing),
    )
}
