//! Proves that enemies bar the way, by playing a game that is easier than the real one.
//!
//! Trying every seed and every timing is too much. So the player is given gifts: they choose where
//! the enemies turn, they need only one collectible at a time, and in real time they are infinitely
//! fast. A state is then only the player's tile and the enemies' round, and all states can be
//! visited. What cannot be fetched even so, no skill or seed will get.
//!
//! ```text
//! 1111111111
//! 1PE000X0C1    The enemy `X` always stays between the player and `C`, since two cannot swap
//! 1111111111    places in a corridor. No state has the player on `C`, so `C` is barred.
//! ```

use fixedbitset::FixedBitSet;

use super::contacts::Contacts;
use super::patrol::Patrol;
use crate::grid::{Direction, Grid, LockedExit, Tile};

/// How the player moves against the enemies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// The player makes exactly one step before each step of the enemies.
    InTurns,
    /// The player makes any number of steps between the enemies' steps, or none.
    Free,
}

/// What cannot be had alive.
pub(crate) struct Blockade {
    /// The collectibles and the exit, in reading order.
    pub(crate) targets: Vec<usize>,
    /// The targets can be reached, but the exit cannot be reached from them.
    pub(crate) is_trap: bool,
}

/// Returns what the enemies of `patrol` keep from the player of a closed grid. `None` if that is
/// nothing, or if finding out would take more than the `steps` that are left.
pub(crate) fn blockade(
    grid: &Grid,
    rule: LockedExit,
    pace: Pace,
    patrol: Patrol,
    steps: &mut u64,
) -> Option<Blockade> {
    let player = grid.find(Tile::Player).next()?;
    let mut search = StateGraph {
        grid,
        rule,
        pace,
        patrol,
        contacts: Contacts::new(grid.len()),
        rounds: Vec::new(),
        states: Vec::new(),
        expanded: FixedBitSet::new(),
        moves: Vec::new(),
        wins: Vec::new(),
        steps,
    };
    for round in search.patrol.first.clone() {
        search.state(player, round)?;
    }
    let collectibles = grid.find(Tile::Collectible).count();
    let mut next = 0;
    while next < search.states.len() {
        // Within one round a fast player can go back and forth at will. If all is in reach then, nothing is barred.
        let mut waiting = vec![next as u32];
        let mut in_reach = 0;
        let wins_before = search.wins.len();
        while let Some(state) = waiting.pop() {
            search.expanded.grow(search.states.len());
            if !search.expanded.put(state as usize) {
                in_reach += usize::from(
                    grid.at(search.states[state as usize].0 as usize) == Tile::Collectible,
                );
                search.expand(state as usize, &mut waiting)?;
            }
        }
        if pace == Pace::Free && in_reach == collectibles && search.wins.len() > wins_before {
            return None;
        }
        next += 1;
    }
    let moves = std::mem::take(&mut search.moves);
    let lacking = |states: &mut dyn Iterator<Item = usize>| {
        let mut visited = FixedBitSet::with_capacity(grid.len());
        visited.extend(states.map(|state| search.states[state].0 as usize));
        Vec::from_iter(grid.find(Tile::Collectible).filter(|&tile| !visited[tile]))
    };
    let mut targets = lacking(&mut (0..search.states.len()));
    if search.wins.is_empty() {
        targets.extend(grid.find(Tile::Exit));
    }
    targets.sort_unstable();
    let is_trap = targets.is_empty();
    if is_trap {
        targets = lacking(&mut leading_to(search.wins.clone(), moves, search.states.len()).ones());
    }
    (!targets.is_empty()).then_some(Blockade { targets, is_trap })
}

/// Returns the states from which `moves` lead to one of `goals`.
fn leading_to(mut goals: Vec<u32>, mut moves: Vec<(u32, u32)>, states: usize) -> FixedBitSet {
    moves.sort_unstable();
    let mut found = FixedBitSet::with_capacity(states);
    while let Some(goal) = goals.pop() {
        if !found.put(goal as usize) {
            let first = moves.partition_point(|&(to, _)| to < goal);
            goals.extend(
                moves[first..].iter().take_while(|&&(to, _)| to == goal).map(|&(_, from)| from),
            );
        }
    }
    found
}

