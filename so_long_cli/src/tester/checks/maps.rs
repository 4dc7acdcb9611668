//! Runs the cases that only start the program: maps, paths and arguments.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use crate::output::Failure;
use crate::progress;
use crate::tester::cases::case::{Case, Input, Start};
use crate::tester::cases::label::Label;
use crate::tester::cases::spelling::Habit;
use crate::tester::cases::standard::LARGE_ROOM_NAME;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::{Ending, Launch, Observation, Wait};
use crate::tester::judge::verdict::{CaseResult, Kind, REFUSED_GOOD_MAP, Status};

/// The map without the fault counts as accepted once the program has run on it for twice as long as
/// the refusal took, and at least this long.
const SHORTEST_LIFE: Duration = Duration::from_millis(50);

/// Only a crash fails in the large room, so a slow program is not waited for longer than this.
const LARGE_ROOM_LIMIT: Duration = Duration::from_secs(2);

/// Returns the verdicts, and the warnings about the program as a whole.
pub(crate) fn examine(
    examiner: &Examiner,
    cases: &[Case],
) -> Result<(Vec<CaseResult>, Vec<String>), Failure> {
    let runner = examiner.runner;
    let judge = &examiner.judge;
    let observe = |case: &Case, launch: &Launch| {
        let wait =
            if matches!(case.label, Label::Invalid(_)) { Wait::Patient } else { Wait::Settled };
        let mut launch = launch.clone();
        if case.name == LARGE_ROOM_NAME {
            launch.limit = launch.limit.min(LARGE_ROOM_LIMIT * launch.slowness);
        }
        runner.observe(case, &launch, wait)
    };
    let (cases, untestable): (Vec<&Case>, Vec<&Case>) =
        cases.iter().partition(|case| obstacle(examiner, case).is_none());
    let mut observed = runner.each("Testing", &cases, |case| observe(case, &runner.launch()))?;
    let mut bad_maps = cases.iter().zip(&observed).filter(|(case, _)| case.is_bad_map()).peekable();
    if bad_maps.peek().is_some() && bad_maps.all(|(_, seen)| judge.looks_accepted(seen)) {
        return Err(Failure("with no display, the program ends the same way on good and bad maps, so nothing can be told; install Xvfb (the package xvfb)".into()));
    }
    let first: Vec<CaseResult> =
        cases.iter().zip(&observed).map(|(case, seen)| judge.verdict(case, seen)).collect();
    let bar = progress::bar(
        "Confirming",
        first.iter().filter(|verdict| verdict.has_failed()).count() as u64,
    );
    let mut verdicts: Vec<CaseResult> = Vec::new();
    for ((verdict, case), seen) in first.into_iter().zip(cases).zip(&mut observed) {
        bar.inc(verdict.has_failed().into());
        if verdicts.iter().any(|confirmed| has_same_cause(confirmed, &verdict)) {
            verdicts.push(verdict);
            continue;
        }
        verdicts.push(examiner.confirm(verdict, |launch| {
            *seen = observe(case, launch)?;
            Ok(judge.verdict(case, seen))
        })?);
    }
    drop(bar);
    let mut verdicts = skip_unproved(examiner, verdicts, &observed)?;
    name_what_refused_maps_share(&mut verdicts);
    let warnings = judge.warnings(&verdicts, &observed);
    verdicts.extend(untestable.into_iter().filter_map(|case| {
        Some(CaseResult::new(
            case.clone(),
            Status::Skipped,
            Kind::NotRun,
            obstacle(examiner, case)?,
        ))
    }));
    Ok((verdicts, warnings))
}

/// Returns whether two cases fail in one way for one rule. Only its backtrace tells a crash's cause.
fn has_same_cause(one: &CaseResult, other: &CaseResult) -> bool {
    one.has_failed()
        && one.kind != Kind::Crash
        && (one.status, &one.message, one.case.label)
            == (other.status, &other.message, other.case.label)
}

/// Returns why the case would tell nothing here.
fn obstacle(examiner: &Examiner, case: &Case) -> Option<&'static str> {
    if matches!(case.input, Input::Unreadable(_)) && rustix::process::geteuid().is_root() {
        Some("root can read any file")
    } else if !matches!(case.label, Label::Invalid(_))
        && case.habit != Some(Habit::NoEnemy)
        && case.map().is_some_and(|map| examiner.spelling.lacks_enemy(map))
    {
        Some("this map has no room for the enemy that the program needs")
    } else if case.start == Start::Empty && examiner.judge.acceptance.is_some() {
        Some("with no display, the program never gets as far as its textures")
    } else {
        None
    }
}

