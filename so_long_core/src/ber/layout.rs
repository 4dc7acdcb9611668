//! The rows of a document, and what lies between them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use super::block::{self, Block};
use super::candidate::candidates;
use super::cells::{Cell, Reading, Source};
use super::row::{RowBytes, RowStyle, StyleVotes};
use super::rows::NoGrid;
use crate::grid::{Grid, MapOptions, Tile};
use crate::text::{Symbol, lines_in};

/// How many cells lie between two remembered offsets of an untidy row.
const MILESTONE: usize = 256;

/// Where a text's rows are. It keeps four bytes a row and reads the rest again on request, so that
/// a file of very short rows needs little more memory than its own size.
pub(crate) struct Layout<'a> {
    source: Source<'a>,
    block: Block,
    starts: Vec<u32>,
    style: RowStyle,
    /// The rows follow each other, are equally wide, and hold one known byte a tile.
    is_tidy: bool,
    milestones: RefCell<BTreeMap<usize, (RowBytes, Vec<usize>)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Above,
    Between,
    Below,
}

/// Whole lines that are not rows.
pub(crate) struct Gap {
    pub(crate) bytes: Range<usize>,
    pub(crate) side: Side,
    /// From the first to the last character that is not white space.
    pub(crate) text: Option<Range<usize>>,
}

impl<'a> Layout<'a> {
    /// Finds the rows among whatever else the text holds.
    pub(crate) fn new(text: &'a [u8], options: &'a MapOptions) -> Self {
        let source = Source { text, options };
        Self::of_block(source, block::find(source))
    }

    /// Lays out a text that is known to hold nothing but rows.
    pub(crate) fn of_rows(text: &'a [u8], options: &'a MapOptions) -> Self {
        let block = Block { bytes: 0..text.len(), row_length: None, has_second_map: false };
        Self::of_block(Source { text, options }, block)
    }

    /// Lays out a text that is known to be nothing but rows of `width` one-byte tiles, `stride`
    /// bytes apart.
    pub(crate) fn of_tidy(
        text: &'a [u8],
        options: &'a MapOptions,
        width: usize,
        stride: usize,
    ) -> Self {
        Self {
            source: Source { text, options },
            block: Block { bytes: 0..text.len(), row_length: Some(width), has_second_map: false },
            starts: (0..text.len() as u32).step_by(stride).collect(),
            style: RowStyle::of_width(width),
            is_tidy: true,
            milestones: RefCell::default(),
        }
    }

    fn of_block(source: Source<'a>, block: Block) -> Self {
        let mut starts = Vec::new();
        let mut votes = StyleVotes::default();
        let mut is_tidy = true;
        for row in candidates(source, block.bytes.clone()) {
            let is_comment =
                row.is_mostly_text() && block.row_length.is_some_and(|n| n != row.length());
            is_tidy &= !row.is_blank() && row.line.counts.tiles == row.line.bytes.len();
            if !row.is_blank() && !is_comment {
                starts.push(row.line.bytes.start as u32);
                votes.add(&row);
            }
        }
        let is_tidy = is_tidy && votes.is_unanimous();
        let style = votes.style();
        Self { source, block, starts, style, is_tidy, milestones: RefCell::default() }
    }

    /// Returns the most common width, or the greatest if there is none.
    pub(crate) fn width(&self) -> usize {
        self.style.width
    }

    pub(crate) fn height(&self) -> usize {
        self.starts.len()
    }

    pub(crate) fn has_no_common_width(&self) -> bool {
        self.style.has_no_common_width
    }

    /// Returns whether some lines outside the rows are a drawing: three in a row that are equally
    /// long, or the second map.
    pub(crate) fn holds_drawing(&self, bytes: Range<usize>) -> bool {
        let mut run = (0, 0);
        (self.block.has_second_map && bytes.start >= self.block.bytes.end)
            || candidates(self.source, bytes).any(|line| {
                let length = line.length();
                run = (length, if length == run.0 { run.1 + 1 } else { 1 });
                run.0 >= 3 && run.1 >= 3
            })
    }

    /// Returns the tiles in `bytes`, also those that are letters of a word.
    pub(crate) fn tiles_in(&self, bytes: Range<usize>) -> impl Iterator<Item = Tile> {
        self.source.cells(bytes, Reading::Everything).filter_map(|cell| cell.tile())
    }

