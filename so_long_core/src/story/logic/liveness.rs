//! Finds the values that still matter in each scene. A state leaves out all the others.

use std::collections::VecDeque;

use super::expression::Expression;
use super::plot::{Plot, Step, effort_of};

/// Past either limit, every value is taken to matter everywhere.
const MAX_WORDS: usize = 1 << 23;
const MAX_EFFORT: usize = 1 << 28;

/// For each scene, a mask of the values that some later condition may depend on.
pub(super) struct Liveness {
    width: usize,
    /// Empty if everything matters.
    masks: Vec<i32>,
}

impl Liveness {
    pub(super) fn new(plot: &Plot) -> Self {
        Self { width: plot.variables.first.len(), masks: masks(plot).unwrap_or_default() }
    }

    pub(super) fn mask(&self, scene: usize, word: usize) -> i32 {
        if self.masks.is_empty() { !0 } else { self.masks[scene * self.width + word] }
    }

    /// Returns the mask of what matters in any scene.
    pub(super) fn anywhere(&self) -> Vec<i32> {
        if self.masks.is_empty() {
            return vec![!0; self.width];
        }
        let mut union = vec![0; self.width];
        for (index, mask) in self.masks.iter().enumerate() {
            union[index % self.width] |= mask;
        }
        union
    }
}

fn masks(plot: &Plot) -> Option<Vec<i32>> {
    let width = plot.variables.first.len();
    let scenes = plot.nodes.len();
    if width == 0 || width * scenes > MAX_WORDS {
        return None;
    }
    let mut masks = vec![0; width * scenes];
    // For each scene: where the reader can come from, and what is set on that way.
    let mut ways_in: Vec<Vec<(usize, &[Step])>> = vec![Vec::new(); scenes];
    for (from, node) in plot.nodes.iter().enumerate() {
        let mask = &mut masks[from * width..][..width];
        for jump in &node.jumps {
            add_reads(jump.condition.iter(), mask);
            if let Some(to) = jump.scene {
                ways_in[to].push((from, &[]));
            }
        }
        for choice in &node.choices {
            add_reads(choice.condition.iter(), mask);
            if let Some(to) = choice.scene {
                ways_in[to].push((from, &choice.steps));
            }
            if let Some(Some(to)) = choice.fail {
                ways_in[to].push((from, &[]));
            }
        }
    }
    let mut waiting = VecDeque::from_iter((0..scenes).rev());
    let mut is_waiting = vec![true; scenes];
    let mut effort = 0;
    while let Some(scene) = waiting.pop_front() {
        is_waiting[scene] = false;
        let mut at_entry = masks[scene * width..][..width].to_vec();
        step_back(&plot.nodes[scene].steps, &mut at_entry);
        if let Some(slot) = plot.variables.visits.get(&scene) {
            at_entry[slot.word] &= !slot.mask;
        }
        effort += width + effort_of(&plot.nodes[scene].steps);
        for &(from, steps) in &ways_in[scene] {
            effort += width + effort_of(steps);
            if effort > MAX_EFFORT {
                return None;
            }
            let mut needed = at_entry.clone();
            step_back(steps, &mut needed);
            for (known, more) in masks[from * width..].iter_mut().zip(needed) {
                if more & !*known != 0 && !is_waiting[from] {
                    is_waiting[from] = true;
                    waiting.push_back(from);
                }
                *known |= more;
            }
        }
    }
    Some(masks)
}

/// Turns what matters after some steps into what matters before them.
fn step_back(steps: &[Step], mask: &mut [i32]) {
    for step in steps.iter().rev() {
        let mut needed = Vec::from_iter(&step.assignments);
        needed.retain(|(slot, _)| mask[slot.word] & slot.mask != 0);
        if needed.is_empty() {
            continue;
        }
        if step.condition.is_none() {
            for (slot, _) in &needed {
                mask[slot.word] &= !slot.mask;
            }
        }
        add_reads(needed.iter().map(|(_, value)| value).chain(&step.condition), mask);
    }
}

fn add_reads<'a>(expressions: impl Iterator<Item = &'a Expression>, mask: &mut [i32]) {
    for slot in expressions.flat_map(Expression::slots) {
        mask[slot.word] |= slot.mask;
    }
}
