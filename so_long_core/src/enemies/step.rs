//! The one rule for how an enemy moves. The game and the proofs about enemies both ask it.

use crate::grid::{Definition, Direction, Movement};

/// Which of an enemy's four sides are open, in the order of [`Direction::ALL`].
pub(crate) type OpenSides = [bool; 4];

/// What an enemy does in one round.
pub(crate) enum EnemyStep {
    /// It walks on in the direction that it faces.
    StraightOn,
    /// It stays on its tile, and then faces this direction.
    Stay(Direction),
    /// The game's seed picks one of the open sides.
    Draw,
    /// It takes an open side that leads towards the player. If there is none, it stays.
    FollowPlayer,
}

impl Definition {
    /// Returns the next step of an enemy that faces `facing`.
    pub(crate) fn step(self, facing: Direction, open: OpenSides) -> EnemyStep {
        match self.moves() {
            Movement::Roam | Movement::Patrol if open[facing as usize] => EnemyStep::StraightOn,
            Movement::Patrol => EnemyStep::Stay(facing.opposite()),
            _ if !open.contains(&true) => EnemyStep::Stay(facing),
            Movement::Roam | Movement::Random => EnemyStep::Draw,
            Movement::Chase | Movement::Hunt => EnemyStep::FollowPlayer,
        }
    }

    /// Returns the direction that an enemy faces at the start. It is `None` if the seed picks one
    /// of the open sides.
    pub(crate) fn first_facing(self, open: OpenSides) -> Option<Direction> {
        match self.moves() {
            Movement::Roam if open.contains(&true) => None,
            Movement::Patrol => Some(self.first()),
            _ => Some(Direction::Down),
        }
    }

    /// Returns whether the direction that an enemy faces has any effect on its later steps.
    pub(crate) fn minds_facing(self) -> bool {
        matches!(self.moves(), Movement::Roam | Movement::Patrol)
    }
}
