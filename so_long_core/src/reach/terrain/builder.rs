//! Makes a terrain row by row, from text or from a grid.

use super::Terrain;
use crate::grid::{Grid, LockedExit, Position, Tile};
use crate::reach::bits::{equal_bits, first_chunk};
use crate::reach::flood::{Flood, Word};
use crate::reach::frame::{Frame, align};

pub(crate) struct TerrainBuilder(Terrain);

impl TerrainBuilder {
    /// Starts a terrain. `height` is a guess, to reserve memory by.
    pub(crate) fn new(width: usize, height: usize) -> Self {
        let words = Vec::with_capacity(Frame::new(width, height).words());
        Self(Terrain {
            start_area: Flood { frame: Frame::new(width, 0), words },
            marks: Default::default(),
        })
    }

    pub(crate) fn width(&self) -> usize {
        self.0.width()
    }

    /// Adds the row that `bytes` start with, at one byte a tile. Returns whether it is all walls,
    /// or `None` if `tile_of` does not know one of the bytes that are neither floor nor wall.
    #[inline]
    pub(crate) fn add_row(
        &mut self,
        bytes: &[u8],
        [floor, wall]: [u8; 2],
        tile_of: impl Fn(u8) -> Option<Tile>,
    ) -> Option<bool> {
        let Terrain { start_area: Flood { frame, words }, marks } = &mut self.0;
        let row = frame.bit(Position::new(0, frame.height));
        let width = frame.width;
        let mut not_wall = 0;
        frame.height += 1;
        words.resize(frame.words(), Word::default());
        let mut x = 0;
        while x < width {
            if width - x > 64 {
                // The row's last chunk is left for the general code below.
                let chunks = bytes[x..width - 1].as_chunks().0;
                let (count, floors) =
                    add_plain_chunks(chunks, [floor, wall], &mut words[(row + x) / 64..]);
                x += 64 * count;
                not_wall |= floors;
            }
            let chunk = first_chunk(&bytes[x..]);
            let mut open =
                u64::MAX >> 64usize.saturating_sub(width - x) & !equal_bits(&chunk, wall);
            not_wall |= open;
            let mut special = open & !equal_bits(&chunk, floor);
            while special != 0 {
                let byte = chunk[special.trailing_zeros() as usize];
                let tile = tile_of(byte)?;
                let bits = special & equal_bits(&chunk, byte);
                special ^= bits;
                if !LockedExit::Blocks.crosses(tile) {
                    open ^= bits;
                }
                if !matches!(tile, Tile::Floor | Tile::Wall) {
                    align(row + x, bits, |word, bits| marks[tile as usize].push(word, bits));
                }
            }
            align(row + x, open, |word, bits| words[word].sealed |= bits);
            x += 64;
        }
        Some(not_wall == 0)
    }

    pub(crate) fn finish(self) -> Terrain {
        let mut terrain = self.0;
        terrain.start_area.sweep_from(&terrain.marks[Tile::Player as usize]);
        terrain
    }
}

/// Sets one word for each chunk, up to the first that holds more than floor and walls. Returns their
/// number, and their bits together. Most of a wide map is read by this short loop.
#[inline]
fn add_plain_chunks(
    chunks: &[[u8; 64]],
    [floor, wall]: [u8; 2],
    words: &mut [Word],
) -> (usize, u64) {
    let mut count = 0;
    let mut all_floors = 0;
    for (chunk, word) in chunks.iter().zip(words) {
        let floors = equal_bits(chunk, floor);
        if floors | equal_bits(chunk, wall) != u64::MAX {
            break;
        }
        word.sealed = floors;
        all_floors |= floors;
        count += 1;
    }
    (count, all_floors)
}

impl Terrain {
    pub(crate) fn of_grid(grid: &Grid) -> Self {
        let mut builder = TerrainBuilder::new(grid.width(), grid.height());
        for start in (0..grid.len()).step_by(grid.width()) {
            let tile_of = |code| Tile::ALL.get(usize::from(code)).copied();
            builder.add_row(&grid.codes()[start..], [Tile::Floor as u8, Tile::Wall as u8], tile_of);
        }
        builder.finish()
    }
}
