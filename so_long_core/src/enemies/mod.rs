//! How enemies move, and what can be proved about them without playing the game.
//!
//! `step` is the one rule of movement. `round` applies it to a real game, where the seed and the
//! player decide. `mover` and `patrol` follow every choice at once, and `blockade` builds its
//! proof on them. `track` holds the rule against what a real enemy did.

mod blockade;
mod contacts;
mod mover;
mod patrol;
mod round;
mod step;
pub(crate) mod track;

pub(crate) use blockade::{Blockade, Pace, blockade};
pub(crate) use mover::{Mover, Stride};
pub(crate) use patrol::Patrol;
pub(crate) use round::{Referee, Situation};
pub(crate) use step::{EnemyStep, OpenSides};
