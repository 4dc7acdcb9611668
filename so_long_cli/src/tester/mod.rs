//! Tests a student's own game: makes the cases, watches the program on each, and judges.
//!
//! Each module imports only from those before it: `process`, `cases`, `judge`, `watch`, `learn`,
//! `checks` and `playing`, `report`, `subject`.

mod cases;
mod checks;
mod judge;
mod learn;
mod playing;
mod process;
mod report;
mod subject;
mod watch;

use std::path::{Path, PathBuf};

use so_long_core::project::ConfigSource;
use so_long_core::text::count;

use crate::args::open_project;
use crate::args::test_program::Args;
use crate::output::{self, Failure, Outcome, shown};
use checks::{hand_in, selection};
use judge::runner::scratch_folder;
use judge::verdict::{self, CaseResult, Status};
use learn::letters;
pub(crate) use learn::questioning::Questioning;
pub(crate) use playing::RealGame;
use process::child;
use report::Report;
use subject::{Project, Subject, case_files};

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
    let project = Project { options: &options, readings: &readings, files: &files };
    let tested = test_all(args, &project, named, folder.path(), &mut report);
    if child::is_interrupted() {
        report.unasked.push("the rest (interrupted)".to_owned());
        report.kept = report.verdicts.iter().any(CaseResult::has_failed).then(|| folder.keep());
        output::print(&report::render(&report, args))?;
        return Err(Failure("interrupted".into()));
    }
    let has_program = tested?;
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

/// Checks the hand-in, and tests each program. Returns whether there was one.
fn test_all(
    args: &Args,
    project: &Project,
    named: Option<PathBuf>,
    scratch: &Path,
    report: &mut Report,
) -> Result<bool, Failure> {
    let subject = |program, home, is_bonus| {
        let folder = scratch.join(if is_bonus { "bonus_cases" } else { "cases" });
        Subject { program, home, folder, is_bonus }
    };
    let mut main = named.map(|program| subject(program, None, false));
    let mut bonus = None;
    if let Some(folder) = &args.project {
        let hand_in = hand_in::check(folder, &args.allow, scratch)?;
        report.add_verdicts(hand_in.verdicts, args)?;
        let home = Some(hand_in.copy);
        main = main.or(hand_in.program.map(|program| subject(program, home.clone(), false)));
        bonus = hand_in.bonus.map(|program| subject(program, home, true));
    }
    let Some(main) = main else { return Ok(false) };
    main.test(args, project, report)?;
    match bonus {
        Some(bonus) if args.all => bonus.test(args, project, report)?,
        Some(_) => report.unasked.push("the bonus program (--all)".to_owned()),
        None => {}
    }
    Ok(true)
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
