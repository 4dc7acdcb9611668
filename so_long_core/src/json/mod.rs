//! Reads JSON as people write it, and keeps the place of every value. Both text games read through it.

#[cfg(any(feature = "story", feature = "adventure"))]
pub(crate) mod fields;
#[cfg(any(feature = "story", feature = "adventure"))]
mod prepare;
#[cfg(any(feature = "story", feature = "adventure"))]
mod reader;

use std::ops::Range;

use crate::fault::Faults;

pub(crate) const MAX_BYTES: usize = 32 << 20;

/// A value, and where its text is.
#[derive(Clone, Debug)]
pub(crate) struct Spanned<T> {
    pub(crate) value: T,
    pub(crate) at: Range<usize>,
}

/// What was wrong with the JSON itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct JsonFaults {
    /// The text is not JSON at all.
    pub(crate) syntax: Faults,
    /// A field is missing or mistyped.
    pub(crate) schema: Faults,
    /// The text was read, but other programs would refuse it.
    pub(crate) nonstandard: Faults,
    /// Keys that the game ignores.
    pub(crate) unknown_keys: Faults,
    /// Keys that are one slip away from a known key.
    pub(crate) misspelt_keys: Faults,
}

/// Why a text is not JSON.
struct Refusal {
    at: Option<Range<usize>>,
    message: String,
    help: &'static str,
}

/// One file of a format: an array of objects.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) file: Option<&'static str>,
    /// What each object is, such as `scene`.
    pub(crate) noun: &'static str,
}
