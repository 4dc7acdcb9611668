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
pub(crate) mod logic;
pub(crate) mod reading;
pub(crate) mod save;
mod scene;
mod walkthrough;

pub use diagram::Diagram;
pub use draft::Draft;
pub use game::{Game, Prompt, Reply};
pub use save::{LoadError, is_save};
pub use scene::Scene;
pub use walkthrough::Walkthrough;

use std::ops::Range;

use crate::lint::results::invalid_content::InvalidContent;
use crate::lint::{Report, Settings, check_story};
use crate::story::logic::plot::Plot;
use crate::story::reading::parsed::ParsedStory;
use crate::story::walkthrough::Endings;
use crate::text::Document;

/// A story with no trap: as far as can be proved, a reader can always still reach an ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    scenes: Vec<Scene>,
    pub(crate) start: usize,
    title: Option<String>,
    pub(crate) id: Option<String>,
    pub(crate) plot: Plot,
    endings: Endings,
}

impl Story {
    /// Reads a story.
    ///
    /// # Errors
    /// With every fault, if it breaks a `story/` rule whose default level is an error.
    pub fn read(document: &Document) -> Result<Self, InvalidContent> {
        let scan = ParsedStory::new(Some(document));
        let (found, _) = check_story(&scan, document.text());
        InvalidContent::unless_valid(Self::unproved(scan), found)
    }

    /// Builds a story without checking it, or returns `None` if there is no scene. With no tag 0,
    /// it starts at the first scene.
    fn unproved(scan: ParsedStory) -> Option<Self> {
        let endings = Endings::new(&scan);
        let written = scan.written.filter(|scenes| !scenes.is_empty())?;
        let start = scan.links.scene(0).unwrap_or(0);
        let title = written[start].story_title.clone().filter(|title| !title.trim().is_empty());
        let id = written[start].story_id.clone();
        let scenes = written.into_iter().map(Scene::new).collect();
        Some(Self { scenes, start, title, id, plot: scan.plot, endings })
    }

    /// The `storyTitle` of the starting scene, or else that scene's own title.
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(self.scenes[self.start].title())
    }

    /// The scenes as they are written, in the order of the file: with every line and action,
    /// whatever its condition. [`Game::scene`] gives what a reader sees.
    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }

    /// The fewest inputs that reach each ending, in the order of the tags. An ending that
    /// nothing leads to has none.
    pub fn walkthroughs(&self) -> impl Iterator<Item = Walkthrough> {
        self.endings.walkthroughs(self, None)
    }

    /// The fewest inputs that reach the ending with this tag, if any do.
    pub fn walkthrough(&self, tag: u64) -> Option<Walkthrough> {
        self.endings.walkthroughs(self, Some(tag)).next()
    }
}

/// Checks a story's text against every `story/` rule.
pub fn check(document: &Document, settings: &Settings) -> Report {
    Report::new(check_story(&ParsedStory::new(Some(document)), document.text()).0, settings)
}

/// For the `result` or `fail` at this offset of the text, where the tag of its scene is. In an
/// expression, it finds the declaration of a variable, or the scene of a `visited`. The story need
/// not be valid.
pub fn find_target(document: &Document, offset: usize) -> Option<Range<usize>> {
    let scenes = reading::reader::read_story(Some(document), &mut Default::default())?;
    let scene_with = |tag: u64| {
        scenes.iter().find(|scene| scene.tag.as_ref().is_some_and(|found| found.value == tag))
    };
    let mut links = scenes.iter().flat_map(|scene| scene.targets().flatten());
    if let Some(link) = links.find(|tag| (tag.at.start..=tag.at.end).contains(&offset)) {
        return Some(scene_with(link.value)?.at());
    }
    let (before, after) = str::from_utf8(document.text()).ok()?.split_at_checked(offset)?;
    let is_in_name = logic::variables::is_in_name;
    let lead = before.trim_end_matches(is_in_name);
    let end = after.len() - after.trim_start_matches(is_in_name).len();
    let word = format!("{}{}", &before[lead.len()..], &after[..end]);
    if lead.ends_with("visited(") {
        return Some(scene_with(word.parse().ok()?)?.at());
    }
    let (name, _) = scene_with(0)?.variables.iter().find(|(name, _)| name.value == word)?;
    Some(name.at.clone())
}

#[cfg(feature = "project")]
pub(crate) fn report_too_large(settings: &Settings) -> Report {
    Report::new(check_story(&ParsedStory::new(None), &[]).0, settings)
}
