//! Byte ranges, and their lines and columns.

use std::fmt;
use std::ops::Range;

use crate::text::{Ending, Symbol, lines_in};

/// A line and a column. Both count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Location {
    line: usize,
    column: usize,
}

impl Location {
    const START: Self = Self { line: 1, column: 1 };

    /// The line, from 1.
    pub fn line(self) -> usize {
        self.line
    }

    /// The column, from 1.
    pub fn column(self) -> usize {
        self.column
    }

    pub(crate) const fn new(line: usize, column: usize) -> Self {
        Self { line, column }
    }

    pub(crate) fn of(text: &[u8], offset: usize) -> Self {
        let mut location = Self::START;
        sweep(text, vec![(offset, &mut location)]);
        location
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// A stretch of a [`Document`](crate::Document)'s text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Span {
    bytes: Range<usize>,
    start: Location,
    end: Location,
}

impl Span {
    /// The range in [`Document::text`](crate::Document::text).
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// Where it starts.
    pub fn start(&self) -> Location {
        self.start
    }

    /// The first place after it.
    pub fn end(&self) -> Location {
        self.end
    }

    pub(super) fn unlocated(bytes: Range<usize>) -> Self {
        Self { bytes, start: Location::START, end: Location::START }
    }
}

/// Works out the lines and columns of spans in `text`.
pub(crate) fn locate<'a>(spans: impl Iterator<Item = &'a mut Span>, text: &[u8]) {
    let places = spans
        .flat_map(|span| [(span.bytes.start, &mut span.start), (span.bytes.end, &mut span.end)]);
    sweep(text, places.collect());
}

/// One pass in order, so that many labels on one huge line cost no more than one.
fn sweep(text: &[u8], mut places: Vec<(usize, &mut Location)>) {
    places.sort_by_key(|(offset, _)| *offset);
    let mut lines = lines_in(text, 0..text.len()).peekable();
    let mut here = Location::START;
    let mut at = 0;
    for (offset, location) in places {
        let offset = offset.min(text.len());
        while let Some(line) = lines.next_if(|l| l.next <= offset && l.ending != Ending::EndOfText)
        {
            here = Location { line: here.line + 1, column: 1 };
            at = line.next;
        }
        here.column += Symbol::decode(&text[at..offset]).count();
        at = offset;
        *location = here;
    }
}
