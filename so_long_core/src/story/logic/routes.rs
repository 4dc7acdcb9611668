//! The fewest inputs that lead to each state.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::plot::{Move, Plot};
use super::states::States;

const UNREACHED: u32 = u32::MAX;

pub(crate) struct Routes {
    inputs: Vec<u32>,
    /// For each state but the start: the state before it, and which of that state's edges is taken.
    came_by: Vec<(u32, u32)>,
}

impl Routes {
    pub(crate) fn new(states: &States, only_sure: bool) -> Self {
        let mut inputs = vec![UNREACHED; states.len()];
        let mut came_by = vec![(0, 0); states.len()];
        inputs[0] = 0;
        let mut waiting = BinaryHeap::from([Reverse((0, 0_u32))]);
        while let Some(Reverse((so_far, state))) = waiting.pop() {
            if so_far > inputs[state as usize] {
                continue;
            }
            for (index, edge) in (0..).zip(states.edges(state as usize)) {
                let total = so_far + edge.inputs();
                if (edge.is_sure() || !only_sure) && total < inputs[edge.target()] {
                    inputs[edge.target()] = total;
                    came_by[edge.target()] = (state, index);
                    waiting.push(Reverse((total, edge.target() as u32)));
                }
            }
        }
        Self { inputs, came_by }
    }

    /// Returns how many inputs lead to a state, if any do.
    pub(crate) fn inputs(&self, state: usize) -> Option<u32> {
        Some(self.inputs[state]).filter(|&inputs| inputs != UNREACHED)
    }

    /// Returns for each scene its nearest state among those that are `wanted`.
    pub(crate) fn nearest(
        &self,
        states: &States,
        scenes: usize,
        wanted: impl Fn(usize) -> bool,
    ) -> Vec<Option<usize>> {
        let mut nearest: Vec<Option<usize>> = vec![None; scenes];
        for state in 0..states.len() {
            let best = &mut nearest[states.scene(state)];
            if self.inputs[state] < best.map_or(UNREACHED, |best| self.inputs[best])
                && wanted(state)
            {
                *best = Some(state);
            }
        }
        nearest
    }

    /// Returns the states from this one back to the start, each with the move that led to it.
    pub(crate) fn back_from(
        &self,
        mut state: usize,
        plot: &Plot,
        states: &States,
    ) -> impl Iterator<Item = (usize, Move)> {
        let mut words = plot.variables.first.clone();
        let mut stack = Vec::new();
        let mut moves = Vec::new();
        std::iter::from_fn(move || {
            if state == 0 {
                return None;
            }
            let (before, edge) = self.came_by[state];
            let reached = std::mem::replace(&mut state, before as usize);
            states.unpack(state, &mut words);
            plot.list_moves(states.scene(state), &words, &mut stack, &mut moves);
            Some((reached, moves[edge as usize]))
        })
    }
}
