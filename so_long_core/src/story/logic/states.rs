//! Every state that a reader may get to, and the moves between them.
//!
//! The graph is two flat arrays. petgraph would take 16 bytes for a move, and this takes 4.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::liveness::Liveness;
use super::plot::{Move, Plot, effort_of};
use super::variables::Slot;

const MAX_STATES: usize = 2_000_000;
const MAX_MOVES: usize = 24_000_000;
const MAX_WORDS: usize = 24_000_000;
/// The search evaluates or copies at most this many values.
const MAX_EFFORT: usize = 1_000_000_000;

/// A move, packed: the next state, the number of inputs, and whether it is sure.
#[derive(Clone, Copy)]
pub(crate) struct Edge(u32);

impl Edge {
    fn new(target: u32, step: Move) -> Self {
        Self(target << 3 | step.inputs() << 1 | u32::from(step.is_sure))
    }

    pub(crate) fn target(self) -> usize {
        (self.0 >> 3) as usize
    }

    pub(crate) fn inputs(self) -> u32 {
        self.0 >> 1 & 3
    }

    pub(crate) fn is_sure(self) -> bool {
        self.0 & 1 == 1
    }
}

/// State 0 is the start.
pub(crate) struct States {
    liveness: Liveness,
    /// The indices of the words that a state keeps.
    kept: Vec<usize>,
    /// For each word, the range that its values are clamped to.
    ranges: Vec<RangeInclusive<i32>>,
    /// For each state, its scene and then its kept words.
    packed: Vec<i32>,
    /// Where the edges of each explored state start, and one more entry for their end.
    first_edge: Vec<u32>,
    edges: Vec<Edge>,
}

impl States {
    /// Searches breadth first from `start`, up to the limits. `note` is told of every move.
    pub(crate) fn explore(plot: &Plot, start: usize, mut note: impl FnMut(Move)) -> Self {
        let liveness = Liveness::new(plot);
        let in_use = liveness.anywhere();
        let kept = Vec::from_iter((0..in_use.len()).filter(|&word| in_use[word] != 0));
        let mut is_read = vec![0; in_use.len()];
        for slot in plot.slots_read_by_steps() {
            is_read[slot.word] |= slot.mask;
        }
        let ranges = super::counters::ranges(plot, |slot| {
            (in_use[slot.word] | is_read[slot.word]) & slot.mask != 0
        });
        let mut states = Self {
            liveness,
            kept,
            ranges,
            packed: Vec::new(),
            first_edge: vec![0],
            edges: Vec::new(),
        };
        let efforts = efforts(plot, states.kept.len());
        let mut known = HashTable::new();
        let mut stack = Vec::new();
        let mut moves = Vec::new();
        let mut words = plot.variables.first.clone();
        plot.enter(start, &mut words, &mut stack);
        states.add(start, &words, &mut known);
        let mut effort = 0;
        while !states.is_complete() {
            let state = states.explored();
            let scene = states.scene(state);
            effort += efforts[scene];
            let most_states = states.len() + 2 * plot.nodes[scene].choices.len() + 1;
            if most_states > MAX_STATES
                || most_states * (states.kept.len() + 1) > MAX_WORDS
                || states.edges.len() > MAX_MOVES
                || effort > MAX_EFFORT
            {
                break;
            }
            states.unpack(state, &mut words);
            plot.list_moves(scene, &words, &mut stack, &mut moves);
            for &step in &moves {
                note(step);
                states.unpack(state, &mut words);
                plot.follow(step, &mut words, &mut stack);
                let target = states.add(step.to, &words, &mut known);
                states.edges.push(Edge::new(target, step));
            }
            states.first_edge.push(states.edges.len() as u32);
        }
        states
    }

    pub(crate) fn len(&self) -> usize {
        self.packed.len() / (self.kept.len() + 1)
    }

    /// Returns how many states have had their moves listed. They are the first ones.
    pub(crate) fn explored(&self) -> usize {
        self.first_edge.len() - 1
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.explored() == self.len()
    }

    pub(crate) fn scene(&self, state: usize) -> usize {
        self.packed[state * (self.kept.len() + 1)] as usize
    }

    /// Returns whether a value still matters in a scene.
    pub(crate) fn matters(&self, scene: usize, slot: Slot) -> bool {
        self.liveness.mask(scene, slot.word) & slot.mask != 0
    }

    /// Returns the range of a counter that the search tells apart. Each end stands for all beyond it.
    pub(crate) fn range(&self, slot: Slot) -> &RangeInclusive<i32> {
        &self.ranges[slot.word]
    }

