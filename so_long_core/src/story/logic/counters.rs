//! Finds the counters that only ever go one way, and are only compared with plain numbers.
//!
//! Past the furthest of those numbers, all the values of such a counter act alike, so the search
//! can stop counting there. A loop that earns a coin each time then has few states.

use std::ops::RangeInclusive;

use super::expression::Operation::{Binary, Constant, Load, Negate};
use super::expression::{Expression, Operator};
use super::plot::Plot;
use super::variables::{Slot, Type};

#[derive(Clone, Default)]
struct Uses {
    rises: bool,
    falls: bool,
    /// It is set or read in any other way.
    is_irregular: bool,
    least: i32,
    most: i32,
}

/// Returns for each word the range outside which its values act as the nearest end does.
/// An assignment counts only if its slot `matters`.
pub(super) fn ranges(plot: &Plot, matters: impl Fn(Slot) -> bool) -> Vec<RangeInclusive<i32>> {
    let mut words = vec![Uses::default(); plot.variables.first.len()];
    for node in &plot.nodes {
        let jumps = node.jumps.iter().flat_map(|jump| &jump.condition);
        for condition in jumps.chain(node.choices.iter().flat_map(|choice| &choice.condition)) {
            note_reads(condition, &mut words);
        }
        for step in node.choices.iter().flat_map(|choice| &choice.steps).chain(&node.steps) {
            step.condition.iter().for_each(|condition| note_reads(condition, &mut words));
            for (slot, value) in step.assignments.iter().filter(|(slot, _)| matters(*slot)) {
                match value.0[..] {
                    [Constant(..)] | [Constant(..), Negate] => {}
                    [
                        Load(read),
                        Constant(_, amount),
                        Binary(operator @ (Operator::Add | Operator::Subtract), _),
                    ] if read == *slot => {
                        let rises = (amount >= 0) == (operator == Operator::Add);
                        words[slot.word].rises |= rises;
                        words[slot.word].falls |= !rises;
                    }
                    _ => {
                        words[slot.word].is_irregular = true;
                        note_reads(value, &mut words);
                    }
                }
            }
        }
    }
    let range = |uses: Uses| match (uses.is_irregular, uses.rises, uses.falls) {
        (false, true, false) => i32::MIN..=uses.most + 1,
        (false, false, true) => uses.least - 1..=i32::MAX,
        _ => i32::MIN..=i32::MAX,
    };
    words.into_iter().map(range).collect()
}

fn note_reads(expression: &Expression, words: &mut [Uses]) {
    for (index, operation) in expression.0.iter().enumerate() {
        let Load(slot) = operation else { continue };
        let uses = &mut words[slot.word];
        let number = match expression.0[index + 1..] {
            [Constant(_, number), Binary(operator, _), ..] if operator.gives() == Type::Truth => {
                number
            }
            [Constant(_, number), Negate, Binary(operator, _), ..]
                if operator.gives() == Type::Truth =>
            {
                -number
            }
            _ => {
                uses.is_irregular = true;
                continue;
            }
        };
        uses.least = uses.least.min(number);
        uses.most = uses.most.max(number);
    }
}
