//! Asks a program whether it takes the project's letters. Most projects have one config and two
//! programs, and the mandatory one is right to refuse them.

use so_long_core::project::{Kind, Member};
use so_long_core::text::Symbol;
use so_long_core::{Definition, Dialect, MapOptions, Tile};

use super::calibration::{Calibration, calibrate};
use crate::output::Failure;
use crate::tester::cases::case::Case;
use crate::tester::cases::faults::in_dialect;
use crate::tester::judge::runner::{Runner, Wait};

/// Spaces part the rows, `E` is the exit, and `?` is the letter in question, out of the way.
pub(crate) const LETTER_ASIDE: &str = "111111111 1P00000C1 10E0?1111 111111111";
/// The search for the project's levels reads no more folders, in case the config is in a home folder.
const MOST_FOLDERS: usize = 2_000;

/// Returns how the project reads its maps: for each dialect in use, the options with all its letters.
/// Those of `any_map` come first.
pub(crate) fn readings_of(any_map: &Member) -> Vec<MapOptions> {
    let mut readings = vec![any_map.config().options().clone()];
    let Some(config) = any_map.config().file() else { return readings };
    let project = any_map.project().clone().with_most_folders(MOST_FOLDERS);
    for level in project.list(config.with_file_name(".")).members {
        if level.kind() != Kind::Map || level.is_expected_to_fail() {
            continue;
        }
        let options = level.config().options();
        let Some(known) = readings.iter_mut().find(|known| known.dialect() == options.dialect())
        else {
            readings.push(options.clone());
            continue;
        };
        for (letter, definition) in options.definitions() {
            if known.definition(letter).is_none()
                && let Ok(extended) = known.clone().with_definition(letter, definition)
            {
                *known = extended;
            }
        }
    }
    readings
}

/// Calibrates under the first of the readings whose exit the program takes, without the letters that
/// it refuses. Returns that reading too.
pub(crate) fn calibrate_for_project(
    runner: &mut Runner,
    readings: &[MapOptions],
    is_strict: bool,
) -> Result<(MapOptions, Calibration), Failure> {
    let mandatory = MapOptions::default();
    let last_resort = readings
        .iter()
        .all(|reading| reading.dialect() != Dialect::Mandatory)
        .then_some(&mandatory);
    let mut first_refusal = None;
    for reading in readings.iter().chain(last_resort) {
        let mut calibration = calibrate(runner, reading, is_strict)?;
        if calibration.spelling.is_none() || calibration.is_blind {
            first_refusal.get_or_insert((reading.clone(), calibration));
            continue;
        }
        let (taken, refused) = sort_letters(runner, &calibration, reading)?;
        let is_mandatory = reading.dialect() == Dialect::Mandatory
            && taken.is_empty()
            && (!refused.is_empty() || readings[0].dialect() != Dialect::Mandatory);
        let options = if is_mandatory { mandatory.clone() } else { with_only(reading, &taken)? };
        if is_mandatory {
            calibration.learnt.push(
                "It refuses the project's letters, so it is tested as a mandatory game.".to_owned(),
            );
        } else if !taken.is_empty() || reading.dialect() != Dialect::Mandatory {
            let exit =
                reading.symbol(Tile::Exit).filter(|_| reading.dialect() != Dialect::Mandatory);
            let refusal = if refused.is_empty() {
                String::new()
            } else {
                format!(" It refuses {}.", listed(refused.iter().copied()))
            };
            calibration.learnt.push(format!(
                "It is tested with the project's letters that it takes: {}.{refusal}",
                listed(exit.into_iter().chain(taken.iter().map(|&(letter, _)| letter)))
            ));
        }
        // Calibration may have added an enemy that the program needs, and that no config names.
        let needed =
            calibration.options.definitions().find(|&(letter, _)| reading.tile(letter).is_none());
        calibration.options = match needed {
            Some((letter, definition)) => options.clone().with_definition(letter, definition)?,
            None => options.clone(),
        };
        return Ok((options, calibration));
    }
    Ok(first_refusal.expect("there is always a reading"))
}

type Letters = Vec<(char, Definition)>;

/// Returns the letters that the program takes, and those that it refuses. A crash is no refusal: the
/// cases are to show it.
fn sort_letters(
    runner: &Runner,
    calibration: &Calibration,
    reading: &MapOptions,
) -> Result<(Letters, Vec<char>), Failure> {
    let letters = Vec::from_iter(reading.definitions());
    let are_refused =
        runner.each("Asking about your letters", &letters, |&(letter, definition)| {
            // A second exit or player would be refused for being the second.
            let template = match definition.tile() {
                Tile::Exit => LETTER_ASIDE.replace('?', "0").replace('E', "?"),
                Tile::Player => LETTER_ASIDE.replace('?', "0").replace('P', "?"),
                _ => LETTER_ASIDE.to_owned(),
            };
            let map = in_dialect(&template, reading).replace('?', &letter.to_string());
            let case = Case::of_content(
                calibration.spelling.unwrap_or_default().apply(map.as_bytes(), None),
            );
            let seen = runner.observe(&case, &runner.launch(), Wait::Patient)?;
            Ok(calibration.judge.behaviour_with_enemies(&seen).0.is_refusal())
        })?;
    let mut taken = Vec::new();
    let mut refused = Vec::new();
    for (letter, is_refused) in letters.into_iter().zip(are_refused) {
        if is_refused { refused.push(letter.0) } else { taken.push(letter) }
    }
    Ok((taken, refused))
}

fn with_only(reading: &MapOptions, letters: &Letters) -> Result<MapOptions, Failure> {
    let mut options = MapOptions::new(reading.dialect())
        .with_locked_exit(reading.locked_exit())
        .with_several_exits(reading.several_exits());
    for &(letter, definition) in letters {
        options = options.with_definition(letter, definition)?;
    }
    Ok(options)
}

fn listed(letters: impl Iterator<Item = char>) -> String {
    Vec::from_iter(letters.map(|letter| Symbol::Char(letter).to_string())).join(", ")
}
