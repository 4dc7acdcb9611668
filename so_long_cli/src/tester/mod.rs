//! Tests a student's own game: makes the cases, watches the program on each, and judges.
//!
//! Each module imports only from those before it: `process`, `cases`, `judge`, `watch`, `learn`,
//! `checks`, `report`.

mod cases;
mod checks;
mod judge;
mod learn;
mod process;
mod report;
mod watch;

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use so_long_core::MapOptions;
use so_long_core::project::ConfigSource;
use so_long_core::text::count;

use crate::args::open_project;
use crate::args::test_program::Args;
use crate::output::{self, Failure, Outcome, shown};
use cases::case::Case;
use cases::standard;
use checks::selection::{self, is_wanted};
use checks::{allocations, hand_in, leaks, maps, play};
use judge::examiner::Examiner;
use judge::runner::{Runner, scratch_folder};
use judge::verdict::{self, CaseResult, Status};
pub(crate) use learn::questioning::Questioning;
use learn::{calibration, letters};
use process::binary::Binary;
use process::child;
use process::display::Display;
use report::Report;

pub(crate) fn run(args: &Args) -> Result<Outcome, Failure> {
    let any_map = match &args.project {
        Some(hand_in) if *args.map.flags().source() == ConfigSource::Nearest => {
            hand_in.join("map.ber")
        }
        _ => args.map.path_of_any_map(),
    };
    let any_map = open_project(args.map.flags())?.member(any_map)?;
    let options = any_map.config().options().clone();
    // A flag speaks of this very program, so only a config leaves anything to ask.
    let readings = if args.map.names_letters() || any_map.config().file().is_none() {
        Vec::new()
    } else {
        letters::readings_of(&any_map)
    };
    let files = case_files(args, &options)?;
    if let Some(folder) = &args.export {
        files.iter().try_for_each(|case| case.write(folder))?;
        let files = files.iter().filter(|case| case.has_file()).count();
        output::eprint(&format!("Wrote {} to {}.\n", count(files, "case"), shown(folder)));
    }
    if args.program.is_none() && args.project.is_none() && !args.all {
        return Ok(Outcome::Fine);
    }
    let args = &mut args.clone();
    let mut report = Report::default();
    selection::choose_hand_in(args, &mut report.unasked)?;
    let named = args.program.as_deref().map(child::executable).transpose()?;
    child::prepare()?;
    let folder = scratch_folder()?;
    let mut subject = named.map(|program| (program, None));
    if let Some(project) = &args.project {
        let hand_in = hand_in::check(project, &args.allow, folder.path())?;
        report.verdicts = hand_in.verdicts;
        subject = subject.or(hand_in.program.map(|program| (program, Some(hand_in.copy))));
    }
    let has_program = subject.is_some();
    if let Some((program, home)) = subject {
        let place = (home, folder.path().join("cases"));
        test(args, (&options, &readings), files, program, place, &mut report)?;
    }
    // A build that failed is shown, since it is why nothing else ran.
    report.verdicts.retain(|verdict| {
        is_wanted(args, &verdict.case.name)
            || verdict.status != Status::Passed && verdict.case.name == hand_in::BUILD
    });
    if report.verdicts.is_empty() {
        return Err(Failure("no case has such a name; check `--only`".into()));
    }
    let has_failed = report.verdicts.iter().any(CaseResult::has_failed);
    let untested = if has_failed { None } else { untested(&report.verdicts, has_program) };
    report.kept = has_failed.then(|| folder.keep());
    report.has_passed = !has_failed && untested.is_none();
    output::print(&report::render(&report, args))?;
    untested.map_or(Ok(if has_failed { Outcome::Findings } else { Outcome::Fine }), Err)
}

/// Returns the cases that can be exported: the standard ones, and the student's own maps.
fn case_files(args: &Args, options: &MapOptions) -> Result<Vec<Case>, Failure> {
    let mut cases = standard::standard(options, args.seed);
    for folder in &args.maps {
        cases.extend(standard::from_folder(folder, options)?);
    }
    Ok(cases)
}

