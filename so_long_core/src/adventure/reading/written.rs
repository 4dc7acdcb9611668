//! An adventure's pack as it is written: its files, and their entries.

use std::collections::BTreeSet;

use crate::json::{JsonFaults, Spanned};
use crate::text::Document;

pub(crate) const FILE_NAMES: [&str; 3] = ["locations.json", "items.json", "itemTargets.json"];

/// A picture's folder, and its name in lower case.
pub(crate) type PictureKey = (&'static str, String);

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
    /// Returns its folder in `images`, and its file's name without the extension.
    pub(crate) fn place(&self) -> (&'static str, &str) {
        match self {
            Self::Location(name) => ("locations", name),
            Self::Target(alias) => ("itemTargets", alias),
        }
    }

    /// Returns the key of a picture. It is in lower case, because packs are made on file systems
    /// that ignore case.
    pub(crate) fn key(&self) -> PictureKey {
        let (folder, stem) = self.place();
        (folder, stem.to_lowercase())
    }
}

/// Why a file has no text.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "project"), allow(dead_code, reason = "only a disk can lack a file"))]
pub(crate) enum Absence {
    Missing,
    TooLarge,
}

/// The three files of a pack.
#[derive(Clone, Debug)]
pub struct Files {
    /// The three files, in the order of [`FILE_NAMES`].
    pub(crate) documents: [Result<Document, Absence>; 3],
    /// The [keys](Subject::key) of the pictures that exist.
    pub(crate) pictures: BTreeSet<PictureKey>,
    /// The pictures that are known not to decode.
    pub(crate) broken_pictures: BTreeSet<PictureKey>,
}

impl Files {
    /// The names of a pack's three files.
    pub const NAMES: [&str; 3] = FILE_NAMES;

    /// The texts of `locations.json`, `items.json` and `itemTargets.json`.
    pub fn new(locations: Document, items: Document, targets: Document) -> Self {
        Self {
            documents: [locations, items, targets].map(Ok),
            pictures: BTreeSet::new(),
            broken_pictures: BTreeSet::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Location {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) blurb: Option<String>,
    pub(crate) landmarks: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Thing {
    pub(crate) name: String,
    pub(crate) description: String,
    /// A target's description once the item is used.
    pub(crate) completed: String,
}

/// An entry of any of the files. `None` is what could not be read.
pub(crate) struct PackEntry<T> {
    /// The entry's name or alias.
    pub(crate) key: Option<Spanned<String>>,
    /// The alias of the item or the target that belongs to this entry.
    pub(crate) partner: Option<Spanned<String>>,
    pub(crate) content: Option<T>,
}

/// All that could be read of a pack, valid or not.
pub(crate) struct WrittenPack<'a> {
    pub(crate) files: &'a Files,
    pub(crate) json: JsonFaults,
    pub(crate) locations: Option<Vec<PackEntry<Location>>>,
    pub(crate) items: Option<Vec<PackEntry<Thing>>>,
    pub(crate) targets: Option<Vec<PackEntry<Thing>>>,
}

impl<T> PackEntry<T> {
    /// Returns the keys that could be read.
    pub(crate) fn keys(entries: Option<&[Self]>) -> impl Iterator<Item = &Spanned<String>> {
        entries.into_iter().flatten().filter_map(|entry| entry.key.as_ref())
    }
}
