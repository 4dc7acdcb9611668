//! Reads the scenes of a story.

use super::written::{WrittenAction, WrittenScene};
use crate::json::fields::Fields;
use crate::json::{Format, JsonFaults, Spanned};
use crate::text::Document;

/// Returns the scenes, if the file is a JSON array. A file that was too large to read has no
/// document.
pub(crate) fn read_story(
    document: Option<&Document>,
    faults: &mut JsonFaults,
) -> Option<Vec<WrittenScene>> {
    let format = Format { file: None, noun: "scene" };
    let Some(document) = document else {
        format.report_too_large(faults);
        return None;
    };
    format.read(document, faults, WrittenScene::read)
}

impl WrittenScene {
    fn read(fields: &mut Fields) -> Self {
        fields.allow_only(&["tag", "title", "description", "gameOver", "actions", "storyTitle"]);
        let flag = fields.flag("gameOver");
        let actions = fields.objects("actions", "action", WrittenAction::read);
        let has_actions = actions.as_ref().is_some_and(|actions| !actions.is_empty());
        let is_ending = match flag {
            Some(Spanned { value: true, at }) if has_actions => {
                let help = if actions.iter().flatten().any(WrittenAction::leads_to_start) {
                    "an ending needs no \"play again\": write `\"actions\": []`, since the player \
                     can always start anew"
                } else {
                    "remove them, or set `gameOver` to `false`"
                };
                fields.report(at, || "this ending has actions".into(), || help.into());
                None
            }
            flag => flag.map(|flag| flag.value),
        };
        Self {
            brace: fields.at(),
            tag: fields.whole_number("tag"),
            title: fields.name("title").map(|title| title.value),
            description: fields.prose("description"),
            story_title: fields.any_text("storyTitle"),
            is_ending,
            actions,
        }
    }
}

impl WrittenAction {
    fn leads_to_start(&self) -> bool {
        self.result.as_ref().is_some_and(|tag| tag.value == 0)
    }

    fn read(fields: &mut Fields) -> Self {
        fields.allow_only(&["prompt", "result", "password"]);
        let password = |fields: &mut Fields| {
            fields.allow_only(&["value", "fail"]);
            (typeable(fields), fields.whole_number("fail"))
        };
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