    /// Writes a state's values into `words`. Those that do not matter there are arbitrary.
    pub(crate) fn unpack(&self, state: usize, words: &mut [i32]) {
        let packed = &self.packed[state * (self.kept.len() + 1) + 1..];
        for (&word, &value) in self.kept.iter().zip(packed) {
            words[word] = value;
        }
    }

    /// Returns a state's edges, in the order of [`Plot::list_moves`].
    pub(crate) fn edges(&self, state: usize) -> &[Edge] {
        if state >= self.explored() {
            return &[];
        }
        &self.edges[self.first_edge[state] as usize..self.first_edge[state + 1] as usize]
    }

    /// Returns the states from which a goal can be reached.
    ///
    /// This is Tarjan's search for components, which needs no reversed copy of the edges: when it
    /// meets a state that leads to a goal, so does every state on its stack.
    pub(crate) fn leading_to(
        &self,
        is_goal: impl Fn(usize) -> bool,
        only_sure: bool,
    ) -> FixedBitSet {
        const NEW: u32 = 0;
        const DONE: u32 = u32::MAX;
        let mut leads_on = FixedBitSet::with_capacity(self.len());
        leads_on.extend((0..self.len()).filter(|&state| is_goal(state)));
        // For a state on the stack, the lowest height there that it is known to reach.
        let mut lowest = vec![NEW; self.len()];
        let mut stack: Vec<u32> = Vec::new();
        // Each entry is a height on the stack, and the next edge to try from that state.
        let mut path: Vec<(u32, u32)> = Vec::new();
        for root in (0..self.len()).rev() {
            if leads_on[root] || lowest[root] != NEW {
                continue;
            }
            stack.push(root as u32);
            lowest[root] = 1;
            path.push((1, 0));
            while let Some((height, next_edge)) = path.last_mut() {
                let state = stack[*height as usize - 1] as usize;
                let Some(&edge) = self.edges(state).get(*next_edge as usize) else {
                    if lowest[state] == *height {
                        for member in stack.drain(*height as usize - 1..) {
                            lowest[member as usize] = DONE;
                        }
                    }
                    path.pop();
                    continue;
                };
                let target = edge.target();
                if only_sure && !edge.is_sure() {
                    *next_edge += 1;
                } else if leads_on[target] {
                    leads_on.extend(stack.drain(..).map(|member| member as usize));
                    path.clear();
                } else if lowest[target] == NEW {
                    stack.push(target as u32);
                    lowest[target] = stack.len() as u32;
                    path.push((stack.len() as u32, 0));
                } else {
                    lowest[state] = lowest[state].min(lowest[target]);
                    *next_edge += 1;
                }
            }
        }
        leads_on
    }

    /// Returns the number of a state, and stores the state if it is new.
    fn add(&mut self, scene: usize, words: &[i32], known: &mut HashTable<u32>) -> u32 {
        let width = self.kept.len() + 1;
        let end = self.packed.len();
        self.packed.push(scene as i32);
        for &word in &self.kept {
            let range = &self.ranges[word];
            let value = words[word].max(*range.start()).min(*range.end());
            self.packed.push(value & self.liveness.mask(scene, word));
        }
        let of = |state: u32| &self.packed[state as usize * width..][..width];
        let hash = |state: &u32| FixedState::default().hash_one(of(*state));
        let new = (end / width) as u32;
        let is_same = |other: &u32| of(*other).iter().eq(of(new));
        let state = *known.entry(hash(&new), is_same, hash).or_insert(new).get();
        if state != new {
            self.packed.truncate(end);
        }
        state
    }
}

/// Returns for each scene the most effort that exploring one of its states can take.
fn efforts(plot: &Plot, width: usize) -> Vec<usize> {
    let entries = Vec::from_iter(plot.nodes.iter().map(|node| width + effort_of(&node.steps)));
    let mut efforts = Vec::new();
    for node in &plot.nodes {
        let mut effort = 1;
        for jump in &node.jumps {
            effort += jump.condition.as_ref().map_or(1, |condition| condition.0.len());
            effort += jump.scene.map_or(0, |scene| entries[scene]);
        }
        for choice in &node.choices {
            effort += choice.condition.as_ref().map_or(1, |condition| condition.0.len());
            effort += effort_of(&choice.steps);
            for scene in choice.scene.into_iter().chain(choice.fail.flatten()) {
                effort += entries[scene];
            }
        }
        efforts.push(effort);
    }
    efforts
}
