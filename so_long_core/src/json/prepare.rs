//! What jsonc-parser cannot do, in one pass over its tokens: take `#` comments, say where the
//! trailing commas are, refuse a line break in a string, and keep to our limits.

use std::ops::Range;

use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseStringErrorKind, Scanner, ScannerOptions};

use super::Refusal;
use crate::fault::MAX_LABELS;

const MAX_DEPTH: usize = 64;
/// A file may have this many values. The parser takes up to 240 bytes for each, and a real file of
/// the largest size has fewer.
const MAX_VALUES: usize = 1 << 22;

/// A text made into strict JSON with the very same offsets, and the places where it was changed.
#[derive(Default)]
pub(super) struct Prepared {
    pub(super) text: String,
    pub(super) comments: Vec<Range<usize>>,
    pub(super) trailing_commas: Vec<Range<usize>>,
    /// The offsets of the commas between the entries of the outermost array.
    outer_commas: Vec<usize>,
}

impl Prepared {
    /// Returns the text between the outermost brackets, split at their commas.
    pub(super) fn entries(&self) -> Option<impl Iterator<Item = Range<usize>>> {
        let whole = self.text.trim_ascii_end().strip_suffix(']')?;
        let first = whole.len() - whole.trim_ascii_start().strip_prefix('[')?.len();
        let starts = [first].into_iter().chain(self.outer_commas.iter().map(|comma| comma + 1));
        Some(
            starts
                .zip(self.outer_commas.iter().copied().chain([whole.len()]))
                .map(|(start, end)| start..end),
        )
    }
}

pub(super) fn prepare(text: &str) -> Result<Prepared, Refusal> {
    let mut prepared = Prepared { text: text.to_owned(), ..Prepared::default() };
    let mut end = 0;
    let mut values = 0;
    // For each open bracket, whether it is an object's.
    let mut brackets = Vec::new();
    let mut expects_key = false;
    let mut follows_value = false;
    let mut open_comma = None;
    while let Some((token, at)) = next_token(text, end)? {
        end = at.end;
        let refuse = |message, help| Err(Refusal { at: Some(at.clone()), message, help });
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => {
                blank(&mut prepared.text, at, &mut prepared.comments);
                continue;
            }
            Token::String(_) if !expects_key && goes_on_as_text(&text[end..]) => {
                return Err(Refusal {
                    at: Some(end - 1..end),
                    message: "this quote ends the string too early".into(),
                    help: "write a quote inside a string as `\\\"`",
                });
            }
            Token::OpenBracket | Token::OpenBrace => {
                brackets.push(token == Token::OpenBrace);
                values += 1;
            }
            Token::Comma => {
                values += 1;
                prepared.outer_commas.extend((brackets.len() == 1).then_some(at.start));
            }
            Token::CloseBracket | Token::CloseBrace => {
                brackets.pop();
                if let Some(comma) = open_comma {
                    blank(&mut prepared.text, comma..comma + 1, &mut prepared.trailing_commas);
                    prepared.outer_commas.pop_if(|last| *last == comma);
                }
            }
            _ => {}
        }
        if brackets.len() > MAX_DEPTH {
            return refuse(
                format!("this is nested deeper than {MAX_DEPTH}"),
                "look for brackets that are never closed",
            );
        } else if values > MAX_VALUES {
            return refuse(
                format!("the file has more than {MAX_VALUES} values"),
                "make it smaller",
            );
        }
        open_comma = (token == Token::Comma && follows_value).then_some(at.start);
        expects_key = brackets.last() == Some(&true) && token != Token::Colon;
        follows_value = !matches!(token, Token::OpenBracket | Token::OpenBrace | Token::Comma);
    }
    Ok(prepared)
}

/// Returns whether words and another quote follow a string on its line, as in `"Say "yes" now"`.
fn goes_on_as_text(rest: &str) -> bool {
    let rest = rest.trim_start_matches([' ', '\t']);
    let is_word = |c: char| c.is_alphanumeric() || ".!?(¡¿…—-*".contains(c);
    rest.starts_with(is_word) && rest.lines().next().is_some_and(|line| line.contains('"'))
}

/// Returns the first token from `from` on. `None` at the end, and at a mistake that the parser will
/// name.
fn next_token(text: &str, from: usize) -> Result<Option<(Token<'_>, Range<usize>)>, Refusal> {
    let rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let line_end = |within: &str| memchr::memchr2(b'\n', b'\r', within.as_bytes());
    let to_line_end = || start..start + line_end(rest).unwrap_or(rest.len());
    let unclosed = || Refusal {
        at: Some(to_line_end()),
        message: "this string does not end on its line".into(),
        help: "close it with `\"`, and write a line break as `\\n`",
    };
    if rest.starts_with('#') {
        return Ok(Some((Token::CommentLine(""), to_line_end())));
    }
    let mut scanner = Scanner::new(rest, &ScannerOptions::default());
    match scanner.scan() {
        Ok(Some(Token::String(_))) if line_end(&rest[..scanner.token_end()]).is_some() => {
            Err(unclosed())
        }
        Ok(token) => Ok(token.map(|token| (token, start..start + scanner.token_end()))),
        Err(error) => match error.kind() {
            ParseErrorKind::String(ParseStringErrorKind::UnterminatedStringLiteral) => {
                Err(unclosed())
            }
            ParseErrorKind::UnterminatedCommentBlock => {
                Ok(Some((Token::CommentBlock(""), start..text.len())))
            }
            _ => Ok(None),
        },
    }
}

fn blank(text: &mut String, range: Range<usize>, places: &mut Vec<Range<usize>>) {
    text.replace_range(range.clone(), &" ".repeat(range.len()));
    if places.len() < MAX_LABELS {
        places.push(range);
    }
}