/// Tests one program, under `options` or else the one of the project's `readings` that it takes. `home`
/// is where the program starts, and `folder` where its cases are written.
fn test(
    args: &mut Args,
    (options, readings): (&MapOptions, &[MapOptions]),
    files: Vec<Case>,
    program: PathBuf,
    (home, folder): (Option<PathBuf>, PathBuf),
    report: &mut Report,
) -> Result<(), Failure> {
    let binary = Binary::read(&program)?;
    let display = Display::open();
    report.unasked.splice(0..0, selection::choose_checks(args, &binary, &display)?);
    let wanted_cases = |mut cases: Vec<Case>, options: &MapOptions| {
        cases.extend(standard::surroundings(options));
        cases.retain(|case| {
            is_wanted(args, &case.name)
                || args.leaks && is_wanted(args, &format!("leaks/{}", case.name))
        });
        cases
    };
    let mut cases = wanted_cases(files, options);
    if cases.is_empty() && !args.play && !args.malloc {
        return Ok(());
    }
    let mut runner =
        Runner::new(program, home, display, Duration::from_secs_f64(args.timeout), folder);
    let (own_options, calibration) = if readings.is_empty() {
        (options.clone(), calibration::calibrate(&mut runner, options, args.strict)?)
    } else {
        letters::calibrate_for_project(&mut runner, readings, args.strict)?
    };
    let spelling = calibration.spelling.unwrap_or_default();
    if calibration.options != *options {
        cases = wanted_cases(case_files(args, &calibration.options)?, &calibration.options);
    }
    let examiner = Examiner {
        args,
        options: &calibration.options,
        runner: &runner,
        binary: &binary,
        judge: calibration.judge,
        spelling,
        probe: OnceLock::new(),
    };
    report.learnt = calibration.learnt;
    let cases: Vec<Case> = cases.into_iter().map(|case| case.spelled(spelling)).collect();
    let (mut verdicts, warnings) = maps::examine(&examiner, &cases)?;
    if args.leaks {
        verdicts.extend(leaks::refusals(&examiner, &verdicts)?);
    }
    if args.play {
        let played = play::examine(&examiner, &own_options)?;
        verdicts.extend(played.verdicts);
        report.learnt.extend(played.controls);
        report.screenshot = played.screenshot;
    }
    if args.malloc {
        verdicts.extend(allocations::examine(&examiner)?);
    }
    report.warnings = warnings.into_iter().chain(leaks::warning(&verdicts)).collect();
    keep_only_failures(&runner, &mut verdicts);
    report.verdicts.extend(verdicts);
    Ok(())
}

/// Deletes the files of the cases that passed, and gives each failed case its command.
fn keep_only_failures(runner: &Runner, verdicts: &mut [CaseResult]) {
    // A file that cannot be deleted does no harm, so errors are ignored.
    let _ = fs::remove_dir_all(&runner.folder);
    for verdict in verdicts.iter_mut().filter(|verdict| verdict.has_failed()) {
        let _ = runner.lay_out(&verdict.case);
        verdict.repeat.get_or_insert_with(|| runner.command_line(&verdict.case, ""));
    }
}

/// Returns what was asked for and could not be tested at all, which is no pass.
fn untested(verdicts: &[CaseResult], has_program: bool) -> Option<Failure> {
    if !has_program {
        return Some(Failure("no program was built, so that is no pass".into()));
    }
    if verdicts.iter().any(|verdict| verdict.message == verdict::TOO_BUSY) {
        return Some(Failure(format!("{}, so that is no pass", verdict::TOO_BUSY)));
    }
    let is_all_skipped = |group: &str| {
        let mut members =
            verdicts.iter().filter(|verdict| verdict.case.name.starts_with(group)).peekable();
        members.peek().is_some() && members.all(|verdict| verdict.status == Status::Skipped)
    };
    let groups = [
        ("play/", "`--play` check"),
        ("leaks/", "`--leaks` check"),
        ("malloc/", "`--malloc` check"),
        ("", "case"),
    ];
    if let Some((_, what)) = groups.into_iter().find(|(group, _)| is_all_skipped(group)) {
        return Some(Failure(format!("every {what} was skipped, so that is no pass")));
    }
    let is_unplayed = verdicts.iter().any(CaseResult::leaves_game_unplayed);
    is_unplayed.then(|| Failure("no key was seen to move the player, so that is no pass".into()))
}
