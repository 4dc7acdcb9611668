//! The game as a graph of small states, which hold the enemies as well as the player.

use fixedbitset::FixedBitSet;
use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::super::danger::{
    BEATS_PER_ROUND, INPUTS, MAX_CONTACT_TILES, WINNING, deadly_inputs, input_of,
};
use crate::enemies::Stride;
use crate::enemies::{Referee, Situation};
use crate::game::Mode;
use crate::grid::{Direction, Tile};
use crate::map::Map;
use crate::random::Random;

/// What the work costs, in steps of the budget.
const STEPS_PER_ENEMY: usize = 16;
const STEPS_PER_SEARCHED_TILE: usize = 4;
/// A packed enemy has its tile above these bits. They hold its facing, and whether it is stepping.
const ENEMY_BITS: u32 = 3;
const IS_STEPPING: u32 = 1 << 2;
/// A table of contacts has this many tiles on a side, with the enemy in its middle.
const CONTACT_SIDE: usize = 2 * MAX_CONTACT_TILES as usize + 1;

/// A state is everything that decides how a game can go on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) tile: u32,
    /// An index into the sets of taken collectibles.
    pub(super) taken: u32,
    /// An index into the crowds. A crowd is all enemies, and how often the seed has been drawn
    /// from.
    crowd: u32,
    /// The beat within the enemies' round. Always 0 in a turn-based game.
    beat: u32,
}

/// What an input leads to, unless the player dies or cannot make it.
pub(super) enum Outcome {
    Won,
    GoesOn(State),
}

pub(super) struct JointGame<'a> {
    map: &'a Map,
    mode: Mode,
    referee: Referee<'a>,
    /// The collectibles' tiles in reading order. A set of taken ones has a bit for each.
    collectibles: Vec<usize>,
    taken_sets: IndexSet<FixedBitSet, FixedState>,
    /// For each of `taken_sets`, how many collectibles it lacks.
    left_counts: Vec<u32>,
    /// A crowd is a packed word for each enemy, and then the number of draws.
    crowds: IndexSet<Box<[u32]>, FixedState>,
    random: Random,
    /// The seed's raw outputs so far, so that any crowd can go on from its own draw.
    outputs: Vec<u32>,
    /// The deadly inputs, by the beat, the enemy's input, and the player's row and column.
    contacts: Vec<[[[u16; CONTACT_SIDE]; CONTACT_SIDE]; INPUTS.len()]>,
    /// The enemies of the state that is being looked at, and their number of draws.
    strides: Vec<Stride>,
    draws: u32,
    packed: Vec<u32>,
    work: usize,
}

impl<'a> JointGame<'a> {
    /// Returns the game, and the state that it starts in.
    pub(super) fn new(map: &'a Map, mode: Mode, seed: u64) -> (Self, State) {
        let mut random = Random::new(seed);
        let mut outputs = Vec::new();
        let strides = map.referee().start(&mut |limit| {
            outputs.push(random.raw());
            Random::scaled(outputs[outputs.len() - 1], limit)
        });
        let contacts_at = |beat| {
            let offset = |index: usize| index as isize - MAX_CONTACT_TILES;
            INPUTS.map(|enemy| {
                std::array::from_fn(|y| {
                    std::array::from_fn(|x| {
                        deadly_inputs(mode, beat, enemy, (offset(x), offset(y)))
                    })
                })
            })
        };
        let collectibles = Vec::from_iter(map.grid().find(Tile::Collectible));
        let mut game = Self {
            map,
            mode,
            referee: map.referee(),
            taken_sets: IndexSet::from_iter([FixedBitSet::with_capacity(collectibles.len())]),
            left_counts: vec![collectibles.len() as u32],
            collectibles,
            crowds: IndexSet::default(),
            random,
            draws: outputs.len() as u32,
            outputs,
            contacts: (0..BEATS_PER_ROUND).map(contacts_at).collect(),
            strides,
            packed: Vec::new(),
            work: 0,
        };
        let start =
            State { tile: map.ends().0 as u32, taken: 0, crowd: game.number_crowd(true), beat: 0 };
        (game, start)
    }

