//! Tells a game's win from its loss, by comparing an end with one sure win and one sure loss.
//!
//! Many games exit with 0 either way, win in silence, or show the result only in their window. So no
//! word and no exit code means anything by itself.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use so_long_core::Direction::{self, Left, Right};

use crate::output::Failure;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::{Ending, PATIENCE};
use crate::tester::watch::game::REACTION;
use crate::tester::watch::meeting::TOUCHES;
use crate::tester::watch::picture::Picture;
use crate::tester::watch::sight::Sight;
use crate::tester::watch::slow_game::SlowGame;

/// Both rooms have one size, so that a message in the window is cut off alike.
const SURE_WIN: &str = "11111111111 10000000001 10000000001 1P0C00E0001 10000000001 11111111111";
const SURE_LOSS: &str = "11111111111 11111111111 1C111111111 1P000?01111 1E111111111 11111111111";
const STEPS_TO_WIN: usize = 5;
const CORRIDOR_END: usize = 6;

/// What a game had shown before a key.
pub(crate) struct Moment {
    words: BTreeSet<String>,
    printed: usize,
    picture: Option<Picture>,
}

impl Moment {
    pub(crate) fn of(slow: &SlowGame) -> Self {
        let transcript = slow.game.transcript();
        Self {
            words: transcript.words(),
            printed: slow.game.printed(),
            picture: slow.picture.clone(),
        }
    }
}

/// What a game did from its last key on.
pub(crate) struct Finale {
    ending: Ending,
    earlier_words: BTreeSet<String>,
    /// The words that it had not printed before.
    last_words: BTreeSet<String>,
    /// How many pixels it painted in each colour, but for the commonest.
    paint: HashMap<u32, usize>,
    /// The player can still be moved.
    goes_on: bool,
    pub(crate) picture: Option<Picture>,
}

impl Finale {
    /// Gives the game this long to end.
    pub(crate) fn after(
        moment: Moment,
        slow: &mut SlowGame,
        patience: Duration,
    ) -> Result<Self, Failure> {
        slow.pace.relax();
        slow.watch(patience, |_| false)?;
        let picture = slow.picture.clone();
        let words = slow.game.printed_since(moment.printed).words();
        let ending = slow.game.ending;
        let goes_on = match slow.free_step() {
            Some(step) => slow.step(step)?,
            None => false,
        };
        Ok(Self {
            ending,
            last_words: &words - &moment.words,
            earlier_words: moment.words,
            paint: moment.picture.as_ref().zip(picture.as_ref()).map(paint).unwrap_or_default(),
            goes_on,
            picture,
        })
    }

    /// Plays a room that holds no danger. Returns `None` if the player does not follow the keys.
    pub(crate) fn of_sure_win(examiner: &Examiner, sight: &Sight) -> Result<Option<Self>, Failure> {
        let Some(mut slow) = SlowGame::in_room(examiner, sight, SURE_WIN, '?')? else {
            return Ok(None);
        };
        for _ in 1..STEPS_TO_WIN {
            if !slow.step(Right)? {
                return Ok(None);
            }
        }
        slow.settle()?;
        let moment = Moment::of(&slow);
        slow.step(Right)?;
        Self::after(moment, &mut slow, 2 * PATIENCE).map(Some)
    }

    /// Walks into a letter until the game is over. Returns `None` if it never is.
    pub(crate) fn of_sure_loss(
        examiner: &Examiner,
        sight: &Sight,
        letter: char,
    ) -> Result<Option<Self>, Failure> {
        let Some(mut slow) = SlowGame::in_room(examiner, sight, SURE_LOSS, letter)? else {
            return Ok(None);
        };
        let mut heading: Direction = Right;
        let mut moment = Moment::of(&slow);
        let mut has_missed = false;
        for _ in 0..2 * TOUCHES * CORRIDOR_END {
            match slow.player.x {
                1 => heading = Right,
                CORRIDOR_END => heading = Left,
                _ => {}
            }
            let before = Moment::of(&slow);
            let has_stepped = slow.step(heading)? || slow.find_player_again();
            if !has_missed {
                moment = before;
            }
            if !slow.is_running() || has_missed && !has_stepped {
                return Self::after(moment, &mut slow, 2 * PATIENCE).map(Some);
            }
            has_missed = !has_stepped;
            if has_missed {
                heading = heading.opposite();
            }
        }
        Ok(None)
    }