    /// Returns the tiles of the words in `bytes` that hold nothing but tiles.
    pub(crate) fn tiles_in_words(&self, bytes: Range<usize>) -> impl Iterator<Item = Tile> {
        let text = &self.source.text[bytes];
        let options = self.source.options;
        let tiles = move |text: &'a [u8]| {
            Source { text, options }
                .cells(0..text.len(), Reading::Everything)
                .map(|cell| cell.tile())
        };
        let words = text
            .split(u8::is_ascii_whitespace)
            .filter(move |word| tiles(word).all(|tile| tile.is_some()));
        words.flat_map(tiles).flatten()
    }

    pub(crate) fn has_second_map(&self) -> bool {
        self.block.has_second_map
    }

    pub(crate) fn row(&self, y: usize) -> RowBytes {
        let start = self.starts[y] as usize;
        if self.is_tidy {
            let line = start..start + self.width();
            let width = self.width();
            let next = self.starts.get(y + 1).map_or(self.block.bytes.end, |&next| next as usize);
            let reading = Reading::Everything;
            return RowBytes { content: line.clone(), line, next, remark: None, reading, width };
        }
        let line = candidates(self.source, start..self.block.bytes.end).next();
        self.style.read(&line.expect("a row starts a line"))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = RowBytes> {
        (0..self.height()).map(|y| self.row(y))
    }

    /// Returns the rows for the rules about untidy rows. It returns none if all are known to be
    /// tidy.
    pub(crate) fn suspect_rows(&self) -> impl Iterator<Item = RowBytes> {
        self.rows().take(if self.is_tidy { 0 } else { usize::MAX })
    }

    pub(crate) fn cells(&self, row: &RowBytes) -> impl Iterator<Item = Cell> + use<'a> {
        self.source.cells(row.content.clone(), row.reading)
    }

    /// Returns the cells of `row` other than `0` and `1`, under the given reading.
    pub(crate) fn special_cells(
        &self,
        row: &RowBytes,
        reading: Reading,
    ) -> impl Iterator<Item = Cell> + use<'a> {
        self.source.special_cells(row.content.clone(), reading)
    }

    /// Returns the rows as a grid, in which unknown characters are floor.
    pub(crate) fn to_grid(&self) -> Result<Grid, NoGrid> {
        let width = self.width();
        if self.height() == 0 || width == 0 {
            return Err(NoGrid::Empty);
        }
        if let Some((y, row)) = self.suspect_rows().enumerate().find(|(_, row)| row.width != width)
        {
            return Err(NoGrid::Ragged { row: y, width: row.width, expected: width });
        }

        let mut codes = Vec::with_capacity(width * self.height());
        for row in self.rows() {
            self.push_digit_codes(&row, &mut codes);
        }
        let mut grid = Grid::from_codes(width, codes);
        let usual_letters =
            Tile::ALL.iter().map(|&tile| self.source.options.letter(tile)).collect::<Vec<_>>();
        for (y, row) in self.rows().enumerate() {
            for cell in self.special_cells(&row, row.reading) {
                let index = y * width + cell.x;
                grid.set_at(index, cell.tile().unwrap_or(Tile::Floor));
                if let (Some(tile), Symbol::Char(letter)) = (cell.tile(), cell.symbol)
                    && letter != usual_letters[tile as usize]
                {
                    grid.set_letter(index, letter);
                }
            }
        }
        Ok(grid)
    }

    /// Appends a [`Grid`] code for each cell of `row`. It is right only for `0` and `1`, whose lowest bit
    /// is their code.
    fn push_digit_codes(&self, row: &RowBytes, codes: &mut Vec<u8>) {
        let text = self.source.text;
        let code = |byte: &u8| byte & 1;
        if row.content.len() == row.width {
            codes.extend(text[row.content.clone()].iter().map(code));
        } else {
            codes.extend(self.cells(row).map(|cell| code(&text[cell.offset])));
        }
    }

    /// Returns whether both ends of `row` are surely walls, without reading the cells between.
    pub(crate) fn is_plainly_walled(&self, row: &RowBytes) -> bool {
        matches!(&self.source.text[row.content.clone()], [b'1', .., b'1'])
    }

    pub(crate) fn gaps(&self) -> impl Iterator<Item = Gap> {
        let inner = self.suspect_rows().zip(self.starts.iter().skip(1));
        std::iter::once((0..self.block.bytes.start, Side::Above))
            .chain(inner.map(|(row, &next)| (row.next..next as usize, Side::Between)))
            .chain([(self.block.bytes.end..self.source.text.len(), Side::Below)])
            .filter(|(bytes, _)| !bytes.is_empty())
            .map(|(bytes, side)| {
                let is_text = |byte: &u8| !b" \t\r\n".contains(byte);
                let text = &self.source.text[bytes.clone()];
                let ends = text.iter().position(is_text).zip(text.iter().rposition(is_text));
                let text = ends.map(|(first, last)| bytes.start + first..bytes.start + last + 1);
                Gap { bytes, side, text }
            })
    }

    /// Returns the line that holds row 0, if each tile's column and row follow from its place in
    /// the text.
    pub(crate) fn first_line_if_aligned(&self) -> Option<usize> {
        let is_shifted = |row: RowBytes| {
            row.content.start > row.line.start || row.reading != Reading::Everything
        };
        let is_aligned = !self.suspect_rows().any(is_shifted)
            && self.gaps().all(|gap| gap.side != Side::Between);
        is_aligned.then(|| lines_in(self.source.text, 0..self.block.bytes.start).count())
    }

    /// Returns the bytes of the tiles `columns` of row `y`, which must not be empty.
    pub(crate) fn span(&self, y: usize, columns: Range<usize>) -> Range<usize> {
        if self.is_tidy {
            let start = self.starts[y] as usize;
            return start + columns.start..start + columns.end;
        }
        let mut known = self.milestones.borrow_mut();
        let (row, milestones) = known.entry(y).or_insert_with(|| {
            let row = self.row(y);
            let milestones = self.cells(&row).step_by(MILESTONE).map(|cell| cell.offset).collect();
            (row, milestones)
        });
        let cell = |x: usize| {
            let mut cells =
                self.source.cells(milestones[x / MILESTONE]..row.content.end, row.reading);
            cells.nth(x % MILESTONE).expect("the column is inside the row").span()
        };
        cell(columns.start).start..cell(columns.end - 1).end
    }
}
