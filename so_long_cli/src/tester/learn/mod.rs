//! What a program's habits and rules are.

mod behaviour;
pub(super) mod calibration;
pub(super) mod letters;
pub(super) mod questioning;
