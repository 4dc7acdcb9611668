//! Learns what one of a game's own letters is, by watching it and walking into it.

use std::time::Duration;

use so_long_core::Direction::{Left, Right};
use so_long_core::game::Mode;
use so_long_core::project::Finding;
use so_long_core::{Position, Tile};

use super::acquaintance::NO_PLAYER;
use super::track::{Track, enemy_of};
use crate::output::Failure;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::{Ending, PATIENCE};
use crate::tester::watch::game::REACTION;
use crate::tester::watch::meeting::TOUCHES;
use crate::tester::watch::sight::Sight;
use crate::tester::watch::slow_game::SlowGame;

/// The letter at the `?` has room on every side, and no piece in its row or column.
const ROOM: &str = "1111111111111 1P000000000C1 1000000000001 1000000000001 1000000?00001 \
                    1000000000001 1000000000001 10000000000E1 1111111111111";
const TOUCHING_ROOM: &str = "1111111111 1C000000E1 1000000001 1P0000?001 1000000001 1111111111";
const LETTER: Position = Position::new(6, 3);

/// A letter that stands still for this long may be waiting for a key.
const FIRST_WAIT: Duration = Duration::from_millis(2500);
/// How long an enemy may stand still before it is no longer watched, and how long it is watched at all.
pub(super) const WATCH: (Duration, Duration) = (Duration::from_secs(6), Duration::from_secs(7));
/// A letter that moves by turns does so in half of this many.
const TRIAL_TURNS: usize = 6;
/// One key moves an enemy by this many tiles at the most.
const LONGEST_TURN: usize = 2;

const UNPLAYED: &str = "the game could not be played that far";

/// What a letter was seen to do.
pub(super) enum Behaviour {
    /// It stands still, as this tile does.
    Stands(Tile),
    /// It moves. `None` if it does so only when the player is near.
    Moves(Option<Walker>),
}

/// A letter that moves, and its first walk.
pub(super) struct Walker {
    pub(super) mode: Mode,
    /// In real time, it starts only after the first key.
    pub(super) waits_for_a_key: bool,
    /// How long a step takes at the most, in real time.
    pub(super) step_time: Duration,
    pub(super) track: Track,
}

pub(super) fn observe(
    examiner: &Examiner,
    sight: &Sight,
    letter: char,
) -> Result<Finding<Behaviour>, Failure> {
    if examiner.spelling.enemy.is_some_and(|other| other.letter != letter && !other.may_be_sealed) {
        return Ok(Err("the enemy that every map needs would get in the way"));
    }
    let Some(mut slow) = SlowGame::in_room(examiner, sight, ROOM, letter)? else {
        return Ok(Err(NO_PLAYER));
    };
    if let Some(walker) = watch(&mut slow)? {
        return Ok(Ok(Behaviour::Moves(Some(walker))));
    } else if !slow.is_running() {
        return Ok(Err("the game ended before the letter was seen to move"));
    }
    drop(slow);
    match SlowGame::in_room(examiner, sight, TOUCHING_ROOM, letter)? {
        Some(mut slow) => approach(&mut slow),
        None => Ok(Err(NO_PLAYER)),
    }
}

/// Watches the letter with the player idle, then after one key, and then with a key for each turn.
fn watch(slow: &mut SlowGame) -> Result<Option<Walker>, Failure> {
    let mut track = Track::new(ROOM);
    let mut started = slow.game.elapsed();
    slow.watch(FIRST_WAIT, |slow| {
        enemy_of(slow, track.start).is_some_and(|place| place != track.start)
    })?;
    let waits_for_a_key = enemy_of(slow, track.start).is_none_or(|place| place == track.start);
    if waits_for_a_key {
        slow.step(Right)?;
        started = slow.game.elapsed();
        track.follow_in_real_time(slow, (PATIENCE, WATCH.1), |track| {
            track.samples.len() > LONGEST_TURN
        })?;
    }
    if waits_for_a_key && track.samples.len() <= LONGEST_TURN {
        let mut in_turns = Track::new(ROOM);
        in_turns.samples.push((slow.player, track.end()));
        in_turns.follow_in_turns(slow, TRIAL_TURNS, |_| false)?;
        if in_turns.strides().len() >= TRIAL_TURNS / 2 {
            in_turns.follow_in_turns(slow, usize::MAX, |_| false)?;
            let step_time = Duration::ZERO;
            return Ok(Some(Walker {
                mode: Mode::TurnBased,
                waits_for_a_key,
                step_time,
                track: in_turns,
            }));
        } else if in_turns.strides().is_empty() {
            return Ok(None);
        }
    }
    track.follow_in_real_time(slow, WATCH, |_| false)?;
    let step_time = (slow.game.elapsed() - started) / track.samples.len().max(1) as u32;
    Ok(Some(Walker { mode: Mode::RealTime, waits_for_a_key, step_time, track }))
}

fn approach(slow: &mut SlowGame) -> Result<Finding<Behaviour>, Failure> {
    slow.pace.relax();
    while slow.player.x + 1 < LETTER.x {
        let has_stepped = slow.step(Right)?;
        slow.settle()?;
        if enemy_of(slow, LETTER).is_some_and(|place| place != LETTER)
            && slow.others_on_floor().len() == 1
        {
            return Ok(Ok(Behaviour::Moves(None)));
        } else if !has_stepped {
            return Ok(Err(UNPLAYED));
        }
    }
    Ok(touch(slow)?.map(Behaviour::Stands))
}

/// Steps onto the letter and away, again and again. The player stands to the left of it.
fn touch(slow: &mut SlowGame) -> Result<Finding<Tile>, Failure> {
    let words = slow.game.transcript().words();
    let idle = slow.picture.clone();
    slow.watch(REACTION, |_| false)?;
    let has_still_frame = slow.has_same_frame_as(idle.as_ref());
    let mut bumps = 0;
    for touch in 0..TOUCHES {
        let before = slow.picture.clone();
        let has_entered = slow.step(Right)?;
        let is_noticed = slow.game.transcript().words() != words
            || has_still_frame && !slow.has_same_frame_as(before.as_ref());
        let goes_on = !slow.game.answers().speaks_of_losing() && slow.step(Left)?;
        if matches!(slow.game.ending, Ending::Crashed(_) | Ending::Starved) {
            return Ok(Err("the game crashed or stalled when it was touched"));
        } else if !goes_on && slow.is_running() && slow.find_player_again() && slow.step(Right)? {
            return Ok(Err("touching it put the player somewhere else"));
        } else if !goes_on && touch > 0 {
            return Ok(Err("it ends the game only after several touches, as if it took lives"));
        } else if !goes_on {
            return Ok(Ok(Tile::Hazard));
        } else if !has_entered && is_noticed {
            return Ok(Err("it stops the player, but the game takes note, as if it took a life"));
        } else if !has_entered && !slow.step(Right)? {
            return Ok(Err(UNPLAYED));
        }
        bumps += usize::from(!has_entered);
    }
    Ok(match bumps {
        0 => Ok(Tile::Floor),
        TOUCHES => Ok(Tile::Wall),
        _ => Err("it stops the player only sometimes"),
    })
}