/// Says why a good map was probably refused, so that two bugs are not taken for one. If a map with
/// nothing special was refused too, the special things are not the reason.
fn name_what_refused_maps_share(verdicts: &mut [CaseResult]) {
    let special = |case: &Case| {
        let path = match &case.input {
            Input::Relative(path, _) => path.to_string_lossy(),
            Input::File(path, _) => path.file_name()?.to_string_lossy(),
            _ => return None,
        };
        if path.matches('.').count() > 1 {
            Some("for the dots in its path")
        } else if case.start == Start::Mirror {
            Some("for having no folder in its path")
        } else if !case.map()?.contains(&b'0') {
            Some("that has no floor tile")
        } else {
            None
        }
    };
    let is_refused = |verdict: &CaseResult| verdict.message == REFUSED_GOOD_MAP;
    let plain = || {
        let good = verdicts.iter().filter(|verdict| verdict.case.label == Label::Valid);
        good.filter(|verdict| special(&verdict.case).is_none())
    };
    if plain().filter(|verdict| is_refused(verdict)).count() * 2 > plain().count() {
        return;
    }
    for verdict in verdicts.iter_mut().filter(|verdict| is_refused(verdict)) {
        if let Some(special) = special(&verdict.case) {
            verdict.message = format!("{REFUSED_GOOD_MAP} {special}");
        }
    }
}

/// Returns a map that would show the verdict to be about something else, if it were refused too.
fn twin_of(verdict: &CaseResult) -> Option<(&[u8], Start)> {
    let is_refusal =
        !matches!(verdict.kind, Kind::Accepted | Kind::Crash | Kind::Hang | Kind::NotRun);
    let start = match (verdict.case.start, verdict.case.label) {
        (Start::Home, Label::Invalid(_)) if is_refusal => Start::Home,
        (Start::Mirror, _) if verdict.has_failed() => Start::Mirror,
        (Start::Empty, _) => Start::Home,
        _ => return None,
    };
    Some((verdict.case.twin.as_deref()?, start))
}

fn skip_unproved(
    examiner: &Examiner,
    verdicts: Vec<CaseResult>,
    observed: &[Observation],
) -> Result<Vec<CaseResult>, Failure> {
    let runner = examiner.runner;
    let judge = &examiner.judge;
    // Only a program that took every good map can be trusted to go on as it has begun.
    let mut good = verdicts
        .iter()
        .filter(|verdict| verdict.group() == "valid" && verdict.case.habit.is_none())
        .peekable();
    let is_trusted = judge.acceptance.is_none()
        && good.peek().is_some()
        && good.all(|verdict| !verdict.has_failed());
    let mut lives = BTreeMap::new();
    for (verdict, seen) in verdicts.iter().zip(observed) {
        let life = if is_trusted && verdict.case.start == Start::Home {
            2 * seen.took
        } else {
            Duration::MAX
        };
        if let Some(twin) = twin_of(verdict) {
            let longest = lives.entry(twin).or_insert(SHORTEST_LIFE);
            *longest = life.max(*longest);
        }
    }
    let twins: Vec<_> = lives.into_iter().collect();
    let refused =
        runner.each("Trying the maps without their faults", &twins, |&((map, start), life)| {
            let case = Case { start, ..Case::of_content(map.to_vec()) };
            let seen = runner.observe(&case, &runner.launch(), Wait::AtMost(life))?;
            let goes_on = seen.ending == Ending::Running && seen.transcript.error().is_none();
            Ok((!goes_on && !judge.looks_accepted(&seen)).then(|| (map.to_vec(), start)))
        })?;
    let refused: BTreeSet<_> =
        refused.iter().flatten().map(|(map, start)| (map.as_slice(), *start)).collect();
    let judged = |verdict: CaseResult| match verdict.case.start {
        _ if !twin_of(&verdict).is_some_and(|twin| refused.contains(&twin)) => verdict,
        Start::Home => verdict.skipped(
            "it does not accept the same map without the fault, so the refusal proves nothing",
        ),
        Start::Mirror => verdict.skipped("it does not accept the same map by its full path either"),
        Start::Empty => verdict.skipped("it does not accept the map with its textures either"),
    };
    Ok(verdicts.into_iter().map(judged).collect())
}
