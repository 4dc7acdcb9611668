//! The editor without its window: no egui type appears here.

mod area;
mod checker;
mod clip;
mod desk;
mod disk;
mod draft;
mod follower;
mod patch;
mod preferences;
mod recovery;
pub(crate) mod reshape;
mod selection;
mod shapes;
mod sheet;
#[cfg(test)]
pub(crate) mod tests;
mod tools;

use desk::Overrides;

pub(crate) use area::Area;
pub(crate) use checker::Verdict;
pub(crate) use desk::{Desk, Surroundings};
pub(crate) use disk::SaveError;
pub(crate) use preferences::{Preferences, state_folder};
pub(crate) use recovery::Recovered;
pub(crate) use selection::Turn;
pub(crate) use sheet::Sheet;
pub(crate) use tools::{Button, Tool};
