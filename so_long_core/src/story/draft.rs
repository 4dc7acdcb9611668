//! Scenes as they are written. `None` is a field that could not be read.

use std::ops::Range;

use super::{Action, Links, Password, Scene};
use crate::json::{Fields, Format, Spanned};
use crate::lint::Rule;
use crate::text::quoted;

pub(super) const FORMAT: Format = Format {
    file: None,
    noun: "scene",
    syntax: Rule::StorySyntax,
    schema: Rule::StorySchema,
    nonstandard: Rule::StoryNonstandardJson,
};

pub(super) type Tag = Option<Spanned<u64>>;

pub(super) struct Draft {
    brace: Range<usize>,
    pub(super) tag: Tag,
    pub(super) title: Option<String>,
    description: Option<String>,
    pub(super) is_ending: Option<bool>,
    pub(super) actions: Option<Vec<DraftAction>>,
}

pub(super) struct DraftAction {
    pub(super) prompt: Option<String>,
    pub(super) result: Tag,
    /// The value, and where a wrong answer leads.
    pub(super) password: Option<(Option<String>, Tag)>,
}

impl Draft {
    pub(super) fn read(fields: &mut Fields) -> Self {
        let (flag, actions) =
            (fields.flag("gameOver"), fields.objects("actions", "action", DraftAction::read));
        let has_actions = actions.as_ref().is_some_and(|actions| !actions.is_empty());
        let is_ending = match flag {
            Some(Spanned { value: true, at }) if has_actions => {
                fields.report(
                    at,
                    || "this ending has actions".into(),
                    || "remove them, or set `gameOver` to `false`".into(),
                );
                None
            }
            flag => flag.map(|flag| flag.value),
        };
        Self {
            brace: fields.at(),
            tag: fields.whole_number("tag"),
            title: fields.name("title").map(|title| title.value),
            description: fields.strings("description", true).map(|lines| lines.join("\n")),
            is_ending,
            actions,
        }
    }

    /// Where to point at the scene as a whole.
    pub(super) fn at(&self) -> Range<usize> {
        self.tag.as_ref().map_or(&self.brace, |tag| &tag.at).clone()
    }

    /// For a message.
    pub(super) fn name(&self) -> String {
        self.title
            .as_deref()
            .map_or("this scene".into(), |title| format!("the scene {}", quoted(title)))
    }

    /// Every `result` and `fail`.
    pub(super) fn targets(&self) -> impl Iterator<Item = &Tag> {
        self.actions
            .iter()
            .flatten()
            .flat_map(|action| {
                [Some(&action.result), action.password.as_ref().map(|(_, fail)| fail)]
            })
            .flatten()
    }

    /// Whether it is known where the scene leads.
    pub(super) fn has_clear_links(&self) -> bool {
        self.actions.is_some() && self.targets().all(Option::is_some)
    }

    pub(super) fn is_whole(&self) -> bool {
        let is_whole = |action: &DraftAction| {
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

    pub(super) fn finish(self, links: &Links) -> Option<Scene> {
        let finish = |action: DraftAction| {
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
        let actions = self.actions?.into_iter().map(finish).collect::<Option<_>>()?;
        Some(Scene {
            tag: self.tag?.value,
            title: self.title?,
            description: self.description?,
            actions,
        })
    }
}

impl DraftAction {
    fn read(fields: &mut Fields) -> Self {
        let password = |fields: &mut Fields| (typeable(fields), fields.whole_number("fail"));
        Self {
            prompt: fields.name("prompt").map(|prompt| prompt.value),
            result: fields.whole_number("result"),
            password: fields.has("password").then(|| fields.object("password", password)).flatten(),
        }
    }
}

fn typeable(fields: &mut Fields) -> Option<String> {
    let password = fields.name("value")?;
    if password.value.trim().contains(char::is_control) {
        fields.report(
            password.at,
            || "this password cannot be typed".into(),
            || "remove its line breaks and control characters".into(),
        );
        return None;
    }
    Some(password.value)
}
