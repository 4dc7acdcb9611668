//! What a story does, without its words. The game and the proof both move through it.

use std::ops::Range;

use super::expression::Expression;
use super::variables::{FALSE, Slot, TRUE, Variables};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Plot {
    pub(crate) variables: Variables,
    /// One for each scene, in the order of the file.
    pub(crate) nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    pub(crate) steps: Vec<Step>,
    pub(crate) jumps: Vec<Jump>,
    pub(crate) choices: Vec<Choice>,
    /// The parts of the description. Empty if none has a condition.
    pub(crate) parts: Vec<Part>,
}

/// Assignments that all see the values from before the step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) condition: Option<Expression>,
    pub(crate) assignments: Vec<(Slot, Expression)>,
}

/// A way on that the scene takes by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Jump {
    pub(crate) condition: Option<Expression>,
    pub(crate) scene: Option<usize>,
}

/// An action. Only in a story with faults may it lead to no scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) condition: Option<Expression>,
    pub(crate) steps: Vec<Step>,
    pub(crate) scene: Option<usize>,
    /// For an action with a password, where a wrong answer leads.
    pub(crate) fail: Option<Option<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub(crate) bytes: Range<usize>,
    pub(crate) starts_line: bool,
    pub(crate) condition: Option<Expression>,
}

/// One way out of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// `None` if the scene leads on by itself.
    pub(crate) pick: Option<Pick>,
    /// `false` if its condition is `maybe`.
    pub(crate) is_sure: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pick {
    /// The index among all the actions of the scene.
    pub(crate) action: usize,
    /// What the reader types: its place among the open actions, from 1.
    pub(crate) number: usize,
    /// For an action with a password, whether the answer is right.
    pub(crate) answer: Option<bool>,
}

impl Move {
    /// Returns how many lines the reader types for it.
    pub(crate) fn inputs(self) -> u32 {
        self.pick.map_or(0, |pick| 1 + u32::from(pick.answer.is_some()))
    }
}

impl Plot {
    /// Returns whether anything but the scene decides what a reader sees or can do.
    pub(crate) fn has_state(&self) -> bool {
        !self.variables.first.is_empty()
    }

    /// Returns each slot that some `set` reads.
    pub(crate) fn slots_read_by_steps(&self) -> impl Iterator<Item = Slot> {
        let values = self.steps().flat_map(|step| {
            step.assignments.iter().map(|(_, value)| value).chain(&step.condition)
        });
        values.flat_map(Expression::slots)
    }

    /// Returns the steps of every scene and action.
    pub(crate) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.nodes.iter().flat_map(|node| {
            node.choices.iter().flat_map(|choice| &choice.steps).chain(&node.steps)
        })
    }

    /// Marks a scene as visited, and applies its `set`.
    pub(crate) fn enter(&self, scene: usize, words: &mut [i32], stack: &mut Vec<i32>) {
        if let Some(slot) = self.variables.visits.get(&scene) {
            slot.set(words, TRUE);
        }
        apply(&self.nodes[scene].steps, words, stack);
    }

    /// Returns the way on that a scene takes by itself, if it takes one.
    pub(crate) fn jump(&self, scene: usize, words: &[i32], stack: &mut Vec<i32>) -> Option<&Jump> {
        self.nodes[scene].jumps.iter().find(|jump| truth(&jump.condition, words, stack) == TRUE)
    }

    /// Replaces `moves` with every way out of a state.
    pub(crate) fn list_moves(
        &self,
        from: usize,
        words: &[i32],
        stack: &mut Vec<i32>,
        moves: &mut Vec<Move>,
    ) {
        moves.clear();
        if let Some(jump) = self.jump(from, words, stack) {
            moves.extend(jump.scene.map(|to| Move { from, to, pick: None, is_sure: true }));
            return;
        }
        let mut number = 0;
        for (action, choice) in self.nodes[from].choices.iter().enumerate() {
            let is_open = truth(&choice.condition, words, stack);
            if is_open == FALSE {
                continue;
            }
            number += 1;
            let step = |to, answer| Move {
                from,
                to,
                pick: Some(Pick { action, number, answer }),
                is_sure: is_open == TRUE,
            };
            if let Some(to) = choice.scene {
                moves.push(step(to, choice.fail.map(|_| true)));
            }
            if let Some(Some(to)) = choice.fail {
                moves.push(step(to, Some(false)));
            }
        }
    }

    /// Applies the action's `set`, unless the answer is wrong, and enters the next scene.
    pub(crate) fn follow(&self, step: Move, words: &mut [i32], stack: &mut Vec<i32>) {
        if let Some(pick) = step.pick
            && pick.answer != Some(false)
        {
            apply(&self.nodes[step.from].choices[pick.action].steps, words, stack);
        }
        self.enter(step.to, words, stack);
    }
}

/// Returns the truth of a condition. One that is left out is true.
pub(crate) fn truth(condition: &Option<Expression>, words: &[i32], stack: &mut Vec<i32>) -> i32 {
    condition.as_ref().map_or(TRUE, |condition| condition.evaluate(words, stack))
}

pub(crate) fn apply(steps: &[Step], words: &mut [i32], stack: &mut Vec<i32>) {
    for step in steps {
        if truth(&step.condition, words, stack) != TRUE {
            continue;
        }
        for (_, expression) in &step.assignments {
            let value = expression.evaluate(words, stack);
            stack.push(value);
        }
        for (slot, _) in step.assignments.iter().rev() {
            slot.set(words, stack.pop().unwrap_or_default());
        }
    }
}

/// Returns how many operations some steps take at most.
pub(crate) fn effort_of(steps: &[Step]) -> usize {
    let mut effort = 0;
    for step in steps {
        let values = step.assignments.iter().map(|(_, expression)| expression);
        effort += 1 + step.condition.iter().chain(values).map(|each| each.0.len()).sum::<usize>();
    }
    effort
}
