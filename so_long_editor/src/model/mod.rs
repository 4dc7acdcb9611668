//! The editor without its window: the open documents and the project. No egui type appears here.

mod area;
mod checker;
mod clip;
mod disk;
mod documents;
mod environment;
mod file_kind;
mod history;
mod link;
mod old_rules;
mod open_map;
mod patch;
mod preferences;
mod project;
mod recovery;
pub(crate) mod reshape;
mod selection;
mod shapes;
mod shared_map;
#[cfg(test)]
pub(crate) mod tests;
mod text_grid;
mod tools;

pub(crate) use area::Area;
pub(crate) use disk::SaveError;
pub(crate) use documents::Documents;
pub(crate) use environment::Environment;
pub(crate) use file_kind::{FileKind, why_not_editable};
pub(crate) use link::{Link, Opening};
pub(crate) use open_map::{Gesture, MapId, OpenMap};
pub(crate) use preferences::{GeneratorSettings, PlaySettings, Preferences};
pub(crate) use project::{
    MapListing, MapStatus, Outcome, Project, RecoveredRules, RulesSaved, ScopeChoice,
    ScopeQuestion, Thumbnail,
};
pub(crate) use recovery::RecoveredMap;
pub(crate) use reshape::Margins;
pub(crate) use selection::Turn;
pub(crate) use shared_map::{SharedMap, rules_text};
pub(crate) use text_grid::TextGrid;
pub(crate) use tools::{Button, Tool};
