//! Runs each kind of check on one program, and reports it as soon as it is done.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use so_long_core::MapOptions;

use crate::args::test_program::Args;
use crate::output::Failure;
use crate::tester::cases::case::Case;
use crate::tester::cases::standard;
use crate::tester::checks::selection::{self, is_wanted};
use crate::tester::checks::{allocations, leaks, maps, play};
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::Runner;
use crate::tester::judge::verdict::CaseResult;
use crate::tester::learn::{calibration, letters};
use crate::tester::process::binary::Binary;
use crate::tester::process::display::Display;
use crate::tester::report::Report;

/// What the programs of one project have in common.
pub(super) struct Project<'a> {
    pub(super) options: &'a MapOptions,
    /// A program is tested under the one of these that it takes. With none, `options` hold.
    pub(super) readings: &'a [MapOptions],
    /// The cases for `options`.
    pub(super) files: &'a [Case],
}

/// A program to test.
pub(super) struct Subject {
    pub(super) program: PathBuf,
    /// Where it starts, unless that is the current folder.
    pub(super) home: Option<PathBuf>,
    /// Where its cases are written.
    pub(super) folder: PathBuf,
    pub(super) is_bonus: bool,
}

impl Subject {
    pub(super) fn test(
        self,
        args: &Args,
        project: &Project,
        report: &mut Report,
    ) -> Result<(), Failure> {
        let Self { program, home, folder, is_bonus } = self;
        let args = &mut args.clone();
        let binary = Binary::read(&program)?;
        let display = Display::open(&program);
        let mut left_out = selection::choose_checks(args, &binary, &display)?;
        left_out.retain(|check| !report.unasked.contains(check));
        report.unasked.splice(0..0, left_out);
        args.play &= selection::may_be_wanted(args, "play");
        args.malloc &= selection::may_be_wanted(args, "malloc");
        let mut cases = wanted_cases(args, project.files.to_vec(), project.options);
        if cases.is_empty() && !args.play && !args.malloc {
            return Ok(());
        }
        let mut runner =
            Runner::new(program, home, display, Duration::from_secs_f64(args.timeout), folder);
        let (own_options, calibration) = if project.readings.is_empty() {
            (
                project.options.clone(),
                calibration::calibrate(&mut runner, project.options, args.strict)?,
            )
        } else {
            letters::calibrate_for_project(&mut runner, project.readings, args.strict)?
        };
        let spelling = calibration.spelling.unwrap_or_default();
        if calibration.options != *project.options {
            cases =
                wanted_cases(args, case_files(args, &calibration.options)?, &calibration.options);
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
        if is_bonus {
            let hint = if project.readings.is_empty() {
                " Run `so_long init`, so that its enemies are tested too."
            } else {
                ""
            };
            report.add_learnt(vec![format!("Now the program of `make bonus`.{hint}")], args)?;
        }
        report.add_learnt(calibration.learnt, args)?;
        let cases = Vec::from_iter(cases.into_iter().map(|case| case.spelled(spelling)));
        let known = report.verdicts.len();
        let examined = examine(&examiner, &cases, &own_options, is_bonus, report);
        keep_only_failures(&runner, &mut report.verdicts[known..]);
        examined
    }
}

/// `given` are the options by which the program's letters are judged.
fn examine(
    examiner: &Examiner,
    cases: &[Case],
    given: &MapOptions,
    is_bonus: bool,
    report: &mut Report,
) -> Result<(), Failure> {
    let args = examiner.args;
    let known = report.verdicts.len();
    let of_this_program = |mut verdicts: Vec<CaseResult>| {
        for verdict in &mut verdicts {
            verdict.is_of_bonus = is_bonus;
        }
        verdicts
    };
    let (on_maps, mut warnings) = maps::examine(examiner, cases)?;
    report.add_verdicts(of_this_program(on_maps.clone()), args)?;
    if args.leaks {
        report.add_verdicts(of_this_program(leaks::refusals(examiner, &on_maps)?), args)?;
    }
    if args.play {
        let played = play::examine(examiner, given)?;
        report.add_learnt(Vec::from_iter(played.controls), args)?;
        report.add_verdicts(of_this_program(played.verdicts), args)?;
        report.screenshot = played.screenshot;
    }
    if args.malloc {
        report.add_verdicts(of_this_program(allocations::examine(examiner)?), args)?;
    }
    warnings.extend(leaks::warning(&report.verdicts[known..]));
    let prefix = if is_bonus { "in the bonus, " } else { "" };
    report.warnings.extend(warnings.iter().map(|warning| format!("{prefix}{warning}")));
    Ok(())
}

/// Returns the cases that can be exported: the standard ones, and the student's own maps.
pub(super) fn case_files(args: &Args, options: &MapOptions) -> Result<Vec<Case>, Failure> {
    let mut cases = standard::standard(options, args.seed);
    for folder in &args.maps {
        cases.extend(standard::from_folder(folder, options)?);
    }
    Ok(cases)
}

fn wanted_cases(args: &Args, mut cases: Vec<Case>, options: &MapOptions) -> Vec<Case> {
    cases.extend(standard::surroundings(options));
    cases.retain(|case| {
        is_wanted(args, &case.name)
            || args.leaks && is_wanted(args, &format!("leaks/{}", case.name))
    });
    cases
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
