//! What the player wants in a real-time game.

use crate::grid::Direction;

/// How long a press is remembered: a tile and a half at walking speed.
const MEMORY_TICKS: u8 = 24;

#[derive(Clone, Debug, Default)]
pub(super) struct Keys {
    /// The keys that are down, with the oldest first.
    held: Vec<Direction>,
    /// The last press, until it is used, and the ticks that it has left.
    pressed: Option<(Direction, u8)>,
    pub(super) is_sprinting: bool,
}

impl Keys {
    /// Takes note of a pressed key. A keyboard's auto-repeat is not a new press.
    pub(super) fn press(&mut self, direction: Direction) {
        if !self.held.contains(&direction) {
            self.held.push(direction);
            self.pressed = Some((direction, MEMORY_TICKS));
        }
    }

    pub(super) fn release(&mut self, direction: Direction) {
        self.held.retain(|&held| held != direction);
    }

    /// Returns the directions to try, the most recent first.
    pub(super) fn wishes(&self) -> impl Iterator<Item = Direction> {
        self.pressed
            .map(|(direction, _)| direction)
            .into_iter()
            .chain(self.held.iter().rev().copied())
    }

    /// Forgets the press once it is taken, or once the player stands still.
    pub(super) fn settle(&mut self, taken: Option<Direction>) {
        self.pressed =
            self.pressed.filter(|&(direction, _)| taken.is_some_and(|taken| taken != direction));
    }

    pub(super) fn tick(&mut self) {
        self.pressed =
            self.pressed.and_then(|(direction, ticks)| Some((direction, ticks.checked_sub(1)?)));
    }
}
