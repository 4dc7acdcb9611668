//! Whoever walks: the player and the enemies.

use crate::grid::{Direction, Position};

/// A tile is divided into this many parts, so that all movement is in whole numbers.
pub(crate) const TILE: u8 = 32;
/// Two actors closer than this touch. It is far more than they close in one tick, so
/// they cannot pass through each other.
pub(crate) const REACH: isize = 20;

/// The player or an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Actor {
    position: Position,
    pub(super) facing: Direction,
    progress: u8,
}

impl Actor {
    /// The tile that it stands on, or is leaving.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The way that it looks, and goes.
    pub fn facing(&self) -> Direction {
        self.facing
    }

    /// How far it has come towards the next tile, from 0 up to 1.
    pub fn progress(&self) -> f32 {
        f32::from(self.progress) / f32::from(TILE)
    }

    pub(super) fn new(position: Position) -> Self {
        Self { position, facing: Direction::Down, progress: 0 }
    }

    pub(super) fn facing_to(position: Position, facing: Direction) -> Self {
        Self { position, facing, progress: 0 }
    }

    pub(super) fn is_moving(&self) -> bool {
        self.progress > 0
    }

    /// Returns the tile ahead. Actors are inside the border, so there is always a tile ahead.
    pub(super) fn ahead(&self, direction: Direction) -> Position {
        self.position.step(direction).unwrap_or(self.position)
    }

    /// Moves on by one tick, and returns whether it arrived on the next tile.
    pub(super) fn glide(&mut self, speed: u8) -> bool {
        self.progress += speed;
        let has_arrived = self.progress >= TILE;
        if has_arrived {
            self.position = self.ahead(self.facing);
            self.progress = 0;
        }
        has_arrived
    }

    pub(super) fn touches(&self, other: &Self) -> bool {
        self.distance_to(other) < REACH
    }

    /// Returns the way to another actor, across and then down, in parts of a [`TILE`].
    pub(super) fn distance_to(&self, other: &Self) -> isize {
        let (x, y) = self.fine_place();
        let (other_x, other_y) = other.fine_place();
        (x - other_x).abs() + (y - other_y).abs()
    }

    fn fine_place(&self) -> (isize, isize) {
        let (dx, dy) = self.facing.offset();
        let progress = isize::from(self.progress);
        let scaled = |tiles: usize| tiles as isize * isize::from(TILE);
        (scaled(self.position.x) + dx * progress, scaled(self.position.y) + dy * progress)
    }
}
