//! The shape of a story's file, for writing.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use crate::convert::twine::logic::formula::Formula;
use crate::story::logic::variables::{Type, Value};
use crate::story::save::to_json;

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Scene {
    pub(super) tag: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) story_title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) story_id: Option<String>,
    pub(super) scene_id: String,
    pub(super) title: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) variables: BTreeMap<String, Json>,
    #[serde(skip_serializing_if = "Steps::is_empty")]
    pub(super) set: Steps,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) leads_on: Vec<Jump>,
    pub(super) description: Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) unread_code: Option<String>,
    pub(super) game_over: bool,
    pub(super) actions: Vec<Action>,
}

#[derive(Clone, Serialize)]
pub(super) struct Action {
    pub(super) prompt: String,
    pub(super) result: usize,
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    pub(super) condition: Option<String>,
    #[serde(skip_serializing_if = "Steps::is_empty")]
    pub(super) set: Steps,
    /// The markup that it comes from.
    #[serde(skip)]
    pub(super) origin: (usize, usize),
}

#[derive(Clone, Serialize)]
pub(super) struct Jump {
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    pub(super) condition: Option<String>,
    pub(super) result: usize,
}

#[derive(Clone, Serialize)]
struct Step {
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    condition: Option<String>,
    set: BTreeMap<String, Json>,
}

#[derive(Clone, Default)]
pub(super) struct Steps(Vec<Step>);

impl Steps {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds assignments that happen at once. They join the step before them if they do not depend on it.
    pub(super) fn add(&mut self, condition: &Formula, assignments: Vec<(String, Formula)>) {
        const LARGEST_STEP: usize = 12;
        if condition.is(false) || assignments.is_empty() {
            return;
        }
        let condition = written(condition);
        let depends_on = |name: &String| {
            assignments.iter().any(|(set, value)| set == name || value.text.contains(name))
                || condition.as_ref().is_some_and(|condition| condition.contains(name))
        };
        let joins = self.0.last().is_some_and(|last| {
            last.condition == condition
                && last.set.len() < LARGEST_STEP
                && !last.set.keys().any(depends_on)
        });
        if !joins {
            self.0.push(Step { condition, set: BTreeMap::new() });
        }
        let last = self.0.len() - 1;
        for (name, formula) in assignments {
            let plain = formula.constant.filter(|value: &Value| value.kind() != Type::Text);
            self.0[last].set.insert(name, plain.map_or(Json::String(formula.text), to_json));
        }
    }

    pub(super) fn set(&mut self, variable: Formula, value: Formula) {
        self.add(&Formula::truth(true), vec![(variable.text, value)]);
    }

    pub(super) fn append(&mut self, mut later: Self) {
        self.0.append(&mut later.0);
    }
}

impl Serialize for Steps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.as_slice() {
            [Step { condition: None, set }] => set.serialize(serializer),
            steps => steps.serialize(serializer),
        }
    }
}

/// Returns the `if` for a condition. One that is always true needs none.
pub(super) fn written(condition: &Formula) -> Option<String> {
    if condition.is(true) { None } else { Some(condition.text.clone()) }
}
