//! The nom parsers for the grammar that the docs of [`ber`](super) give. Every text matches it.

use std::ops::{Add, Range};

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::combinator::{cond, consumed, eof, iterator, not, opt, verify};
use nom::multi::{fold_many0, fold_many1};
use nom::sequence::preceded;
use nom::{Err, Parser};

use crate::grid::{MapOptions, Tile};
use crate::text::{Symbol, line_end};

type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;

/// What one character of a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Tile(Tile),
    Separator,
    Unknown,
}

/// How many cells of each kind a stretch of text has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub(super) tiles: usize,
    pub(super) separators: usize,
    pub(super) unknown: usize,
}

/// One line, before anything is known of the lines around it. Ranges index the whole text.
#[derive(Clone, Debug)]
pub(super) struct Line {
    /// The line without its line end.
    pub(super) bytes: Range<usize>,
    /// Where the next line starts.
    pub(super) next: usize,
    /// The line without its padding and remark.
    pub(super) content: Range<usize>,
    /// Text after the closing wall, with the spaces before it: `1P0CE1 # start`.
    pub(super) remark: Option<Range<usize>>,
    /// The cells in `content`, by kind.
    pub(super) counts: Counts,
}

/// The parsers for one legend.
#[derive(Clone, Copy)]
pub(super) struct Grammar<'a>(pub(super) &'a MapOptions);

impl<'a> Grammar<'a> {
    /// Returns the lines of `text[range]`.
    pub(super) fn document(
        self,
        text: &'a [u8],
        range: Range<usize>,
    ) -> impl Iterator<Item = Line> {
        iterator(&text[range.clone()], preceded(not(eof), move |input| self.line(input, range.end)))
    }

