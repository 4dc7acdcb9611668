//! The rows of a document, and what lies between them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use super::block::{self, Block};
use super::cells::{Cell, Reading, Source};
use super::row::{Habits, Poll, Row};
use super::shape::Shape;
use crate::map::MapOptions;
use crate::text::lines_in;

/// How many cells lie between two remembered offsets of an untidy row.
const MILESTONE: usize = 256;

/// Keeps four bytes a row and reads the rest again on request, so that a file of very
/// short rows needs little more memory than its own size.
pub(crate) struct Layout<'a> {
    source: Source<'a>,
    block: Block,
    starts: Vec<u32>,
    habits: Habits,
    /// The rows follow each other, are equally wide, and hold one known byte a tile.
    is_tidy: bool,
    milestones: RefCell<BTreeMap<usize, (Row, Vec<usize>)>>,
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
    pub(crate) fn new(text: &'a [u8], options: &'a MapOptions) -> Self {
        let source = Source { text, options };
        let block = block::find(source);
        let (mut starts, mut poll, mut is_tidy) = (Vec::new(), Poll::default(), true);
        for shape in block::shapes(source, block.bytes.clone()) {
            let is_comment =
                shape.is_mostly_text() && block.row_length.is_some_and(|n| n != shape.length());
            is_tidy &= !shape.is_blank() && shape.tiles == shape.line.text.len();
            if !shape.is_blank() && !is_comment {
                starts.push(shape.line.start as u32);
                poll.add(&shape);
            }
        }
        let is_tidy = is_tidy && poll.is_unanimous();
        Self {
            source,
            block,
            starts,
            habits: poll.habits(),
            is_tidy,
            milestones: RefCell::default(),
        }
    }

    /// The most common width.
    pub(crate) fn width(&self) -> usize {
        self.habits.width
    }

    pub(crate) fn height(&self) -> usize {
        self.starts.len()
    }

    pub(crate) fn has_second_map(&self) -> bool {
        self.block.has_second_map
    }

    pub(crate) fn row(&self, y: usize) -> Row {
        let start = self.starts[y] as usize;
        if self.is_tidy {
            let (line, width) = (start..start + self.width(), self.width());
            let next = self.starts.get(y + 1).map_or(self.block.bytes.end, |&next| next as usize);
            let reading = Reading::Everything;
            return Row { content: line.clone(), line, next, remark: None, reading, width };
        }
        let line = lines_in(self.source.text, start..self.block.bytes.end).next();
        self.habits.read(&Shape::of(self.source, line.expect("a row starts a line")))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row> {
        (0..self.height()).map(|y| self.row(y))
    }

    /// The rows, or none if all are known to be tidy: for rules about untidy rows.
    pub(crate) fn suspect_rows(&self) -> impl Iterator<Item = Row> {
        self.rows().take(if self.is_tidy { 0 } else { usize::MAX })
    }

    pub(crate) fn cells(&self, row: &Row) -> impl Iterator<Item = Cell> + use<'a> {
        self.source.cells(row.content.clone(), row.reading)
    }

    /// The cells of `row` other than `0` and `1`, under the given reading.
    pub(crate) fn special_cells(
        &self,
        row: &Row,
        reading: Reading,
    ) -> impl Iterator<Item = Cell> + use<'a> {
        self.source.special_cells(row.content.clone(), reading)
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

    /// The line that holds row 0, if each tile's column and row follow from its place in
    /// the text.
    pub(crate) fn first_line_if_aligned(&self) -> Option<usize> {
        let is_shifted =
            |row: Row| row.content.start > row.line.start || row.reading != Reading::Everything;
        let is_aligned = !self.suspect_rows().any(is_shifted)
            && self.gaps().all(|gap| gap.side != Side::Between);
        is_aligned.then(|| lines_in(self.source.text, 0..self.block.bytes.start).count())
    }

    /// The bytes of the tiles `columns` of row `y`, which must not be empty.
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
