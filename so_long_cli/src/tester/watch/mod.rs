//! Playing a game by its keys, and reading its window tile by tile.

pub(super) mod controls;
pub(super) mod game;
pub(super) mod layout;
pub(crate) mod meeting;
pub(super) mod picture;
pub(super) mod steering;
