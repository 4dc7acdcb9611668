//! A flood fill on bit masks, a word at a time.

use std::collections::VecDeque;

/// Clears from `open` every bit that is connected to the bits `seed` of word `start`.
///
/// A row is `stride` words. The first and last row and column must be clear.
pub(crate) fn flood(open: &mut [u64], stride: usize, start: usize, seed: u64) {
    // Seeds that wait for the same word are merged, so the queue is never longer than `open`.
    let mut waiting = vec![0u64; open.len()];
    let mut queue = VecDeque::from([start as u32]);
    waiting[start] = seed;
    while let Some(word) = queue.pop_front() {
        let word = word as usize;
        let filled = spread(std::mem::take(&mut waiting[word]), open[word]);
        open[word] &= !filled;
        let sideways = [(word - 1, filled << 63), (word + 1, filled >> 63)];
        for (next, touched) in
            [(word - stride, filled), (word + stride, filled)].into_iter().chain(sideways)
        {
            let seeds = touched & open[next];
            if seeds != 0 {
                if waiting[next] == 0 {
                    queue.push_back(next as u32);
                }
                waiting[next] |= seeds;
            }
        }
    }
}

/// The runs of `open` that hold a bit of `seeds`.
#[inline]
fn spread(seeds: u64, open: u64) -> u64 {
    // The carry of an addition runs to the high end of each run.
    let mut filled = ((open.wrapping_add(seeds) ^ open) | seeds) & open;
    let mut passable = open;
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= passable & (filled >> shift);
        passable &= passable >> shift;
    }
    filled
}
