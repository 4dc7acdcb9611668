//! Asks a program for its rules, by starting it on small maps that differ in one thing.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use so_long_core::game::Mode;
use so_long_core::project::{Finding, ObservedLetter, ObservedRules, Storage};
use so_long_core::text::Symbol;
use so_long_core::{Dialect, LockedExit, MapOptions, Tile};
use tempfile::TempDir;

use super::acquaintance::Acquaintance;
use super::behaviour::{self, Behaviour, Walker};
use super::calibration::{Calibration, calibrate};
use super::letters::LETTER_ASIDE;
use super::movement::Study;
use crate::args::test_program::Args;
use crate::output::Failure;
use crate::progress;
use crate::tester::cases::case::{Case, Input};
use crate::tester::cases::faults::in_dialect;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::{Runner, Wait};
use crate::tester::judge::verdict::Kind;
use crate::tester::process::binary::Binary;
use crate::tester::process::child;
use crate::tester::process::display::Display;
use crate::tester::watch::sight::Sight;

const TIMEOUT: Duration = Duration::from_secs(5);

/// In these maps, spaces part the rows, `E` is the exit, and `?` is the letter in question.
const OPEN_WAY: &str = "111111111 1P00000C1 10E001111 111111111";
const WALLED_OFF: &str = "111111111 1P00010C1 10E001111 111111111";
const OVER_THE_EXIT: &str = "111111111 1P000E0C1 100001111 111111111";
const TWO_EXITS: &str = "111111111 1P00000C1 10E0E1111 111111111";
const OVER_THE_LETTER: &str = "111111111 1P000?0C1 10E001111 111111111";
const LETTER_FOR_EXIT: &str = "111111111 1P00000C1 10?001111 111111111";
const LETTER_FOR_COLLECTIBLE: &str = "111111111 1P00000?1 10E001111 111111111";

/// A program that has accepted a good map, and can be asked about others.
pub(crate) struct Questioning {
    args: Args,
    runner: Runner,
    binary: Binary,
    calibration: Calibration,
    /// The maps are written in this folder, which lives as long as the runner.
    _folder: TempDir,
}

/// What a program did with a map.
pub(crate) struct Answer {
    /// `None` if the program crashed or hung, or the machine was too busy.
    pub(crate) is_accepted: Option<bool>,
    /// What happened, in words, with the program's own reason.
    pub(crate) words: String,
}

impl Questioning {
    /// Finds the dialect in which the program takes a small map.
    pub(crate) fn start(program: &Path) -> Result<Self, Failure> {
        let program = child::executable(program)?;
        child::prepare()?;
        let binary = Binary::read(&program)?;
        let folder = crate::tester::judge::runner::scratch_folder()?;
        let mut runner = Runner::new(
            program.clone(),
            None,
            Display::open(&program),
            TIMEOUT,
            folder.path().to_owned(),
        );
        let mut first_failure = None;
        for dialect in [Dialect::Mandatory, Dialect::Bonus] {
            let calibration = calibrate(&mut runner, &MapOptions::new(dialect), false)?;
            if calibration.spelling.is_some() && !calibration.is_blind {
                return Ok(Self {
                    args: Args::default(),
                    runner,
                    binary,
                    calibration,
                    _folder: folder,
                });
            }
            first_failure.get_or_insert_with(|| {
                let seen = &calibration.on_good_map;
                if calibration.is_blind {
                    return "with no display it ends the same way on every map; install Xvfb"
                        .to_owned();
                }
                format!(
                    "it {}",
                    Answer::of(calibration.judge.behaviour(seen), &seen.transcript).words
                )
            });
        }
        let reason = first_failure.unwrap_or_default();
        Err(Failure::at(
            &program,
            format_args!(
                "it was not seen to take a small good map, so nothing can be learnt: {reason}"
            ),
        ))
    }

    /// Returns what the program proves about itself and about these letters.
    pub(crate) fn rules(&self, letters: &[char]) -> Result<ObservedRules, Failure> {
        let dialect = self.calibration.options.dialect();
        let spelling = self.calibration.spelling.unwrap_or_default();
        let [open_way, walled_off, over_the_exit, two_exits] =
            self.ask([OPEN_WAY, WALLED_OFF, OVER_THE_EXIT, TWO_EXITS], '?')?;
        // A refusal proves something only if the map without the thing in question is accepted.
        let no_path_check = match (open_way, walled_off) {
            (Some(true), Some(false)) => None,
            (Some(true), Some(true)) => {
                Some("it takes a map whose collectible is walled off, so it has no path check")
            }
            _ => Some("it gave no clear answer on a plain map"),
        };
        let crosses = |answer| match no_path_check {
            Some(reason) => Err(reason),
            None => clear(answer),
        };
        let examiner = self.examiner();
        let spinner = progress::spinner("Learning the game's keys and looks".to_owned());
        let acquaintance = Acquaintance::make(&examiner)?;
        let step_on_locked_exit = match &acquaintance {
            Ok(known) => known.step_on_locked_exit(&examiner)?,
            Err(reason) => Err(*reason),
        };
        drop(spinner);
        let mut rules = ObservedRules {
            step_on_locked_exit,
            mode: None,
            dialect,
            locked_exit: crosses(over_the_exit)
                .map(|does| if does { LockedExit::Walkable } else { LockedExit::Blocks }),
            several_exits: if open_way == Some(true) { clear(two_exits) } else { clear(None) },
            letters: Vec::new(),
            needed_letter: spelling.enemy.map(|enemy| enemy.letter),
        };
        let mut letters = letters.to_vec();
        letters.extend(
            rules.needed_letter.into_iter().chain(MapOptions::new(dialect).symbol(Tile::Enemy)),
        );
        letters.sort_unstable();
        letters.dedup();
        letters.retain(|&letter| {
            MapOptions::new(dialect).tile(letter).is_none_or(|tile| tile == Tile::Enemy)
        });

        let mut walkers = Vec::new();
        for letter in letters {
            let _spinner = progress::spinner(format!("Watching {}", Symbol::Char(letter)));
            let [aside, over, for_exit, for_collectible] = self.ask(
                [LETTER_ASIDE, OVER_THE_LETTER, LETTER_FOR_EXIT, LETTER_FOR_COLLECTIBLE],
                letter,
            )?;
            let is_taken = if for_exit == Some(true) && aside == Some(false) {
                Ok(true)
            } else {
                clear(aside)
            };
            let tile = if is_taken != Ok(true) {
                Err("it does not take the letter")
            } else if for_exit == Some(true) && self.ask([LETTER_FOR_EXIT], '0')? == [Some(false)] {
                Ok(Tile::Exit)
            } else if for_collectible == Some(true)
                && self.ask([LETTER_FOR_COLLECTIBLE], '0')? == [Some(false)]
            {
                Ok(Tile::Collectible)
            } else {
                let behaviour = match &acquaintance {
                    Ok(known) => behaviour::observe(&examiner, &known.sight, letter)?,
                    Err(reason) => Err(*reason),
                };
                behaviour.map(|behaviour| match behaviour {
                    Behaviour::Stands(tile) => tile,
                    Behaviour::Moves(walker) => {
                        walkers.extend(walker.map(|walker| (rules.letters.len(), walker)));
                        Tile::Enemy
                    }
                })
            };
            let blocks_path = crosses(over).map(|does| !does);
            let movement = Err("it moves only when the player is near");
            rules.letters.push(ObservedLetter { letter, is_taken, tile, movement, blocks_path });
        }
        if let Ok(known) = &acquaintance {
            add_movements(&examiner, &known.sight, &walkers, &mut rules)?;
        }
        Ok(rules)
    }

