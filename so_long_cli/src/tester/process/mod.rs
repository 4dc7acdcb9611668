//! Starting, timing and ending a program, and the display that it opens its window on.

pub(super) mod activity;
pub(super) mod binary;
pub(super) mod child;
pub(super) mod clock;
pub(super) mod display;
mod fonts;
pub(super) mod graphics;
pub(super) mod transcript;
