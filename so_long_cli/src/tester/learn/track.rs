//! Follows one enemy through a room, and says what kind of walk it took.

use std::time::Duration;

use so_long_core::game::{Game, Mode};
use so_long_core::{Definition, Direction, Map, MapOptions, Position};

use crate::output::Failure;
use crate::tester::watch::slow_game::SlowGame;

/// A walk of this many steps shows its kind.
const ENOUGH_STEPS: usize = 26;
/// An enemy that has taken fewer steps is watched for twice as long.
const FEWEST_STEPS: usize = 7;
const MOST_TURNS: usize = 30;

/// Where the letter of a room has been.
pub(super) struct Track {
    room: String,
    pub(super) start: Position,
    /// The player's place and then the enemy's: after each turn, or in real time after each step.
    pub(super) samples: Vec<(Position, Position)>,
}

/// One step of the enemy.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    from: Position,
    pub(super) to: Position,
    /// Where the player was before and after that turn. A window may show the enemy a turn late.
    players: [Position; 2],
}

impl Stride {
    pub(super) fn direction(self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.from.step(direction) == Some(self.to))
    }

    fn approaches(self) -> bool {
        self.players.iter().any(|&player| self.to.steps_to(player) < self.from.steps_to(player))
    }
}

impl Track {
    /// Spaces part the room's rows, and `?` is the letter.
    pub(super) fn new(room: &str) -> Self {
        let find = |(y, row): (usize, &str)| Some(Position::new(row.find('?')?, y));
        let start = room.split(' ').enumerate().find_map(find).expect("a room has its letter");
        Self { room: room.to_owned(), start, samples: Vec::new() }
    }

    pub(super) fn end(&self) -> Position {
        self.samples.last().map_or(self.start, |&(_, enemy)| enemy)
    }

    /// Watches an idle player's game, until the enemy has walked enough or `is_enough` is true. It ends
    /// after `longest`, or once the enemy has stood still for `patience`.
    pub(super) fn follow_in_real_time(
        &mut self,
        slow: &mut SlowGame,
        (patience, longest): (Duration, Duration),
        is_enough: impl Fn(&Self) -> bool,
    ) -> Result<(), Failure> {
        let start = slow.game.elapsed();
        let has_stepped =
            |slow: &SlowGame, from| enemy_of(slow, from).is_some_and(|place| place != from);
        while self.samples.len() < ENOUGH_STEPS && !is_enough(self) {
            let from = self.end();
            let end = start + if self.samples.len() < FEWEST_STEPS { 2 * longest } else { longest };
            let wait = patience.min(end.saturating_sub(slow.game.elapsed()));
            if !has_stepped(slow, from) && !slow.watch(wait, |slow| has_stepped(slow, from))? {
                break;
            }
            let Some(to) = enemy_of(slow, from) else { break };
            // A fast enemy may have taken several steps between two looks.
            while self.end() != to {
                let here = self.end();
                let is_in_line = here.x == to.x || here.y == to.y;
                let sides = Direction::ALL.into_iter().filter_map(|direction| here.step(direction));
                let next = sides.min_by_key(|side| side.steps_to(to)).filter(|_| is_in_line);
                self.samples.push((slow.player, next.unwrap_or(to)));
            }
        }
        Ok(())
    }

    /// Steps back and forth for at most `turns`, until `is_enough` is true.
    pub(super) fn follow_in_turns(
        &mut self,
        slow: &mut SlowGame,
        turns: usize,
        is_enough: impl Fn(&Self) -> bool,
    ) -> Result<(), Failure> {
        slow.pace.relax();
        let Some(mut step) = slow.free_step() else { return Ok(()) };
        for _ in 0..turns.min(MOST_TURNS) {
            if is_enough(self) || self.end().steps_to(slow.player) <= 2 || !slow.step(step)? {
                break;
            }
            slow.settle()?;
            let Some(place) = enemy_of(slow, self.end()).filter(|_| slow.is_running()) else {
                break;
            };
            self.samples.push((slow.player, place));
            step = step.opposite();
        }
        Ok(())
    }

    pub(super) fn strides(&self) -> Vec<Stride> {
        let mut strides = Vec::new();
        let mut from = self.start;
        let mut earlier = None;
        for &(player, to) in &self.samples {
            if to != from {
                strides.push(Stride { from, to, players: [earlier.unwrap_or(player), player] });
            }
            earlier = Some(player);
            from = to;
        }
        strides
    }

    /// Returns whether nearly every step leads towards the player.
    pub(super) fn follows_player(&self) -> bool {
        let strides = self.strides();
        let others = strides.iter().filter(|stride| !stride.approaches()).count();
        strides.len() >= 3 && 5 * others <= strides.len()
    }

    /// Returns how often the enemy could have gone straight on, and how often it turned instead.
    pub(super) fn free_turns(&self) -> (usize, usize) {
        let rows = Vec::from_iter(self.room.split(' '));
        let mut chances = 0;
        let mut turns = 0;
        for pair in self.strides().windows(2) {
            let ahead = pair[0].direction().and_then(|direction| pair[0].to.step(direction));
            if ahead.is_some_and(|ahead| b"0?".contains(&rows[ahead.y].as_bytes()[ahead.x])) {
                chances += 1;
                turns += usize::from(Some(pair[1].to) != ahead);
            }
        }
        (chances, turns)
    }

    /// Returns whether an enemy of ours could have walked this track.
    pub(super) fn fits(&self, definition: Definition, mode: Mode) -> bool {
        let Ok(options) = MapOptions::default().with_definition('M', definition) else {
            return false;
        };
        let text = self.room.replace(' ', "\n").replace('?', "M");
        Map::read(&text.as_str().into(), &options)
            .is_ok_and(|map| Game::new(map, mode, 0).could_show(&self.samples))
    }
}

/// Returns the place of the only enemy, which was `last` seen there. A half-drawn window may show none,
/// or two.
pub(super) fn enemy_of(slow: &SlowGame, last: Position) -> Option<Position> {
    match slow.others_on_floor().as_slice() {
        [] => slow.enemies().into_iter().find(|place| place.steps_to(last) <= 1),
        [only] => Some(only.place),
        [first, second, ..] if 2 * first.strength >= 3 * second.strength => Some(first.place),
        _ => None,
    }
}