    pub(crate) fn examiner(&self) -> Examiner<'_> {
        Examiner {
            args: &self.args,
            options: &self.calibration.options,
            runner: &self.runner,
            binary: &self.binary,
            judge: self.calibration.judge.clone(),
            spelling: self.calibration.spelling.unwrap_or_default(),
            probe: OnceLock::new(),
        }
    }

    /// Starts the program on a copy of each file.
    pub(crate) fn answers_on(&self, files: &[PathBuf]) -> Result<Vec<Answer>, Failure> {
        let cases: Result<Vec<Case>, Failure> = files.iter().map(|file| copy_of(file)).collect();
        self.answers(&cases?)
    }

    /// Returns whether the program accepts each of these maps, with `letter` at its `?`.
    fn ask<const N: usize>(
        &self,
        maps: [&str; N],
        letter: char,
    ) -> Result<[Option<bool>; N], Failure> {
        let spelling = self.calibration.spelling.unwrap_or_default();
        let cases = maps.map(|map| {
            let map = in_dialect(map, &self.calibration.options).replace('?', &letter.to_string());
            Case::of_content(spelling.apply(map.as_bytes(), None))
        });
        let answers = self.answers(&cases)?;
        Ok(std::array::from_fn(|index| answers[index].is_accepted))
    }

    fn answers(&self, cases: &[Case]) -> Result<Vec<Answer>, Failure> {
        self.runner.each("Asking the program", cases, |case| {
            let seen = self.runner.observe(case, &self.runner.launch(), Wait::Settled)?;
            Ok(Answer::of(self.calibration.judge.behaviour_with_enemies(&seen), &seen.transcript))
        })
    }
}

impl Answer {
    fn of(
        (kind, did): (Kind, String),
        transcript: &crate::tester::process::transcript::Transcript,
    ) -> Self {
        let is_accepted = match kind {
            Kind::Accepted => Some(true),
            _ if kind.is_refusal() => Some(false),
            _ => None,
        };
        let reason = transcript.error().and_then(|error| error.message);
        let reason =
            reason.map(|reason| format!(" (\"{}\")", reason.trim_matches([' ', ':', '!', '\t'])));
        Self { is_accepted, words: did + &reason.unwrap_or_default() }
    }
}

fn clear(answer: Option<bool>) -> Finding<bool> {
    answer.ok_or("it crashed or hung on the map that asks this")
}

/// Returns a case with a copy of a file, as it is and under its own name.
pub(crate) fn copy_of(file: &Path) -> Result<Case, Failure> {
    let bytes = Storage::default().read(file)?.to_bytes();
    let case = Case::of_content(Vec::new());
    let copy = Path::new(&case.name).join(file.file_name().unwrap_or_default());
    Ok(Case { input: Input::File(copy, bytes), ..case })
}

/// Studies each letter that moves. A walker comes with its index among the letters.
fn add_movements(
    examiner: &Examiner,
    sight: &Sight,
    walkers: &[(usize, Walker)],
    rules: &mut ObservedRules,
) -> Result<(), Failure> {
    let hazard =
        rules.letters.iter().find(|seen| seen.tile == Ok(Tile::Hazard)).map(|seen| seen.letter);
    for (index, walker) in walkers {
        let letter = rules.letters[*index].letter;
        let _spinner = progress::spinner(format!("Learning how {} moves", Symbol::Char(letter)));
        rules.letters[*index].movement =
            Study { examiner, sight, letter, walker }.definition(hazard)?;
        if rules.mode != Some(Mode::RealTime) {
            rules.mode = Some(walker.mode);
        }
    }
    // Our game has one mode for all its enemies.
    for (index, walker) in walkers {
        if let Ok(definition) = &mut rules.letters[*index].movement
            && Some(walker.mode) != rules.mode
        {
            *definition = definition.with_exact(false);
        }
    }
    Ok(())
}
