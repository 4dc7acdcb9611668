//! Tells the block of rows from the titles, comments and second maps around it.

use std::ops::Range;

use super::candidate::{Candidate, candidates};
use super::cells::Source;

pub(super) struct Block {
    /// From the start of the first row to the start of the line after the last.
    pub(super) bytes: Range<usize>,
    /// The length of the first line that is surely a row, if there is one.
    pub(super) row_length: Option<usize>,
    pub(super) has_second_map: bool,
}

/// Finds the lines that are the map. A doubtful line belongs to the map if it is as long as the
/// sure row that it touches, and that row does not already close the map. So `22222` is a row of
/// unknown walls, and `level` above `11111` is a title.
pub(super) fn find(source: Source<'_>) -> Block {
    let mut lines = candidates(source, 0..source.text.len()).peekable();
    // The start and the length of the latest run of equally long lines.
    let mut run = (0, 0);
    let first = loop {
        let Some(here) = lines.next() else { return without_sure_rows(source) };
        if here.length() != run.1 {
            run = (here.line.bytes.start, here.length());
        }
        if here.is_surely_row() {
            break here;
        }
    };
    let is_closed_above = first.is_all_wall();
    let start = if is_closed_above { first.line.bytes.start } else { run.0 };
    let mut block = Block {
        bytes: start..first.line.next,
        row_length: Some(first.length()),
        has_second_map: false,
    };
    let mut last = first;
    let mut is_closed_below = is_closed_above;
    let mut has_inside = false;
    while let Some(here) = lines.next() {
        let touches = here.line.bytes.start == block.bytes.end;
        if here.is_surely_row() {
            let is_wall = here.is_all_wall();
            let opens_a_map = is_wall
                && lines.peek().is_some_and(|below| below.is_surely_row() && !below.is_all_wall());
            if !touches && is_closed_above && has_inside && is_closed_below && opens_a_map {
                block.has_second_map = true;
                break;
            }
            block.bytes.end = here.line.next;
            last = here;
            is_closed_below = is_wall;
            has_inside = has_inside || !is_wall;
        } else if touches && !is_closed_below && here.length() == last.length() {
            block.bytes.end = here.line.next;
        }
    }
    block
}

/// Finds the map in a text that has no sure row. A drawing in other characters is all rows, and
/// prose has none.
fn without_sure_rows(source: Source<'_>) -> Block {
    let mut lines = candidates(source, 0..source.text.len()).filter(|line| !line.is_blank());
    let mut bytes = 0..0;
    if let Some(first) = lines.next() {
        let is_words =
            |line: &Candidate| line.has_separators() && line.is_mostly_text() && !line.is_split();
        let mut has_words = is_words(&first);
        let mut is_even = true;
        let mut count = 1;
        bytes = first.line.bytes.start..first.line.next;
        for here in lines {
            has_words |= is_words(&here);
            is_even &= here.length() == first.length();
            count += 1;
            bytes.end = here.line.next;
        }
        if has_words && !(is_even && count >= 3) {
            bytes = 0..0;
        }
    }
    Block { bytes, row_length: None, has_second_map: false }
}
