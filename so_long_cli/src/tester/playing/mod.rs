//! `solve --program`: plays a level in the student's own game.

mod attempt;
mod film;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::time::Duration;

use so_long_core::game::Mode;
use so_long_core::project::Finding;
use so_long_core::{Map, Tile};

use crate::output::Failure;
use crate::played::{PlayOptions, Played, PlayedLevel};
use crate::progress;
use crate::tester::judge::examiner::Examiner;
use crate::tester::learn::acquaintance::{Acquaintance, NO_PLAYER};
use crate::tester::learn::endings::Finale;
use crate::tester::learn::questioning::{Questioning, copy_of};
use crate::tester::process::child;
use crate::tester::watch::slow_game::SlowGame;
use attempt::{Attempt, Ends};
use film::Film;

const MOST_TRIES: u64 = 9;

/// A student's game, ready to be played.
pub(crate) struct RealGame {
    /// Holds the reason instead, if the program takes no small map.
    program: Result<(Questioning, Finding<Acquaintance>), String>,
    /// A sure loss to each letter that has been met, if it has one.
    losses: BTreeMap<char, Option<Finale>>,
    options: PlayOptions,
    /// Where the pictures are kept, once there is one.
    folder: Option<PathBuf>,
}

impl RealGame {
    pub(crate) fn start(program: &Path, options: PlayOptions) -> Result<Self, Failure> {
        child::executable(program)?;
        let program = match Questioning::start(program) {
            Ok(questioning) => {
                let _bar = progress::spinner("Learning the game's keys and looks".to_owned());
                let acquaintance = Acquaintance::make(&questioning.examiner())?;
                Ok((questioning, acquaintance))
            }
            Err(failure) if child::is_interrupted() => return Err(failure),
            Err(Failure(reason)) => Err(reason),
        };
        Ok(Self { program, losses: BTreeMap::new(), options, folder: None })
    }

    /// Plays the map in `file`, in which the enemies are expected to move by `mode`.
    pub(crate) fn play(
        &mut self,
        file: &Path,
        map: &Map,
        mode: Mode,
    ) -> Result<PlayedLevel, Failure> {
        let unplayed = |played| Ok(PlayedLevel { played, picture: None, animation: None });
        let (questioning, acquaintance) = match &self.program {
            Ok(program) => program,
            Err(reason) => return unplayed(Played::Unknown(reason.clone())),
        };
        let answer = questioning.answers_on(&[file.to_owned()])?.remove(0);
        if answer.is_accepted == Some(false) {
            return unplayed(Played::Refused(answer.words));
        }
        let acquaintance = match acquaintance {
            Ok(_) if !map.unknown_letters().is_empty() => Err("the map has an unknown letter"),
            Ok(known) if !known.win.is_noticeable() => Err("nothing shows when the game is won"),
            found => found.as_ref().map_err(|&reason| reason),
        };
        let acquaintance = match acquaintance {
            Ok(acquaintance) => acquaintance,
            Err(reason) => return unplayed(Played::Unknown(reason.to_owned())),
        };

        let _bar = progress::spinner(format!("Playing {}", crate::output::shown(file)));
        let examiner = questioning.examiner();
        let deadly = letters_of(map, &[Tile::Enemy, Tile::Hazard]);
        for &letter in &deadly {
            if let Entry::Vacant(entry) = self.losses.entry(letter) {
                entry.insert(Finale::of_sure_loss(&examiner, &acquaintance.sight, letter)?);
            }
        }
        let losses =
            Vec::from_iter(deadly.iter().filter_map(|letter| self.losses[letter].as_ref()));
        let level =
            Level { file, map, mode, ends: Ends { win: &acquaintance.win, losses: &losses } };
        let Some((best, tries)) = level.best_attempt(&examiner, acquaintance, self.options)? else {
            let reason = if answer.is_accepted.is_some() {
                NO_PLAYER.to_owned()
            } else {
                format!("it {}", answer.words)
            };
            return unplayed(Played::Unknown(reason));
        };
        let played = if best.is_won {
            Played::Won { moves: best.moves }
        } else {
            Played::NotWon { tries, moves: best.moves, collected: best.collected, end: best.end }
        };
        let (picture, animation) = best.film.keep(&self.free_name(file)?)?;
        Ok(PlayedLevel { played, picture, animation })
    }

    /// Returns a path for the pictures of a level. Two folders may have levels of one name.
    fn free_name(&mut self, file: &Path) -> Result<PathBuf, Failure> {
        let folder = match self.folder.take() {
            Some(folder) => folder,
            None => tempfile::Builder::new().prefix("so_long_played_").tempdir()?.keep(),
        };
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let mut name = folder.join(format!("{stem}.png"));
        for number in 2.. {
            if !name.exists() {
                break;
            }
            name = folder.join(format!("{stem}_{number}.png"));
        }
        self.folder = Some(folder);
        Ok(name)
    }
}

struct Level<'a> {
    file: &'a Path,
    map: &'a Map,
    mode: Mode,
    ends: Ends<'a>,
}

impl Level<'_> {
    /// Tries until one try wins, and returns the best one and their number. `None` if the level is not
    /// seen in the window.
    fn best_attempt(
        &self,
        examiner: &Examiner,
        acquaintance: &Acquaintance,
        options: PlayOptions,
    ) -> Result<Option<(Attempt, u64)>, Failure> {
        let movers = letters_of(self.map, &[Tile::Enemy]);
        let mut left: Duration = options.time_limit;
        let mut best: Option<Attempt> = None;
        let mut tries = 0;
        while tries < MOST_TRIES
            && !left.is_zero()
            && !best.as_ref().is_some_and(|best| best.is_won)
        {
            let case = copy_of(self.file)?;
            let Some(mut slow) =
                SlowGame::start(examiner, &acquaintance.sight, case, self.map.height(), &movers)?
            else {
                break;
            };
            let film = Film::new(options.is_animated);
            let limits = (left, options.time_limit / 3);
            let attempt = Attempt::play(&mut slow, self, tries, limits, film)?;
            left = left.saturating_sub(slow.game.elapsed());
            tries += 1;
            if best.as_ref().is_none_or(|best| attempt.progress() > best.progress()) {
                best = Some(attempt);
            }
        }
        Ok(best.map(|best| (best, tries)))
    }
}

fn letters_of(map: &Map, tiles: &[Tile]) -> Vec<char> {
    let places = map.tiles().filter(|(_, tile)| tiles.contains(tile));
    let mut letters = Vec::from_iter(places.filter_map(|(place, _)| map.letter(place)));
    letters.sort_unstable();
    letters.dedup();
    letters
}
