//! Settings that would make a fault go away.

use std::fmt;

/// Settings to change together. `Display` writes them as `so_long.toml` does, on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Suggestion(Vec<(&'static str, String)>);

impl Suggestion {
    /// Each key of `so_long.toml`, with its value.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (*key, value.as_str()))
    }

    pub(crate) fn new(settings: impl IntoIterator<Item = (&'static str, String)>) -> Self {
        Self(settings.into_iter().collect())
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings: Vec<_> =
            self.settings().map(|(key, value)| format!("{key} = {value:?}")).collect();
        f.write_str(&settings.join(", "))
    }
}
