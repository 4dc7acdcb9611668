//! Reads the scenes of a story.

use jsonc_parser::ast;

use super::written::{
    Condition, WrittenAction, WrittenJump, WrittenPart, WrittenScene, WrittenStep, WrittenValue,
};
use crate::json::fields::{Fields, whole_number};
use crate::json::{Format, JsonFaults, Spanned};
use crate::story::logic::variables::{LARGEST, Value};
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
        fields.allow_only(&[
            "tag",
            "title",
            "description",
            "gameOver",
            "actions",
            "storyTitle",
            "storyId",
            "sceneId",
            "variables",
            "set",
            "leadsOn",
            "unreadCode",
        ]);
        let mut jumps = Vec::new();
        if fields.has("leadsOn") {
            jumps = fields.objects("leadsOn", "way on", WrittenJump::read).unwrap_or_default();
        }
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
            Some(Spanned { value: true, at }) if !jumps.is_empty() => {
                let help = "remove `leadsOn`, or set `gameOver` to `false`";
                fields.report(at, || "this ending leads on".into(), || help.into());
                None
            }
            flag => flag.map(|flag| flag.value),
        };
        let tag = fields.whole_number("tag");
        let title = fields.name("title").map(|title| title.value);
        let variables = values(fields, "variables");
        if let Some((name, _)) = variables.first()
            && tag.as_ref().is_some_and(|tag| tag.value != 0)
        {
            let message = "only the scene with tag 0 can have `variables`";
            let help = "declare them there, and change them here with `set`";
            fields.report(name.at.clone(), || message.into(), || help.into());
        }
        let mut parts = Vec::new();
        Self {
            brace: fields.at(),
            tag,
            title,
            description: description(fields, &mut parts),
            story_title: fields.any_text("storyTitle"),
            story_id: fields.any_text("storyId"),
            id: fields.any_text("sceneId"),
            is_ending,
            actions,
            variables,
            steps: steps(fields),
            jumps,
            parts,
            unread_code: optional_string(fields, "unreadCode"),
        }
    }
}

impl WrittenAction {
    fn leads_to_start(&self) -> bool {
        self.result.as_ref().is_some_and(|tag| tag.value == 0)
    }

    fn read(fields: &mut Fields) -> Self {
        fields.allow_only(&["prompt", "result", "password", "if", "set"]);
        let password = |fields: &mut Fields| {
            fields.allow_only(&["value", "fail"]);
            (typeable(fields), fields.whole_number("fail"))
        };
        Self {
            brace: fields.at(),
            condition: optional_string(fields, "if"),
            steps: steps(fields),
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

impl WrittenJump {
    fn read(fields: &mut Fields) -> Self {
        fields.allow_only(&["if", "result"]);
        Self { condition: optional_string(fields, "if"), result: fields.whole_number("result") }
    }
}

fn optional_string(fields: &mut Fields, key: &str) -> Condition {
    if fields.has(key) { fields.string(key) } else { None }
}

/// Reads a `set`: one object of values, or an array of steps.
fn steps(fields: &mut Fields) -> Vec<WrittenStep> {
    if !fields.has("set") {
        return Vec::new();
    }
    if !matches!(fields.required("set"), Some(ast::Value::Array(_))) {
        return vec![WrittenStep { condition: None, assignments: values(fields, "set") }];
    }
    let step = |fields: &mut Fields| {
        fields.allow_only(&["if", "set"]);
        fields.required("set");
        WrittenStep { condition: optional_string(fields, "if"), assignments: values(fields, "set") }
    };
    fields.objects("set", "step", step).unwrap_or_default()
}

fn values(fields: &mut Fields, key: &str) -> Vec<WrittenValue> {
    let wanted = "`true`, `false`, a string, or a whole number from -1000000000 to 1000000000";
    fields.entries(key, wanted, |value| match value {
        ast::Value::BooleanLit(truth) => Some(Value::Truth(truth.value)),
        ast::Value::StringLit(text) => Some(Value::Text(text.value.to_string())),
        _ => whole_number(value)
            .filter(|number| (-LARGEST..=LARGEST).contains(number))
            .map(Value::Number),
    })
}

/// Reads a description with all its lines joined, and notes its `parts` if any has a condition.
fn description(fields: &mut Fields, parts: &mut Vec<WrittenPart>) -> Option<String> {
    let lines = match fields.required("description")? {
        ast::Value::Array(lines) => &lines.elements,
        ast::Value::StringLit(text) => return Some(text.value.to_string()),
        other => return fields.mistyped(other, "`description`", "a string, or an array of lines"),
    };
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        if index > 0 {
            text.push('\n');
        }
        let pieces = line.as_array().map_or(std::slice::from_ref(line), |line| &line.elements);
        for (place, piece) in pieces.iter().enumerate() {
            let Some((words, condition)) = part(fields, piece) else {
                parts.clear();
                return None;
            };
            let bytes = text.len()..text.len() + words.len();
            parts.push(WrittenPart { bytes, starts_line: place == 0, condition });
            text += &words;
        }
    }
    if parts.iter().all(|part| part.condition.is_none()) {
        *parts = Vec::new();
    }
    Some(text)
}

fn part<'a>(fields: &mut Fields<'a>, value: &'a ast::Value<'a>) -> Option<(String, Condition)> {
    match value {
        ast::Value::StringLit(text) => Some((text.value.to_string(), None)),
        ast::Value::Object(_) => fields.inside(value, "line", |fields| {
            fields.allow_only(&["if", "text"]);
            Some((fields.string("text")?.value, optional_string(fields, "if")))
        }),
        _ => {
            let wanted = "a string in double quotes, or an object with `if` and `text`";
            fields.mistyped(value, "an entry of `description`", wanted)
        }
    }
}
