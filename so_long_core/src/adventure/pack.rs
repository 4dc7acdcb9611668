//! A pack whose entries are known to fit together.

use std::collections::HashMap;
use std::sync::Arc;

use super::reading::written::{Files, Location, PackEntry, Thing, WrittenPack};
use crate::lint::results::invalid_content::InvalidContent;
use crate::lint::{Diagnostic, check_pack};

/// The locations and quests that worlds are made of. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Pack {
    pub(super) locations: Arc<[Location]>,
    pub(super) quests: Arc<[Quest]>,
}

/// An item target with its item.
#[derive(Clone, Debug)]
pub(super) struct Quest {
    pub(super) alias: String,
    pub(super) target: Thing,
    pub(super) item: Thing,
}

impl Pack {
    /// Reads a pack. Whether it is large enough depends on the limits, and is told by
    /// [`Game::new`](super::Game::new).
    ///
    /// # Errors
    /// With every fault, if a file is broken or the files do not fit together.
    pub fn read(files: &Files) -> Result<Self, InvalidContent> {
        let (pack, found) = Self::read_anyway(files);
        InvalidContent::unless_valid(pack, found)
    }

    /// Returns the pack if enough of it can be read, and all its faults.
    pub(super) fn read_anyway(files: &Files) -> (Option<Self>, Vec<Diagnostic>) {
        let written = WrittenPack::read(files);
        let found = check_pack(&written);
        (Self::new(written), found)
    }

    fn new(written: WrittenPack) -> Option<Self> {
        let items: HashMap<String, Thing> = written
            .items?
            .into_iter()
            .map(|item| Some((item.key?.value, item.content?)))
            .collect::<Option<_>>()?;
        let quest = |target: PackEntry<Thing>| {
            Some(Quest {
                item: items.get(&target.partner?.value)?.clone(),
                alias: target.key?.value,
                target: target.content?,
            })
        };
        Some(Self {
            locations: written
                .locations?
                .into_iter()
                .map(|entry| entry.content)
                .collect::<Option<_>>()?,
            quests: written.targets?.into_iter().map(quest).collect::<Option<_>>()?,
        })
    }
}
