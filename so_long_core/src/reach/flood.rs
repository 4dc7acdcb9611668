//! The one flood fill, which works on 64 tiles at a time.
//!
//! A fill that visits tiles one by one is too slow for maps of millions. Here a row is a bit mask
//! with a bit for each open tile. Within a word, a few shifts spread what is reached to both ends of
//! its run of open tiles. The new bits then seed the words above, below and beside, which wait in a
//! queue.
//!
//! ```text
//! open     0111101110
//! seed     0010000000    one tile, reached from the row above
//! filled   0111100000    its whole run; the wall keeps it from the second run
//! ```

use std::collections::VecDeque;

use super::frame::{Frame, split};
use super::marks::Marks;
use crate::grid::Position;

/// 64 tiles. `sealed` has the open ones that the fill has not spread from, and `reached` those that it
/// has come to. So a tile in both waits to spread, and a wall is in neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Word {
    pub(super) sealed: u64,
    pub(super) reached: u64,
}

/// The open tiles of a map, as those that have been reached and those that have not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flood {
    pub(super) frame: Frame,
    pub(super) words: Vec<Word>,
}

/// The sealed areas that hold certain tiles, in the reading order of each one's first.
#[derive(Default)]
pub(crate) struct Areas {
    /// Each entry holds the wanted tiles of one of the first areas.
    pub(crate) listed: Vec<Marks>,
    /// The tiles of all other areas, and the number of those areas.
    pub(crate) rest: Marks,
    pub(crate) unlisted: usize,
}

impl Flood {
    /// Returns whether a tile is reached, or `None` outside the map.
    pub(crate) fn get(&self, place: Position) -> Option<bool> {
        let is_inside = place.x < self.frame.width && place.y < self.frame.height;
        is_inside.then(|| self.is_reached(self.frame.bit(place)))
    }

    pub(crate) fn reaches(&self, place: Position) -> bool {
        self.get(place) == Some(true)
    }

    /// Returns those of `tiles` that are not reached.
    pub(crate) fn missed(&self, tiles: &Marks) -> Marks {
        tiles.within(|word| !self.words[word].reached)
    }

    /// Returns whether both reach the same tiles.
    pub(crate) fn reaches_as(&self, other: &Self) -> bool {
        self.frame == other.frame
            && self.words.iter().zip(&other.words).all(|(a, b)| a.reached == b.reached)
    }

    /// Sorts sealed `tiles` by their area, and lists at most `limit` areas.
    pub(crate) fn into_areas(mut self, tiles: &Marks, limit: usize) -> Areas {
        let mut areas = Areas { rest: self.missed(tiles), ..Areas::default() };
        let mut queue = VecDeque::new();
        for bit in tiles.bits() {
            if self.is_reached(bit) {
                continue;
            }
            let (word, bit) = split(bit);
            self.fill_with(&mut queue, [(word, bit)], |_, _| {});
            if areas.listed.len() < limit {
                areas.listed.push(areas.rest.within(|word| self.words[word].reached));
                areas.rest = self.missed(&areas.rest);
            } else {
                areas.unlisted += 1;
            }
        }
        areas
    }

    /// Reaches those of `tiles` that are open, and all that they are connected to.
    pub(crate) fn fill_from(&mut self, tiles: &Marks) {
        self.fill(tiles.0.iter().copied());
    }

    #[inline]
    pub(super) fn is_reached(&self, bit: usize) -> bool {
        let (word, bit) = split(bit);
        self.words[word].reached & bit != 0
    }

    pub(super) fn is_open(&self, bit: usize) -> bool {
        let (word, bit) = split(bit);
        (self.words[word].reached | self.words[word].sealed) & bit != 0
    }

    pub(super) fn touches(&self, bit: usize) -> bool {
        self.frame.around(bit).into_iter().any(|next| self.is_reached(next))
    }

    pub(super) fn seal_all(&mut self) {
        for word in self.words.iter_mut() {
            word.sealed |= std::mem::take(&mut word.reached);
        }
    }

    pub(super) fn fill(&mut self, seeds: impl IntoIterator<Item = (usize, u64)>) {
        self.fill_with(&mut VecDeque::new(), seeds, |_, _| {});
    }

