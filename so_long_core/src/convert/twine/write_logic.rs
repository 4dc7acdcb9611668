//! A story's variables and conditions as Harlowe's macros.

use std::collections::HashMap;

use super::write::as_text;
use crate::story::logic::expression::{Expression, Operation, Operator};
use crate::story::logic::plot::{Node, Plot, Step};
use crate::story::logic::variables::{Fragment, MAYBE, Slot, Type, Value};

/// Harlowe has no `maybe`. A random choice between two equal answers plays as ours does, and is
/// read back as a `maybe`.
const UNSURE: [&str; 2] = ["(either: false, false)", "(either: true, true)"];

pub(super) struct Harlowe<'a> {
    plot: &'a Plot,
    passages: &'a [String],
    /// The code that reads each slot.
    slots: HashMap<Slot, String>,
}

impl<'a> Harlowe<'a> {
    pub(super) fn new(plot: &'a Plot, passages: &'a [String]) -> Self {
        let mut slots = HashMap::new();
        let declared = &plot.variables.declared;
        for (index, (name, variable)) in declared.iter().enumerate() {
            let mut plain = name.clone();
            if !name.is_ascii() || !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
                plain = format!("variable_{index}");
                while declared.contains_key(&plain) {
                    plain.push('x');
                }
            }
            slots.insert(variable.slot, format!("${plain}"));
        }
        for (&scene, &slot) in &plot.variables.visits {
            slots.insert(slot, format!("(visited: {})", string(&passages[scene])));
        }
        Self { plot, passages, slots }
    }

    pub(super) fn first_values(&self) -> String {
        let variables = &self.plot.variables;
        let mut code = String::from("{\n");
        for &variable in variables.declared.values() {
            code += &format!(
                "(set: {} to {})\n",
                self.slots[&variable.slot],
                constant(variables.value(variable, &variables.first))
            );
        }
        code + "}"
    }

    /// Returns what a passage does before it shows anything.
    pub(super) fn entry(&self, node: &Node) -> String {
        let mut code = self.steps(&node.steps);
        for jump in &node.jumps {
            let target = string(&self.passages[jump.scene.unwrap_or_default()]);
            code += &self.shown_if(&jump.condition, &format!("(go-to: {target})"));
        }
        if code.is_empty() { code } else { code + "\\\n" }
    }

    pub(super) fn description(&self, text: &str, node: &Node) -> String {
        let mut code = String::new();
        if node.parts.is_empty() {
            code.extend(text.lines().map(|line| self.text(line) + "\n"));
        }
        for line in node.parts.chunk_by(|_, next| !next.starts_line) {
            for part in line {
                let lines = text[part.bytes.clone()].split('\n').map(|line| self.text(line));
                let ending = if line.len() == 1 { "\n" } else { "" };
                code +=
                    &self.shown_if(&part.condition, &(Vec::from_iter(lines).join("\n") + ending));
            }
            code += if line.len() == 1 { "" } else { "\n" };
        }
        code
    }

    pub(super) fn link(&self, prompt: &str, steps: &[Step], scene: Option<usize>) -> String {
        let target = &self.passages[scene.unwrap_or_default()];
        let words = self.text(prompt);
        if steps.is_empty() && self.plot.variables.fragments(prompt).len() == 1 {
            return format!("[[{words}->{target}]]");
        }
        format!("(link: {})[{}(go-to: {})]", string(&words), self.steps(steps), string(target))
    }

    /// Wraps markup in its condition, if it has one.
    pub(super) fn shown_if(&self, condition: &Option<Expression>, markup: &str) -> String {
        match condition {
            Some(condition) => format!("(if: {})[{markup}]", self.expression(condition)),
            None => markup.to_owned(),
        }
    }

    fn text(&self, line: &str) -> String {
        let mut code = String::new();
        for fragment in self.plot.variables.fragments(line) {
            code += &match fragment {
                Fragment::Words(words) => as_text(words),
                Fragment::Variable(name) => format!(
                    "(verbatim-print: {})",
                    self.slots[&self.plot.variables.declared[name].slot]
                ),
            };
        }
        code
    }

    fn steps(&self, steps: &[Step]) -> String {
        let mut code = String::new();
        for step in steps {
            let mut sets = String::new();
            let mut afterwards = String::new();
            for (slot, value) in &step.assignments {
                let name = &self.slots[slot];
                if step
                    .assignments
                    .iter()
                    .any(|(other, value)| other != slot && value.slots().any(|read| read == *slot))
                {
                    // The others must still see the old value.
                    let held = format!("_new_{}", &name[1..]);
                    sets += &format!("(set: {held} to {})", self.expression(value));
                    afterwards += &format!("(set: {name} to {held})");
                } else {
                    sets += &format!("(set: {name} to {})", self.expression(value));
                }
            }
            code += &self.shown_if(&step.condition, &(sets + &afterwards));
        }
        code
    }

    /// Returns code that is true wherever the expression is not surely false.
    fn expression(&self, expression: &Expression) -> String {
        let mut stack: Vec<Written> = Vec::new();
        for operation in &expression.0 {
            let written = match *operation {
                Operation::Constant(Type::Truth, MAYBE) => Written::maybe(),
                Operation::Constant(kind, word) => {
                    Written::plain(constant(self.plot.variables.decode(kind, word)))
                }
                Operation::Load(slot) => Written::plain(self.slots[&slot].clone()),
                Operation::Negate => {
                    Written::plain(format!("(0 - {})", stack.pop().unwrap_or_default().at_most))
                }
                Operation::Not => {
                    let inner = stack.pop().unwrap_or_default();
                    let not = |code: &str| format!("(not {code})");
                    Written {
                        at_most: not(inner.surely()),
                        at_least: inner.at_least.as_ref().map(|_| not(&inner.at_most)),
                    }
                }
                Operation::Binary(operator, _) => {
                    let right = stack.pop().unwrap_or_default();
                    stack.pop().unwrap_or_default().join(operator, &right)
                }
            };
            stack.push(written);
        }
        let code = stack.pop().unwrap_or_default().at_most;
        let is_compound = matches!(
            expression.0.last(),
            Some(Operation::Binary(..) | Operation::Not | Operation::Negate)
        );
        if is_compound && code != UNSURE[1] { code[1..code.len() - 1].to_owned() } else { code }
    }
}

/// Code for a value, with parentheses around each operator.
#[derive(Default)]
struct Written {
    /// The code with each `maybe` falling so that it is true, if it can be.
    at_most: String,
    /// The same so that it is false. `None` if it has no `maybe`.
    at_least: Option<String>,
}

impl Written {
    fn plain(code: String) -> Self {
        Self { at_most: code, at_least: None }
    }

    fn maybe() -> Self {
        Self { at_most: UNSURE[1].into(), at_least: Some(UNSURE[0].into()) }
    }

    fn surely(&self) -> &str {
        self.at_least.as_ref().unwrap_or(&self.at_most)
    }

    fn join(&self, operator: Operator, right: &Self) -> Self {
        let is_unsure = self.at_least.is_some() || right.at_least.is_some();
        let symbol = match operator {
            Operator::Equal | Operator::NotEqual if is_unsure => return Self::maybe(),
            Operator::Equal => "is",
            Operator::NotEqual => "is not",
            other => other.symbol(),
        };
        Self {
            at_most: format!("({} {symbol} {})", self.at_most, right.at_most),
            at_least: is_unsure.then(|| format!("({} {symbol} {})", self.surely(), right.surely())),
        }
    }
}

fn constant(value: Value) -> String {
    match value {
        Value::Text(text) => string(&text),
        other => other.printed(),
    }
}

fn string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
