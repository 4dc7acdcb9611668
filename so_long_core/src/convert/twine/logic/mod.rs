//! Works out what each passage does, and translates that into our variables and expressions.

pub(super) mod cast;
pub(super) mod events;
pub(super) mod formula;
mod lists;
mod scripts;
pub(super) mod translate;
pub(super) mod unfold;
pub(super) mod variables;
