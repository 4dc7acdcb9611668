//! A pack's files, before they are checked.

use std::collections::BTreeSet;

use crate::text::Document;

pub(crate) const FILE_NAMES: [&str; 3] = ["locations.json", "items.json", "itemTargets.json"];

/// What a picture shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Subject {
    /// The location of this name.
    Location(String),
    /// The item target of this alias.
    Target(String),
}

impl Subject {
    /// Its folder in `images`, and its file's name without the extension.
    pub(crate) fn place(&self) -> (&'static str, &str) {
        match self {
            Self::Location(name) => ("locations", name),
            Self::Target(alias) => ("itemTargets", alias),
        }
    }

    /// Packs are made on file systems that ignore case.
    pub(crate) fn key(&self) -> (&'static str, String) {
        let (folder, stem) = self.place();
        (folder, stem.to_lowercase())
    }
}

/// Why a file has no text.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "project"), expect(dead_code, reason = "only a folder lacks files"))]
pub(crate) enum Absence {
    Missing,
    TooLarge,
}

/// The three files of a pack.
#[derive(Clone, Debug)]
pub struct Files {
    /// In the order of [`FILE_NAMES`].
    pub(crate) documents: [Result<Document, Absence>; 3],
    /// The [keys](Subject::key) of the pictures that exist.
    pub(crate) pictures: BTreeSet<(&'static str, String)>,
}

impl Files {
    /// The texts of `locations.json`, `items.json` and `itemTargets.json`.
    pub fn new(locations: Document, items: Document, targets: Document) -> Self {
        Self { documents: [locations, items, targets].map(Ok), pictures: BTreeSet::new() }
    }
}
