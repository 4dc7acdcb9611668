//! A scene that can be played.

use unicode_normalization::UnicodeNormalization;

use super::logic::plot::{Node, truth};
use super::logic::variables::{FALSE, Variables};
use super::reading::written::{Tag, WrittenAction, WrittenScene};

/// One scene. Its text is the author's own, and may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub(super) tag: u64,
    pub(super) title: String,
    pub(super) description: String,
    pub(crate) actions: Vec<Action>,
    is_ending: bool,
    /// The `sceneId`, by which a save finds the scene even if its tag has changed.
    pub(crate) id: Option<String>,
    /// The tags that the scene may lead on to by itself.
    pub(super) jumps: Vec<Option<u64>>,
    unread_code: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Action {
    pub(crate) prompt: String,
    /// Only in a draft may a tag be missing.
    pub(crate) result: Option<u64>,
    pub(crate) password: Option<Password>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Password {
    pub(crate) value: String,
    pub(crate) fail: Option<u64>,
}

impl Password {
    pub(super) fn accepts(&self, answer: &str) -> bool {
        // A phone types curly quotes for straight ones.
        let plain = |text: &str| {
            String::from_iter(
                text.trim()
                    .to_lowercase()
                    .replace(['’', '‘'], "'")
                    .replace(['“', '”', '„'], "\"")
                    .nfc(),
            )
        };
        plain(&self.value) == plain(answer)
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

    /// The tags that its actions lead to, in their order. An action with a password gives
    /// two: for the right answer, then for a wrong one. Those of `leadsOn` come last.
    ///
    /// ```
    /// let story = so_long_core::story::Story::read(&r#"[
    ///   {"tag": 0, "title": "Gate", "description": "", "gameOver": false,
    ///    "actions": [{"prompt": "Wait", "result": 0}, {"prompt": "Knock", "result": 7}]},
    ///   {"tag": 7, "title": "Home", "description": "", "gameOver": true, "actions": []}
    /// ]"#.into())?;
    /// assert!(story.scenes()[0].targets().eq([0, 7]));
    /// # Ok::<(), so_long_core::InvalidContent>(())
    /// ```
    pub fn targets(&self) -> impl Iterator<Item = u64> {
        let links = self.actions.iter().flat_map(|action| {
            [Some(action.result), action.password.as_ref().map(|password| password.fail)]
        });
        links.flatten().chain(self.jumps.iter().copied()).flatten()
    }

    /// Code from another program that may lead on from here, and that cannot be played.
    pub fn unread_code(&self) -> Option<&str> {
        self.unread_code.as_deref()
    }

    /// Whether the game ends here.
    pub fn is_ending(&self) -> bool {
        self.is_ending
    }

    /// Builds a scene. What could not be read gets a stand-in, which only a draft ever shows.
    pub(super) fn new(written: WrittenScene) -> Self {
        let link = |tag: Tag| tag.map(|tag| tag.value);
        let finish = |action: WrittenAction| Action {
            prompt: action.prompt.unwrap_or_else(|| "(no prompt)".into()),
            result: link(action.result),
            password: action
                .password
                .and_then(|(value, fail)| Some(Password { value: value?, fail: link(fail) })),
        };
        Self {
            tag: written.tag.map_or(u64::MAX, |tag| tag.value),
            title: written.title.unwrap_or_else(|| "(no title)".into()),
            description: written.description.unwrap_or_default(),
            actions: written.actions.into_iter().flatten().map(finish).collect(),
            is_ending: written.is_ending == Some(true),
            id: written.id,
            jumps: written.jumps.into_iter().map(|jump| link(jump.result)).collect(),
            unread_code: written.unread_code.map(|code| code.value),
        }
    }

    /// Returns the scene as a reader with these values sees it, with only the `open` actions.
    pub(super) fn shown(
        &self,
        node: &Node,
        variables: &Variables,
        words: &[i32],
        open: &[usize],
    ) -> Self {
        let fill = |text: &str| variables.fill(text, words);
        let mut lines = Vec::new();
        if node.parts.is_empty() {
            lines.push(fill(&self.description));
        }
        for line in node.parts.chunk_by(|_, next| !next.starts_line) {
            let mut parts = Vec::new();
            for part in line {
                if truth(&part.condition, words, &mut Vec::new()) != FALSE {
                    parts.push(fill(&self.description[part.bytes.clone()]));
                }
            }
            if !parts.is_empty() {
                lines.push(parts.concat());
            }
        }
        let show = |&index: &usize| {
            let action = &self.actions[index];
            Action { prompt: fill(&action.prompt), ..action.clone() }
        };
        Self {
            tag: self.tag,
            title: fill(&self.title),
            description: lines.join("\n"),
            actions: open.iter().map(show).collect(),
            is_ending: self.is_ending,
            id: None,
            jumps: Vec::new(),
            unread_code: self.unread_code.clone(),
        }
    }
}
