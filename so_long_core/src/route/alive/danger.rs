//! Which inputs are deadly, at each beat of one game.
//!
//! A *beat* is one input: a turn, or in real time the ticks of one sprinted tile. If the enemies
//! ignore the player, the seed fixes all their steps, so they can be played ahead once. For a given
//! beat, each enemy then marks the inputs that would bring a player near it into contact. An enemy
//! that steps left makes "right" and "stand still" deadly on the tile that it enters.

use crate::enemies::Stride;
use crate::game::{ENEMY_SPEED, Game, Mode, REACH, SPRINTING_SPEED, TILE};
use crate::grid::Direction;
use crate::map::Map;

/// The player's inputs: the four directions in the order of [`Direction::ALL`], and then standing
/// still.
pub(super) const INPUTS: [Option<Direction>; 5] = [
    Some(Direction::Up),
    Some(Direction::Down),
    Some(Direction::Left),
    Some(Direction::Right),
    None,
];
/// Its index in [`INPUTS`].
const STANDING_STILL: usize = 4;
/// Added to an input's bit for a step that wins, which is safe from contact on arrival.
pub(super) const WINNING: usize = 8;
/// The most strides that are kept, at twelve bytes each.
const MAX_STRIDES: usize = 1 << 25;
/// The list of one round takes as much memory as this many strides, even when it is empty.
const STRIDES_PER_LIST: usize = 4;

const TICKS_PER_BEAT: isize = (TILE / SPRINTING_SPEED) as isize;
/// An enemy that is more than this many tiles away, along either axis, cannot be met in one beat.
pub(super) const MAX_CONTACT_TILES: isize = 2;
pub(super) const BEATS_PER_ROUND: usize = (SPRINTING_SPEED / ENEMY_SPEED) as usize;

/// A pattern lists places of the player relative to an enemy, as differences of tile indexes. Each
/// has a bit for each input that is deadly from there.
type Pattern = Vec<(isize, u16)>;

/// The future of enemies that do not react to the player.
pub(super) struct Danger<'a> {
    coming: Box<dyn Iterator<Item = Vec<Stride>> + 'a>,
    rounds: Vec<Vec<Stride>>,
    /// There is a pattern for each beat of a round, and for each of [`INPUTS`] that the enemy
    /// makes.
    patterns: Vec<[Pattern; 5]>,
    /// For each tile, the inputs that are deadly from it at the beat that was last turned to.
    deadly: Vec<u16>,
    marked: Vec<usize>,
}

impl<'a> Danger<'a> {
    pub(super) fn new(map: &'a Map, mode: Mode, seed: u64) -> Self {
        let beats = if mode == Mode::RealTime { BEATS_PER_ROUND } else { 1 };
        Self {
            coming: Box::new(Game::enemy_rounds(map, seed)),
            rounds: Vec::new(),
            patterns: (0..beats)
                .map(|beat| INPUTS.map(|enemy| pattern(map.width(), mode, beat, enemy)))
                .collect(),
            deadly: vec![0; map.grid().len()],
            marked: Vec::new(),
        }
    }

    /// Moves to a beat, and returns the work that took. Returns `None` if that beat is too far to
    /// remember.
    pub(super) fn turn_to(&mut self, beat: usize) -> Option<usize> {
        let round = beat / self.patterns.len();
        let patterns = &self.patterns[beat % self.patterns.len()];
        while self.rounds.len() <= round {
            let next = self
                .coming
                .next()
                .filter(|next| round * (next.len() + STRIDES_PER_LIST) < MAX_STRIDES)?;
            self.rounds.push(next);
        }
        for tile in self.marked.drain(..) {
            self.deadly[tile] = 0;
        }
        for &stride in &self.rounds[round] {
            for &(offset, inputs) in &patterns[input_of(stride)] {
                let tile = (stride.from as usize).wrapping_add_signed(offset);
                // An offset that leaves the map sideways lands on the border, where nobody stands.
                if let Some(deadly) = self.deadly.get_mut(tile) {
                    *deadly |= inputs;
                    self.marked.push(tile);
                }
            }
        }
        Some(self.marked.len())
    }

    #[inline]
    pub(super) fn deadly_from(&self, tile: usize) -> u16 {
        self.deadly[tile]
    }
}

/// Returns how many of [`INPUTS`] are worth trying at a beat. Enemies wait for the first move, and
/// in turns for every move, so standing still then gains nothing.
pub(super) fn useful_inputs(mode: Mode, beat: usize) -> usize {
    if mode == Mode::RealTime && beat > 0 { INPUTS.len() } else { Direction::ALL.len() }
}

/// Returns the index in [`INPUTS`] of what an enemy does in a stride.
pub(super) fn input_of(stride: Stride) -> usize {
    if stride.is_step() { stride.facing as usize } else { STANDING_STILL }
}

fn pattern(width: usize, mode: Mode, beat: usize, enemy: Option<Direction>) -> Pattern {
    let mut pattern = Pattern::new();
    for y in -MAX_CONTACT_TILES..=MAX_CONTACT_TILES {
        for x in -MAX_CONTACT_TILES..=MAX_CONTACT_TILES {
            let inputs = deadly_inputs(mode, beat, enemy, (x, y));
            if inputs != 0 {
                pattern.push((y * width as isize + x, inputs));
            }
        }
    }
    pattern
}

/// Returns a bit for each input that is deadly in this beat of a round. The player stands `(x, y)`
/// tiles from where the enemy has started the round.
pub(super) fn deadly_inputs(
    mode: Mode,
    beat: usize,
    enemy: Option<Direction>,
    (x, y): (isize, isize),
) -> u16 {
    let offset = |input: Option<Direction>| input.map_or((0, 0), Direction::offset);
    let tile = isize::from(TILE);
    // How far the player and the enemy have come each time that contact is checked. A win skips the
    // last checks.
    let (looks, skipped): (Vec<(isize, isize)>, usize) = if mode == Mode::RealTime {
        let at_tick = |tick| {
            (
                tick * isize::from(SPRINTING_SPEED),
                (beat as isize * TICKS_PER_BEAT + tick) * isize::from(ENEMY_SPEED),
            )
        };
        ((1..=TICKS_PER_BEAT).map(at_tick).collect(), 1)
    } else {
        (vec![(tile, 0), (tile, tile)], 2)
    };
    let bits = INPUTS.iter().enumerate().map(|(bit, &input)| {
        let ((dx, dy), (ex, ey)) = (offset(input), offset(enemy));
        let touches = |&(player, foe): &(isize, isize)| {
            (x * tile + dx * player - ex * foe).abs() + (y * tile + dy * player - ey * foe).abs()
                < REACH
        };
        u16::from(looks.iter().any(touches)) << bit
            | u16::from(looks[..looks.len() - skipped].iter().any(touches)) << (bit + WINNING)
    });
    bits.sum()
}
