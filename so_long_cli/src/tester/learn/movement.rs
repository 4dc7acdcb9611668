//! Learns how an enemy moves: its family, what stops it, and whether our enemy takes the same steps.
//!
//! The family is judged from the first rooms. Our rule must then explain every step in them, and in a
//! fresh room, or the enemy is not exact.

use std::time::Duration;

use so_long_core::game::Mode;
use so_long_core::project::Finding;
use so_long_core::{Definition, Direction, Movement, Position, Tile};

use super::behaviour::{WATCH, Walker};
use super::track::Track;
use crate::output::Failure;
use crate::tester::judge::examiner::Examiner;
use crate::tester::watch::sight::Sight;
use crate::tester::watch::slow_game::SlowGame;

/// The first room, with the player in the opposite corner.
const OTHER_CORNER: &str = "1111111111111 1C000000000E1 1000000000001 1000000000001 10000?0000001 \
                            1000000000001 1000000000001 10000000000P1 1111111111111";
/// Only an enemy that searches the map gets out of this cup, and past its wall.
const CUP: &str = "1111111111111 10000000000C1 1000000110001 1P000001?0001 1000000110001 \
                   10000000000E1 1111111111111";
const CUP_WALL: usize = 7;
/// Its short ways soon show what an enemy does at a wall.
const FRESH_ROOM: &str = "111111111111 1C1100000001 1E1000100101 10100010?001 101000000001 \
                          1P0000010101 111111111111";
/// The enemy's only way leads over the `*`, towards the player.
const DEAD_END: &str = "11111111111 1?*00000P01 111111110C1 111111110E1 11111111111";
/// Two enemies can only step onto one tile.
const TWO_ENEMIES: &str = "11111111111 1?0?1000P01 111111110C1 111111110E1 11111111111";

/// A hunter moves only if it has a way to the player.
const TWO_HUNTERS: &str =
    "1111111111111 11?1111111111 1?00000000P01 11111111110C1 11111111110E1 1111111111111";

/// An enemy that chooses at random gets this many rounds to try a way, and any other a quarter of that.
const ROUNDS_TO_TRY: u32 = 16;
/// What this many looks in a row show, for this long, is no half-drawn window.
const SURE_LOOKS: usize = 5;
const SURE_TIME: Duration = Duration::from_millis(300);
const LONGEST_TRIAL: Duration = Duration::from_secs(20);

pub(super) struct Study<'a> {
    pub(super) examiner: &'a Examiner<'a>,
    pub(super) sight: &'a Sight,
    pub(super) letter: char,
    pub(super) walker: &'a Walker,
}

