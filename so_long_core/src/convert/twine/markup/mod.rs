//! Reads a passage's markup in one pass, by the rules of its story format.

mod harlowe;
mod links;
mod other_formats;
pub(crate) mod pieces;
mod prose;
mod sugarcube;

use std::collections::{HashMap, HashSet};

use super::Format;
use super::code::{self, Term};
use super::passages::Passage;
use crate::story::logic::expression::Operator;
use pieces::{Block, Body, Kind, Piece};

/// A label can hold markup with a label of its own, this many times over.
const MAX_LABEL_DEPTH: usize = 3;
/// After this many constructs of one kind that never end, the rest of that kind are text.
const MAX_UNENDED: usize = 8;

/// What all the passages of a story share.
#[derive(Clone, Copy)]
pub(crate) struct Syntax<'a> {
    pub(crate) format: Format,
    pub(crate) passages: &'a HashMap<&'a str, usize>,
}

impl Syntax<'_> {
    pub(crate) fn read(self, passage: &Passage) -> Body {
        let mut scanner = Scanner::new(self, passage.text.trim_end(), passage.text_line);
        scanner.joins_lines = usize::from(passage.has_tag(&["nobr"]));
        if self.format == Format::Chapbook {
            scanner.chapbook_variables();
        }
        scanner.finish()
    }

    /// Returns the words of a string that may hold markup.
    pub(crate) fn plain(self, text: &str) -> String {
        let mut plain = String::new();
        let mut scanner = Scanner::new(self, text, 0);
        scanner.label_depth = MAX_LABEL_DEPTH;
        for piece in scanner.finish().pieces {
            match piece.kind {
                Kind::Words(words) => plain += &words,
                Kind::Break => plain.push('\n'),
                _ => {}
            }
        }
        plain
    }
}

/// A block that has not been closed yet.
struct OpenBlock {
    /// What closes it: the name of a macro, `[`, `@@`, or the closing tag of an element.
    name: String,
    piece: usize,
    /// How many blocks before it end where it ends.
    attached: usize,
    /// The value that a `switch` compares.
    subject: Option<Term>,
}

struct Scanner<'a> {
    syntax: Syntax<'a>,
    text: &'a str,
    body: Body,
    at: usize,
    line: usize,
    /// The text from this byte on is in no piece yet.
    words_start: usize,
    open: Vec<OpenBlock>,
    /// Harlowe's changers that wait for their hook.
    changers: Vec<Block>,
    /// The style marks that wait for their second half.
    styles: HashSet<&'static str>,
    /// How often the search for each closing mark has failed.
    unended: HashMap<&'static str, usize>,
    /// The names in SugarCube's closing macros, once they are needed.
    closed_macros: Option<HashSet<&'a str>>,
    /// How many of the constructs around here take line breaks out.
    joins_lines: usize,
    label_depth: usize,
}

impl<'a> Scanner<'a> {
    fn new(syntax: Syntax<'a>, text: &'a str, line: usize) -> Self {
        Self {
            syntax,
            text,
            body: Body::default(),
            at: 0,
            line,
            words_start: 0,
            open: Vec::new(),
            changers: Vec::new(),
            styles: HashSet::new(),
            unended: HashMap::new(),
            closed_macros: None,
            joins_lines: 0,
            label_depth: 0,
        }
    }

    fn finish(mut self) -> Body {
        while let Some(character) = self.rest().chars().next() {
            if self.take_markup(character).is_none() {
                self.changers.clear();
                self.at += character.len_utf8();
            }
        }
        self.cut(0);
        while let Some(open) = self.open.last() {
            if open.name == harlowe::BARE_HOOK {
                self.body.pieces[open.piece].kind = Kind::Words("[".into());
                self.open.pop();
            } else {
                self.close_block();
            }
        }
        self.body
    }

    /// Takes the markup that starts here. Returns `None` if this character is text.
    fn take_markup(&mut self, character: char) -> Option<()> {
        if character == '\n' {
            self.cut(1);
            self.push(if self.joins_lines > 0 { Kind::Words(" ".into()) } else { Kind::Break });
            return Some(());
        }
        if !character.is_ascii_punctuation() {
            return None;
        }
        self.verbatim()
            .or_else(|| self.hidden())
            .or_else(|| self.bracket_link())
            .or_else(|| self.other_formats(character))
            .or_else(|| self.sugarcube(character))
            .or_else(|| self.harlowe(character))
            .or_else(|| self.html_tag())
            .or_else(|| self.style(character))
    }

    fn reads(&self, format: Format) -> bool {
        self.syntax.format.reads(format)
    }

