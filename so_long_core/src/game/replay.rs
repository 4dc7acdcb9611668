//! A game that plays itself.

use std::time::Duration;

use super::{Event, Game, Mode, ONE_TICK, SPRINTING_SPEED, Status, TICKS_PER_SECOND, TILE};
use crate::grid::Direction;

/// A game that follows a route, as the solver's verdict gives it: see
/// [`Route::replay`](crate::route::Route::replay).
#[derive(Clone, Debug)]
pub struct Replay {
    game: Game,
    /// Each input is a step, or `None` for standing still as long as a step takes.
    inputs: Vec<Option<Direction>>,
    ticks: usize,
    spare_time: u128,
}

impl Replay {
    /// The game as it is now.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Starts again.
    pub fn restart(&mut self) {
        *self = Self::new(self.game.clone(), std::mem::take(&mut self.inputs));
    }

    /// Lets time pass. Turn-based, the player makes five moves a second.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<Event> {
        let mut events = Vec::new();
        self.spare_time += elapsed.as_nanos() * TICKS_PER_SECOND;
        while self.spare_time >= ONE_TICK && self.tick(&mut events) {
            self.spare_time -= ONE_TICK;
        }
        events
    }

    /// Plays the next input of the route, and returns what happened. Returns `None` once the game or
    /// the route is over.
    pub fn step(&mut self) -> Option<Vec<Event>> {
        let mut events = Vec::new();
        if !self.tick(&mut events) {
            return None;
        }
        while !self.ticks.is_multiple_of(self.ticks_per_input()) && self.tick(&mut events) {}
        Some(events)
    }

    pub(crate) fn new(mut game: Game, inputs: Vec<Option<Direction>>) -> Self {
        game.restart();
        game.set_sprinting(true);
        Self { game, inputs, ticks: 0, spare_time: 0 }
    }

    /// Plays to the end, and returns how many inputs the win took, if it is one.
    pub(crate) fn finish(&mut self) -> Option<usize> {
        let mut events = Vec::new();
        while self.tick(&mut events) {
            events.clear();
        }
        (self.game.status == Status::Won).then(|| self.ticks.div_ceil(self.ticks_per_input()))
    }

    fn ticks_per_input(&self) -> usize {
        if self.game.mode == Mode::RealTime { usize::from(TILE / SPRINTING_SPEED) } else { 12 }
    }

    /// Advances the replay by one tick, and returns whether the game went on.
    fn tick(&mut self, events: &mut Vec<Event>) -> bool {
        let done = self.ticks / self.ticks_per_input();
        let into_input = self.ticks % self.ticks_per_input();
        if self.game.status != Status::Playing {
            return false;
        }
        let Some(&input) = self.inputs.get(done) else { return false };
        if into_input == 0
            && let Some(direction) = input
        {
            events.extend(self.game.press(direction));
            self.game.release(direction);
        }
        if self.game.mode == Mode::RealTime {
            self.game.tick(events);
        }
        self.ticks += 1;
        true
    }
}
