//! Playing a game by its keys, and reading its window tile by tile.

mod colours;
pub(super) mod controls;
pub(super) mod game;
pub(super) mod layout;
pub(crate) mod meeting;
mod pace;
pub(super) mod picture;
pub(super) mod sight;
pub(super) mod slow_game;
pub(super) mod steering;
