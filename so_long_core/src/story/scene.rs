//! A scene that can be played.

use unicode_normalization::UnicodeNormalization;

use super::reading::links::Links;
use super::reading::written::{Tag, WrittenAction, WrittenScene};

/// One scene. Its text is the author's own, and may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub(super) tag: u64,
    pub(super) title: String,
    pub(super) description: String,
    pub(crate) actions: Vec<Action>,
    is_ending: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Action {
    pub(crate) prompt: String,
    pub(crate) result: Link,
    pub(crate) password: Option<Password>,
}

/// Where an action leads. Only in a draft may a part be missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) tag: Option<u64>,
    /// An index into the scenes.
    pub(crate) scene: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Password {
    pub(crate) value: String,
    pub(crate) fail: Link,
}

impl Password {
    pub(super) fn accepts(&self, answer: &str) -> bool {
        // A phone types a curly apostrophe for a straight one.
        let plain = |text: &str| {
            String::from_iter(text.trim().to_lowercase().replace(['’', '‘'], "'").nfc())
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
    /// two: for the right answer, then for a wrong one.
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
        links.filter_map(|link| link?.tag)
    }

    /// Whether the game ends here.
    pub fn is_ending(&self) -> bool {
        self.is_ending
    }

    /// Builds a scene. What could not be read gets a stand-in, which only a draft ever shows.
    pub(super) fn new(written: WrittenScene, links: &Links) -> Self {
        let link = |tag: Tag| {
            let tag = tag.map(|tag| tag.value);
            Link { tag, scene: tag.and_then(|tag| links.scene(tag)) }
        };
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
        }
    }
}
