//! A scene of a story that is known to be valid.

use crate::json::links::Links;
use crate::json::story::{WrittenAction, WrittenScene};

/// One scene. Its text is the author's own, and may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub(super) tag: u64,
    pub(super) title: String,
    pub(super) description: String,
    pub(super) actions: Vec<Action>,
    targets: Vec<u64>,
}

/// `result` and `fail` index the scenes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Action {
    pub(super) prompt: String,
    pub(super) result: usize,
    pub(super) password: Option<Password>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Password {
    pub(super) value: String,
    pub(super) fail: usize,
}

impl Password {
    pub(super) fn accepts(&self, answer: &str) -> bool {
        self.value.trim().to_lowercase() == answer.trim().to_lowercase()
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
        self.targets.iter().copied()
    }

    /// Whether the game ends here.
    pub fn is_ending(&self) -> bool {
        self.actions.is_empty()
    }

    /// `None` unless every field was read, and every link leads to a scene.
    pub(super) fn new(written: WrittenScene, links: &Links) -> Option<Self> {
        let finish = |action: WrittenAction| {
            let password = match action.password {
                Some((value, fail)) => {
                    Some(Password { value: value?, fail: links.scene(fail?.value)? })
                }
                None => None,
            };
            Some(Action {
                prompt: action.prompt?,
                result: links.scene(action.result?.value)?,
                password,
            })
        };
        let targets = written.targets().flatten().map(|tag| tag.value).collect();
        let actions = written.actions?.into_iter().map(finish).collect::<Option<_>>()?;
        Some(Self {
            tag: written.tag?.value,
            title: written.title?,
            description: written.description?,
            actions,
            targets,
        })
    }
}