    /// Parses one line. `input` ends at the offset `end` of the whole text.
    fn line(self, input: &'a [u8], end: usize) -> Parsed<'a, Line> {
        let offset = |rest: &[u8]| end - rest.len();
        // Nearly every line is tiles and nothing else, and need not be tried as anything more.
        if let Ok((next, (tiles, _))) = (|i| self.ascii_tiles(i), line_end).parse(input) {
            let bytes = offset(input)..offset(input) + tiles;
            let counts = Counts { tiles, ..Counts::default() };
            return Ok((
                next,
                Line { content: bytes.clone(), bytes, next: offset(next), remark: None, counts },
            ));
        }
        let (content, _) = self.padding(input)?;
        let (rest, (first, counts)) = consumed(opt(|i| self.word(i))).parse(content)?;
        let counts = counts.unwrap_or_default();
        let is_walled = matches!(first, [b'1', _, .., b'1']);
        let (after_words, (remark, more)) =
            (cond(is_walled, opt(|i| self.remark(i))), |i| self.more_words(i)).parse(rest)?;
        let is_remark = remark.flatten().is_some();
        let (line_rest, _) = self.padding(after_words)?;
        let (next, _) = line_end(line_rest)?;
        let line = Line {
            bytes: offset(input)..offset(line_rest),
            next: offset(next),
            content: offset(content)..offset(if is_remark { rest } else { after_words }),
            remark: is_remark.then(|| offset(rest)..offset(line_rest)),
            counts: counts + more,
        };
        Ok((next, line))
    }

    /// Parses a remark after a row. `101 X1` has no remark: it ends in a wall and has no comment
    /// sign, so it is one row.
    fn remark(self, input: &'a [u8]) -> Parsed<'a, ()> {
        let is_remark = |(words, counts): &(&[u8], Counts)| {
            let is_comment = matches!(words.trim_ascii_start(), [b'#' | b'/' | b'<', ..]);
            counts.unknown > 0 && (is_comment || !words.ends_with(b"1"))
        };
        verify(consumed(|i| self.more_words(i)), is_remark).map(drop).parse(input)
    }

    /// Parses the further words of a row. The padding between words counts as separators.
    fn more_words(self, input: &'a [u8]) -> Parsed<'a, Counts> {
        let spaced_word = (|i| self.padding(i), |i| self.word(i));
        let add = |all: Counts, (padding, word): (&[u8], Counts)| {
            all + word + Counts { separators: padding.len(), ..Counts::default() }
        };
        fold_many0(spaced_word, Counts::default, add).parse(input)
    }

    #[inline]
    fn word(self, input: &'a [u8]) -> Parsed<'a, Counts> {
        let tiles = (|i| self.ascii_tiles(i)).map(|tiles| Counts { tiles, ..Counts::default() });
        let is_in_word = |&(symbol, kind): &(Symbol, Kind)| match symbol {
            Symbol::Char('\n' | '\r') => false,
            Symbol::Char(' ' | '\t') => kind != Kind::Separator,
            _ => true,
        };
        let cell = verify(|i| self.cell(i), is_in_word).map(|(_, kind)| Counts::of(kind));
        fold_many1(alt((tiles, cell)), Counts::default, Add::add).parse(input)
    }

    /// Parses one or more tiles of one byte each, which is all that a tidy row holds. This is
    /// `many1_count(tile)` without the cost of a parser call for each.
    #[inline]
    fn ascii_tiles(self, input: &'a [u8]) -> Parsed<'a, usize> {
        let is_letter = |&&byte: &&u8| {
            byte > b'1' && byte.is_ascii() && self.tile(char::from(byte).into()).is_some()
        };
        let mut rest = input;
        loop {
            rest = Self::digits(rest)?.0;
            match rest.iter().take_while(is_letter).count() {
                0 if rest.len() == input.len() => return Err(Err::Error(())),
                0 => return Ok((rest, input.len() - rest.len())),
                letters => rest = &rest[letters..],
            }
        }
    }

    #[inline]
    fn padding(self, input: &'a [u8]) -> Parsed<'a, &'a [u8]> {
        let is_padding =
            |byte| matches!(byte, b' ' | b'\t') && self.0.tile(char::from(byte)).is_none();
        take_while(is_padding).parse(input)
    }

    #[inline]
    pub(super) fn cell(self, input: &'a [u8]) -> Parsed<'a, (Symbol, Kind)> {
        let (rest, symbol) = Self::symbol(input)?;
        let kind = self.tile(symbol).or_else(|| Self::separator(symbol)).unwrap_or(Kind::Unknown);
        Ok((rest, (symbol, kind)))
    }

    #[inline]
    fn tile(self, symbol: Symbol) -> Option<Kind> {
        self.0.tile(symbol).map(Kind::Tile)
    }

    fn separator(symbol: Symbol) -> Option<Kind> {
        matches!(symbol, Symbol::Char(' ' | '\t' | ',' | ';')).then_some(Kind::Separator)
    }

    /// Parses a character, or a byte that is part of none.
    #[inline]
    fn symbol(input: &[u8]) -> Parsed<'_, Symbol> {
        let symbol = Symbol::first(input).ok_or(Err::Error(()))?;
        Ok((&input[symbol.byte_len()..], symbol))
    }

    /// Parses any number of the tiles `0` and `1`. They are nearly all of a map and mean the same
    /// in every legend, so they are read eight at a time.
    #[inline]
    pub(super) fn digits(input: &[u8]) -> Parsed<'_, &[u8]> {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let is_digits =
            |word: &&[u8; 8]| u64::from_le_bytes(**word) | ONES == ONES * u64::from(b'1');
        let whole = 8 * input.as_chunks::<8>().0.iter().take_while(is_digits).count();
        let rest = input[whole..].iter().take_while(|&&byte| byte | 1 == b'1').count();
        Ok((&input[whole + rest..], &input[..whole + rest]))
    }
}

impl Counts {
    fn of(kind: Kind) -> Self {
        let none = Self::default();
        match kind {
            Kind::Tile(_) => Self { tiles: 1, ..none },
            Kind::Separator => Self { separators: 1, ..none },
            Kind::Unknown => Self { unknown: 1, ..none },
        }
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            tiles: self.tiles + other.tiles,
            separators: self.separators + other.separators,
            unknown: self.unknown + other.unknown,
        }
    }
}
