//! Chapbook and Snowman. Their links are read, and their logic is not.

use super::Scanner;
use super::pieces::{Block, Click, Code, Kind, Target};
use crate::convert::twine::Format;
use crate::convert::twine::code::{self, Term};

const MODIFIER: &str = "modifier";
const TEMPLATE: &str = "template";

impl Scanner<'_> {
    pub(super) fn other_formats(&mut self, character: char) -> Option<()> {
        match character {
            '{' if self.reads(Format::Chapbook) => self.chapbook_insert(),
            '[' if self.syntax.format == Format::Chapbook => self.chapbook_modifier(),
            '>' if self.syntax.format == Format::Chapbook && self.is_at_line_start() => {
                self.skip(1);
                Some(())
            }
            '<' if self.reads(Format::Snowman) => self.snowman_template(),
            _ => None,
        }
    }

    /// Skips the part above the line `--`, which sets variables.
    pub(super) fn chapbook_variables(&mut self) {
        let mut length = 0;
        for line in self.text.split_inclusive('\n') {
            length += line.len();
            if line.trim() == "--" {
                self.body.left_out.insert("Chapbook's variables");
                self.cut(length);
                return;
            }
        }
    }

    /// Takes a line such as `[if lamp]`, which governs the text up to the next such line.
    fn chapbook_modifier(&mut self) -> Option<()> {
        if !self.is_at_line_start() {
            return None;
        }
        let line = self.rest().lines().next()?.trim_end();
        let inside = line.strip_prefix('[')?.strip_suffix(']')?.to_lowercase();
        self.skip(line.len());
        if self.open.last().is_some_and(|open| open.name == MODIFIER) {
            self.close_block();
        }
        let starts = Vec::from_iter(
            inside.split(';').filter_map(|modifier| modifier.split_whitespace().next()),
        );
        let has = |names: &[&str]| starts.iter().any(|start| names.contains(start));
        if has(&["javascript", "css", "note", "todo", "fixme", "n.b."]) {
            let end = self.rest().find("\n[").unwrap_or(self.rest().len());
            if has(&["javascript"]) {
                self.push(Kind::Script(self.rest()[..end].into()));
            }
            self.skip(end);
        } else if has(&["if", "unless", "else"]) {
            self.open_block(MODIFIER, Block::If(Term::Unread));
        }
        Some(())
    }

    fn chapbook_insert(&mut self) -> Option<()> {
        let known = ["{link to:", "{embed passage", "{back link", "{restart link"];
        let opening = known.into_iter().find(|mark| self.rest().starts_with(mark));
        if opening.is_none() && self.syntax.format != Format::Chapbook {
            return None;
        }
        let (inside, length) = self.between("{", "}")?;
        let source = &self.rest()[..length];
        let strings = code::strings_in(inside);
        let is_literal = inside
            .split_once(':')
            .is_some_and(|(_, value)| value.trim_start().starts_with(['"', '\'']));
        self.skip(0);
        match (opening, strings.first().filter(|_| is_literal)) {
            (Some("{restart link"), _) => self.push(Kind::Restart),
            (Some("{back link"), words) => {
                let label = vec![Term::Text(words.map_or("Back", String::as_str).into())];
                self.push_link(
                    Click {
                        label,
                        target: Some(Target::new(Term::Previous, source)),
                        ..Click::default()
                    },
                    "",
                );
            }
            (Some("{link to:"), Some(name)) => {
                let label = self.label(Term::Text(strings.get(1).unwrap_or(name).clone()));
                let target = self.written_target(name);
                self.push_link(Click { label, is_in_text: true, target, ..Click::default() }, "");
            }
            (Some(_), Some(name)) => {
                self.push(Kind::Include(Code::new(Term::Text(name.clone()), source)))
            }
            _ if opening.is_some() || inside.contains("passage") => {
                self.push(Kind::Jump(Target::new(Term::Unread, source)));
            }
            _ if inside.trim().contains(' ') => {
                self.body.left_out.insert("Chapbook's inserts");
            }
            _ => self.push(Kind::Print(Term::Unread)),
        }
        self.skip(length);
        Some(())
    }

    /// Takes `<% code %>`. What stands between its braces may or may not be shown.
    fn snowman_template(&mut self) -> Option<()> {
        let (inside, length) = self.between("<%", "%>")?;
        self.skip(0);
        self.push(Kind::Script(self.rest()[..length].into()));
        if inside.starts_with(['=', '-']) {
            self.push(Kind::Print(Term::Unread));
        }
        for brace in inside.matches(['{', '}']) {
            if brace == "{" {
                self.open_block(TEMPLATE, Block::If(Term::Unread));
            } else if self.open.last().is_some_and(|open| open.name == TEMPLATE) {
                self.close_block();
            }
        }
        self.skip(length);
        Some(())
    }
}
