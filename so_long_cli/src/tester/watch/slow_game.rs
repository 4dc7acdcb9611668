//! A game in slow motion: it is stopped while its window is read, and runs only between two looks.

use std::collections::HashMap;
use std::time::Duration;

use so_long_core::{Direction, Position};

use super::colours::Sample;
use super::game::{Game, REACTION};
use super::layout::{Layout, places};
use super::pace::Pace;
use super::picture::Picture;
use super::sight::{Mark, Sight};
use crate::output::Failure;
use crate::tester::cases::case::Case;
use crate::tester::cases::faults::in_dialect;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::PATIENCE;

/// The first picture is taken for complete after this many looks at the latest.
const LOOKS_UNTIL_DRAWN: usize = 24;
/// A window that shows the same in this many looks has come to rest.
const STEADY_LOOKS: usize = 4;
/// A key gets at least this many looks to move the player.
const LEAST_LOOKS_FOR_A_KEY: u32 = 30;

pub(crate) struct SlowGame<'a> {
    pub(crate) game: Game<'a>,
    sight: &'a Sight,
    layout: Layout,
    /// The letters of the part of the map that is watched.
    rows: Vec<Vec<u8>>,
    /// How the tiles looked at the start, but for those near an enemy. It covers a floor that differs
    /// from place to place, and letters that [`Sight`] does not know.
    first_looks: HashMap<Position, Sample>,
    /// The last look at each tile, and what it showed. Most tiles do not change.
    last_looks: HashMap<Position, (Sample, Option<Mark>)>,
    pub(crate) picture: Option<Picture>,
    pub(crate) player: Position,
    /// The tile that the player is leaving or entering.
    passing: Position,
    /// What else stands on the map, the plainest first.
    pub(crate) others: Vec<Mark>,
    pub(crate) pace: Pace,
}

impl<'a> SlowGame<'a> {
    /// Starts a room. Spaces part its rows, `E` is the exit, and `?` is the letter.
    pub(crate) fn in_room(
        examiner: &'a Examiner,
        sight: &'a Sight,
        room: &str,
        letter: char,
    ) -> Result<Option<Self>, Failure> {
        let map = in_dialect(room, examiner.options).replace('?', &letter.to_string());
        let case = Case::of_content(examiner.spelling.apply(map.as_bytes(), None));
        // The rows below the room hold the enemy that some games need.
        Self::start(examiner, sight, case, room.split(' ').count(), &[letter])
    }

    /// Starts the game, and stops it as soon as it has drawn the first `height` rows. `movers` are the
    /// letters that may move. Returns `None` if the player is not seen on its start.
    pub(crate) fn start(
        examiner: &'a Examiner,
        sight: &'a Sight,
        case: Case,
        height: usize,
        movers: &[char],
    ) -> Result<Option<Self>, Failure> {
        let game = Game::open(examiner.runner, case, sight.controls)?;
        let rows = Vec::from_iter(game.rows().into_iter().take(height).map(<[u8]>::to_vec));
        let Some(&player) = places(&rows, |letter| letter == b'P').first() else { return Ok(None) };
        let mut slow = Self {
            layout: game.layout(sight.fit),
            game,
            sight,
            rows,
            first_looks: HashMap::new(),
            last_looks: HashMap::new(),
            picture: None,
            player,
            passing: player,
            others: Vec::new(),
            pace: Pace::new(),
        };
        if !slow.await_player()? {
            return Ok(None);
        }
        slow.await_first_picture(movers)?;
        Ok(Some(slow))
    }

    /// Watches the player's start alone, which is quick enough to stop the game within its first frame.
    fn await_player(&mut self) -> Result<bool, Failure> {
        let end = self.game.elapsed() + 2 * PATIENCE;
        while self.game.has_started() && self.is_running() && self.game.elapsed() < end {
            self.game.run_for(self.pace.slice)?;
            let Some(tile) = self.game.picture_of_tile(self.layout, self.player) else { continue };
            let sample = Sample::of(&tile, [0..tile.width, 0..tile.size().1]);
            if self.sight.mark(self.player, b'P', &sample).is_some_and(|mark| mark.likeness > 0) {
                return Ok(true);
            }
            self.game.look_at_clock();
        }
        Ok(false)
    }