    /// Returns whether anything shows that this game is over.
    pub(crate) fn is_noticeable(&self) -> bool {
        !self.goes_on || !self.last_words.is_empty()
    }

    /// Returns how long to wait for an end like this one.
    pub(crate) fn patience(&self) -> Duration {
        if self.ending == Ending::Running { REACTION } else { 3 * PATIENCE }
    }

    /// Returns whether this end of a level is a win. `was_safe` says that no enemy was near at the last
    /// key. It decides only if the game's wins and losses look alike.
    pub(crate) fn is_win(&self, win: &Self, losses: &[&Self], was_safe: bool) -> bool {
        if self.ending != win.ending || self.goes_on && !win.goes_on {
            return false;
        }
        let is_in_win =
            |word: &String| win.last_words.contains(word) || win.earlier_words.contains(word);
        let mut words_of_win = win.last_words.clone();
        for loss in losses {
            if !self.last_words.intersection(&loss.last_words).all(is_in_win) {
                return false;
            }
            words_of_win = &words_of_win - &loss.last_words;
        }
        let said = words_of_win.iter().filter(|word| self.last_words.contains(*word)).count();
        if 2 * said < words_of_win.len() {
            return false;
        }
        // A game that was lost earlier shows nothing new for the last key.
        if self.ending == Ending::Running
            && said == 0
            && self.paint.is_empty()
            && !win.paint.is_empty()
        {
            return false;
        }
        let mut is_unlike_every_loss = !losses.is_empty();
        let says_only_the_usual = self.last_words.iter().all(is_in_win);
        for loss in losses.iter().filter(|loss| loss.ending == win.ending && said == 0) {
            if says_only_the_usual && !loss.last_words.iter().all(is_in_win) {
                continue;
            }
            let (from_win, from_loss) = (self.distance(win), self.distance(loss));
            let is_on_show = self.ending == Ending::Running;
            if is_on_show && from_loss < from_win {
                return false;
            }
            is_unlike_every_loss &= is_on_show && 4 * from_win < from_loss;
        }
        is_unlike_every_loss || was_safe
    }

    fn distance(&self, other: &Self) -> usize {
        let colours = BTreeSet::from_iter(self.paint.keys().chain(other.paint.keys()));
        let pixels = |finale: &Self, colour| finale.paint.get(colour).copied().unwrap_or(0);
        colours.into_iter().map(|colour| pixels(self, colour).abs_diff(pixels(other, colour))).sum()
    }
}

/// The commonest colour is left out, since a cleared window has as much of it as the map is large.
fn paint((before, after): (&Picture, &Picture)) -> HashMap<u32, usize> {
    let mut counts = HashMap::new();
    for index in after.differences(before) {
        *counts.entry(after.pixels[index]).or_insert(0) += 1;
    }
    if let Some((&commonest, _)) = counts.iter().max_by_key(|&(colour, count)| (count, colour)) {
        counts.remove(&commonest);
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finale(ending: Ending, words: &str, paint: &[(u32, usize)]) -> Finale {
        Finale {
            ending,
            earlier_words: BTreeSet::new(),
            last_words: words.split_whitespace().map(Into::into).collect(),
            paint: paint.iter().copied().collect(),
            goes_on: false,
            picture: None,
        }
    }

    #[test]
    fn a_loss_on_the_last_key_is_no_win() {
        let exited = |words| finale(Ending::Exited(0), words, &[]);
        for (win, loss) in [("end ours wins", "theirs wins"), ("", "game over"), ("bravo", "")] {
            let (win, loss) = (exited(win), exited(loss));
            assert!(win.is_win(&win, &[&loss], false));
            assert!(!loss.is_win(&win, &[&loss], true));
        }
        let silent = exited("");
        assert!(silent.is_win(&silent, &[&silent], true));
        assert!(!silent.is_win(&silent, &[&silent], false));

        let shown = |pixels| finale(Ending::Running, "", &[(0xFF_FF00, pixels)]);
        assert!(shown(310).is_win(&shown(300), &[&shown(500)], false));
        assert!(!shown(490).is_win(&shown(300), &[&shown(500)], true));
    }
}
