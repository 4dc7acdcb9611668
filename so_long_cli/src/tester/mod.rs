//! Tests a student's own game: makes the cases, watches the program on each, and judges.

mod activity;
mod case;
mod cases;
mod display;
mod faults;
mod label;
mod leaks;
mod play;
mod process;
mod report;
mod rows;
mod runner;
mod transcript;
mod verdict;

use std::path::{Path, PathBuf};
use std::time::Duration;

use so_long_core::MapOptions;
use so_long_core::text::count;

use crate::args::test_program::Args;
use crate::output::{self, Failure, Outcome, shown};
use crate::progress;
use case::Case;
use display::Display;
use label::Label;
use runner::{Ending, Observation, Runner};
use verdict::{Judge, Status, Verdict};

pub(crate) fn run(args: &Args) -> Result<Outcome, Failure> {
    let options = MapOptions::new(args.dialect)
        .with_enemies(args.enemies.as_deref().unwrap_or_default())?
        .with_hazards(args.hazards.as_deref().unwrap_or_default())?;
    let mut all = cases::standard(&options, args.seed);
    for folder in &args.maps {
        all.extend(cases::from_folder(folder, &options)?);
    }
    if let Some(folder) = &args.export {
        all.iter().try_for_each(|case| case.write(folder))?;
        output::eprint(&format!(
            "Wrote {} to {}.\n",
            count(all.iter().filter(|case| case.has_file()).count(), "case"),
            shown(folder)
        ));
    }
    let Some(program) = &args.program else { return Ok(Outcome::Fine) };
    let program = process::executable(program)?;
    let valgrind = args.leaks.then(|| leaks::Valgrind::find(&program)).transpose()?;
    process::prepare()?;
    let display = Display::open();
    if args.play && !display.is_private() {
        return Err(Failure(
            "`--play` types keys, so it needs a private display; install Xvfb (the package xvfb)"
                .into(),
        ));
    }
    // No dot in the name: some programs take the first one for the extension.
    let folder = tempfile::Builder::new().prefix("so_long_cases_").tempdir()?;
    let runner = Runner::new(
        program,
        display,
        Duration::from_secs_f64(args.timeout),
        folder.path().to_owned(),
    );
    let (verdicts, warnings) = examine(args, &all, &options, &runner, valgrind.as_ref())?;
    let kept = keep_failures(&verdicts, folder);
    output::print(&report::render(args.format, &verdicts, &warnings, kept.as_deref(), &runner))?;
    Ok(if kept.is_some() { Outcome::Findings } else { Outcome::Fine })
}

fn examine(
    args: &Args,
    all: &[Case],
    options: &MapOptions,
    runner: &Runner,
    valgrind: Option<&leaks::Valgrind>,
) -> Result<(Vec<Verdict>, Vec<String>), Failure> {
    let is_wanted = |name: &str| args.only.as_ref().is_none_or(|text| name.contains(text));
    let cases: Vec<&Case> = all.iter().filter(|case| is_wanted(&case.name)).collect();
    let judge = Judge { is_strict: args.strict, acceptance: sign_of_acceptance(&all[0], runner)? };
    let observed = runner
        .each(&cases, progress::bar("Testing", cases.len() as u64), |case| runner.observe(case))?;
    let mut bad_maps = cases.iter().zip(&observed).filter(|(case, _)| case.is_bad_map()).peekable();
    if bad_maps.peek().is_some() && bad_maps.all(|(_, seen)| judge.looks_accepted(seen)) {
        return Err(Failure("with no display, the program ends the same way on good and bad maps, so nothing can be told; install Xvfb (the package xvfb)".into()));
    }
    let mut verdicts: Vec<Verdict> =
        cases.iter().zip(&observed).map(|(case, seen)| judge.verdict(case, seen)).collect();
    let mut warnings = judge.warnings(&verdicts, &observed);
    if let Some(valgrind) = valgrind {
        let refusals: Vec<&Case> = verdicts
            .iter()
            .filter(|verdict| verdict.kind == verdict::Kind::Refused)
            .map(|verdict| &verdict.case)
            .collect();
        let checked = runner.each(
            &refusals,
            progress::bar("Looking for leaks", refusals.len() as u64),
            |case| valgrind.refusal(case, runner, args.strict),
        )?;
        verdicts.extend(checked);
    }
    if args.play {
        let played = play::all(
            runner,
            options,
            args.seed,
            valgrind.map(|valgrind| (valgrind, args.strict)),
        )?;
        verdicts.extend(played.into_iter().filter(|verdict| is_wanted(&verdict.case.name)));
    }
    warnings.extend(leaks::warning(&verdicts));
    if verdicts.is_empty() {
        return Err(Failure("no case has such a name; check `--only`".into()));
    }
    Ok((verdicts, warnings))
}

/// Where no window can be seen, how the program ends on a good map must stand for it.
fn sign_of_acceptance(good: &Case, runner: &Runner) -> Result<Option<Observation>, Failure> {
    debug_assert_eq!(good.label, Label::Valid);
    if runner.display.shows_windows() {
        return Ok(None);
    }
    let seen = runner.observe(good)?;
    let is_telling = match seen.ending {
        Ending::Running => seen.transcript.error().is_some(),
        // On a display whose windows cannot be listed, a game loop looks like computing.
        Ending::TimedOut => runner.display.exists(),
        Ending::Exited(_) | Ending::Crashed(_) => !runner.display.exists(),
    };
    Ok(is_telling.then_some(seen))
}

/// Keeps the files of the failed cases, and returns their folder if there are any.
fn keep_failures(verdicts: &[Verdict], folder: tempfile::TempDir) -> Option<PathBuf> {
    let failed: Vec<&Case> = verdicts
        .iter()
        .filter(|verdict| verdict.status == Status::Failed)
        .map(|verdict| &verdict.case)
        .collect();
    let folder = (!failed.is_empty()).then(|| folder.keep())?;
    // What is left over does no harm, and each failure shows its map.
    let _ = std::fs::remove_dir_all(&folder);
    failed.iter().for_each(|case| drop(case.write(Path::new(&folder))));
    Some(folder)
}
