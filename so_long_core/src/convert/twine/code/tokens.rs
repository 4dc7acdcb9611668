//! Splits code into words, strings and symbols.

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_while, take_while1};
use nom::character::complete::one_of;
use nom::combinator::{opt, recognize};
use nom::{IResult, Parser};

use crate::story::logic::variables::is_in_name;

const LONG_SYMBOLS: [&str; 16] = [
    "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "++", "--",
    "...",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Text(String),
    /// The start of one of Harlowe's macros: its name, in lower case and without dashes.
    Macro(String),
    /// A name, a number or a symbol.
    Word(&'a str),
}

pub(super) fn split(code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while !rest.is_empty() {
        let before = &code[..code.len() - rest.len()];
        let (after, token) = next(before, rest).unwrap_or(("", Token::Word(rest)));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

fn next<'a>(before: &str, rest: &'a str) -> IResult<&'a str, Token<'a>, ()> {
    if rest.starts_with(['"', '\'']) {
        return match string_length(before, rest) {
            Some(1) if rest.starts_with("'s") => Ok((&rest[2..], Token::Word("'s"))),
            Some(length @ 2..) => {
                Ok((&rest[length..], Token::Text(unescaped(&rest[1..length - 1]))))
            }
            _ => Err(nom::Err::Error(())),
        };
    }
    if let Some(symbol) = LONG_SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol)) {
        return Ok((&rest[symbol.len()..], Token::Word(symbol)));
    }
    let macro_name = take_while1(|c: char| c.is_ascii_alphanumeric() || "-_$".contains(c));
    let opening = (tag("("), macro_name, tag(":")).map(|(_, name, _): (_, &str, _)| {
        Token::Macro(name.to_ascii_lowercase().replace(['-', '_'], ""))
    });
    let name = recognize((opt(one_of("$?")), take_while1(is_in_name), take_while(|c| c == '$')));
    alt((opening, name.map(Token::Word), take(1_usize).map(Token::Word))).parse(rest)
}

/// Returns the length of the string that `text` starts with, with its quotes, or `None` if it does
/// not end. An apostrophe right after a value, as in `$bag's last`, has the length 1.
pub(crate) fn string_length(before: &str, text: &str) -> Option<usize> {
    if text.starts_with('\'') && before.ends_with(|c: char| c.is_alphanumeric() || c == ')') {
        return Some(1);
    }
    let bytes = text.as_bytes();
    let mut at = 1;
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

fn unescaped(inside: &str) -> String {
    let mut text = String::new();
    let mut characters = inside.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            text.push(character);
        } else if let Some(escaped) = characters.next() {
            text.push(if escaped == 'n' { '\n' } else { escaped });
        }
    }
    text
}

/// Returns every string in a piece of code.
pub(crate) fn strings_in(code: &str) -> Vec<String> {
    let mut strings = Vec::new();
    for token in split(code) {
        if let Token::Text(text) = token {
            strings.push(text);
        }
    }
    strings
}

/// Returns each story variable that code may mean: `$name` anywhere, and in code that reaches into
/// the story's variables, each word after a dot or a quote.
pub(crate) fn variables_in(code: &str) -> Vec<String> {
    let marks: &[char] = if code.contains("ariables") { &['$', '.', '"', '\''] } else { &['$'] };
    let mut names = Vec::new();
    for after in code.split(marks).skip(1) {
        let name = &after[..after.find(|c| !is_in_name(c)).unwrap_or(after.len())];
        if !name.is_empty() {
            names.push(format!("${name}"));
        }
    }
    for word in code.split(|c| !is_in_name(c) && c != '$') {
        if word.starts_with('_') {
            names.push(word.to_owned());
        }
    }
    names
}
