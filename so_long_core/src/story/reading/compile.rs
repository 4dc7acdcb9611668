//! Checks the names and types of a story's expressions, and builds its plot.

use std::ops::Range;

use super::links::Links;
use super::written::{Condition, Tag, WrittenScene, WrittenStep, WrittenValue};
use crate::fault::{Fault, Faults, MAX_PER_RULE};
use crate::json::Spanned;
use crate::story::logic::expression::{Expression, Operation};
use crate::story::logic::grammar::{self, KEYWORDS, Mistake, Token};
use crate::story::logic::plot::{Choice, Jump, Node, Part, Plot, Step};
use crate::story::logic::variables::{FALSE, MAYBE, Type, Value, Variable, Variables, is_in_name};
use crate::text::quoted;

/// Returns the plot, and the faults of its expressions. A faulty condition counts as `maybe`, and a
/// faulty assignment is left out.
pub(crate) fn compile(scenes: &[WrittenScene], links: &Links, text: &[u8]) -> (Plot, Faults) {
    let mut compiler =
        Compiler { links, text, variables: Variables::default(), faults: Faults::default() };
    if let Some(start) = links.scene(0) {
        for variable in &scenes[start].variables {
            compiler.declare(variable);
        }
    }
    let nodes = scenes.iter().map(|scene| compiler.node(scene)).collect();
    (Plot { variables: compiler.variables, nodes }, compiler.faults)
}

/// Returns the name among `known` that is most like `name`.
pub(crate) fn nearest_name<'a>(
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let short = |name: &str| format!("{name:.40}").to_lowercase();
    let name = short(name);
    known.min_by_key(|other| strsim::osa_distance(&name, &short(other)))
}

struct Compiler<'a> {
    links: &'a Links,
    text: &'a [u8],
    variables: Variables,
    faults: Faults,
}

/// Only what decides whether something is shown can be `maybe`.
#[derive(Clone, Copy, PartialEq)]
enum Maybe {
    Allowed,
    Refused,
}