    /// Fills from one tile. `visit` gets the index of each word that changes, and its new tiles.
    pub(super) fn fill_and_visit(&mut self, tile: usize, visit: impl FnMut(usize, u64)) {
        self.fill_with(&mut VecDeque::new(), [split(tile)], visit);
    }

    /// Lets later fills pass through these tiles.
    pub(super) fn open(&mut self, tiles: &Marks) {
        for &(word, bits) in &tiles.0 {
            self.words[word].sealed |= bits & !self.words[word].reached;
        }
    }

    /// Marks one tile as reached, without spreading from it.
    pub(super) fn mark_reached(&mut self, tile: usize) {
        let (word, bit) = split(tile);
        self.words[word].reached |= bit;
    }

    /// Fills from the seeds. The bits of one word wait together, so the queue is never longer than
    /// the mask.
    pub(super) fn fill_with(
        &mut self,
        queue: &mut VecDeque<u32>,
        seeds: impl IntoIterator<Item = (usize, u64)>,
        mut visit: impl FnMut(usize, u64),
    ) {
        let words = &mut self.words[..];
        let stride = self.frame.pitch / 64;
        let shift = self.frame.pitch % 64;
        for (at, bits) in seeds {
            touch(words, queue, at, bits, false);
        }
        while let Some(at) = queue.pop_front() {
            let at = at as usize;
            let word = &mut words[at];
            let filled = spread(word.reached & word.sealed, word.sealed);
            word.sealed &= !filled;
            word.reached |= filled;
            visit(at, filled);
            // Narrow rows share a word, so the tile above is `shift` bits away, and not whole words.
            if stride == 0 {
                touch(words, queue, at - 1, filled << (64 - shift) | filled << 63, false);
                touch(words, queue, at + 1, filled >> (64 - shift) | filled >> 63, false);
                touch(words, queue, at, filled << shift | filled >> shift, true);
                continue;
            }
            let is_alone = queue.is_empty() && filled.is_power_of_two();
            for step in [stride.wrapping_neg(), stride] {
                let next = at.wrapping_add(step);
                let next = if is_alone {
                    follow_shaft(words, next, step, filled, &mut visit)
                } else {
                    next
                };
                touch(words, queue, next, filled, false);
            }
            touch(words, queue, at - 1, filled << 63, true);
            touch(words, queue, at + 1, filled >> 63, true);
        }
    }
}

/// Seeds those of `bits` that are sealed in word `at`, and queues the word unless it waits already.
#[inline(always)]
pub(super) fn touch(
    words: &mut [Word],
    queue: &mut VecDeque<u32>,
    at: usize,
    bits: u64,
    is_urgent: bool,
) {
    let word = &mut words[at];
    let seeds = bits & word.sealed;
    if seeds != 0 {
        // Finishing a row first keeps the fill within the processor's cache.
        match (word.reached & word.sealed, is_urgent) {
            (0, true) => queue.push_front(at as u32),
            (0, false) => queue.push_back(at as u32),
            _ => {}
        }
        word.reached |= seeds;
    }
}

/// Fills an upright corridor without the queue, for as long as it has no side way, and returns the
/// word after that. The queue must be empty.
#[inline]
fn follow_shaft(
    words: &mut [Word],
    mut at: usize,
    step: usize,
    bit: u64,
    visit: &mut impl FnMut(usize, u64),
) -> usize {
    let sides = bit << 1 | bit >> 1;
    let (beside, edge) = if bit == 1 { (usize::MAX, 1 << 63) } else { (1, bit >> 63) };
    while words[at].sealed & (bit | sides) == bit
        && (edge == 0 || words[at.wrapping_add(beside)].sealed & edge == 0)
    {
        words[at].sealed ^= bit;
        words[at].reached |= bit;
        visit(at, bit);
        at = at.wrapping_add(step);
    }
    at
}

/// Returns the runs of `open` that hold a bit of `seeds`.
#[inline]
pub(super) fn spread(seeds: u64, open: u64) -> u64 {
    let mut filled = spread_rightwards(seeds, open);
    if filled == open {
        return filled;
    }
    let mut passable = open;
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= passable & (filled >> shift);
        passable &= passable >> shift;
    }
    filled
}

/// Returns each run of `open` from its first seed on. The carry of an addition runs that way.
#[inline]
pub(super) fn spread_rightwards(seeds: u64, open: u64) -> u64 {
    ((open.wrapping_add(seeds) ^ open) | seeds) & open
}