    fn is_passage(&self, name: &str) -> bool {
        self.syntax.passages.contains_key(name)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn is_at_line_start(&self) -> bool {
        self.at == 0 || self.text.as_bytes()[self.at - 1] == b'\n'
    }

    /// Runs a search for the end of a construct, unless such searches keep failing.
    fn search<T>(
        &mut self,
        closing: &'static str,
        find: impl FnOnce(&'a str) -> Option<T>,
    ) -> Option<T> {
        if self.unended.get(closing) == Some(&MAX_UNENDED) {
            return None;
        }
        let found = find(self.rest());
        if found.is_none() {
            *self.unended.entry(closing).or_default() += 1;
        }
        found
    }

    /// If `opening` stands here, returns the text between it and `closing`, and the whole length.
    fn between(&mut self, opening: &str, closing: &'static str) -> Option<(&'a str, usize)> {
        let after = self.rest().strip_prefix(opening)?;
        let end = self.search(closing, |_| after.find(closing))?;
        Some((&after[..end], opening.len() + end + closing.len()))
    }

    /// Ends the words so far, and leaves the next `length` bytes out of the text.
    fn cut(&mut self, length: usize) {
        if self.words_start < self.at {
            let words = htmlize::unescape(&self.text[self.words_start..self.at]);
            self.push_words(&words);
        }
        self.line += self.rest()[..length].bytes().filter(|&byte| byte == b'\n').count();
        self.at += length;
        self.words_start = self.at;
    }

    /// As `cut`, for markup.
    fn skip(&mut self, length: usize) {
        let line = self.line;
        self.cut(length);
        self.body.pieces.push(Piece { kind: Kind::Gap, line });
    }

    fn push(&mut self, kind: Kind) {
        self.body.pieces.push(Piece { kind, line: self.line });
    }

    fn push_words(&mut self, words: &str) {
        for (index, line) in words.split('\n').enumerate() {
            if index > 0 {
                self.push(Kind::Break);
            }
            self.push(Kind::Words(line.into()));
        }
    }

    fn open_block(&mut self, name: &str, block: Block) {
        self.open.push(OpenBlock {
            name: name.into(),
            piece: self.body.pieces.len(),
            attached: 0,
            subject: None,
        });
        self.push(Kind::Block { block, length: 0 });
    }

    fn close_block(&mut self) {
        let Some(open) = self.open.pop() else { return };
        let end = self.body.pieces.len();
        for piece in open.piece - open.attached..=open.piece {
            if let Kind::Block { length, .. } = &mut self.body.pieces[piece].kind {
                *length = end - piece - 1;
            }
        }
    }

    /// Takes the contents of these hooks away.
    fn push_removal(&mut self, hooks: Vec<String>) {
        self.push(Kind::Block { block: Block::Elsewhere { replaces: hooks }, length: 0 });
    }

    /// Adds assignments, or else the code that should have held them.
    fn push_statements(&mut self, source: &str) {
        self.push(code::statements(source).map_or_else(|| Kind::Script(source.into()), Kind::Set));
    }

    /// Adds a value that is shown. A string is markup in its turn, and may hold links.
    fn push_print(&mut self, term: Term, source: &str) {
        match term {
            Term::Text(text) if self.label_depth < MAX_LABEL_DEPTH => {
                let inner = self.read_inner(&text);
                self.body.pieces.extend(inner.pieces);
            }
            _ if ["[[", "<<", "(link", "(go", "(display", "data-passage"]
                .iter()
                .any(|mark| source.contains(mark)) =>
            {
                self.push(Kind::Jump(pieces::Target::new(Term::Unread, source)));
            }
            Term::Binary(Operator::Add, left, right) if joins_text(&left) || joins_text(&right) => {
                self.push_print(*left, "");
                self.push_print(*right, "");
            }
            Term::Either(mut items) if !items.is_empty() => {
                self.push_print(items.swap_remove(0), "")
            }
            term => self.push(Kind::Print(term)),
        }
    }

    /// Returns the words and values that a term shows as the label of a link.
    fn label(&mut self, term: Term) -> Vec<Term> {
        let mut scanner = Scanner::new(self.syntax, "", self.line);
        scanner.label_depth = self.label_depth;
        scanner.push_print(term, "");
        let mut label = Vec::new();
        let mut has_words = false;
        for piece in scanner.body.pieces {
            match piece.kind {
                Kind::Words(words) => {
                    has_words |= !words.trim().is_empty();
                    label.push(Term::Text(words));
                }
                Kind::Break => label.push(Term::Text(" ".into())),
                Kind::Print(term) => {
                    has_words = true;
                    label.push(term);
                }
                _ => {}
            }
        }
        self.body.left_out.append(&mut scanner.body.left_out);
        if has_words { label } else { Vec::from_iter(scanner.body.described_as.map(Term::Text)) }
    }

    fn read_inner(&mut self, text: &str) -> Body {
        let mut scanner = Scanner::new(self.syntax, text, self.line);
        scanner.label_depth = self.label_depth + 1;
        let mut inner = scanner.finish();
        self.body.left_out.append(&mut inner.left_out);
        self.body.described_as = self.body.described_as.take().or(inner.described_as.take());
        inner
    }

    /// Takes a variable that stands in the text, with its properties.
    fn naked_variable(&mut self) -> Option<Term> {
        let rest = self.rest();
        let name_length = |text: &str| {
            text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())
        };
        let follows_word =
            self.text[..self.at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        if !rest[1..].starts_with(|c: char| c.is_ascii_alphabetic())
            || rest.starts_with('_') && follows_word
        {
            return None;
        }
        let mut end = 1 + name_length(&rest[1..]);
        // Markdown's `_word_` is emphasis.
        if rest.starts_with('_') && rest[..end].ends_with('_') {
            return None;
        }
        while let Some(after) = rest.get(end..).filter(|_| self.syntax.format != Format::Harlowe) {
            let index = after.strip_prefix('[').filter(|_| {
                self.syntax.format == Format::SugarCube || rest[..end].ends_with("args")
            });
            if let Some(name) = after
                .strip_prefix('.')
                .filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
            {
                end += 1 + name_length(name);
            } else if let Some(close) =
                index.and_then(|index| index.bytes().take(60).position(|byte| byte == b']'))
            {
                end += close + 2;
            } else {
                break;
            }
        }
        self.cut(end);
        Some(code::term(&rest[..end]))
    }
}

fn joins_text(term: &Term) -> bool {
    match term {
        Term::Binary(Operator::Add, left, right) => joins_text(left) || joins_text(right),
        other => other.as_text().is_some(),
    }
}
