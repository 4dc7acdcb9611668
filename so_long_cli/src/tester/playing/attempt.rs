//! One try at a level: look, plan, press a key, and look again.

use std::time::Duration;

use so_long_core::game::Mode;
use so_long_core::route::Pilot;
use so_long_core::{Direction, Position, Tile};

use super::Level;
use super::film::Film;
use crate::output::Failure;
use crate::tester::judge::runner::Ending;
use crate::tester::judge::verdict::{TOO_BUSY, crash};
use crate::tester::learn::endings::{Finale, Moment};
use crate::tester::watch::slow_game::SlowGame;

/// A game that ignores this many keys in a row is over, though its window is open.
const MOST_MISSED_KEYS: usize = 2;
/// A pause ends after this long at the latest, since the pilot's patience changes.
const LONGEST_PAUSE: Duration = Duration::from_millis(200);
/// An enemy that is farther than this from the exit cannot spoil the last key.
const SAFE_DISTANCE: usize = 2;

/// How the game is known to end.
pub(super) struct Ends<'a> {
    pub(super) win: &'a Finale,
    pub(super) losses: &'a [&'a Finale],
}

pub(super) struct Attempt {
    pub(super) is_won: bool,
    pub(super) moves: usize,
    pub(super) collected: usize,
    /// Why it ended, if it was not won.
    pub(super) end: String,
    pub(super) film: Film,
}

impl Attempt {
    /// Plays for at most `longest`, and gives up after `patience` with no collectible.
    pub(super) fn play(
        slow: &mut SlowGame,
        level: &Level,
        seed: u64,
        (longest, patience): (Duration, Duration),
        film: Film,
    ) -> Result<Self, Failure> {
        let mut attempt = Self { is_won: false, moves: 0, collected: 0, end: String::new(), film };
        let total = level.map.collectibles().count();
        let is_in_turns = level.mode == Mode::TurnBased;
        if is_in_turns || level.map.enemies().next().is_none() {
            slow.pace.relax();
        }
        let mut pilot = Pilot::new(level.map.clone(), level.mode, seed);
        let mut last_progress = Duration::ZERO;
        let mut missed_keys = 0;
        let mut is_new_round = false;
        attempt.end = loop {
            pilot.see(slow.player, &slow.enemies(), is_new_round);
            attempt.film.add(slow.picture.as_ref());
            let now = slow.game.elapsed();
            if total - pilot.collectibles_left() > attempt.collected {
                attempt.collected = total - pilot.collectibles_left();
                last_progress = now;
            }
            match slow.game.ending {
                Ending::Crashed(signal) => break format!("the game {}", crash(signal)),
                Ending::Starved => break TOO_BUSY.to_owned(),
                Ending::Exited(_) => break "the game ended".to_owned(),
                _ if missed_keys >= MOST_MISSED_KEYS => {
                    break "the game took no more keys".to_owned();
                }
                _ if now >= longest => break "the time was up".to_owned(),
                _ if now >= last_progress + patience => break "no way on was found".to_owned(),
                _ => {}
            }

            let Some(direction) = pilot.choose(slow.pace.tempo()) else {
                if is_in_turns {
                    break "the player was shut in".to_owned();
                }
                let enemies = slow.enemies();
                slow.watch(LONGEST_PAUSE, |slow| slow.enemies() != enemies)?;
                is_new_round = slow.pace.take_round();
                continue;
            };
            let next = slow.player.step(direction).unwrap_or(slow.player);
            if pilot.collectibles_left() == 0 && level.map.tile(next) == Some(Tile::Exit) {
                let is_clear = pilot.clearance(next) > SAFE_DISTANCE && slow.shows_player()?;
                attempt.take_exit(slow, (direction, next), &level.ends, is_clear)?;
                break "the step onto the exit was not seen to win".to_owned();
            }
            let has_stepped = slow.step(direction)?;
            attempt.moves += usize::from(has_stepped);
            missed_keys = if has_stepped || slow.find_player_again() { 0 } else { missed_keys + 1 };
            if is_in_turns {
                slow.settle()?;
            }
            is_new_round = slow.pace.take_round() || is_in_turns;
        };
        Ok(attempt)
    }

    /// Returns what makes one attempt better than another.
    pub(super) fn progress(&self) -> (bool, usize, usize) {
        (self.is_won, self.collected, self.moves)
    }

    fn take_exit(
        &mut self,
        slow: &mut SlowGame,
        (direction, exit): (Direction, Position),
        ends: &Ends,
        is_clear: bool,
    ) -> Result<(), Failure> {
        let moment = Moment::of(slow);
        slow.step(direction)?;
        // A window that has gone leaves its last look, which tells how near a fast enemy came.
        let stayed_clear =
            slow.is_running() || slow.enemies().iter().all(|enemy| enemy.steps_to(exit) != 1);
        let finale = Finale::after(moment, slow, ends.win.patience())?;
        self.is_won = finale.is_win(ends.win, ends.losses, is_clear && stayed_clear);
        self.moves += 1;
        self.film.add(finale.picture.as_ref());
        Ok(())
    }
}
