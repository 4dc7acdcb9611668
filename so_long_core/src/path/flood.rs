//! A flood fill on bit masks, a word at a time.

use std::collections::VecDeque;

/// Moves every bit of `open` that is connected to the bits `seed` of word `start` to `reached`.
///
/// A row is `stride` words. The first and last row and column must be clear.
pub(crate) fn flood(open: &mut [u64], reached: &mut [u64], stride: usize, start: usize, seed: u64) {
    // A bit that is in both masks waits to spread. Those of one word wait together, so the
    // queue is never longer than `open`.
    let mut queue = VecDeque::from([start as u32]);
    reached[start] |= seed;
    while let Some(word) = queue.pop_front() {
        let word = word as usize;
        let filled = spread(reached[word] & open[word], open[word]);
        open[word] &= !filled;
        reached[word] |= filled;
        let mut touch = |next: usize, touched: u64, is_sideways: bool| {
            let seeds = touched & open[next];
            if seeds != 0 {
                // Finishing a row first keeps the fill within the processor's cache.
                match (reached[next] & open[next], is_sideways) {
                    (0, true) => queue.push_front(next as u32),
                    (0, false) => queue.push_back(next as u32),
                    _ => {}
                }
                reached[next] |= seeds;
            }
        };
        touch(word - stride, filled, false);
        touch(word + stride, filled, false);
        touch(word - 1, filled << 63, true);
        touch(word + 1, filled >> 63, true);
    }
}

/// The runs of `open` that hold a bit of `seeds`.
#[inline]
fn spread(seeds: u64, open: u64) -> u64 {
    // The carry of an addition runs to the high end of each run.
    let mut filled = ((open.wrapping_add(seeds) ^ open) | seeds) & open;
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
