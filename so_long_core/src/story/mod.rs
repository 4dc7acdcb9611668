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

mod diagram;
mod game;
mod scene;
mod walkthrough;

pub use diagram::Diagram;
pub use game::{Game, Prompt, Reply};
pub use scene::Scene;
pub use walkthrough::Walkthrough;

use crate::json::{JsonFaults, read_story};
use crate::lint::invalid_content::InvalidContent;
use crate::lint::{Report, Settings, StoryScan, check_story};
use crate::text::Document;

/// A story that can be finished from every scene that the player can get to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    scenes: Vec<Scene>,
    start: usize,
}

impl Story {
    /// Reads a story.
    ///
    /// # Errors
    /// With every fault, if it breaks a `story/` rule whose default level is an error.
    pub fn read(document: &Document) -> Result<Self, InvalidContent> {
        let scan = scan(Some(document));
        let (found, _) = check_story(&scan, document.text());
        let story = scan.written.and_then(|written| {
            let scenes = written.into_iter().map(|scene| Scene::new(scene, &scan.links));
            Some(Self { scenes: scenes.collect::<Option<_>>()?, start: scan.links.scene(0)? })
        });
        InvalidContent::unless_valid(story, found)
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

#[cfg(feature = "project")]
pub(crate) fn report_too_large(settings: &Settings) -> Report {
    Report::new(check_story(&scan(None), &[]).0, settings)
}

fn scan(document: Option<&Document>) -> StoryScan {
    let mut faults = JsonFaults::default();
    StoryScan::new(read_story(document, &mut faults), faults)
}
