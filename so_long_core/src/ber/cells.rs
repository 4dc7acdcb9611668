//! The characters of a stretch of text, as cells of a row.

use std::ops::Range;

use crate::map::{MapOptions, Tile};
use crate::text::Symbol;

/// Which characters of a row count as its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Everything,
    /// The tiles are split by spaces, commas, semicolons or tabs.
    WithoutSeparators,
    /// The unknown characters came in addition to the tiles, not in place of any.
    WithoutUnknown,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(crate) x: usize,
    pub(crate) offset: usize,
    pub(crate) symbol: Symbol,
    /// `None` for a character outside the legend.
    pub(crate) tile: Option<Tile>,
}

impl Cell {
    pub(crate) fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.symbol.byte_len()
    }

    pub(crate) fn is_separator(&self) -> bool {
        self.tile.is_none() && matches!(self.symbol, Symbol::Char(' ' | '\t' | ',' | ';'))
    }
}

pub(crate) fn is_padding(byte: u8, options: &MapOptions) -> bool {
    matches!(byte, b' ' | b'\t') && options.tile(char::from(byte)).is_none()
}

/// A document's text with the options to read it by.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) options: &'a MapOptions,
}

impl<'a> Source<'a> {
    pub(crate) fn cells(self, range: Range<usize>, reading: Reading) -> Cells<'a> {
        Cells { source: self, range, reading, x: 0, skips_digits: false }
    }

    /// The cells other than `0` and `1`, which mean the same under any options and are
    /// nearly all of a map.
    pub(crate) fn special_cells(self, range: Range<usize>, reading: Reading) -> Cells<'a> {
        Cells { skips_digits: true, ..self.cells(range, reading) }
    }
}

pub(crate) struct Cells<'a> {
    source: Source<'a>,
    range: Range<usize>,
    reading: Reading,
    x: usize,
    skips_digits: bool,
}

impl Cells<'_> {
    /// The number of cells passed so far, skipped digits included.
    pub(super) fn passed(&self) -> usize {
        self.x
    }
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        loop {
            if self.skips_digits {
                let digits = leading_digits(&self.source.text[self.range.clone()]);
                self.range.start += digits;
                self.x += digits;
            }
            let symbol = Symbol::first(&self.source.text[self.range.clone()])?;
            let tile = self.source.options.tile(symbol);
            let cell = Cell { x: self.x, offset: self.range.start, symbol, tile };
            self.range.start += symbol.byte_len();
            let counts = match self.reading {
                Reading::Everything => true,
                Reading::WithoutSeparators => !cell.is_separator(),
                Reading::WithoutUnknown => tile.is_some(),
            };
            if counts {
                self.x += 1;
                return Some(cell);
            }
        }
    }
}

#[inline]
fn leading_digits(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, _) = bytes.as_chunks::<8>();
    let is_digits = |word: &&[u8; 8]| u64::from_le_bytes(**word) | ONES == ONES * u64::from(b'1');
    let whole = 8 * words.iter().take_while(is_digits).count();
    whole + bytes[whole..].iter().take_while(|&&byte| byte | 1 == b'1').count()
}
