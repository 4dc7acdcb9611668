//! Tells the block of rows from the titles, comments and second maps around it.

use std::ops::Range;

use super::cells::Source;
use super::shape::Shape;
use crate::text::lines_in;

pub(super) struct Block {
    /// From the start of the first row to the start of the line after the last.
    pub(super) bytes: Range<usize>,
    /// The length of the first line that is surely a row, if there is one.
    pub(super) row_length: Option<usize>,
    pub(super) has_second_map: bool,
}

pub(super) fn shapes(source: Source<'_>, bytes: Range<usize>) -> impl Iterator<Item = Shape<'_>> {
    lines_in(source.text, bytes).map(move |line| Shape::of(source, line))
}

/// A doubtful line belongs to the map if it is as long as the sure row that it touches,
/// and that row does not already close the map. So `22222` is a row of unknown walls, and
/// `level` above `11111` is a title.
pub(super) fn find(source: Source<'_>) -> Block {
    let mut shapes = shapes(source, 0..source.text.len()).peekable();
    // The start and length of the latest run of equally long lines.
    let mut run = (0, 0);
    let first = loop {
        let Some(shape) = shapes.next() else { return without_sure_rows(source) };
        if shape.length() != run.1 {
            run = (shape.line.start, shape.length());
        }
        if shape.is_surely_row() {
            break shape;
        }
    };
    let is_closed_above = first.is_all_wall();
    let start = if is_closed_above { first.line.start } else { run.0 };
    let mut block = Block {
        bytes: start..first.line.next,
        row_length: Some(first.length()),
        has_second_map: false,
    };
    let (mut last, mut is_closed_below, mut has_inside) = (first, is_closed_above, false);
    while let Some(shape) = shapes.next() {
        let touches = shape.line.start == block.bytes.end;
        if shape.is_surely_row() {
            let is_wall = shape.is_all_wall();
            let opens_a_map = is_wall
                && shapes.peek().is_some_and(|next| next.is_surely_row() && !next.is_all_wall());
            if !touches && is_closed_above && has_inside && is_closed_below && opens_a_map {
                block.has_second_map = true;
                break;
            }
            block.bytes.end = shape.line.next;
            (last, is_closed_below, has_inside) = (shape, is_wall, has_inside || !is_wall);
        } else if touches && !is_closed_below && shape.length() == last.length() {
            block.bytes.end = shape.line.next;
        }
    }
    block
}

/// A drawing in other characters is all rows; prose has none.
fn without_sure_rows(source: Source<'_>) -> Block {
    let mut lines = shapes(source, 0..source.text.len()).filter(|shape| !shape.is_blank());
    let mut bytes = 0..0;
    if let Some(first) = lines.next() {
        let is_words =
            |shape: &Shape| shape.separators > 0 && shape.is_mostly_text() && !shape.is_split();
        let (mut has_words, mut is_even, mut count) = (is_words(&first), true, 1);
        bytes = first.line.start..first.line.next;
        for shape in lines {
            has_words |= is_words(&shape);
            is_even &= shape.length() == first.length();
            count += 1;
            bytes.end = shape.line.next;
        }
        if has_words && !(is_even && count >= 3) {
            bytes = 0..0;
        }
    }
    Block { bytes, row_length: None, has_second_map: false }
}
