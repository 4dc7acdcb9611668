//! Puts what the proof has found into words.

use std::collections::HashMap;

use super::parsed::ParsedStory;
use crate::story::logic::expression::Expression;
use crate::story::logic::plot::Move;
use crate::story::logic::proof::Proof;
use crate::story::logic::variables::{Slot, Type, Variable};
use crate::text::{count, quoted};

/// A list in a message has at most this many entries.
const MOST_LISTED: usize = 12;
/// A message gives at most this many inputs, where a run of equal ones counts once.
const MOST_INPUTS: usize = 200;

/// Joins some entries with commas, and counts those that are too many.
pub(crate) fn listed(entries: impl Iterator<Item = String>) -> String {
    let mut entries = entries.fuse();
    let mut text = Vec::from_iter(entries.by_ref().take(MOST_LISTED)).join(", ");
    let more = entries.count();
    if more > 0 {
        text += &format!(" and {more} more");
    }
    text
}

impl ParsedStory {
    /// Returns what to type for some moves, and the prompts that this chooses.
    pub(crate) fn tell_inputs(&self, moves: &[Move]) -> String {
        let mut inputs = Vec::new();
        let mut prompts = Vec::new();
        let picks = Vec::from_iter(moves.iter().filter_map(|step| Some((step.from, step.pick?))));
        let mut runs = picks.chunk_by(|first, second| first == second);
        for run in runs.by_ref().take(MOST_INPUTS) {
            let (scene, pick) = run[0];
            let answer = match pick.answer {
                None => "",
                Some(true) => " and the password",
                Some(false) => " and a wrong password",
            };
            let input = format!("{}{answer}", pick.number);
            let prompt =
                self.scenes()[scene].actions.as_deref().unwrap_or_default()[pick.action].name();
            if run.len() > MOST_LISTED {
                inputs.push(format!("{input} ({} times)", run.len()));
                prompts.push(format!("{prompt} {} times", run.len()));
            } else {
                inputs.extend(vec![input; run.len()]);
                prompts.extend(vec![prompt; run.len()]);
            }
        }
        let more: usize = runs.map(<[_]>::len).sum();
        if more > 0 {
            return format!("{}, and {} after these", inputs.join(", "), count(more, "choice"));
        }
        if prompts.len() > MOST_LISTED {
            prompts.splice(..prompts.len() - MOST_LISTED, ["…".to_owned()]);
        }
        format!("{} ({})", inputs.join(", "), prompts.join(" → "))
    }

    /// Returns the values after some moves, with those first that still matter.
    pub(crate) fn tell_values(&self, proof: &Proof, moves: &[Move]) -> String {
        let mut scene = proof.states.scene(0);
        let mut words = self.plot.variables.first.clone();
        let mut stack = Vec::new();
        self.plot.enter(scene, &mut words, &mut stack);
        for &step in moves {
            self.plot.follow(step, &mut words, &mut stack);
            scene = step.to;
        }
        let mut named = self.named_slots();
        named.sort_by_key(|(_, variable)| !proof.states.matters(scene, variable.slot));
        listed(named.iter().map(|(name, variable)| {
            format!("{name} = {}", self.plot.variables.value(*variable, &words).in_message())
        }))
    }

    /// Returns the values that a condition's variables can have in a scene.
    pub(crate) fn tell_ranges(
        &self,
        proof: &Proof,
        scene: usize,
        condition: &Expression,
    ) -> String {
        let mut named = self.named_slots();
        let read: std::collections::HashSet<Slot> = condition.slots().collect();
        named.retain(|(_, variable)| read.contains(&variable.slot));
        named.truncate(MOST_LISTED);
        let ranges = self.ranges(proof, &named, |found| found == scene);
        let mut clauses = Vec::new();
        for ((name, variable), (least, most)) in named.iter().zip(ranges) {
            let value = |word| self.plot.variables.decode(variable.kind, word).in_message();
            let range = proof.states.range(variable.slot);
            if most == *range.end() {
                clauses.push(format!("`{name}` is at least {least} here"));
            } else if least == *range.start() {
                clauses.push(format!("`{name}` is at most {most} here"));
            } else if least == most {
                let cause =
                    if self.is_ever_set(variable.slot) { "" } else { ", since nothing sets it" };
                clauses.push(format!("`{name}` is always {} here{cause}", value(least)));
            } else if variable.kind == Type::Number {
                clauses.push(format!("`{name}` is from {least} to {most} here"));
            }
        }
        clauses.join("; ")
    }

    /// Names the number that has the widest range of values, with that range.
    pub(crate) fn tell_widest_number(&self, proof: &Proof) -> Option<String> {
        let mut named = self.named_slots();
        named.retain(|(_, variable)| variable.kind == Type::Number);
        let ranges = self.ranges(proof, &named, |_| true);
        let widths = named.iter().zip(ranges).filter(|(_, (least, most))| least < most);
        let ((name, _), (least, most)) = widths.max_by_key(|(_, (least, most))| most - least)?;
        Some(format!("`{name}` has gone from {least} to {most}"))
    }

    /// Names the scene by its title alone.
    pub(crate) fn title_of(&self, scene: usize) -> String {
        quoted(self.scenes()[scene].title.as_deref().unwrap_or("?"))
    }

    /// Returns the least and the greatest value that matters, of each variable in some scenes.
    fn ranges(
        &self,
        proof: &Proof,
        named: &[(String, Variable)],
        is_wanted: impl Fn(usize) -> bool,
    ) -> Vec<(i32, i32)> {
        let mut ranges = vec![(i32::MAX, i32::MIN); named.len()];
        let mut words = self.plot.variables.first.clone();
        let mut in_use = HashMap::new();
        for state in 0..proof.states.len() {
            let scene = proof.states.scene(state);
            if !is_wanted(scene) {
                continue;
            }
            proof.states.unpack(state, &mut words);
            let matters = |&index: &usize| proof.states.matters(scene, named[index].1.slot);
            for &index in &*in_use
                .entry(scene)
                .or_insert_with(|| Vec::from_iter((0..named.len()).filter(matters)))
            {
                let value = named[index].1.slot.get(&words);
                ranges[index] = (ranges[index].0.min(value), ranges[index].1.max(value));
            }
        }
        ranges
    }

    /// Returns each variable, and each `visited` that an expression asks for.
    fn named_slots(&self) -> Vec<(String, Variable)> {
        let variables = &self.plot.variables;
        let mut named = Vec::from_iter(
            variables.declared.iter().map(|(name, variable)| (format!("{name:.60}"), *variable)),
        );
        for (&scene, &slot) in &variables.visits {
            let tag = self.scenes()[scene].tag.as_ref().map_or(0, |tag| tag.value);
            named.push((format!("visited({tag})"), Variable { kind: Type::Truth, slot }));
        }
        named
    }

    fn is_ever_set(&self, slot: Slot) -> bool {
        self.plot.steps().any(|step| step.assignments.iter().any(|(set, _)| *set == slot))
            || self.plot.variables.visits.values().any(|visit| *visit == slot)
    }
}
