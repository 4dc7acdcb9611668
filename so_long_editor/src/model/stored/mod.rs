//! What outlives the window: links, preferences and recovery files. Each is a stored format.

pub(super) mod link;
pub(super) mod old_rules;
pub(super) mod preferences;
pub(super) mod recovery;
pub(super) mod shared_map;

#[cfg(target_family = "wasm")]
pub(crate) mod first_page;