    fn await_first_picture(&mut self, movers: &[char]) -> Result<(), Failure> {
        let starts = places(&self.rows, |letter| movers.contains(&letter.into()));
        let unknown = places(&self.rows, |letter| !self.sight.knows(letter));
        for _ in 0..LOOKS_UNTIL_DRAWN {
            self.advance()?;
            if (starts.len()..=unknown.len()).contains(&self.others_on_floor().len()) {
                break;
            }
        }
        for (&place, (sample, _)) in &self.last_looks {
            if starts.iter().all(|start| start.steps_to(place) > 1) && place != self.player {
                self.first_looks.insert(place, sample.clone());
            }
        }
        // An enemy that has left its start already must not become a part of the floor.
        if self.others_on_floor().len() <= unknown.len() {
            for mark in &self.others {
                if starts.contains(&mark.place) || !unknown.contains(&mark.place) {
                    self.first_looks.remove(&mark.place);
                }
            }
        }
        self.last_looks.clear();
        self.pace = Pace::new();
        self.read_picture();
        Ok(())
    }

    pub(crate) fn is_running(&self) -> bool {
        self.game.is_running()
    }

    pub(crate) fn letter(&self, place: Position) -> u8 {
        self.rows.get(place.y).and_then(|row| row.get(place.x)).copied().unwrap_or(b'1')
    }

    pub(crate) fn enemies(&self) -> Vec<Position> {
        self.others.iter().map(|mark| mark.place).collect()
    }

    /// Leaves out what is on a collectible or the exit, whose own animations may look new.
    pub(crate) fn others_on_floor(&self) -> Vec<Mark> {
        let is_on_floor = |mark: &Mark| !self.sight.is_piece(self.letter(mark.place));
        self.others.iter().copied().filter(is_on_floor).collect()
    }

    /// Lets the game run for one slice, and reads its window.
    pub(crate) fn advance(&mut self) -> Result<(), Failure> {
        self.game.run_for(self.pace.slice)?;
        if let Some(picture) = self.game.picture() {
            self.picture = Some(picture);
            self.read_picture();
        }
        self.game.look_at_clock();
        Ok(())
    }

