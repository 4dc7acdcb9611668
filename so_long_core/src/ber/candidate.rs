//! How much a parsed line looks like a row of the map, and not like text around it.

use std::ops::Range;

use super::cells::{Cell, Reading, Source};
use super::grammar::{Counts, Grammar, Line};
use crate::grid::Tile;

/// A line that may be a row.
#[derive(Clone)]
pub(super) struct Candidate<'a> {
    source: Source<'a>,
    pub(super) line: Line,
}

pub(super) fn candidates(
    source: Source<'_>,
    bytes: Range<usize>,
) -> impl Iterator<Item = Candidate<'_>> {
    Grammar(source.options).document(source.text, bytes).map(move |line| Candidate { source, line })
}

impl<'a> Candidate<'a> {
    pub(super) fn is_blank(&self) -> bool {
        self.line.content.is_empty()
    }

    pub(super) fn is_padded(&self) -> bool {
        let Line { bytes, content, remark, .. } = &self.line;
        content.start > bytes.start || (remark.is_none() && content.end < bytes.end)
    }

    pub(super) fn has_separators(&self) -> bool {
        self.line.counts.separators > 0
    }

    pub(super) fn has_tab(&self) -> bool {
        self.source.text[self.line.bytes.clone()].contains(&b'\t')
    }

    /// Returns the number of characters in the content.
    pub(super) fn length(&self) -> usize {
        self.length_without_separators() + self.line.counts.separators
    }

    pub(super) fn length_without_separators(&self) -> usize {
        self.line.counts.tiles + self.line.counts.unknown
    }

    /// Returns whether this is a row wherever it stands. `LEVEL 10`, `20 5` and `PIECE` are not.
    pub(super) fn is_surely_row(&self) -> bool {
        let Counts { tiles, separators, unknown } = self.line.counts;
        let is_walled =
            self.length() >= 3 && self.starts_with_wall() && self.content().ends_with(b"1");
        let is_wordless = separators == 0 || (unknown == 0 && tiles >= 5);
        is_walled || (tiles > 2 * unknown && is_wordless && !self.is_word())
    }

    /// Returns whether this is text even between two rows.
    pub(super) fn is_mostly_text(&self) -> bool {
        self.line.counts.tiles < self.line.counts.unknown && !self.starts_with_wall()
    }

    /// Returns whether it has a wall at each end, and something else between them.
    pub(super) fn is_inner_row(&self) -> bool {
        self.starts_with_wall() && self.content().ends_with(b"1") && !self.is_all_wall()
    }

    pub(super) fn is_all_wall(&self) -> bool {
        self.cells().all(|cell| cell.tile() == Some(Tile::Wall) || cell.is_separator())
    }

    /// Returns whether a separator follows every tile, or at least the last: `1,0,1` or `101,`.
    pub(super) fn is_split(&self) -> bool {
        if !self.has_separators() {
            return false;
        }
        let mut pairs = self.cells().zip(self.cells().skip(1));
        matches!(self.content(), [.., b',' | b';'])
            || pairs.all(|(left, right)| left.is_separator() || right.is_separator())
    }

    /// Returns whether a letter or digit outside the legend stands between two tiles. Such a
    /// character was meant as a tile, unlike a quote or an invisible one.
    pub(super) fn has_unknown_letter_inside(&self) -> bool {
        let is_letter = |cell: &Cell| {
            cell.tile().is_none() && self.source.text[cell.offset].is_ascii_alphanumeric()
        };
        let mut cells = self.cells().skip_while(|cell| cell.tile().is_none());
        cells.any(|cell| is_letter(&cell)) && cells.any(|cell| cell.tile().is_some())
    }

    /// Returns whether this reads as a word, though its letters may be tiles: it starts with
    /// neither wall nor floor, and most of it is neither.
    fn is_word(&self) -> bool {
        let is_ground = |cell: &Cell| matches!(cell.tile(), Some(Tile::Wall | Tile::Floor));
        self.length() >= 3
            && !self.cells().next().is_some_and(|cell| is_ground(&cell))
            && 2 * self.cells().filter(is_ground).count() < self.length_without_separators()
    }

    fn starts_with_wall(&self) -> bool {
        self.cells().next().is_some_and(|cell| cell.tile() == Some(Tile::Wall))
    }

    fn content(&self) -> &'a [u8] {
        &self.source.text[self.line.content.clone()]
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<'a> {
        self.source.cells(self.line.content.clone(), Reading::Everything)
    }
}
