//! A story as it is written, valid or not. The `story/` rules judge it, and `Story` is built from it.

#[cfg(feature = "story")]
pub(crate) mod compile;
pub(crate) mod links;
pub(crate) mod parsed;
#[cfg(feature = "story")]
pub(crate) mod reader;
pub(crate) mod telling;
pub(crate) mod written;