impl Compiler<'_> {
    fn declare(&mut self, (name, value): &WrittenValue) {
        let is_name = name.value.starts_with(|first: char| !first.is_ascii_digit())
            && name.value.chars().all(is_in_name)
            && !KEYWORDS.contains(&name.value.as_str());
        if !is_name {
            let message = format!("{} cannot name a variable", quoted(&name.value));
            let help =
                "use letters, digits and `_`, with no digit first, and no word such as `not`";
            self.report(name.at.clone(), message, help.into());
        } else if self.variables.declared.contains_key(&name.value) {
            let message = format!("{} is declared twice", quoted(&name.value));
            self.report(name.at.clone(), message, "remove one of them".into());
        } else if let Some(value) = value {
            self.variables.declare(&name.value, &value.value);
        }
    }

    fn node(&mut self, scene: &WrittenScene) -> Node {
        let links = self.links;
        let target = |tag: &Tag| links.scene(tag.as_ref()?.value);
        let mut node = Node { steps: self.steps(&scene.steps), ..Node::default() };
        for jump in &scene.jumps {
            let condition = self.condition(&jump.condition, Maybe::Refused);
            node.jumps.push(Jump { condition, scene: target(&jump.result) });
        }
        node.choices.reserve_exact(scene.actions.as_ref().map_or(0, Vec::len));
        for action in scene.actions.iter().flatten() {
            node.choices.push(Choice {
                condition: self.condition(&action.condition, Maybe::Allowed),
                steps: self.steps(&action.steps),
                scene: target(&action.result),
                fail: action.password.as_ref().map(|(_, fail)| target(fail)),
            });
        }
        for part in &scene.parts {
            let condition = self.condition(&part.condition, Maybe::Allowed);
            node.parts.push(Part {
                bytes: part.bytes.clone(),
                starts_line: part.starts_line,
                condition,
            });
        }
        node
    }

    fn steps(&mut self, written: &[WrittenStep]) -> Vec<Step> {
        let mut steps = Vec::new();
        for step in written {
            let condition = self.condition(&step.condition, Maybe::Refused);
            let mut assignments = Vec::new();
            // As everywhere in JSON, the last of a repeated key counts.
            let mut seen = std::collections::HashSet::new();
            for (name, value) in step.assignments.iter().rev() {
                let variable = match self.variable(&name.value, 0..0) {
                    Ok(variable) => variable,
                    Err(mistake) => {
                        self.report(name.at.clone(), mistake.message, mistake.help);
                        continue;
                    }
                };
                if let Some(value) = value
                    && seen.insert(variable.slot)
                    && let Some(expression) = self.assigned(&name.value, variable.kind, value)
                {
                    assignments.push((variable.slot, expression));
                }
            }
            assignments.reverse();
            steps.push(Step { condition, assignments });
        }
        steps
    }

    fn assigned(&mut self, name: &str, wanted: Type, value: &Spanned<Value>) -> Option<Expression> {
        let (expression, kind) = match &value.value {
            Value::Text(source) => self.expression(source, &value.at, Maybe::Refused)?,
            other => {
                (Expression::constant(other.kind(), self.variables.encode(other)), other.kind())
            }
        };
        if kind != wanted {
            let message =
                format!("{} is {}, but this is {}", quoted(name), wanted.name(), kind.name());
            let help = "a variable keeps the type of its first value";
            self.report(inside_quotes(value), message, help.into());
            return None;
        }
        Some(expression)
    }

    fn condition(&mut self, written: &Condition, maybe: Maybe) -> Option<Expression> {
        let written = written.as_ref()?;
        match self.expression(&written.value, &written.at, maybe) {
            Some((expression, Type::Truth)) => return Some(expression),
            Some((_, kind)) => {
                let message = format!("a condition is true or false, but this is {}", kind.name());
                let at = written.at.start + 1..written.at.end - 1;
                self.report(at, message, "compare it, as in `coins > 0`".into());
            }
            None => {}
        }
        Some(Expression::constant(Type::Truth, if maybe == Maybe::Allowed { MAYBE } else { FALSE }))
    }

    /// Reads the expression in the JSON string at `at`.
    fn expression(
        &mut self,
        source: &str,
        at: &Range<usize>,
        maybe: Maybe,
    ) -> Option<(Expression, Type)> {
        match self.check(source, maybe) {
            Ok(checked) => Some(checked),
            Err(Mistake { at: bytes, message, help }) => {
                let in_file =
                    |offset: usize| end_in_file(&source[..offset], self.text, at.start + 1);
                self.report(in_file(bytes.start)..in_file(bytes.end), message, help);
                None
            }
        }
    }

    fn check(&mut self, source: &str, maybe: Maybe) -> Result<(Expression, Type), Mistake> {
        let mut operations = Vec::new();
        let mut types = Vec::new();
        for (token, at) in grammar::parse(source)? {
            let mut operand = |wanted: Option<Type>| {
                let kind = types.pop().unwrap_or(Type::Truth);
                let Some(wanted) = wanted.filter(|&wanted| wanted != kind) else { return Ok(kind) };
                let message = format!(
                    "`{}` needs {}, not {}",
                    &source[at.clone()],
                    wanted.name(),
                    kind.name()
                );
                Err(Mistake::new(at.clone(), message, "no operator mixes types"))
            };
            let (operation, kind) = match token {
                Token::Value(value) => {
                    (Operation::Constant(value.kind(), self.variables.encode(&value)), value.kind())
                }
                Token::Maybe if maybe == Maybe::Refused => {
                    let help = "only the `if` of an action or of a line can be `maybe`";
                    return Err(Mistake::new(at, "`maybe` is not allowed here", help));
                }
                Token::Maybe => (Operation::Constant(Type::Truth, MAYBE), Type::Truth),
                Token::Name(name) => {
                    let variable = self.variable(name, at)?;
                    (Operation::Load(variable.slot), variable.kind)
                }
                Token::Visited(tag) => {
                    let Some(scene) = self.links.scene(tag) else {
                        let help = "correct the number, or add that scene";
                        return Err(Mistake::new(at, format!("no scene has tag {tag}"), help));
                    };
                    (Operation::Load(self.variables.visit_slot(scene)), Type::Truth)
                }
                Token::Negate => (Operation::Negate, operand(Some(Type::Number))?),
                Token::Not => (Operation::Not, operand(Some(Type::Truth))?),
                Token::Binary(operator) => {
                    let right = operand(operator.takes())?;
                    let left = operand(operator.takes())?;
                    if left != right {
                        let message =
                            format!("this compares {} with {}", left.name(), right.name());
                        return Err(Mistake::new(at, message, "no operator mixes types"));
                    }
                    (Operation::Binary(operator, left), operator.gives())
                }
            };
            operations.push(operation);
            types.push(kind);
        }
        Ok((Expression(operations), types.pop().unwrap_or(Type::Truth)))
    }

    fn variable(&self, name: &str, at: Range<usize>) -> Result<Variable, Mistake> {
        if let Some(&variable) = self.variables.declared.get(name) {
            return Ok(variable);
        }
        let mut help = String::from("declare it in the `variables` of the scene with tag 0");
        // A fault past the limit is only counted, so its help would be wasted work.
        if self.faults.listed.len() < MAX_PER_RULE
            && let Some(nearest) =
                nearest_name(name, self.variables.declared.keys().map(String::as_str))
        {
            help = format!(
                "did you mean {}? If not, {help}, or write a string as `'{name:.40}'`",
                quoted(nearest)
            );
        }
        Err(Mistake::new(at, format!("no variable is called {}", quoted(name)), help))
    }

    fn report(&mut self, at: Range<usize>, message: String, help: String) {
        self.faults.add(|| Fault::new(message).at(at, "").with_help(crate::text::printable(&help)));
    }
}

fn inside_quotes(value: &Spanned<Value>) -> Range<usize> {
    let quote = usize::from(value.value.kind() == Type::Text);
    value.at.start + quote..value.at.end - quote
}

/// Returns where `decoded` ends in the file, if it starts at `at` inside a JSON string.
fn end_in_file(decoded: &str, text: &[u8], mut at: usize) -> usize {
    for character in decoded.chars() {
        at += match text.get(at..at + 2) {
            Some(b"\\u") => "\\u0000".len() * character.len_utf16(),
            Some([b'\\', _]) => 2,
            _ => character.len_utf8(),
        };
    }
    at
}