    pub(super) fn collectibles_left(&self, state: State) -> u32 {
        self.left_counts[state.taken as usize]
    }

    /// Returns the steps of the budget that have been used since the last call.
    pub(super) fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
            + STEPS_PER_SEARCHED_TILE * std::mem::take(&mut self.referee.searched_tiles)
    }

    /// Returns about how many words of four bytes the numbered sets and crowds take.
    pub(super) fn words(&self) -> usize {
        self.crowds.len() * self.packed.len()
            + self.taken_sets.len() * self.collectibles.len().div_ceil(u32::BITS as usize)
    }

    /// Returns what each of [`INPUTS`] leads to.
    pub(super) fn outcomes(&mut self, state: State) -> [Option<Outcome>; INPUTS.len()] {
        if self.mode == Mode::RealTime {
            return self.outcomes_of_beat(state);
        }
        INPUTS.map(|input| self.outcome_of_turn(state, input?))
    }

    fn outcome_of_turn(&mut self, state: State, direction: Direction) -> Option<Outcome> {
        let tile = self.map.grid().around(state.tile as usize)[direction as usize];
        if self.wins_on(tile, state) {
            return Some(Outcome::Won);
        }
        if !self.can_cross(tile) {
            return None;
        }
        let is_on_player = |enemy: &Stride| enemy.to as usize == tile;
        self.unpack_crowd(state.crowd);
        if self.strides.iter().any(is_on_player) {
            return None;
        }
        let taken = self.taken_after(tile, state.taken);
        self.play_round(tile, taken);
        if self.strides.iter().any(is_on_player) {
            return None;
        }
        Some(Outcome::GoesOn(State {
            tile: tile as u32,
            taken,
            crowd: self.number_crowd(true),
            beat: 0,
        }))
    }

    /// In real time the enemies decide by the tile that the player is leaving, so their round is the
    /// same for all inputs.
    fn outcomes_of_beat(&mut self, state: State) -> [Option<Outcome>; INPUTS.len()] {
        let here = state.tile as usize;
        self.unpack_crowd(state.crowd);
        if state.beat == 0 {
            self.play_round(here, state.taken);
        }
        let deadly = self.deadly_inputs(state);
        let beat = (state.beat + 1) % BEATS_PER_ROUND as u32;
        let is_within_round = state.beat != 0 && beat != 0;
        let crowd = if is_within_round { state.crowd } else { self.number_crowd(beat == 0) };
        let [up, down, left, right] = self.map.grid().around(here);
        let tiles = [up, down, left, right, here];
        std::array::from_fn(|input| {
            let tile = tiles[input];
            if tile != here && self.wins_on(tile, state) {
                return (deadly >> (input + WINNING) & 1 == 0).then_some(Outcome::Won);
            }
            if deadly >> input & 1 == 1 || !self.can_cross(tile) {
                return None;
            }
            let taken = self.taken_after(tile, state.taken);
            Some(Outcome::GoesOn(State { tile: tile as u32, taken, crowd, beat }))
        })
    }

    /// Returns the state after the player has arrived on a tile, before the enemies move.
    pub(super) fn arrive(&mut self, state: State, tile: usize) -> State {
        State { tile: tile as u32, taken: self.taken_after(tile, state.taken), ..state }
    }

    /// Returns the state in which the enemies have chosen their next steps.
    pub(super) fn start_round(&mut self, state: State) -> State {
        self.unpack_crowd(state.crowd);
        self.play_round(state.tile as usize, state.taken);
        State { crowd: self.number_crowd(false), ..state }
    }

    /// Returns the state in which the enemies have finished their steps.
    pub(super) fn end_round(&mut self, state: State) -> State {
        self.unpack_crowd(state.crowd);
        State { crowd: self.number_crowd(true), ..state }
    }

    pub(super) fn enemies(&mut self, state: State) -> &[Stride] {
        self.unpack_crowd(state.crowd);
        &self.strides
    }

    pub(super) fn wins_on(&self, tile: usize, state: State) -> bool {
        self.map.grid().at(tile) == Tile::Exit && self.collectibles_left(state) == 0
    }

    pub(super) fn can_cross(&self, tile: usize) -> bool {
        self.map.options().locked_exit().crosses(self.map.grid().at(tile))
    }

    fn deadly_inputs(&self, state: State) -> u16 {
        let grid = self.map.grid();
        let mut deadly = 0;
        let player = grid.position(state.tile as usize);
        for &stride in &self.strides {
            let enemy = grid.position(stride.from as usize);
            let x = (player.x + MAX_CONTACT_TILES as usize).wrapping_sub(enemy.x);
            let y = (player.y + MAX_CONTACT_TILES as usize).wrapping_sub(enemy.y);
            if x < CONTACT_SIDE && y < CONTACT_SIDE {
                deadly |= self.contacts[state.beat as usize][input_of(stride)][y][x];
            }
        }
        deadly
    }

    /// Returns the number of the set of collectibles that are taken after a step on `tile`.
    fn taken_after(&mut self, tile: usize, taken: u32) -> u32 {
        if self.map.grid().at(tile) != Tile::Collectible {
            return taken;
        }
        let collectible = self.collectibles.partition_point(|&other| other < tile);
        if self.taken_sets[taken as usize][collectible] {
            return taken;
        }
        let mut set = self.taken_sets[taken as usize].clone();
        set.insert(collectible);
        self.work += set.len() / u8::BITS as usize;
        let (number, is_new) = self.taken_sets.insert_full(set);
        if is_new {
            self.left_counts.push(self.left_counts[taken as usize] - 1);
        }
        number as u32
    }

    fn play_round(&mut self, player: usize, taken_number: u32) {
        let taken = &self.taken_sets[taken_number as usize];
        let is_taken =
            |tile: usize| taken[self.collectibles.partition_point(|&other| other < tile)];
        let situation = Situation { player, is_taken: &is_taken, taken_number };
        self.referee.play_round(&mut self.strides, &situation, &mut |limit| {
            if self.draws as usize == self.outputs.len() {
                self.outputs.push(self.random.raw());
            }
            self.draws += 1;
            Random::scaled(self.outputs[self.draws as usize - 1], limit)
        });
        self.work += STEPS_PER_ENEMY * self.strides.len();
    }

    /// Returns the number of the present crowd. Once a round is over, its steps are forgotten, and so
    /// is each facing that has no effect. That makes crowds equal that will behave the same.
    fn number_crowd(&mut self, is_round_over: bool) -> u32 {
        self.packed.clear();
        for (stride, enemy) in self.strides.iter().zip(self.map.enemy_definitions()) {
            let mut word = stride.to << ENEMY_BITS;
            if stride.is_step() && !is_round_over {
                word |= IS_STEPPING | stride.facing as u32;
            } else if enemy.minds_facing() {
                word |= stride.facing as u32;
            }
            self.packed.push(word);
        }
        self.packed.push(self.draws);
        match self.crowds.get_index_of(self.packed.as_slice()) {
            Some(number) => number as u32,
            None => self.crowds.insert_full(self.packed.as_slice().into()).0 as u32,
        }
    }

    fn unpack_crowd(&mut self, crowd: u32) {
        let words = &self.crowds[crowd as usize];
        for (stride, &word) in self.strides.iter_mut().zip(words) {
            let tile = (word >> ENEMY_BITS) as usize;
            let facing = Direction::ALL[(word % IS_STEPPING) as usize];
            *stride = Stride::staying(tile, facing);
            if word & IS_STEPPING != 0 {
                stride.from = self.map.grid().around(tile)[facing.opposite() as usize] as u32;
            }
        }
        self.draws = words[words.len() - 1];
        self.work += self.strides.len();
    }
}
