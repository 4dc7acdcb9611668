//! What the rules about stories share.

use fixedbitset::FixedBitSet;

use super::links::Links;
use super::written::WrittenScene;
use crate::fault::{Fault, Faults};
use crate::json::JsonFaults;
use crate::story::logic::plot::Plot;
use crate::story::logic::proof::Proof;

/// All that could be read of a story, valid or not.
pub(crate) struct ParsedStory {
    /// The scenes as they are written. `None` if the file is no JSON array.
    pub(crate) written: Option<Vec<WrittenScene>>,
    pub(crate) links: Links,
    pub(crate) json: JsonFaults,
    pub(crate) plot: Plot,
    pub(crate) expression_faults: Faults,
    /// `None` if a fault leaves it unclear what the story does.
    pub(crate) proof: Option<Proof>,
}

impl ParsedStory {
    /// Reads a story and searches its states. A file that was too large to read has no document.
    #[cfg(feature = "story")]
    pub(crate) fn new(document: Option<&crate::text::Document>) -> Self {
        let mut json = JsonFaults::default();
        let written = super::reader::read_story(document, &mut json);
        let scenes = written.as_deref().unwrap_or_default();
        let links = Links::new(scenes);
        let text = document.map_or(&[][..], |document| document.text());
        let (plot, expression_faults) = super::compile::compile(scenes, &links, text);
        let mut story = Self { written, links, json, plot, expression_faults, proof: None };
        let has_every_value =
            story.json.schema.listed.is_empty() && story.json.misspelt_keys.listed.is_empty();
        if let Some(start) = story.links.scene(0)
            && story.has_every_tag()
            && story.expression_faults.listed.is_empty()
            && (has_every_value || !story.plot.has_state())
        {
            story.proof = Some(Proof::new(&story.plot, start));
        }
        story
    }

    /// Returns the proof if it has seen all that a reader can do, so that whatever it has not seen
    /// cannot happen.
    pub(crate) fn whole_proof(&self) -> Option<&Proof> {
        let proof = self.proof.as_ref()?;
        let is_clear = |index: usize| {
            let scene = &self.scenes()[index];
            scene.has_clear_links() && scene.unread_code.is_none() && !self.links.is_repeated(index)
        };
        (proof.states.is_complete() && proof.scenes.ones().all(is_clear)).then_some(proof)
    }

    /// Returns whether a state is an ending, or may be the way to one for all that is known.
    pub(crate) fn may_be_way_out(
        &self,
        proof: &Proof,
        state: usize,
        at_fault: &FixedBitSet,
    ) -> bool {
        let index = proof.states.scene(state);
        let scene = &self.scenes()[index];
        // A scene with another fault may lead to an ending once it is mended.
        scene.is_ending == Some(true)
            || at_fault[index]
            || self.links.is_repeated(index)
            || scene.unread_code.is_some()
            || state >= proof.states.explored()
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
    /// The scenes that were at fault before the rules about states ran.
    pub(crate) malformed: FixedBitSet,
}

impl StoryFaults {
    pub(crate) fn add(&mut self, scenes: &[usize], describe: impl FnOnce() -> Fault) {
        self.scenes.extend(scenes.iter().copied());
        self.faults.add(describe);
    }
}
