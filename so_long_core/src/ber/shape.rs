//! What one line looks like, before anything is known of the lines around it.

use std::ops::Range;

use super::cells::{Cell, Reading, Source, is_padding};
use crate::map::Tile;
use crate::text::Line;

#[derive(Clone)]
pub(super) struct Shape<'a> {
    source: Source<'a>,
    pub(super) line: Line<'a>,
    /// The line without its padding and remark.
    pub(super) content: Range<usize>,
    /// Text after the closing wall, with the spaces before it: `1P0CE1  # start`.
    pub(super) remark: Option<Range<usize>>,
    pub(super) tiles: usize,
    pub(super) separators: usize,
    pub(super) unknown: usize,
}

impl<'a> Shape<'a> {
    pub(super) fn of(source: Source<'a>, line: Line<'a>) -> Self {
        let is_pad = |byte: &&u8| is_padding(**byte, source.options);
        let left = line.text.iter().take_while(is_pad).count();
        let right = line.text[left..].iter().rev().take_while(is_pad).count();
        let shape = Self::count(source, line, line.start + left..line.span().end - right);
        match shape.remark_start() {
            Some(start) => Self {
                remark: Some(start..line.span().end),
                ..Self::count(source, line, shape.content.start..start)
            },
            None => shape,
        }
    }

    fn count(source: Source<'a>, line: Line<'a>, content: Range<usize>) -> Self {
        let (mut separators, mut unknown) = (0, 0);
        let mut cells = source.special_cells(content.clone(), Reading::Everything);
        for cell in cells.by_ref().filter(|cell| cell.tile.is_none()) {
            *(if cell.is_separator() { &mut separators } else { &mut unknown }) += 1;
        }
        let tiles = cells.passed() - separators - unknown;
        Self { source, line, content, remark: None, tiles, separators, unknown }
    }

    fn remark_start(&self) -> Option<usize> {
        if self.separators == 0 || self.unknown == 0 || !self.bytes().starts_with(b"1") {
            return None;
        }
        let gap = self.bytes().iter().position(|&byte| is_padding(byte, self.source.options))?;
        let (row, rest) = self.bytes().split_at(gap);
        let start = self.content.start + gap;
        let has_words =
            self.cells().any(|c| c.offset > start && c.tile.is_none() && !c.is_separator());
        let is_comment = matches!(rest.trim_ascii_start(), [b'#' | b'/' | b'<', ..]);
        let is_remark = has_words && (is_comment || !rest.ends_with(b"1"));
        (row.len() >= 3 && row.ends_with(b"1") && is_remark).then_some(start)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.content.is_empty()
    }

    pub(super) fn is_padded(&self) -> bool {
        self.content.start > self.line.start
            || (self.remark.is_none() && self.content.end < self.line.span().end)
    }

    /// The number of characters in the content.
    pub(super) fn length(&self) -> usize {
        self.tiles + self.separators + self.unknown
    }

    pub(super) fn length_without_separators(&self) -> usize {
        self.tiles + self.unknown
    }

    /// Whether this is a row wherever it stands. `LEVEL 10` and `20 5` are not.
    pub(super) fn is_surely_row(&self) -> bool {
        let is_walled =
            self.length() >= 3 && self.starts_with_wall() && self.bytes().ends_with(b"1");
        let is_wordless = self.separators == 0 || (self.unknown == 0 && self.tiles >= 5);
        is_walled || (self.tiles > 2 * self.unknown && is_wordless)
    }

    /// Whether this is text even between two rows.
    pub(super) fn is_mostly_text(&self) -> bool {
        self.tiles < self.unknown && !self.starts_with_wall()
    }

    pub(super) fn is_all_wall(&self) -> bool {
        self.cells().all(|cell| cell.tile == Some(Tile::Wall) || cell.is_separator())
    }

    /// Whether a separator follows every tile, or at least the last: `1,0,1` or `101,`.
    pub(super) fn is_split(&self) -> bool {
        if self.separators == 0 {
            return false;
        }
        let mut pairs = self.cells().zip(self.cells().skip(1));
        matches!(self.bytes(), [.., b',' | b';'])
            || pairs.all(|(left, right)| left.is_separator() || right.is_separator())
    }

    /// Whether a letter or digit outside the legend stands between two tiles. Such a
    /// character was meant as a tile, unlike a quote or an invisible one.
    pub(super) fn has_unknown_letter_inside(&self) -> bool {
        let is_letter = |cell: &Cell| {
            cell.tile.is_none() && self.source.text[cell.offset].is_ascii_alphanumeric()
        };
        let mut cells = self.cells().skip_while(|cell| cell.tile.is_none());
        cells.any(|cell| is_letter(&cell)) && cells.any(|cell| cell.tile.is_some())
    }

    fn starts_with_wall(&self) -> bool {
        self.cells().next().is_some_and(|cell| cell.tile == Some(Tile::Wall))
    }

    fn bytes(&self) -> &'a [u8] {
        &self.source.text[self.content.clone()]
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<'a> {
        self.source.cells(self.content.clone(), Reading::Everything)
    }
}
