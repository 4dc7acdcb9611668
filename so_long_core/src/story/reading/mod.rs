//! A story as it is written, valid or not. The `story/` rules judge it, and `Story` is built from it.

pub(crate) mod links;
pub(crate) mod parsed;
#[cfg(feature = "story")]
pub(crate) mod reader;
pub(crate) mod written;
