//! An editor's unsaved text, with its offsets as the protocol's positions.

use std::ops::Range;

use lsp_types::{
    Position, PositionEncodingKind, TextDocumentContentChangeEvent as Change, TextEdit,
};
use ropey::Rope;
use so_long_core::Document;

const MARK: &str = "\u{FEFF}";

/// What a position's `character` counts.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Unit {
    Utf8,
    #[default]
    Utf16,
}

impl Unit {
    /// Returns the first unit that the client offers and that this server knows.
    pub(super) fn among(offered: &[PositionEncodingKind]) -> Self {
        let known = |kind: &PositionEncodingKind| {
            [Self::Utf8, Self::Utf16].into_iter().find(|unit| unit.kind() == *kind)
        };
        offered.iter().find_map(known).unwrap_or_default()
    }

    pub(super) fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
        }
    }

    /// Returns the number of characters before a position. One past the end of a line means that end.
    fn place_in(self, rope: &Rope, Position { line, character }: Position) -> usize {
        let Some(text) = rope.get_line(line as usize) else { return rope.len_chars() };
        let line_end = text
            .chars_at(text.len_chars())
            .reversed()
            .take_while(|c| ['\r', '\n'].contains(c))
            .count();
        let column = match self {
            Self::Utf8 => text.byte_to_char(text.len_bytes().min(character as usize)),
            Self::Utf16 => text.utf16_cu_to_char(text.len_utf16_cu().min(character as usize)),
        };
        rope.line_to_char(line as usize) + column.min(text.len_chars() - line_end)
    }

    fn length(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
        }
    }
}

/// An open file's text. Its offsets are those of its [`document`](Self::document), which start
/// after a byte-order mark.
pub(super) struct Text {
    whole: String,
    unit: Unit,
    /// The offset in `whole` at which each line starts.
    line_starts: Vec<usize>,
}

impl Text {
    pub(super) fn new(whole: String, unit: Unit) -> Self {
        let ends = whole.match_indices(['\n', '\r']).map(|(at, _)| at + 1);
        let starts = ends.filter(|&next| !splits_line_end(&whole, next));
        Self { line_starts: [0].into_iter().chain(starts).collect(), whole, unit }
    }

    /// Makes another text that counts positions in the same unit.
    pub(super) fn like(&self, whole: String) -> Self {
        Self::new(whole, self.unit)
    }

    pub(super) fn document(&self) -> Document {
        self.whole.as_str().into()
    }

    pub(super) fn contains(&self, words: &str) -> bool {
        self.whole.contains(words)
    }

    /// Applies changes one after another. In a rope, none of them costs the size of the whole text.
    pub(super) fn change(&mut self, changes: &[Change]) {
        let mut rope = Rope::from_str(&self.whole);
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => {
                    rope = Rope::from_str(&whole.text)
                }
                Change::TextDocumentContentChangePartial(part) => {
                    let [a, b] =
                        [part.range.start, part.range.end].map(|at| self.unit.place_in(&rope, at));
                    rope.remove(a.min(b)..a.max(b));
                    rope.insert(a.min(b), &part.text);
                }
            }
        }
        *self = self.like(rope.into());
    }

    pub(super) fn offset(&self, position: Position) -> usize {
        self.index(position).saturating_sub(self.mark_length())
    }

    pub(super) fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        let position = |offset: usize| self.position(offset + self.mark_length());
        lsp_types::Range::new(position(bytes.start), position(bytes.end))
    }

    /// Returns one edit of whole lines that turns this text into `new`. A smaller one might have to
    /// end between a CR and its LF, where no position is.
    pub(super) fn edit_to(&self, new: &Document) -> Option<TextEdit> {
        let (old, new) = (self.whole.as_str(), String::from_utf8(new.to_bytes()).ok()?);
        let shared =
            |a: &mut dyn Iterator<Item = &str>, b: &mut dyn Iterator<Item = &str>| -> usize {
                a.zip(b).take_while(|(a, b)| a == b).map(|(line, _)| line.len()).sum()
            };
        let start = shared(&mut old.split_inclusive('\n'), &mut new.split_inclusive('\n'));
        let tail = shared(
            &mut old[start..].split_inclusive('\n').rev(),
            &mut new[start..].split_inclusive('\n').rev(),
        );
        let range = lsp_types::Range::new(self.position(start), self.position(old.len() - tail));
        (old != new).then(|| TextEdit::new(range, new[start..new.len() - tail].to_owned()))
    }

    fn mark_length(&self) -> usize {
        if self.whole.starts_with(MARK) { MARK.len() } else { 0 }
    }

    /// Returns a line without its line end.
    fn line(&self, number: usize) -> &str {
        let end = self.line_starts.get(number + 1).copied().unwrap_or(self.whole.len());
        self.whole[self.line_starts[number]..end].trim_end_matches(['\r', '\n'])
    }

    /// A position past the end of a line, or of the text, means that end.
    fn index(&self, Position { line, character }: Position) -> usize {
        let Some(start) = self.line_starts.get(line as usize) else { return self.whole.len() };
        let line = self.line(line as usize);
        let mut units = 0;
        let found = line.char_indices().find(|&(_, passed)| {
            units += self.unit.length(passed);
            units > character as usize
        });
        start + found.map_or(line.len(), |(at, _)| at)
    }

    /// A place inside a line end means the start of the next line.
    fn position(&self, index: usize) -> Position {
        let index = self
            .whole
            .floor_char_boundary(index + usize::from(splits_line_end(&self.whole, index)));
        let line = self.line_starts.partition_point(|&start| start <= index) - 1;
        let before = &self.whole[self.line_starts[line]..index];
        let units = if before.is_ascii() {
            before.len()
        } else {
            before.chars().map(|character| self.unit.length(character)).sum()
        };
        Position::new(line as u32, units as u32)
    }
}

fn splits_line_end(text: &str, at: usize) -> bool {
    at > 0 && text.as_bytes().get(at - 1..=at) == Some(b"\r\n")
}
