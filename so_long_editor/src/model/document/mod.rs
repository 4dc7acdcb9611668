//! The open maps: their text, their undo history, their files and their live verdicts.

pub(super) mod area;
pub(super) mod checker;
pub(super) mod disk;
pub(super) mod documents;
pub(super) mod history;
pub(super) mod open_map;
pub(super) mod patch;
pub(super) mod text_grid;

pub(super) mod starter;