const UNSEEN: u32 = u32::MAX;
/// Each state or move counts as this many steps of effort. A step is a few nanoseconds.
const STEPS_PER_MOVE: u64 = 16;

struct Round {
    /// For each tile, the state in which the player stands on it.
    states: Vec<u32>,
    next: Option<Vec<usize>>,
}

struct StateGraph<'a> {
    grid: &'a Grid,
    rule: LockedExit,
    pace: Pace,
    patrol: Patrol<'a>,
    contacts: Contacts,
    rounds: Vec<Round>,
    /// Each state is the player's tile, and the round that the enemies are about to make.
    states: Vec<(u32, u32)>,
    expanded: FixedBitSet,
    /// Each move is the state where it ends, and then the state where it starts.
    moves: Vec<(u32, u32)>,
    /// The states from which the player can step on the exit.
    wins: Vec<u32>,
    steps: &'a mut u64,
}

impl StateGraph<'_> {
    fn spend(&mut self, steps: u64) -> Option<()> {
        let left = self.steps.checked_sub(steps);
        *self.steps = left.unwrap_or(0);
        left.map(drop)
    }

    fn state(&mut self, tile: usize, round: usize) -> Option<u32> {
        while self.rounds.len() <= round {
            self.spend(2 * self.grid.len() as u64)?;
            self.rounds.push(Round { states: vec![UNSEEN; self.grid.len()], next: None });
        }
        if self.rounds[round].states[tile] == UNSEEN {
            self.rounds[round].states[tile] = self.states.len() as u32;
            self.states.push((tile as u32, round as u32));
        }
        Some(self.rounds[round].states[tile])
    }

    /// Adds the moves from a state. Those for which the enemies do not move go into `in_same_round` too.
    fn expand(&mut self, state: usize, in_same_round: &mut Vec<u32>) -> Option<()> {
        let here = self.states[state].0 as usize;
        let round = self.states[state].1 as usize;
        let next_rounds = self.rounds[round].next.take().or_else(|| self.patrol.next(round))?;
        self.spend(STEPS_PER_MOVE + 2 * self.patrol.round(round).len() as u64)?;
        let [up, down, left, right] = self.grid.around(here);
        self.contacts.turn_to(round, self.patrol.round(round));
        for (way, tile) in [up, down, left, right, here].into_iter().enumerate() {
            let is_held = self.contacts.is_held(tile);
            let is_entered = self.contacts.is_entered(tile);
            let is_head_on = tile != here && self.contacts.is_head_on(tile, Direction::ALL[way]);
            // The game is won on arriving, before any contact is looked for.
            if tile != here
                && self.grid.at(tile) == Tile::Exit
                && (self.pace == Pace::InTurns || !is_head_on)
            {
                self.wins.push(state as u32);
            }
            if !self.rule.crosses(self.grid.at(tile)) {
                continue;
            }
            let (moves_alone, moves_with_them) = match self.pace {
                Pace::InTurns => (false, tile != here && !is_held && !is_entered),
                // The player may slip in behind an enemy that is just leaving.
                Pace::Free => (tile != here && !is_held, !is_entered && !is_head_on),
            };
            let alone: &[usize] = if moves_alone { &[round] } else { &[] };
            if moves_alone {
                in_same_round.push(self.state(tile, round)?);
            }
            let with_them: &[usize] = if moves_with_them { &next_rounds } else { &[] };
            for &round in alone.iter().chain(with_them) {
                self.spend(STEPS_PER_MOVE)?;
                let to = self.state(tile, round)?;
                self.moves.push((to, state as u32));
            }
        }
        self.rounds[round].next = Some(next_rounds);
        Some(())
    }
}