    /// Advances until the game ends, the time is up, or `is_done` is true. Returns whether that is true.
    pub(crate) fn watch(
        &mut self,
        longest: Duration,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Result<bool, Failure> {
        let end = self.game.elapsed() + longest;
        while self.is_running() && self.game.elapsed() < end {
            self.advance()?;
            if is_done(self) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Waits until the enemies have finished their turn.
    pub(crate) fn settle(&mut self) -> Result<(), Failure> {
        let mut last = self.enemies();
        let mut steady = 1;
        self.watch(REACTION, |slow| {
            let now = slow.enemies();
            steady = if now == last { steady + 1 } else { 1 };
            last = now;
            steady >= STEADY_LOOKS
        })
        .map(drop)
    }

    /// Presses a key, and returns whether the player was seen to take the step.
    pub(crate) fn step(&mut self, direction: Direction) -> Result<bool, Failure> {
        let from = self.player;
        let Some(to) = from.step(direction).filter(|_| self.is_running()) else { return Ok(false) };
        self.passing = to;
        self.game.set_key(direction, true)?;
        if !self.sight.needs_held_keys {
            self.game.set_key(direction, false)?;
        }
        let end = self.game.elapsed() + 2 * REACTION;
        let mut looks = 0;
        let mut looks_without_player = 0;
        let mut has_arrived = false;
        while !has_arrived
            && self.is_running()
            && (self.game.elapsed() < end || looks < LEAST_LOOKS_FOR_A_KEY)
        {
            self.advance()?;
            looks += 1;
            looks_without_player =
                if self.likeness(from) == 0 { looks_without_player + 1 } else { 0 };
            // Some games draw the exit, or a letter of their own, over the player.
            let is_hidden =
                looks_without_player >= STEADY_LOOKS && !b"01CP".contains(&self.letter(to));
            let is_shown =
                self.likeness(to) > 0 && 3 * self.likeness(to) >= 2 * self.likeness(from);
            has_arrived = is_shown || is_hidden;
        }
        if self.sight.needs_held_keys {
            self.game.set_key(direction, false)?;
        }
        if has_arrived {
            self.player = to;
            self.pace.looks_per_move = looks;
        }
        self.passing = from;
        self.others = self.marks_of_others();
        if has_arrived && !self.sight.controls.press.rest.is_zero() {
            self.watch(self.sight.controls.press.rest, |_| false)?;
        }
        Ok(has_arrived)
    }

    /// Returns a step onto plain floor, or else onto a collectible's tile. It goes sideways if it can.
    pub(crate) fn free_step(&self) -> Option<Direction> {
        let leads_to = |letters: &[u8]| {
            Direction::ALL.into_iter().rfind(|&direction| {
                self.player.step(direction).is_some_and(|next| letters.contains(&self.letter(next)))
            })
        };
        leads_to(b"0P").or_else(|| leads_to(b"C"))
    }

    /// Returns whether the window shows the player, in this look or one of the next few.
    pub(crate) fn shows_player(&mut self) -> Result<bool, Failure> {
        for _ in 0..STEADY_LOOKS {
            if self.likeness(self.player) > 0 {
                return Ok(true);
            }
            self.advance()?;
        }
        Ok(false)
    }

    /// Looks for a player who is not where it should be, as after a lost life. Returns whether it was
    /// found somewhere else.
    pub(crate) fn find_player_again(&mut self) -> bool {
        let likest =
            self.others.iter().filter(|mark| mark.likeness > 0).max_by_key(|mark| mark.likeness);
        let Some(mark) = likest.filter(|_| self.likeness(self.player) == 0) else { return false };
        self.player = mark.place;
        self.others = self.marks_of_others();
        true
    }

    /// Returns whether the outer walls, and what lies beyond them, look as they did in a picture.
    pub(crate) fn has_same_frame_as(&self, earlier: Option<&Picture>) -> bool {
        let pictures = earlier.zip(self.picture.as_ref());
        pictures
            .is_some_and(|(earlier, now)| earlier.differences_in_frame(now, self.layout).is_empty())
    }

    fn likeness(&self, place: Position) -> usize {
        self.last_looks.get(&place).and_then(|&(_, mark)| mark).map_or(0, |mark| mark.likeness)
    }

    fn read_picture(&mut self) {
        let Some(picture) = &self.picture else { return };
        for place in places(&self.rows, |letter| letter != b'1') {
            let sample = Sample::of(picture, self.layout.area(picture.size(), place));
            if self.last_looks.get(&place).is_some_and(|(last, _)| *last == sample) {
                continue;
            }
            let first = self.first_looks.get(&place);
            let has_changed =
                first.is_none_or(|first| self.sight.is_strong(first.difference(&sample)));
            let mark = self.sight.mark(place, self.letter(place), &sample).filter(|_| has_changed);
            self.last_looks.insert(place, (sample, mark));
        }
        self.others = self.marks_of_others();
        self.pace.note(&Vec::from_iter(self.others_on_floor().iter().map(|mark| mark.place)));
    }

    fn marks_of_others(&self) -> Vec<Mark> {
        let mut marks = Vec::from_iter(self.last_looks.values().filter_map(|&(_, mark)| mark));
        marks.retain(|mark| {
            mark.place != self.player && (mark.place != self.passing || mark.likeness == 0)
        });
        marks.sort_by_key(|mark| (std::cmp::Reverse(mark.strength), mark.place.y, mark.place.x));
        marks
    }
}
