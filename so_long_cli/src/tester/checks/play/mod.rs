//! `--play`: the checks of the game itself. What neither its output nor its window tells is
//! skipped.

mod enemy;
mod looks;
mod moves;
mod window;

use so_long_core::generate::{Generator, Style};
use so_long_core::lint::Settings;
use so_long_core::{Direction, LockedExit, MapOptions, Tile, route};

use super::leaks::Memcheck;
use crate::output::Failure;
use crate::progress;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::Launch;
use crate::tester::judge::verdict::Status::{Failed, Noted, Passed, Skipped};
use crate::tester::judge::verdict::{CaseResult, Kind};
use crate::tester::watch::controls::{Controls, Press};
use crate::tester::watch::game::{Game, start};
use crate::tester::watch::picture::Picture;
use crate::tester::watch::steering::{self, KeyResponse};
use moves::{Course, Player, wall_check};

const MACOS_HINT: &str = "The key 5 ends the program, so it seems to have the key codes of macOS. On Linux, \
    Escape is 65307, and W, A, S and D are 119, 97, 115 and 100.";

/// What playing a program has shown.
pub(crate) struct Played {
    pub(crate) verdicts: Vec<CaseResult>,
    /// How the player is moved, in words, if that was found.
    pub(crate) controls: Option<String>,
    pub(crate) screenshot: Option<std::path::PathBuf>,
}

/// Plays the program. `given` are the options that the user gave, which say whether it is a bonus game.
pub(crate) fn examine(examiner: &Examiner, given: &MapOptions) -> Result<Played, Failure> {
    let course = course(examiner)?;
    let enemy = given.symbol(Tile::Enemy).or(given.symbol(Tile::Hazard));
    let checks = 15 + 2 * u64::from(enemy.is_some()) + 3 * u64::from(examiner.args.leaks);
    let bar = progress::bar("Playing", checks);
    let confirmed = |check: &mut dyn FnMut(&Launch) -> Result<CaseResult, Failure>| {
        let first = check(&examiner.runner.launch())?;
        examiner.confirm(first, check).inspect(|_| bar.inc(1))
    };
    let plain =
        |launch: &Launch| start(examiner, "route", &course.map, launch, Controls::default());
    let mut quitting_key = None;
    let mut screenshot = None;
    let other_keys = confirmed(&mut |launch| {
        let game = plain(launch)?;
        if screenshot.is_none() {
            screenshot = game.first_picture.as_ref().and_then(keep_screenshot);
        }
        let (verdict, key) = window::other_keys(game)?;
        quitting_key = key;
        Ok(verdict)
    })?;
    let mut escape = confirmed(&mut |launch| window::quitting(plain(launch)?, false))?;
    let is_ignored = escape.has_failed() && escape.kind == Kind::Play;
    let has_macos_codes = is_ignored && quitting_key == Some(window::ESCAPE_OF_MACOS);
    if has_macos_codes {
        escape.details.push(MACOS_HINT.to_owned());
    } else if is_ignored && let Some(key) = quitting_key {
        escape.status = Noted;
        escape.message +=
            &format!(", but {} does, which an evaluator may accept", window::name_of(key));
    }
    let mut steering = None;
    let keys = confirmed(&mut |launch| {
        let (response, game) = steering::find(examiner, launch, &Press::CANDIDATES)?;
        steering = if let KeyResponse::Exact(found) = response { Some(found) } else { None };
        // If a key ends the program, then keys do reach it.
        let gets_keys = escape.status == Passed || quitting_key.is_some();
        Ok(keys_verdict(&game, response, gets_keys, has_macos_codes))
    })?;
    let mut player = steering.map(|steering| Player {
        examiner,
        steering,
        first_count: None,
        wins: false,
        win_ends_program: false,
    });
    let mut verdicts = Vec::new();
    if let Some(player) = &mut player {
        verdicts.push(confirmed(&mut |launch| player.move_count(&course, launch))?);
        verdicts.push(confirmed(&mut |launch| player.win(&course, launch))?);
        for bump in Direction::ALL {
            verdicts.push(confirmed(&mut |launch| player.wall(bump, launch))?);
        }
        let walls_stop = verdicts[2..].iter().all(|wall| wall.status == Passed);
        verdicts.push(confirmed(&mut |launch| player.locked_exit(walls_stop, launch))?);
        verdicts.push(confirmed(&mut |launch| looks::tiles(player, launch))?);
        verdicts.push(confirmed(&mut |launch| looks::collectible(player, launch))?);
        if let Some(letter) = enemy {
            verdicts.push(confirmed(&mut |launch| enemy::ends_game(player, letter, launch))?);
            verdicts.push(confirmed(&mut |launch| looks::count_on_screen(player, launch))?);
        }
    } else {
        verdicts.extend(unplayed(&keys, enemy.is_some()));
    }
    verdicts.insert(0, keys);
    for is_partly in [false, true] {
        verdicts.push(confirmed(&mut |launch| window::redraw(plain(launch)?, is_partly))?);
    }
    verdicts.extend([escape, other_keys]);
    verdicts.push(confirmed(&mut |launch| window::quitting(plain(launch)?, true))?);
    if examiner.args.leaks {
        for ending in ["win", "escape", "close-button"] {
            verdicts.push(leaks(examiner, player.as_ref(), &course, ending)?);
            bar.inc(1);
        }
    }
    let controls = steering.map(|steering| steering.controls.describe());
    Ok(Played { verdicts, controls, screenshot })
}

