//! Everything that some enemies may do together, round after round.
//!
//! A *stride* is what one enemy does in one round, and a round is a stride for each. Rounds form a
//! graph: an enemy that must go straight on has one next round, and one that may turn two ways has
//! two. The graph is built as a proof asks for it.

use std::collections::HashMap;

use super::mover::{Mover, Stride};
use crate::grid::Grid;

/// The rounds that enemies can go through, numbered as they are met. A round is a stride for each.
pub(crate) struct Patrol<'a> {
    grid: &'a Grid,
    rounds: Vec<Vec<Stride>>,
    numbers: HashMap<Vec<Stride>, usize>,
    /// How many rounds at the start are known to come in that order.
    known: usize,
    /// The enemies that are followed after the known rounds, each with its index in those.
    followed: Vec<(usize, Mover)>,
    /// The rounds that the game may start with.
    pub(crate) first: Vec<usize>,
}

impl<'a> Patrol<'a> {
    /// Follows the enemy that starts on `tile`, under any seed.
    pub(crate) fn of_enemy(grid: &'a Grid, tile: usize, mover: Mover) -> Self {
        let mut patrol = Self::after(grid, Vec::new(), vec![(0, mover)]);
        patrol.first = mover
            .first_strides(grid, tile)
            .into_iter()
            .map(|stride| patrol.number(vec![stride]))
            .collect();
        patrol
    }

    /// Takes the `known` rounds of one seed, and then follows whatever the `followed` enemies may
    /// do.
    pub(crate) fn after(
        grid: &'a Grid,
        known: Vec<Vec<Stride>>,
        followed: Vec<(usize, Mover)>,
    ) -> Self {
        Self {
            grid,
            known: known.len(),
            rounds: known,
            numbers: HashMap::new(),
            followed,
            first: vec![0],
        }
    }

    pub(crate) fn round(&self, number: usize) -> &[Stride] {
        &self.rounds[number]
    }

    /// Returns the rounds that may follow one; `None` if they are too many to list.
    pub(crate) fn next(&mut self, number: usize) -> Option<Vec<usize>> {
        const MAX_FOLLOWING: usize = 256;
        if number + 1 < self.known {
            return Some(vec![number + 1]);
        }
        let mut strides = self.rounds[number].clone();
        if number + 1 == self.known {
            strides = self.followed.iter().map(|&(enemy, _)| strides[enemy]).collect();
        }
        let mut rounds = vec![Vec::new()];
        for (&stride, &(_, mover)) in strides.iter().zip(&self.followed) {
            let choices = mover.next_strides(self.grid, stride);
            let with = |round: &Vec<Stride>| {
                choices.iter().map(|&choice| [&round[..], &[choice]].concat()).collect::<Vec<_>>()
            };
            rounds = rounds.iter().flat_map(with).collect();
            if rounds.len() > MAX_FOLLOWING {
                return None;
            }
        }
        Some(rounds.into_iter().map(|round| self.number(round)).collect())
    }

    fn number(&mut self, round: Vec<Stride>) -> usize {
        *self.numbers.entry(round).or_insert_with_key(|round| {
            self.rounds.push(round.clone());
            self.rounds.len() - 1
        })
    }
}
