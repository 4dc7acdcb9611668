//! The cells of a stretch of text: the one place where characters become tiles.

use std::ops::Range;

use super::grammar::{Grammar, Kind};
use crate::grid::{MapOptions, Tile};
use crate::text::{Line, Symbol};

/// Which characters of a row count as its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Everything,
    /// The tiles are split by spaces, commas, semicolons or tabs.
    WithoutSeparators,
    /// The unknown characters came in addition to the tiles, not in place of any.
    WithoutUnknown,
}

/// One character of a map's text, from [`Line::cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub(crate) x: usize,
    pub(crate) offset: usize,
    pub(crate) symbol: Symbol,
    kind: Kind,
}

impl Cell {
    /// The tile that it stands for; `None` for a character outside the legend.
    #[inline]
    pub fn tile(&self) -> Option<Tile> {
        match self.kind {
            Kind::Tile(tile) => Some(tile),
            Kind::Separator | Kind::Unknown => None,
        }
    }

    /// The character.
    pub fn symbol(&self) -> Symbol {
        self.symbol
    }

    /// Where it is in the document's text.
    pub fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.symbol.byte_len()
    }

    pub(crate) fn is_separator(&self) -> bool {
        self.kind == Kind::Separator
    }
}

impl<'a> Line<'a> {
    /// The line as cells of a map, one for each column.
    ///
    /// ```
    /// use so_long_core::{Document, MapOptions, Tile};
    ///
    /// let (document, options) = (Document::from("1P?\n"), MapOptions::default());
    /// let line = document.lines().next().unwrap();
    /// let tiles: Vec<_> = line.cells(&options).map(|cell| cell.tile()).collect();
    /// assert_eq!(tiles, [Some(Tile::Wall), Some(Tile::Player), None]);
    /// ```
    pub fn cells(&self, options: &'a MapOptions) -> impl Iterator<Item = Cell> + use<'a> {
        Cells::new(Grammar(options), self.text, self.span().end, Reading::Everything)
    }
}

/// A document's text with the options to read it by.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) options: &'a MapOptions,
}

impl<'a> Source<'a> {
    pub(crate) fn cells(self, range: Range<usize>, reading: Reading) -> Cells<'a> {
        Cells::new(Grammar(self.options), &self.text[range.clone()], range.end, reading)
    }

    /// Returns the cells other than `0` and `1`.
    pub(crate) fn special_cells(self, range: Range<usize>, reading: Reading) -> Cells<'a> {
        Cells { skips_digits: true, ..self.cells(range, reading) }
    }
}

pub(crate) struct Cells<'a> {
    grammar: Grammar<'a>,
    rest: &'a [u8],
    /// `rest` ends at this offset of the whole text.
    end: usize,
    reading: Reading,
    x: usize,
    skips_digits: bool,
}

impl<'a> Cells<'a> {
    fn new(grammar: Grammar<'a>, rest: &'a [u8], end: usize, reading: Reading) -> Self {
        Self { grammar, rest, end, reading, x: 0, skips_digits: false }
    }
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        loop {
            if self.skips_digits {
                let (rest, digits) = Grammar::digits(self.rest).ok()?;
                self.rest = rest;
                self.x += digits.len();
            }
            let (rest, (symbol, kind)) = self.grammar.cell(self.rest).ok()?;
            let cell = Cell { x: self.x, offset: self.end - self.rest.len(), symbol, kind };
            self.rest = rest;
            let counts = match self.reading {
                Reading::Everything => true,
                Reading::WithoutSeparators => !cell.is_separator(),
                Reading::WithoutUnknown => cell.tile().is_some(),
            };
            if counts {
                self.x += 1;
                return Some(cell);
            }
        }
    }
}
