//! Finds the pilot's next moves.
//!
//! It is a best-first search through the forecast game. A state with fewer collectibles left always
//! comes first, so the search goes back only when a collectible turns out to be a trap. Standing
//! beside an enemy is allowed, but costs, since the forecast may be wrong.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use fixedbitset::FixedBitSet;

use super::{Pilot, Tempo};
use crate::enemies::{Referee, Situation, Stride};
use crate::game::Mode;
use crate::grid::{Definition, Direction, Grid, Movement, Tile};
use crate::random::Random;
use crate::reach::steps_from;

/// A turn-based game waits for the pilot, and its plans last. So they get more states.
const STATES_IN_TURNS: usize = 40_000;
const STATES_IN_REAL_TIME: usize = 5_000;
/// A plan that cannot be expected to last looks ahead for this many collectibles.
const SHORT_HORIZON: usize = 2;
/// More moves in a round than this make the search larger, and the player no safer.
const MOST_MOVES_PER_ROUND: u32 = 6;
/// Games differ in what the locked exit does, so it is crossed only to save this many moves.
const LOCKED_EXIT_COST: u32 = 200;

/// One input of a plan, and what it is expected to lead to.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) input: Option<Direction>,
    pub(super) player: usize,
    /// The enemies' tiles, sorted.
    pub(super) enemies: Vec<u32>,
}

/// Returns a plan by the forecast. If that leads nowhere, the real enemies may be less able than ours,
/// so it plans as if they stood still. If that fails too, the plan only keeps the player alive.
pub(super) fn find(pilot: &Pilot, tempo: Tempo, seed: u64) -> VecDeque<Step> {
    let (plan, gets_on) = Search::new(pilot, tempo, seed, false).run();
    if !gets_on && let (hopeful, true) = Search::new(pilot, tempo, seed, true).run() {
        return hopeful;
    }
    plan
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    player: usize,
    /// The index of its [`Goals`].
    goals: usize,
    /// The moves that fit before the enemies' next round.
    moves_left: u32,
    enemies: Vec<Stride>,
}

struct Node {
    state: State,
    parent: usize,
    input: Option<Direction>,
    cost: u32,
    rounds: u64,
}

/// The collectibles that are left, and the steps to the nearest, or else to an exit.
struct Goals {
    left: FixedBitSet,
    count: usize,
    steps: Vec<u32>,
}

struct Search<'a> {
    pilot: &'a Pilot,
    grid: &'a Grid,
    tempo: Tempo,
    seed: u64,
    /// The enemies that are expected to move, and where they are.
    definitions: Vec<Definition>,
    start: Vec<Stride>,
    /// The tiles of the others.
    standing: Vec<usize>,
    goals: Vec<Goals>,
    goals_after_taking: HashMap<(usize, usize), usize>,
}

impl<'a> Search<'a> {
    fn new(pilot: &'a Pilot, tempo: Tempo, seed: u64, expects_no_moves: bool) -> Self {
        let moves_per_round = tempo.moves_per_round.clamp(1, MOST_MOVES_PER_ROUND);
        let mut search = Self {
            pilot,
            grid: pilot.map.grid(),
            tempo: Tempo { moves_per_round, moves_left: tempo.moves_left.min(moves_per_round - 1) },
            seed,
            definitions: Vec::new(),
            start: Vec::new(),
            standing: Vec::new(),
            goals: Vec::new(),
            goals_after_taking: HashMap::new(),
        };
        for enemy in pilot.tracker.present() {
            if expects_no_moves || enemy.is_stuck() {
                search.standing.push(enemy.tile);
            } else {
                let facing = enemy.heading.unwrap_or(enemy.definition.first());
                search.definitions.push(enemy.definition);
                search.start.push(Stride::staying(enemy.tile, facing));
            }
        }
        search.add_goals(pilot.left.clone());
        search
    }

    /// Returns the best plan, and whether it takes a collectible or wins.
    fn run(mut self) -> (VecDeque<Step>, bool) {
        let definitions = self.definitions.clone();
        let mut referee = Referee::new(self.grid, &definitions);
        let is_in_turns = self.pilot.mode == Mode::TurnBased;
        let is_lasting = is_in_turns
            && definitions.iter().all(|enemy| enemy.is_exact() && !enemy.moves().uses_seed());
        let most_states = if is_in_turns { STATES_IN_TURNS } else { STATES_IN_REAL_TIME };
        let left_at_start = self.goals[0].count;

        let state = State {
            player: self.pilot.player,
            goals: 0,
            moves_left: self.tempo.moves_left,
            enemies: self.start.clone(),
        };
        let mut nodes = vec![Node { state, parent: 0, input: None, cost: 0, rounds: 0 }];
        let mut waiting = BinaryHeap::from([Reverse((left_at_start, 0, 0))]);
        let mut seen = HashSet::new();
        // The best node with a way on has the fewest collectibles left, and then the longest life.
        let mut best = (Reverse(left_at_start), 0, 0);
        while let Some(Reverse((left, _, index))) = waiting.pop()
            && seen.len() < most_states
        {
            let is_won = left == 0 && self.grid.at(nodes[index].state.player) == Tile::Exit;
            if index > 0 && (is_won || !is_lasting && left + SHORT_HORIZON <= left_at_start) {
                return (self.steps_to(&nodes, index), true);
            }
            if !seen.insert(nodes[index].state.clone()) {
                continue;
            }
            let pause = (!is_in_turns).then_some(None);
            for input in Direction::ALL.map(Some).into_iter().chain(pause) {
                let Some(next) = self.after(&nodes[index], index, input, &mut referee) else {
                    continue;
                };
                let goals = &self.goals[next.state.goals];
                let estimate = goals.steps[next.state.player].saturating_mul(2);
                let priority = next.cost.saturating_add(estimate);
                waiting.push(Reverse((goals.count, priority, nodes.len())));
                if (Reverse(left), next.rounds) > (best.0, best.1) {
                    best = (Reverse(left), next.rounds, nodes.len());
                }
                nodes.push(next);
            }
        }
        (self.steps_to(&nodes, best.2), best.0.0 < left_at_start)
    }

