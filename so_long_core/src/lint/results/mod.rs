//! What a check gives back: diagnostics, reports and errors.

pub(super) mod diagnostic;
#[cfg(any(feature = "story", feature = "adventure"))]
pub(crate) mod invalid_content;
pub(super) mod reached_tiles;
pub(super) mod report;
