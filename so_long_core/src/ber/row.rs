//! How to read one line as a row, given the style of the whole map.

use std::collections::BTreeMap;
use std::ops::Range;

use super::candidate::Candidate;
use super::cells::Reading;

#[derive(Clone, Debug)]
pub(crate) struct RowBytes {
    /// The whole line, without its line end.
    pub(crate) line: Range<usize>,
    /// Where the next line starts.
    pub(crate) next: usize,
    /// The part of the line that holds the tiles.
    pub(crate) content: Range<usize>,
    pub(crate) remark: Option<Range<usize>>,
    pub(crate) reading: Reading,
    pub(crate) width: usize,
}

impl RowBytes {
    /// Returns the spaces and tabs before and after the tiles, where there are any.
    pub(crate) fn padding(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let end = self.remark.as_ref().map_or(self.line.end, |remark| remark.start);
        [self.line.start..self.content.start, self.content.end..end]
            .into_iter()
            .filter(|r| !r.is_empty())
    }
}

/// What most rows of a map have in common.
#[derive(Clone, Copy, Default)]
pub(super) struct RowStyle {
    pub(super) width: usize,
    /// No two rows are equally wide, so `width` is that of the widest.
    pub(super) has_no_common_width: bool,
    is_padded: bool,
    is_split: bool,
}

impl RowStyle {
    pub(super) fn of_width(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    /// Reads a line as a row, and prefers a reading that gives it the map's width.
    pub(super) fn read(&self, candidate: &Candidate) -> RowBytes {
        let parsed = &candidate.line;
        let length = candidate.length();
        let line = parsed.bytes.clone();
        let row = |reading, width| RowBytes {
            line: line.clone(),
            next: parsed.next,
            content: parsed.content.clone(),
            remark: parsed.remark.clone(),
            reading,
            width,
        };
        let padded_length = length + line.len() - parsed.content.len();
        // Spaces around a row's own two walls are padding: as tiles, they would shut a wall in.
        let pads_with_tiles = || {
            !candidate.is_inner_row()
                && !self.is_padded
                && parsed.remark.is_none()
                && !candidate.has_tab()
        };
        if length == self.width {
            row(Reading::Everything, length)
        } else if candidate.has_separators() && candidate.length_without_separators() == self.width
        {
            row(Reading::WithoutSeparators, self.width)
        } else if padded_length == self.width && pads_with_tiles() {
            RowBytes { content: line.clone(), ..row(Reading::Everything, self.width) }
        } else if parsed.counts.tiles == self.width && !candidate.has_unknown_letter_inside() {
            row(Reading::WithoutUnknown, self.width)
        } else if self.is_split
            && candidate.has_separators()
            && candidate.length_without_separators() > 0
        {
            row(Reading::WithoutSeparators, candidate.length_without_separators())
        } else {
            row(Reading::Everything, length)
        }
    }
}

/// Each row votes for its length, and for its length without separators.
#[derive(Default)]
pub(super) struct StyleVotes {
    /// Each width has its number of votes, and the row that gave it the first.
    votes: BTreeMap<usize, (usize, usize)>,
    rows: usize,
    padded: usize,
    split: usize,
    widest: usize,
}

impl StyleVotes {
    pub(super) fn add(&mut self, candidate: &Candidate) {
        let is_split = candidate.is_split();
        self.rows += 1;
        self.padded += usize::from(candidate.is_padded());
        self.split += usize::from(is_split);
        let (whole, bare) = (candidate.length(), candidate.length_without_separators());
        let widths = if is_split { [bare, whole] } else { [whole, bare] };
        self.widest = self.widest.max(widths[0]);
        for width in widths.into_iter().take(if whole == bare { 1 } else { 2 }).filter(|&w| w > 0) {
            let order = self.votes.len();
            self.votes.entry(width).or_insert((0, order)).0 += 1;
        }
    }

    /// The most common width wins; on a tie, the earliest.
    pub(super) fn style(&self) -> RowStyle {
        let winner =
            self.votes.iter().max_by_key(|(_, (votes, order))| (votes, std::cmp::Reverse(order)));
        let has_no_common_width =
            self.rows > 1 && winner.is_some_and(|(_, &(votes, _))| votes == 1);
        RowStyle {
            width: if has_no_common_width {
                self.widest
            } else {
                winner.map_or(0, |(&width, _)| width)
            },
            has_no_common_width,
            is_padded: 2 * self.padded > self.rows,
            is_split: 2 * self.split > self.rows,
        }
    }

    pub(super) fn is_unanimous(&self) -> bool {
        self.votes.len() == 1 && self.padded == 0
    }
}