    /// Returns the node that an input leads to, or `None` if it is shut or deadly.
    fn after(
        &mut self,
        node: &Node,
        parent: usize,
        input: Option<Direction>,
        referee: &mut Referee,
    ) -> Option<Node> {
        let mut state = node.state.clone();
        let mut cost = node.cost + 1;
        let mut rounds = node.rounds;
        let is_open = self.goals[state.goals].count == 0;
        if let Some(direction) = input {
            state.player = self.grid.around(state.player)[direction as usize];
            let ground = self.grid.at(state.player);
            let is_win = is_open && ground == Tile::Exit;
            if !is_win && !self.can_cross(state.player) || self.is_caught(&state) {
                return None;
            } else if is_win {
                return Some(Node { state, parent, input, cost, rounds });
            }
            cost += u32::from(self.pilot.visits[state.player]);
            cost += if ground == Tile::Exit { LOCKED_EXIT_COST } else { 0 };
            if self.goals[state.goals].left.contains(state.player) {
                state.goals = self.goals_without(state.goals, state.player);
            }
        } else {
            cost += 1 + self.pilot.stalled / 16;
        }

        if input.is_some() && state.moves_left > 0 {
            state.moves_left -= 1;
            return Some(Node { state, parent, input, cost, rounds });
        }
        if self.is_exposed(&state) {
            cost += 1 + 32 * self.pilot.caution / (32 + self.pilot.stalled);
        }
        let left = &self.goals[state.goals].left;
        let situation = Situation {
            player: state.player,
            is_taken: &|tile| !left.contains(tile),
            taken_number: state.goals as u32,
        };
        // Each round draws the same numbers in every branch, so that branches can meet again.
        let mut random = Random::new(self.seed + rounds);
        referee.play_round(&mut state.enemies, &situation, &mut |limit| random.below(limit));
        for stride in &mut state.enemies {
            stride.from = stride.to;
        }
        rounds += 1;
        state.moves_left = self.tempo.moves_per_round - 1;
        (!self.is_caught(&state)).then_some(Node { state, parent, input, cost, rounds })
    }

    fn can_cross(&self, tile: usize) -> bool {
        self.pilot.map.options().locked_exit().crosses(self.grid.at(tile))
    }

    fn is_caught(&self, state: &State) -> bool {
        self.standing.contains(&state.player)
            || state.enemies.iter().any(|enemy| enemy.to as usize == state.player)
    }

    /// Returns whether an enemy could step onto the player, whatever the forecast says.
    fn is_exposed(&self, state: &State) -> bool {
        let player = self.grid.position(state.player);
        let reach = if self.pilot.tracker.has_seen_leap { 2 } else { 1 };
        let is_near = |tile: usize| self.grid.position(tile).steps_to(player) <= reach;
        for (enemy, definition) in state.enemies.iter().zip(&self.definitions) {
            let place = self.grid.position(enemy.to as usize);
            let is_on_its_line = match enemy.facing {
                Direction::Left | Direction::Right => place.y == player.y,
                Direction::Up | Direction::Down => place.x == player.x,
            };
            if is_near(enemy.to as usize)
                && (is_on_its_line || definition.moves() != Movement::Patrol)
            {
                return true;
            }
        }
        self.standing.iter().any(|&tile| is_near(tile))
    }

    fn add_goals(&mut self, left: FixedBitSet) -> usize {
        let count = left.count_ones(..);
        let targets: Vec<usize> =
            if count == 0 { self.grid.find(Tile::Exit).collect() } else { left.ones().collect() };
        let steps = steps_from(self.grid, targets, |_, next| self.can_cross(next));
        self.goals.push(Goals { left, count, steps });
        self.goals.len() - 1
    }

    fn goals_without(&mut self, goals: usize, collectible: usize) -> usize {
        if let Some(&known) = self.goals_after_taking.get(&(goals, collectible)) {
            return known;
        }
        let mut left = self.goals[goals].left.clone();
        left.remove(collectible);
        let known = self.goals.iter().position(|other| other.left == left);
        let index = known.unwrap_or_else(|| self.add_goals(left));
        self.goals_after_taking.insert((goals, collectible), index);
        index
    }

    fn steps_to(&self, nodes: &[Node], mut index: usize) -> VecDeque<Step> {
        let mut steps = VecDeque::new();
        while index > 0 {
            let Node { state, parent, input, .. } = &nodes[index];
            let mut enemies = Vec::from_iter(state.enemies.iter().map(|enemy| enemy.to));
            enemies.extend(self.standing.iter().map(|&tile| tile as u32));
            enemies.sort_unstable();
            steps.push_front(Step { input: *input, player: state.player, enemies });
            index = *parent;
        }
        steps
    }
}
