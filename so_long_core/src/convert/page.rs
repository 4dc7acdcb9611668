//! A story as one web page.

use quick_xml::escape::escape;
use std::collections::HashMap;

use serde_json::{Value as Json, json};

use crate::story::Scene;
use crate::story::Story;
use crate::story::logic::expression::{Expression, Operation};
use crate::story::logic::plot::{Node, Step};
use crate::story::logic::variables::{Fragment, MAYBE, Slot, Type, Variables};
use crate::story::save::{Identity, to_json};
use crate::text::printable;

const STYLE: &str = include_str!("../../assets/story_page.css");
const SCRIPTS: [&str; 3] = [
    include_str!("../../assets/story_rules.js"),
    include_str!("../../assets/story_places.js"),
    include_str!("../../assets/story_page.js"),
];

/// The contents of an `.html` file that plays the story, and asks no host for anything. Whoever
/// reads its source can see the passwords.
pub fn to_html(story: &Story) -> String {
    let variables = &story.plot.variables;
    let mut first = serde_json::Map::new();
    let mut writer = Writer { variables, slots: HashMap::new() };
    for (name, &variable) in &variables.declared {
        first.insert(name.clone(), to_json(variables.value(variable, &variables.first)));
        writer.slots.insert(variable.slot, json!({ "name": name }));
    }
    for (scene, &slot) in &variables.visits {
        writer.slots.insert(slot, json!({ "visited": scene }));
    }
    let scenes = story.scenes().iter().zip(&story.plot.nodes);
    let scenes = Vec::from_iter(scenes.map(|(scene, node)| writer.scene(scene, node)));
    // With no `<`, the author's text cannot end its script element.
    let data =
        json!({ "identity": Identity::of(story), "start": story.start, "hasState": story.plot.has_state(), "first": first, "scenes": scenes }).to_string().replace('<', "\\u003c");
    format!(
        include_str!("../../assets/story_page.html"),
        title = escape(printable(story.title())),
        style = STYLE,
        data = data,
        script = script(),
    )
}

/// Joins the modules into one, so that the page needs no other file.
fn script() -> String {
    let lines = SCRIPTS
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "));
    String::from_iter(lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]))
}

/// Writes scenes in the shape that `story_rules.js` describes.
struct Writer<'a> {
    variables: &'a Variables,
    /// The operation that reads each slot.
    slots: HashMap<Slot, Json>,
}

impl Writer<'_> {
    fn scene(&self, scene: &Scene, node: &Node) -> Json {
        let mut actions = Vec::new();
        for (action, choice) in scene.actions.iter().zip(&node.choices) {
            let password = action
                .password
                .as_ref()
                .map(|password| json!({ "value": password.value, "fail": choice.fail }));
            actions.push(json!({
                "prompt": self.text(&action.prompt),
                "when": self.condition(&choice.condition),
                "steps": self.steps(&choice.steps),
                "result": choice.scene,
                "password": password,
            }));
        }
        let mut lines = Vec::new();
        if node.parts.is_empty() {
            lines.push(vec![json!({ "when": null, "text": self.text(scene.description()) })]);
        }
        for line in node.parts.chunk_by(|_, next| !next.starts_line) {
            lines.push(Vec::from_iter(line.iter().map(|part| {
                json!({ "when": self.condition(&part.condition), "text": self.text(&scene.description()[part.bytes.clone()]) })
            })));
        }
        let jumps = node
            .jumps
            .iter()
            .map(|jump| json!({ "when": self.condition(&jump.condition), "result": jump.scene }));
        json!({
            // JavaScript's numbers cannot hold every tag.
            "tag": scene.tag().to_string(),
            "id": scene.id,
            "title": self.text(scene.title()),
            "lines": lines,
            "steps": self.steps(&node.steps),
            "jumps": Vec::from_iter(jumps),
            "actions": actions,
            "isEnding": scene.is_ending(),
        })
    }

    fn text(&self, text: &str) -> Json {
        let fragment = |fragment| match fragment {
            Fragment::Words(words) => json!(words),
            Fragment::Variable(name) => json!({ "name": name }),
        };
        self.variables.fragments(text).into_iter().map(fragment).collect()
    }

    fn steps(&self, steps: &[Step]) -> Json {
        let assignment = |(slot, value): &(Slot, Expression)| {
            json!([self.slots[slot]["name"], self.expression(value)])
        };
        let step = |step: &Step| json!({ "when": self.condition(&step.condition), "set": Vec::from_iter(step.assignments.iter().map(assignment)) });
        steps.iter().map(step).collect()
    }

    fn condition(&self, condition: &Option<Expression>) -> Json {
        condition.as_ref().map_or(Json::Null, |condition| self.expression(condition))
    }

    fn expression(&self, expression: &Expression) -> Json {
        let operation = |operation: &Operation| match *operation {
            Operation::Constant(Type::Truth, MAYBE) => json!({ "value": null }),
            Operation::Constant(kind, word) => {
                json!({ "value": to_json(self.variables.decode(kind, word)) })
            }
            Operation::Load(slot) => self.slots[&slot].clone(),
            Operation::Negate => json!("negate"),
            Operation::Not => json!("not"),
            Operation::Binary(operator, _) => json!(operator.symbol()),
        };
        expression.0.iter().map(operation).collect()
    }
}
