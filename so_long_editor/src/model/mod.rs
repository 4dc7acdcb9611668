//! The editor without its window: no egui type appears here.

mod area;
mod checker;
mod clip;
mod disk;
mod environment;
mod file_kind;
mod history;
mod open_map;
mod parcel;
mod patch;
mod preferences;
mod project;
mod recovery;
pub(crate) mod reshape;
mod rules_file;
mod selection;
mod shapes;
#[cfg(test)]
pub(crate) mod tests;
mod text_grid;
mod tools;

pub(crate) use area::Area;
pub(crate) use checker::Verdict;
pub(crate) use disk::SaveError;
pub(crate) use environment::{Environment, Overrides};
pub(crate) use file_kind::FileKind;
pub(crate) use open_map::OpenMap;
pub(crate) use parcel::{Opening, Parcel};
pub(crate) use preferences::{Preferences, Wish};
pub(crate) use project::{Project, Standing, Thumbnail};
pub(crate) use recovery::Recovered;
pub(crate) use reshape::Margins;
pub(crate) use rules_file::{CONFIG_NAME, rules_text};
pub(crate) use selection::Turn;
pub(crate) use text_grid::TextGrid;
pub(crate) use tools::{Button, Tool};