fn keys_verdict(
    game: &Game,
    response: KeyResponse,
    gets_keys: bool,
    has_macos_codes: bool,
) -> CaseResult {
    const DEAF: &str = "nothing moved for W/A/S/D, Z/Q/S/D or the arrows";
    match response {
        KeyResponse::Exact(found) => {
            game.verdict("keys", Passed, format!("moves with {}", found.controls.keys.name()))
        }
        KeyResponse::Inexact(keys) => game.verdict(
            "keys",
            Passed,
            format!("moves with {}, but not by whole tiles", keys.name()),
        ),
        _ if has_macos_codes => {
            let mut verdict = game.verdict("keys", Failed, DEAF);
            verdict.details.push(MACOS_HINT.to_owned());
            verdict
        }
        KeyResponse::Deaf if gets_keys => game.verdict("keys", Failed, DEAF),
        KeyResponse::Deaf | KeyResponse::Unclear => {
            game.verdict("keys", Skipped, "no key was seen to move the player")
        }
    }
}

/// Returns the checks that are skipped because the player cannot be moved tile by tile.
fn unplayed(keys: &CaseResult, is_bonus: bool) -> Vec<CaseResult> {
    let mut names =
        Vec::from(["move-count", "win", "locked-exit", "looks", "collectible"].map(String::from));
    names.extend(Direction::ALL.map(wall_check));
    if is_bonus {
        names.extend(["enemy", "count-on-screen"].map(String::from));
    }
    let reason = match keys.status {
        Passed => "no press of a key was found that moves exactly one tile",
        Skipped => &keys.message,
        _ => "the player could not be moved",
    };
    let skipped = |name| {
        CaseResult::new(
            keys.case.clone().named(format!("play/{name}")),
            Skipped,
            Kind::Play,
            reason,
        )
    };
    names.into_iter().map(skipped).collect()
}

/// Writes a picture to a new temporary file, and returns its path if that has worked.
fn keep_screenshot(picture: &Picture) -> Option<std::path::PathBuf> {
    let mut file =
        tempfile::Builder::new().prefix("so_long_screenshot_").suffix(".png").tempfile().ok()?;
    picture.to_image().write_to(&mut file, image::ImageFormat::Png).ok()?;
    file.keep().ok().map(|(_, path)| path)
}

fn course(examiner: &Examiner) -> Result<Course, Failure> {
    let generator =
        Generator::new(Style::Rooms).with_size(11, 6).with_collectibles(3).with_enemies(0);
    let options = MapOptions::default().with_locked_exit(LockedExit::Blocks);
    let map = generator.with_settings(Settings::new(options)).generate(examiner.args.seed)?;
    let steps = Vec::from_iter(route::solve(&map, route::DEFAULT_EFFORT).inputs().flatten());
    Ok(Course { map: map.to_string().trim_end().to_owned(), steps })
}

/// Plays one game under valgrind, and ends it as the check of that name does.
fn leaks(
    examiner: &Examiner,
    player: Option<&Player>,
    course: &Course,
    ending: &str,
) -> Result<CaseResult, Failure> {
    let memcheck = Memcheck::new(examiner)?;
    let controls = player.map(|player| player.steering.controls).unwrap_or_default();
    let mut game = start(examiner, "route", &course.map, &memcheck.launch, controls)?;
    let (&last, before) = course.steps.split_last().expect("a route has steps");
    let mut is_reached = game.has_started();
    match (ending, player) {
        ("win", Some(player)) if player.wins => {
            game.walk(before)?;
            is_reached &=
                player.is_won_by(&mut game, last, course.steps.len(), None)? != Some(false);
        }
        ("win", _) => is_reached = false,
        ("escape", _) => game.walk(&before[..2.min(before.len())])?,
        _ => drop(game.close()?),
    }
    if ending != "close-button" {
        game.escape()?;
    }
    let case = game.case.clone().named(format!("play/{ending}"));
    let verdict = memcheck.verdict(&case, game.transcript(), true);
    Ok(if is_reached {
        verdict
    } else {
        verdict.skipped("the game could not be played that far under valgrind")
    })
}