impl Study<'_> {
    /// `hazard` is a letter of the game that is one.
    pub(super) fn definition(&self, hazard: Option<char>) -> Result<Finding<Definition>, Failure> {
        let first = &self.walker.track;
        let mut others = Vec::new();
        if first.follows_player() {
            others.push(self.follow(OTHER_CORNER, Movement::Chase, |_| false)?);
        }
        let mut moves = None;
        if others.first().is_some_and(Track::follows_player) {
            let is_out = |track: &Track| track.end().x < CUP_WALL;
            let in_cup = self.follow(CUP, Movement::Chase, is_out)?;
            moves = Some(if is_out(&in_cup) { Movement::Hunt } else { Movement::Chase });
            others.push(in_cup);
        }
        others.push(self.follow(FRESH_ROOM, moves.unwrap_or(Movement::Random), |_| false)?);
        let tracks = Vec::from_iter([first].into_iter().chain(&others));

        let enemy = Definition::new(Tile::Enemy);
        let Some(mut definition) =
            moves.map(|moves| enemy.with_moves(moves)).or_else(|| wanderer(&tracks))
        else {
            return Ok(Err("it took too few steps"));
        };
        let mut is_exact = true;
        for (tile, letter) in
            [(Tile::Collectible, Some('C')), (Tile::Exit, Some('E')), (Tile::Hazard, hazard)]
        {
            let Some(letter) = letter else { continue };
            match self.is_stopped_by(letter, definition)? {
                Some(stops) => definition = definition.with_stopped_by(tile, stops),
                None => is_exact = false,
            }
        }
        definition =
            definition.with_stopped_by(Tile::Enemy, self.is_stopped_by_its_kind(definition)?);
        is_exact &= tracks.iter().all(|track| track.fits(definition, self.walker.mode));
        Ok(Ok(definition.with_exact(is_exact)))
    }

    fn start(&self, room: &str) -> Result<Option<SlowGame<'_>>, Failure> {
        let mut slow = SlowGame::in_room(self.examiner, self.sight, room, self.letter)?;
        if let Some(slow) = &mut slow
            && self.walker.mode == Mode::RealTime
            && self.walker.waits_for_a_key
            && let Some(step) = slow.free_step()
        {
            slow.step(step)?;
        }
        Ok(slow)
    }

    /// Returns how long an enemy that stands still is waited for, in rounds and in time.
    fn patience(&self, moves: Movement) -> (usize, Duration) {
        let rounds = if moves.uses_seed() { ROUNDS_TO_TRY } else { ROUNDS_TO_TRY / 4 };
        let time = (self.walker.step_time * rounds).clamp(Duration::from_secs(1), LONGEST_TRIAL);
        (2 * rounds as usize, time)
    }

    fn follow(
        &self,
        room: &str,
        moves: Movement,
        is_enough: impl Fn(&Track) -> bool,
    ) -> Result<Track, Failure> {
        let mut track = Track::new(room);
        let Some(mut slow) = self.start(room)? else { return Ok(track) };
        if self.walker.mode == Mode::TurnBased {
            track.follow_in_turns(&mut slow, usize::MAX, is_enough)?;
        } else {
            track.follow_in_real_time(&mut slow, (self.patience(moves).1, WATCH.1), is_enough)?;
        }
        Ok(track)
    }

    /// Returns `None` if that cannot be told.
    fn is_stopped_by(&self, piece: char, definition: Definition) -> Result<Option<bool>, Failure> {
        let room = if piece == 'E' { DEAD_END.replace('E', "0") } else { DEAD_END.to_owned() };
        let room = along_its_way(&room.replace('*', &piece.to_string()), definition);
        let start = Track::new(&room).start;
        let Some(mut slow) = self.start(&room)? else { return Ok(None) };
        let Some(piece) = Direction::ALL
            .into_iter()
            .filter_map(|side| start.step(side))
            .find(|&next| slow.letter(next) != b'1')
        else {
            return Ok(None);
        };
        let strength_at = |slow: &SlowGame, place| {
            slow.others.iter().find(|mark| mark.place == place).map_or(0, |mark| mark.strength)
        };
        let usual = strength_at(&slow, start);
        let beyond = Position::new(2 * piece.x - start.x, 2 * piece.y - start.y);
        // The piece may hide the enemy, or look new by itself. But an enemy that is not on its start is on it.
        let mut last_at_start = (slow.game.elapsed(), 0);
        let has_crossed = self.wait(&mut slow, definition, |slow| {
            let now = slow.game.elapsed();
            last_at_start = if strength_at(slow, start) > 0 {
                (now, 0)
            } else {
                (last_at_start.0, last_at_start.1 + 1)
            };
            let is_on_piece =
                now - last_at_start.0 >= SURE_TIME || 2 * strength_at(slow, piece) > usual;
            last_at_start.1 >= SURE_LOOKS && is_on_piece || 2 * strength_at(slow, beyond) > usual
        })?;
        Ok((has_crossed || slow.is_running()).then_some(!has_crossed))
    }

    /// Returns whether two enemies never share a tile. It does not matter in a game that shows only one.
    fn is_stopped_by_its_kind(&self, definition: Definition) -> Result<bool, Failure> {
        let room = match definition.moves() {
            // Patrols with a tile between them would only swap places.
            Movement::Patrol => along_its_way(&TWO_ENEMIES.replace("?0?", "??1"), definition),
            Movement::Hunt => TWO_HUNTERS.to_owned(),
            _ => TWO_ENEMIES.to_owned(),
        };
        let Some(mut slow) = self.start(&room)? else { return Ok(false) };
        let mut looks_at_one = 0;
        let is_decided = self.wait(&mut slow, definition, |slow| {
            let enemies = slow.others_on_floor();
            looks_at_one = if enemies.len() < 2 { looks_at_one + 1 } else { 0 };
            let is_near = enemies.iter().any(|enemy| enemy.place.steps_to(slow.player) <= 4);
            looks_at_one >= SURE_LOOKS
                || definition.moves() == Movement::Hunt && is_near && looks_at_one == 0
        })?;
        Ok(looks_at_one < SURE_LOOKS && (is_decided || slow.is_running()))
    }

    /// Lets the enemy try its ways until `is_done` is true, and returns whether it is.
    fn wait(
        &self,
        slow: &mut SlowGame,
        definition: Definition,
        mut is_done: impl FnMut(&SlowGame) -> bool,
    ) -> Result<bool, Failure> {
        let (turns, time) = self.patience(definition.moves());
        if self.walker.mode == Mode::RealTime {
            return slow.watch(time, is_done);
        }
        slow.pace.relax();
        let Some(mut step) = slow.free_step() else { return Ok(false) };
        for _ in 0..turns {
            slow.step(step)?;
            step = step.opposite();
            if slow.watch(Duration::from_millis(120), &mut is_done)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Returns the family of an enemy that does not follow the player, or `None` if too little was seen.
fn wanderer(tracks: &[&Track]) -> Option<Definition> {
    let enemy = Definition::new(Tile::Enemy);
    let strides = Vec::from_iter(tracks.iter().flat_map(|track| track.strides()));
    if strides.len() < 6 {
        return None;
    }
    if let Some(first) = strides[0].direction() {
        let is_on_line = |direction| direction == first || direction == first.opposite();
        if strides.iter().all(|stride| stride.direction().is_some_and(is_on_line)) {
            return Some(enemy.with_moves(Movement::Patrol).with_first(first));
        }
    }
    let chances: usize = tracks.iter().map(|track| track.free_turns().0).sum();
    let turns: usize = tracks.iter().map(|track| track.free_turns().1).sum();
    Some(enemy.with_moves(if 6 * turns < chances { Movement::Roam } else { Movement::Random }))
}

/// Turns a room's rows into columns for a patrol that walks up and down.
fn along_its_way(room: &str, definition: Definition) -> String {
    if definition.moves() != Movement::Patrol
        || matches!(definition.first(), Direction::Left | Direction::Right)
    {
        return room.to_owned();
    }
    let rows = Vec::from_iter(room.split(' '));
    let column = |x: usize| String::from_iter(rows.iter().map(|row| &row[x..=x]));
    Vec::from_iter((0..rows[0].len()).map(column)).join(" ")
}
