//! The editor without its window: the open documents and the project. No egui type appears here.

mod document;
mod environment;
mod file_kind;
mod painting;
mod project;
mod stored;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use document::area::Area;
pub(crate) use document::disk::SaveError;
pub(crate) use document::documents::Documents;
pub(crate) use document::open_map::{Gesture, MapId, OpenMap};
pub(crate) use document::starter::MapSize;
pub(crate) use document::text_grid::TextGrid;
pub(crate) use environment::Environment;
pub(crate) use file_kind::{FileKind, check_editable};
pub(crate) use painting::reshape::{Lines, Margins, pieces_cut_off};
pub(crate) use painting::selection::Turn;
pub(crate) use painting::tools::{Button, Tool};
pub(crate) use project::{
    ListedGame, MapListing, MapStatus, Outcome, Place, Project, RecoveredRules, RulesSaved,
    ScopeChoice, ScopeQuestion, Thumbnail,
};
pub(crate) use stored::link::{Link, Opening};
pub(crate) use stored::preferences::{
    GeneratorSettings, PlaySettings, Preferences, RememberedProject,
};
pub(crate) use stored::recovery::RecoveredMap;
pub(crate) use stored::shared_map::{SharedMap, rules_text};
#[cfg(target_family = "wasm")]
pub(crate) use {file_kind::free_name, stored::first_page};
