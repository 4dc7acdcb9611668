//! What the rules about stories share.

use fixedbitset::FixedBitSet;

use super::links::Links;
use super::written::WrittenScene;
use crate::fault::{Fault, Faults};
use crate::json::JsonFaults;

/// All that could be read of a story, valid or not.
pub(crate) struct ParsedStory {
    /// The scenes as they are written. `None` if the file is no JSON array.
    pub(crate) written: Option<Vec<WrittenScene>>,
    pub(crate) links: Links,
    pub(crate) json: JsonFaults,
}

impl ParsedStory {
    pub(crate) fn new(written: Option<Vec<WrittenScene>>, json: JsonFaults) -> Self {
        Self { links: Links::new(written.as_deref().unwrap_or_default()), written, json }
    }

    pub(crate) fn scenes(&self) -> &[WrittenScene] {
        self.written.as_deref().unwrap_or_default()
    }

    /// Returns whether every scene's tag can be read. If not, no tag counts as missing, since it
    /// may be the one that cannot be read.
    pub(crate) fn has_every_tag(&self) -> bool {
        self.written.as_ref().is_some_and(|scenes| scenes.iter().all(|scene| scene.tag.is_some()))
    }

    /// Returns the scenes that the player can get to, if that is known.
    pub(crate) fn reached(&self) -> Option<FixedBitSet> {
        if !self.has_every_tag() {
            return None;
        }
        let start = self.links.scene(0)?;
        Some(self.links.reached_from(start))
    }
}

/// The faults of one rule, and the scenes that it or an earlier rule has found at fault.
pub(crate) struct StoryFaults {
    pub(crate) faults: Faults,
    pub(crate) scenes: FixedBitSet,
}

impl StoryFaults {
    pub(crate) fn add(&mut self, scenes: &[usize], describe: impl FnOnce() -> Fault) {
        self.scenes.extend(scenes.iter().copied());
        self.faults.add(describe);
    }
}
