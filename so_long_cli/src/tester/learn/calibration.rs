//! Learns a program's habits on one small map, so that none is blamed on the other cases.

use std::time::Duration;

use so_long_core::{MapOptions, Tile};

use crate::output::Failure;
use crate::tester::cases::case::Case;
use crate::tester::cases::pocket::NeededEnemy;
use crate::tester::cases::spelling::Spelling;
use crate::tester::cases::standard::{small_bad_map, small_map};
use crate::tester::judge::runner::{Ending, Observation, PATIENCE, Pace, Runner, Wait};
use crate::tester::judge::verdict::{Judge, Kind, TOO_BUSY, end_alike};

/// A program that is not yet known may take this long to find a fault, or to open its window.
const FIRST_PATIENCE: Duration = Duration::from_secs(6);

pub(crate) struct Calibration {
    pub(crate) judge: Judge,
    /// How the program wants its maps written. `None` if it refused the good map in every spelling.
    pub(crate) spelling: Option<Spelling>,
    /// The given options, with the enemy that the program needs if they lacked it.
    pub(crate) options: MapOptions,
    /// What the program did with the good map in the usual spelling.
    pub(crate) on_good_map: Observation,
    /// No window can be seen, and the program ends the same way on the good and the bad map.
    pub(crate) is_blind: bool,
    /// What was learnt, in sentences.
    pub(crate) learnt: Vec<String>,
}

/// Learns how the program behaves on a good and a bad map, and sets the runner's pace.
pub(crate) fn calibrate(
    runner: &mut Runner,
    options: &MapOptions,
    is_strict: bool,
) -> Result<Calibration, Failure> {
    runner.pace.patience = FIRST_PATIENCE;
    let bad = observe(runner, &small_bad_map(options), &Spelling::CANDIDATES, Wait::Patient)?;
    let refusals = bad.iter().filter(|seen| matches!(seen.ending, Ending::Exited(_)));
    let refuses_after = refusals.map(|seen| seen.took).max().unwrap_or_default();
    let patience = PATIENCE.max(3 * refuses_after);
    let for_window = if runner.display.shows_windows() { FIRST_PATIENCE } else { PATIENCE };
    runner.pace = Pace { patience: patience.max(for_window), least: 2 * refuses_after };

    let refuses_plainly =
        bad.iter().all(|seen| seen.window_after.is_none() || seen.transcript.error().is_some());
    let observe_good = |enemy| {
        let spellings = Spelling::CANDIDATES.map(|spelling| Spelling { enemy, ..spelling });
        let good = observe(runner, &small_map(options), &spellings, Wait::Settled)?;
        let acceptance = sign_of_acceptance(&good, &bad, runner).map(|index| good[index].clone());
        Ok::<_, Failure>((
            good,
            Judge { is_strict, acceptance, expects_window: false, refuses_plainly },
        ))
    };
    let (mut good, mut judge) = observe_good(None)?;
    let mut enemy = None;
    if good.iter().all(|seen| matches!(seen.ending, Ending::Exited(_))) {
        enemy = needed_enemy(runner, options)?;
    }
    if enemy.is_some() {
        (good, judge) = observe_good(enemy)?;
    }
    let on_good_map = good[0].clone();
    let accepted = std::array::from_fn(|index| judge.behaviour(&good[index]).0 == Kind::Accepted);
    good.retain(|seen| judge.behaviour(seen).0 == Kind::Accepted);
    let opens_after = good.iter().filter_map(|seen| seen.window_after).min();
    judge.expects_window = opens_after.is_some() && runner.display.shows_windows();
    runner.pace.patience = patience.max(2 * opens_after.unwrap_or_default());

    let spelling = Spelling::learn(accepted).map(|spelling| Spelling { enemy, ..spelling });
    let mut learnt = vec![
        spelling.map_or("It accepted a small good map in no spelling.".into(), Spelling::describe),
    ];
    let mut options = options.clone();
    if let Some(NeededEnemy { letter, .. }) = enemy {
        learnt.push(format!(
            "It refuses a map with no `{letter}`, so each map gets one, out of the way."
        ));
        if options.tile(letter).is_none() {
            options = options.with_symbol(letter, Tile::Enemy)?;
        }
    }
    if bad.iter().any(|seen| seen.window_after.is_some() && seen.ending != Ending::Running) {
        learnt.push(
            "It opens its window before it checks the map, so each case is watched for longer."
                .into(),
        );
    }
    let is_blind = bad.iter().all(|seen| judge.looks_accepted(seen));
    Ok(Calibration { judge, spelling, options, on_good_map, is_blind, learnt })
}

/// Starts the program on one map in each of these spellings.
fn observe(
    runner: &Runner,
    map: &str,
    spellings: &[Spelling],
    wait: Wait,
) -> Result<Vec<Observation>, Failure> {
    let observed = runner.each("Calibrating", spellings, |spelling| {
        let case = Case::of_content(spelling.apply(map.as_bytes(), None));
        runner.observe(&case, &runner.launch(), wait)
    })?;
    if observed.iter().any(|seen| seen.ending == Ending::Starved) {
        return Err(Failure(format!("{TOO_BUSY} what the program does")));
    }
    Ok(observed)
}

/// Returns the enemy with which the program takes the good map, if there is one. It tries the
/// letters of the options, or every capital if they have none.
fn needed_enemy(runner: &Runner, options: &MapOptions) -> Result<Option<NeededEnemy>, Failure> {
    let may_be_enemy = |&letter: &char| {
        options
            .definition(letter)
            .is_some_and(|own| own.is_unknown() || matches!(own.tile(), Tile::Enemy | Tile::Hazard))
    };
    let mut letters =
        Vec::from_iter(options.symbols().map(|(letter, _)| letter).filter(may_be_enemy));
    if letters.is_empty() {
        letters.extend(('A'..='Z').filter(|&letter| options.tile(letter).is_none()));
    }
    let first_taken = |letters: &[char], may_be_sealed| {
        let mut spellings = Vec::new();
        for &letter in letters {
            let enemy = Some(NeededEnemy { letter, may_be_sealed });
            spellings.extend(Spelling::CANDIDATES.map(|spelling| Spelling { enemy, ..spelling }));
        }
        let observed = observe(runner, &small_map(options), &spellings, Wait::Settled)?;
        let taken = observed.iter().position(is_plainly_accepted);
        Ok::<_, Failure>(taken.and_then(|index| spellings[index].enemy))
    };
    let Some(reachable) = first_taken(&letters, false)? else { return Ok(None) };
    Ok(first_taken(&[reachable.letter], true)?.or(Some(reachable)))
}

fn is_plainly_accepted(seen: &Observation) -> bool {
    seen.ending == Ending::Running && seen.transcript.error().is_none()
}

/// Where no window can be seen, how the program ends on a good map must stand for it. A spelling
/// that it refuses gives the same end as the bad map does.
fn sign_of_acceptance(good: &[Observation], bad: &[Observation], runner: &Runner) -> Option<usize> {
    if runner.display.shows_windows() || good.iter().any(is_plainly_accepted) {
        return None;
    }
    let index = good.iter().zip(bad).position(|(good, bad)| !end_alike(good, bad)).unwrap_or(0);
    let is_telling = match good[index].ending {
        Ending::Running => true,
        // On a display whose windows cannot be listed, a game loop looks like computing.
        Ending::TimedOut => runner.display.exists(),
        Ending::Exited(_) | Ending::Crashed(_) => !runner.display.exists(),
        Ending::Starved => false,
    };
    is_telling.then_some(index)
}
