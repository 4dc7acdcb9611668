//! What a program's habits and rules are.

pub(super) mod acquaintance;
mod behaviour;
pub(super) mod calibration;
pub(super) mod endings;
pub(super) mod letters;
mod movement;
pub(super) mod questioning;
mod track;
