//! The first fill of a whole map, which starts with one sweep down and one sweep up.
//!
//! A sweep takes the words in the order of memory, and costs a word much less than the queue does.
//! Two sweeps reach most tiles of most maps. The queue finds the rest, however the way winds.

use std::collections::VecDeque;

use super::flood::{Flood, Word, spread, spread_rightwards, touch};
use super::marks::Marks;

impl Flood {
    /// Does what `fill_from` does, in a flood that has reached nothing. It reads every word, so it
    /// is for a fill that happens once.
    pub(super) fn sweep_from(&mut self, tiles: &Marks) {
        let stride = self.frame.pitch / 64;
        if !self.frame.pitch.is_multiple_of(64) {
            // Narrow rows share words, so no word is simply above another.
            self.fill_from(tiles);
            return;
        }
        for &(at, bits) in &tiles.0 {
            self.words[at].reached |= bits & self.words[at].sealed;
        }
        sweep_down(&mut self.words, stride);
        let mut queue = sweep_up(&mut self.words, stride);
        self.fill_with(&mut queue, [], |_, _| {});
    }
}

/// Spreads downwards and to the right, from the tiles that wait and from all that they reach.
fn sweep_down(words: &mut [Word], stride: usize) {
    let mut from_left = 0;
    for at in stride..words.len() {
        let Word { sealed, reached } = words[at];
        let seeds = (reached | words[at - stride].reached | from_left) & sealed;
        from_left = spread_rightwards(seeds, sealed) >> 63;
        if seeds != 0 {
            let filled = spread(seeds, sealed);
            words[at] = Word { sealed: sealed & !filled, reached: filled };
        }
    }
}

/// Spreads upwards and to the left. Returns the words where the fill has to turn back.
fn sweep_up(words: &mut [Word], stride: usize) -> VecDeque<u32> {
    let mut queue = VecDeque::new();
    for at in (0..words.len() - stride).rev() {
        let Word { sealed, reached } = words[at];
        let seeds = (words[at + stride].reached | words[at + 1].reached << 63) & sealed;
        if seeds != 0 {
            let filled = spread(seeds, sealed);
            words[at] = Word { sealed: sealed & !filled, reached: reached | filled };
            touch(words, &mut queue, at + stride, filled, false);
            touch(words, &mut queue, at + 1, filled >> 63, false);
        }
    }
    queue
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Position;
    use crate::random::Random;
    use crate::reach::frame::{Frame, split};

    #[test]
    fn sweeps_reach_what_the_queue_alone_reaches() {
        let mut random = Random::new(1);
        for width in [1, 62, 63, 64, 65, 127, 128, 191, 192, 300] {
            // Near 40% of walls, the ways wind the most.
            for walls in [0, 20, 35, 38, 40, 42, 60] {
                for starts in 0..4 {
                    let frame = Frame::new(width, 1 + random.below(80));
                    let mut swept = Flood { frame, words: vec![Word::default(); frame.words()] };
                    let mut tiles = Marks::default();
                    for index in 0..width * frame.height {
                        let (at, bit) =
                            split(frame.bit(Position::new(index % width, index / width)));
                        if random.below(100) >= walls {
                            swept.words[at].sealed |= bit;
                        }
                        if random.below(width * frame.height) < starts {
                            tiles.push(at, bit);
                        }
                    }
                    let mut queued = swept.clone();
                    swept.sweep_from(&tiles);
                    queued.fill_from(&tiles);
                    assert!(swept == queued, "{frame:?} with {walls}% of walls");
                }
            }
        }
    }
}
