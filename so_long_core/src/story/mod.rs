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
mod draft;
mod game;
mod links;
mod rules;
mod walkthrough;

pub use diagram::Diagram;
pub use game::{Game, Prompt, Reply};
pub use walkthrough::Walkthrough;

use crate::diagnostic::{Diagnostic, Findings, locate};
use crate::json::InvalidContent;
use crate::lint::{Report, Rule, Settings};
use crate::text::Document;
use draft::Draft;
use links::Links;

/// A story that can be finished from every scene that the player can get to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    scenes: Vec<Scene>,
    start: usize,
}

/// One scene. Its text is the author's own, and may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    tag: u64,
    title: String,
    description: String,
    actions: Vec<Action>,
}

/// `result` and `fail` index the scenes.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Action {
    prompt: String,
    result: usize,
    password: Option<Password>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Password {
    value: String,
    fail: usize,
}

impl Password {
    fn accepts(&self, answer: &str) -> bool {
        self.value.trim().to_lowercase() == answer.trim().to_lowercase()
    }
}

impl Story {
    /// Reads a story.
    ///
    /// # Errors
    /// With every fault, if it breaks a `story/` rule whose default level is an error.
    pub fn read(document: &Document) -> Result<Self, InvalidContent> {
        let (survey, found) = survey(document);
        let story = survey.and_then(|Survey { drafts, links, .. }| {
            let scenes =
                drafts.into_iter().map(|draft| draft.finish(&links)).collect::<Option<_>>()?;
            Some(Self { scenes, start: links.scene(0)? })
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

impl Scene {
    /// The number that actions and saves know it by.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// The title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The description, with line breaks between its lines.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The prompts of its actions, which the player picks by their numbers from 1.
    pub fn prompts(&self) -> impl Iterator<Item = &str> {
        self.actions.iter().map(|action| action.prompt.as_str())
    }

    /// Whether the game ends here.
    pub fn is_ending(&self) -> bool {
        self.actions.is_empty()
    }
}

/// Checks a story's text against every `story/` rule.
pub fn check(document: &Document, settings: &Settings) -> Report {
    Report::new(survey(document).1, settings)
}

#[cfg(feature = "project")]
pub(crate) fn report_too_large(settings: &Settings) -> Report {
    let mut findings = Findings::new();
    draft::FORMAT.report_too_large(&mut findings);
    Report::new(findings.finish(), settings)
}

/// All that is known of a story, valid or not.
struct Survey {
    drafts: Vec<Draft>,
    links: Links,
    /// The first rule that each scene breaks.
    faults: Vec<Option<Rule>>,
}

fn survey(document: &Document) -> (Option<Survey>, Vec<Diagnostic>) {
    let mut findings = Findings::new();
    let survey = draft::FORMAT.read(document, &mut findings, Draft::read).map(|drafts| {
        let links = Links::new(&drafts);
        let faults = rules::check(&drafts, &links, &mut findings);
        Survey { drafts, links, faults }
    });
    let mut found = findings.finish();
    locate(&mut found, None, document.text());
    (survey, found)
}
