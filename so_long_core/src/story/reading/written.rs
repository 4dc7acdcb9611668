//! Scenes as they are written. `None` is a field that could not be read.

use std::ops::Range;

use crate::json::Spanned;
use crate::story::logic::variables::Value;
use crate::text::quoted;

pub(crate) type Tag = Option<Spanned<u64>>;

pub(crate) struct WrittenScene {
    pub(crate) brace: Range<usize>,
    pub(crate) tag: Tag,
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    /// The title of the whole story.
    pub(crate) story_title: Option<String>,
    pub(crate) story_id: Option<String>,
    pub(crate) id: Option<String>,
    pub(crate) is_ending: Option<bool>,
    pub(crate) actions: Option<Vec<WrittenAction>>,
    pub(crate) variables: Vec<WrittenValue>,
    pub(crate) steps: Vec<WrittenStep>,
    pub(crate) jumps: Vec<WrittenJump>,
    /// The parts of the description. Empty if none has a condition.
    pub(crate) parts: Vec<WrittenPart>,
    /// Code from another program, which may lead anywhere.
    pub(crate) unread_code: Option<Spanned<String>>,
}

pub(crate) type Condition = Option<Spanned<String>>;

/// A name, and what `variables` or a `set` gives it.
pub(crate) type WrittenValue = (Spanned<String>, Option<Spanned<Value>>);

pub(crate) struct WrittenStep {
    pub(crate) condition: Condition,
    pub(crate) assignments: Vec<WrittenValue>,
}

pub(crate) struct WrittenJump {
    pub(crate) condition: Condition,
    pub(crate) result: Tag,
}

pub(crate) struct WrittenPart {
    /// Its bytes in the description.
    pub(crate) bytes: Range<usize>,
    pub(crate) starts_line: bool,
    pub(crate) condition: Condition,
}

pub(crate) struct WrittenAction {
    pub(crate) brace: Range<usize>,
    pub(crate) condition: Condition,
    pub(crate) steps: Vec<WrittenStep>,
    pub(crate) prompt: Option<String>,
    pub(crate) result: Tag,
    /// The password, and the scene that a wrong answer leads to.
    pub(crate) password: Option<(Option<String>, Tag)>,
}

impl WrittenScene {
    /// Returns where a label points for the scene as a whole.
    pub(crate) fn at(&self) -> Range<usize> {
        self.tag.as_ref().map_or(&self.brace, |tag| &tag.at).clone()
    }

    /// Names the scene for a message.
    pub(crate) fn name(&self) -> String {
        self.title
            .as_deref()
            .map_or("this scene".into(), |title| format!("the scene {}", quoted(title)))
    }

    /// Returns every `result` and `fail`.
    pub(crate) fn targets(&self) -> impl Iterator<Item = &Tag> {
        self.actions
            .iter()
            .flatten()
            .flat_map(|action| {
                [Some(&action.result), action.password.as_ref().map(|(_, fail)| fail)]
            })
            .flatten()
            .chain(self.jumps.iter().map(|jump| &jump.result))
    }

    /// Returns whether it is known where the scene leads.
    pub(crate) fn has_clear_links(&self) -> bool {
        self.actions.is_some() && self.targets().all(Option::is_some)
    }

    pub(crate) fn is_whole(&self) -> bool {
        let is_whole = |action: &WrittenAction| {
            action.prompt.is_some()
                && action.password.as_ref().is_none_or(|(value, _)| value.is_some())
        };
        self.tag.is_some()
            && self.title.is_some()
            && self.description.is_some()
            && self.is_ending.is_some()
            && self.has_clear_links()
            && self.actions.iter().flatten().all(is_whole)
    }
}

impl WrittenAction {
    /// Names the action for a message.
    pub(crate) fn name(&self) -> String {
        quoted(self.prompt.as_deref().unwrap_or("?"))
    }

    /// Returns where a label points for the action as a whole.
    pub(crate) fn at(&self) -> Range<usize> {
        self.result.as_ref().map_or(&self.brace, |tag| &tag.at).clone()
    }
}
