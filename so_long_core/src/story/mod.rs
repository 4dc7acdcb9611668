//! Choice-based stories: a JSON array of scenes, which starts at tag 0.
//!
//! ```
//! use so_long_core::story::{Game, Story};
//!
//! let story = Story::read(&r#"[
//!   {"tag": 0, "title": "Gate", "description": "It is shut.", "gameOver": false,
//!    "actions": [{"prompt": "Knock", "result": 1}]},
//!   {"tag": 1, "title": "Home", "description": "It opens.", "gameOver": true, "actions": []}
//! ]"#.into())?;
//!
//! let mut game = Game::new(&story);
//! for line in story.walkthrough(1).unwrap().inputs() {
//!     game.input(line);
//! }
//! assert!(game.scene().is_ending());
//! # Ok::<(), so_long_core::InvalidContent>(())
//! ```

pub(crate) mod diagram;
mod draft;
mod game;
pub(crate) mod reading;
mod scene;
mod walkthrough;

pub use diagram::Diagram;
pub use draft::Draft;
pub use game::{Game, LoadError, Prompt, Reply};
pub use scene::Scene;
pub use walkthrough::Walkthrough;

use std::ops::Range;

use crate::json::JsonFaults;
use crate::lint::results::invalid_content::InvalidContent;
use crate::lint::{Report, Settings, check_story};
use crate::story::reading::parsed::ParsedStory;
use crate::story::reading::reader::read_story;
use crate::text::Document;

/// A story that can be finished from every scene that the player can get to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    scenes: Vec<Scene>,
    pub(crate) start: usize,
    title: Option<String>,
}

impl Story {
    /// Reads a story.
    ///
    /// # Errors
    /// With every fault, if it breaks a `story/` rule whose default level is an error.
    pub fn read(document: &Document) -> Result<Self, InvalidContent> {
        let scan = scan(Some(document));
        let (found, _) = check_story(&scan, document.text());
        InvalidContent::unless_valid(Self::unproved(scan), found)
    }

    /// Builds a story without checking it, or returns `None` if there is no scene. With no tag 0,
    /// it starts at the first scene.
    fn unproved(scan: ParsedStory) -> Option<Self> {
        let written = scan.written.filter(|scenes| !scenes.is_empty())?;
        let start = scan.links.scene(0).unwrap_or(0);
        let title = written[start].story_title.clone().filter(|title| !title.trim().is_empty());
        let scenes = written.into_iter().map(|scene| Scene::new(scene, &scan.links)).collect();
        Some(Self { scenes, start, title })
    }

    /// The `storyTitle` of the starting scene, or else that scene's own title.
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(self.scenes[self.start].title())
    }

    /// The scenes, in the order of the file.
    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }

    /// The fewest inputs that reach each ending, in the order of the tags. An ending that
    /// nothing leads to has none.
    pub fn walkthroughs(&self) -> impl Iterator<Item = Walkthrough> {
        walkthrough::to_endings(self, None)
    }

    /// The fewest inputs that reach the ending with this tag, if any do.
    pub fn walkthrough(&self, tag: u64) -> Option<Walkthrough> {
        walkthrough::to_endings(self, Some(tag)).next()
    }
}

/// Checks a story's text against every `story/` rule.
pub fn check(document: &Document, settings: &Settings) -> Report {
    Report::new(check_story(&scan(Some(document)), document.text()).0, settings)
}

/// For the `result` or `fail` at this offset of the text, where the tag of its scene is. The story
/// need not be valid.
pub fn find_target(document: &Document, offset: usize) -> Option<Range<usize>> {
    let story = scan(Some(document));
    let mut links = story.scenes().iter().flat_map(|scene| scene.targets().flatten());
    let link = links.find(|tag| (tag.at.start..=tag.at.end).contains(&offset))?;
    Some(story.scenes()[story.links.scene(link.value)?].at())
}

#[cfg(feature = "project")]
pub(crate) fn report_too_large(settings: &Settings) -> Report {
    Report::new(check_story(&scan(None), &[]).0, settings)
}

fn scan(document: Option<&Document>) -> ParsedStory {
    let mut faults = JsonFaults::default();
    ParsedStory::new(read_story(document, &mut faults), faults)
}
