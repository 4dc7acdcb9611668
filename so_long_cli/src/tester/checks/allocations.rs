//! `--malloc`: makes each of the student's allocations fail in turn.

use std::collections::HashMap;
use std::time::Duration;

use so_long_core::text::count;

use crate::output::{Failure, path_text};
use crate::tester::cases::case::Case;
use crate::tester::cases::standard::{small_bad_map, small_map};
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::{Launch, Wait};
use crate::tester::judge::verdict::{CaseResult, Kind, Status};
use crate::tester::process::binary::Binary;
use crate::tester::process::graphics::{self, Frame};

/// How many calls of a stack tell one site from another, so that each use of `ft_strdup` is its
/// own.
const SITE_DEPTH: usize = 4;
/// With more allocations than this on one map, each site gets its first ones and its last.
const MOST_TURNS: usize = 200;
const SHORTEST_LIMIT: Duration = Duration::from_secs(2);

/// A place that allocates, and which of its allocations to fail.
struct Site {
    case: Case,
    offsets: String,
    stack: Vec<Frame>,
    allocations: usize,
    turns: Vec<usize>,
    limit: Duration,
}

pub(crate) fn admit(binary: &Binary) -> Result<(), Failure> {
    binary.admit("--malloc")?;
    if binary.is_stripped {
        return Err(Failure("`--malloc` cannot test this program: it is stripped, so your allocations cannot be told from the graphics library's; link it without `-s`".into()));
    }
    Ok(())
}

pub(crate) fn examine(examiner: &Examiner) -> Result<Vec<CaseResult>, Failure> {
    let mut verdicts = Vec::new();
    for (name, map) in
        [("good-map", small_map(examiner.options)), ("bad-map", small_bad_map(examiner.options))]
    {
        let case = examiner.case(&format!("malloc-{name}"), &map).named(format!("malloc/{name}"));
        let mut sites = match sites(examiner, &case)? {
            Ok(sites) => sites,
            Err(reason) => {
                verdicts.push(CaseResult::new(case, Status::Skipped, Kind::NotRun, reason));
                continue;
            }
        };
        sites.retain(|site| super::selection::is_wanted(examiner.args, &site.case.name));
        let tried =
            examiner.runner.each("Failing allocations", &sites, |site| try_site(examiner, site))?;
        for (site, (turn, verdict)) in sites.iter().zip(tried) {
            verdicts
                .push(examiner.confirm(verdict, |launch| try_turn(examiner, site, turn, launch))?);
        }
    }
    Ok(verdicts)
}

/// Returns the student's sites in the order of their first use, or why none can be tried.
fn sites(examiner: &Examiner, case: &Case) -> Result<Result<Vec<Site>, &'static str>, Failure> {
    let runner = examiner.runner;
    let probe = examiner.probe()?;
    let recording = probe.record(&runner.launch())?;
    let seen = runner.observe(case, &recording.launch, Wait::Settled)?;
    match examiner.judge.behaviour(&seen).0 {
        Kind::Crash | Kind::Hang => {
            return Ok(Err("it crashes or hangs on this map even when no allocation fails"));
        }
        Kind::Accepted => {}
        _ if case.is_bad_map() => {}
        _ => return Ok(Err("it does not accept the good map even when no allocation fails")),
    }
    let mut sites = Vec::<Site>::new();
    let mut known = HashMap::new();
    for all in recording.allocations() {
        let offsets: String = all.split_inclusive(' ').take(SITE_DEPTH).collect();
        let index = *known.entry(offsets.clone()).or_insert_with(|| {
            let stack = probe.stack(&all);
            examiner.binary.graphics.is_own(&stack).then(|| {
                let case = case.clone().named(format!("{}/{:03}", case.name, sites.len() + 1));
                let limit = SHORTEST_LIMIT.max(4 * seen.took).min(recording.launch.limit);
                sites.push(Site { case, offsets, stack, allocations: 0, turns: Vec::new(), limit });
                sites.len() - 1
            })
        });
        if let Some(index) = index {
            sites[index].allocations += 1;
        }
    }
    let fits = |each: &usize| {
        sites.iter().map(|site| site.allocations.min(*each)).sum::<usize>() <= MOST_TURNS
    };
    let each = (3..=MOST_TURNS).take_while(fits).last().unwrap_or(2);
    for site in &mut sites {
        site.turns = (1..site.allocations.min(each)).chain([site.allocations]).collect();
    }
    Ok(if sites.is_empty() {
        Err("the program's own code allocates nothing on this map")
    } else {
        Ok(sites)
    })
}

/// Makes each of a site's allocations fail in turn. It stops at the first that the program handles
/// badly, and returns it.
fn try_site(examiner: &Examiner, site: &Site) -> Result<(usize, CaseResult), Failure> {
    let mut survived = 0;
    for &turn in &site.turns {
        let verdict = try_turn(examiner, site, turn, &examiner.runner.launch())?;
        if verdict.has_failed() {
            return Ok((turn, verdict));
        }
        survived += usize::from(verdict.status == Status::Passed);
    }
    let message = format!(
        "survived the failure of {survived} of {} in {}",
        count(site.allocations, "allocation"),
        graphics::calls(&site.stack)
    );
    let verdict = CaseResult::new(site.case.clone(), Status::Passed, Kind::Allocation, message);
    Ok((
        0,
        if survived == 0 { verdict.skipped("the allocation did not come again") } else { verdict },
    ))
}

fn try_turn(
    examiner: &Examiner,
    site: &Site,
    turn: usize,
    launch: &Launch,
) -> Result<CaseResult, Failure> {
    let launch = Launch { limit: site.limit * launch.slowness, ..launch.clone() };
    let recording = examiner.probe()?.record(&launch)?.failing(&site.offsets, turn);
    let seen = examiner.runner.observe(&site.case, &recording.launch, Wait::Settled)?;
    let mut verdict = match examiner.judge.behaviour(&seen) {
        (Kind::NotRun, reason) => {
            CaseResult::new(site.case.clone(), Status::Skipped, Kind::NotRun, reason)
        }
        _ if !recording.has_failed_one() => CaseResult::new(
            site.case.clone(),
            Status::Skipped,
            Kind::Allocation,
            "the allocation did not come again",
        ),
        (kind @ (Kind::Crash | Kind::Hang), did) => CaseResult::new(
            site.case.clone(),
            Status::Failed,
            kind,
            format!("when an allocation failed, it {did}"),
        ),
        _ => CaseResult::new(
            site.case.clone(),
            Status::Passed,
            Kind::Allocation,
            "survived a failed allocation",
        ),
    };
    if verdict.has_failed() {
        verdict
            .details
            .push(format!("The allocation: number {turn} in {}", graphics::calls(&site.stack)));
        verdict.place = site.stack.first().cloned();
        recording.explain_crash(&mut verdict);
        let program = path_text(&examiner.runner.program_path());
        let words = ["so_long", "test-program", &program, "--malloc", "--only", &site.case.name];
        verdict.repeat = shlex::try_join(words).ok();
    }
    Ok(CaseResult { transcript: seen.transcript, ..verdict })
}
