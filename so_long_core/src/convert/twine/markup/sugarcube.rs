//! SugarCube's macros.

use super::Scanner;
use super::links::WrittenLink;
use super::pieces::{Block, Click, Code, Kind, Target};
use crate::convert::twine::Format;
use crate::convert::twine::code::{self, Assignment, LARGEST_TERM, Term};
use crate::story::logic::expression::Operator;

/// These macros change neither a variable nor where the reader can go.
const HARMLESS: &str = "addclass audio break cacheaudio capture continue copy createaudiogroup \
    createplaylist do done forget masteraudio next option optionsfrom playlist redo \
    removeaudiogroup removeclass removeplaylist stop toggleclass track type waitforaudio";

/// A closing macro looks this far out for the macro that it closes.
const MOST_LEFT_OPEN: usize = 16;

impl Scanner<'_> {
    pub(super) fn sugarcube(&mut self, character: char) -> Option<()> {
        match character {
            '<' if self.reads(Format::SugarCube) => self.sugarcube_macro(),
            '$' if self.reads(Format::SugarCube) && self.rest().starts_with("$$") => {
                self.cut(2);
                self.push_words("$");
                Some(())
            }
            '$' | '_' if self.syntax.format == Format::SugarCube => {
                let variable = self.naked_variable()?;
                self.push(Kind::Print(variable));
                Some(())
            }
            _ => None,
        }
    }

    fn sugarcube_macro(&mut self) -> Option<()> {
        let after = self.rest().strip_prefix("<<")?;
        if !after.starts_with(|c: char| c.is_ascii_alphabetic() || "=-/".contains(c)) {
            return None;
        }
        let inside = &after[..self.search(">>", |_| macro_length(after))?];
        let source = &self.rest()[..inside.len() + 4];
        let name_end = if inside.starts_with(['=', '-']) { 1 } else { name_length(inside) };
        let (name, arguments) = inside.split_at(name_end);
        self.skip(0);
        let closed = name
            .strip_prefix('/')
            .or_else(|| name.strip_prefix("end").filter(|name| self.depth_of(name).is_some()));
        if let Some(closed) = closed {
            if closed == "nobr" {
                self.joins_lines = self.joins_lines.saturating_sub(1);
            }
            self.close_blocks(self.depth_of(closed).unwrap_or(0));
        } else if !self.container(name, arguments.trim(), source) {
            self.sugarcube_command(name, arguments.trim(), source);
        }
        self.skip(source.len());
        Some(())
    }

    /// Returns how many blocks must be closed to close the macro of this name, if it is open.
    fn depth_of(&self, name: &str) -> Option<usize> {
        let position =
            self.open.iter().rev().take(MOST_LEFT_OPEN).position(|open| open.name == name)?;
        Some(position + 1)
    }

    /// Opens the block of a macro that decides when its contents run. Returns `false` for any other.
    fn container(&mut self, name: &str, arguments: &str, source: &str) -> bool {
        let block = match name {
            "if" => Block::If(code::term(arguments)),
            "elseif" | "else" => {
                self.close_blocks(self.depth_of("if").unwrap_or(0));
                let condition = arguments.strip_prefix("if ").unwrap_or(arguments);
                let term =
                    if condition.is_empty() { Term::Truth(true) } else { code::term(condition) };
                self.open_block("if", Block::ElseIf(term));
                return true;
            }
            "switch" => {
                self.open_block(name, Block::Plain);
                let subject = code::term(arguments);
                if let Some(open) = self.open.last_mut() {
                    open.subject =
                        Some(subject).filter(|subject| subject.size() < (8, LARGEST_TERM));
                }
                return true;
            }
            "case" | "default" => {
                self.close_blocks(self.depth_of("switch").unwrap_or(1) - 1);
                let subject =
                    self.open.last().and_then(|open| open.subject.clone()).unwrap_or(Term::Unread);
                Block::ElseIf(case_condition(&subject, &split_arguments(arguments)))
            }
            "for" => {
                let counter = arguments
                    .split([';'])
                    .next()
                    .unwrap_or_default()
                    .split(" range ")
                    .next()
                    .unwrap_or_default();
                self.push_unknown_values(counter);
                Block::If(Term::Unread)
            }
            "silently" | "silent" => Block::Silent,
            "replace" => Block::Elsewhere { replaces: self.selected_ids(arguments) },
            "append" | "prepend" => Block::Elsewhere { replaces: Vec::new() },
            "timed" | "repeat" => Block::Later { repeats: name == "repeat" },
            "widget" => {
                Block::Widget(self.argument(arguments, 0).as_text().unwrap_or_default().into())
            }
            "link" | "button" | "click" => {
                let (click, setter) = self.link_arguments(arguments, source);
                self.open_block(
                    name,
                    Block::Click(Click { repeats: true, is_silent: true, ..click }),
                );
                if !setter.is_empty() {
                    self.push_statements(setter);
                }
                return true;
            }
            "linkappend" | "linkprepend" | "linkreplace" => {
                let label = self.argument(arguments, 0);
                Block::Click(Click {
                    label: self.label(label),
                    is_in_text: true,
                    ..Click::default()
                })
            }
            _ => return false,
        };
        self.open_block(name, block);
        true
    }

    fn sugarcube_command(&mut self, name: &str, arguments: &str, source: &str) {
        match name {
            "set" | "run" | "remember" => match code::statements(arguments) {
                Some(assignments) => self.push(Kind::Set(assignments)),
                None => self.push(Kind::Script(source.into())),
            },
            "unset" => {
                let unset = |name| Assignment { name, value: Term::Undefined };
                self.push(Kind::Set(
                    code::variables_in(arguments).into_iter().map(unset).collect(),
                ));
            }
            "print" | "=" | "-" => self.push_print(code::term(arguments), arguments),
            "nobr" => self.joins_lines += 1,
            "remove" => self.push_removal(self.selected_ids(arguments)),
            "goto" => self.push(Kind::Jump(Target::new(self.argument(arguments, 0), source))),
            "include" | "display" => {
                self.push(Kind::Include(Code::new(self.argument(arguments, 0), source)))
            }
            "back" | "return" => {
                let (mut click, _) = self.link_arguments(arguments, source);
                if click.label.is_empty() {
                    click
                        .label
                        .push(Term::Text(if name == "back" { "Back" } else { "Return" }.into()));
                }
                click.target.get_or_insert(if name == "back" {
                    Target::Undo
                } else {
                    Target::new(Term::Previous, source)
                });
                self.push_link(click, "");
            }
            "choice" | "actions" => self.push_choices(name, arguments, source),
            "textbox" | "numberbox" | "textarea" | "radiobutton" | "checkbox" | "listbox"
            | "cycle" => {
                let all = split_arguments(arguments);
                self.push_unknown_values(all.first().unwrap_or(&""));
                if ["textbox", "numberbox"].contains(&name)
                    && all.get(2).is_some_and(|&third| third != "autofocus")
                {
                    let target = Some(Target::new(self.argument(arguments, 2), source));
                    self.push_link(Click { target, ..Click::default() }, "");
                }
            }
            _ if HARMLESS.split(' ').any(|known| known == name) => {
                self.body.left_out.insert("macros for looks and sound");
            }
            _ => {
                let terms = split_arguments(arguments).into_iter().map(argument_term).collect();
                self.push(Kind::Call {
                    name: name.into(),
                    arguments: terms,
                    source: source.into(),
                });
                // Nobody knows when, or how often, an unknown macro runs its contents.
                if self.has_closing_macro(name) {
                    self.open_block(name, Block::If(Term::Unread));
                }
            }
        }
    }

    /// Adds the links of `<<choice>>` and `<<actions>>`.
    fn push_choices(&mut self, name: &str, arguments: &str, source: &str) {
        let mut all = split_arguments(arguments);
        let words = if name == "choice" && all.len() > 1 { all.pop() } else { None };
        for argument in all {
            let (mut click, setter) = self.link_arguments(argument, source);
            let target = argument_term(argument);
            // Each of these links goes away once it has been used.
            let is_new = Term::has_visited(target.clone()).negated();
            self.open_block("", if name == "actions" { Block::If(is_new) } else { Block::Plain });
            click.target.get_or_insert(Target::new(target, argument));
            if let Some(words) = words {
                click.label = self.label(argument_term(words));
            }
            self.push_link(click, setter);
            self.close_block();
        }
    }

    /// Returns the link that some arguments make, and its setter.
    fn link_arguments<'b>(&mut self, arguments: &'b str, source: &str) -> (Click, &'b str) {
        if let Some(written) = WrittenLink::at_start_of(arguments) {
            return (self.written_click(&written).unwrap_or_default(), written.setter);
        }
        let all = split_arguments(arguments);
        let label = all.first().map(|words| self.label(argument_term(words))).unwrap_or_default();
        let target = all.get(1).and_then(|target| match argument_term(target) {
            Term::Text(name) => self.written_target(name.trim()),
            term => Some(Target::new(term, source)),
        });
        (Click { label, is_in_text: true, target, ..Click::default() }, "")
    }

    fn argument(&self, arguments: &str, index: usize) -> Term {
        split_arguments(arguments)
            .get(index)
            .map_or(Term::Unread, |argument| argument_term(argument))
    }

    /// Returns each `#id` in the selector that is a macro's first argument.
    fn selected_ids(&self, arguments: &str) -> Vec<String> {
        let selector = self.argument(arguments, 0);
        let parts = selector.as_text().unwrap_or_default().split(',').map(str::trim);
        parts.filter(|part| part.starts_with('#')).map(str::to_owned).collect()
    }

    /// Notes that the variables in some code get values that cannot be known.
    fn push_unknown_values(&mut self, source: &str) {
        let unknown = |name| Assignment { name, value: Term::Unread };
        self.push(Kind::Set(code::variables_in(source).into_iter().map(unknown).collect()));
    }

    fn has_closing_macro(&mut self, name: &str) -> bool {
        let text = self.text;
        let names =
            || text.split("<</").skip(1).map(|after| &after[..name_length(after)]).collect();
        self.closed_macros.get_or_insert_with(names).contains(name)
    }
}

fn name_length(inside: &str) -> usize {
    inside.find(|c: char| !c.is_alphanumeric() && !"/_-".contains(c)).unwrap_or(inside.len())
}

fn case_condition(subject: &Term, values: &[&str]) -> Term {
    const MOST_VALUES: usize = 24;
    if values.len() > MOST_VALUES {
        return Term::Unread;
    }
    let tests = values
        .iter()
        .map(|value| Term::binary(Operator::Equal, subject.clone(), argument_term(value)));
    tests.reduce(|any, next| Term::binary(Operator::Or, any, next)).unwrap_or(Term::Truth(true))
}

/// Returns the value of an argument. A link stands for its target, and a bare word is a string.
fn argument_term(argument: &str) -> Term {
    if let Some(written) = WrittenLink::at_start_of(argument) {
        let is_code =
            written.target.starts_with(['$', '_', '"', '\'']) || written.target.ends_with("()");
        return if is_code {
            code::term(written.target)
        } else {
            Term::Text(written.target.into())
        };
    }
    let term = code::term(argument.trim_matches('`'));
    let is_word =
        argument.starts_with(char::is_alphanumeric) && !argument.contains(['(', '.', '"']);
    if is_word && !matches!(term, Term::Number(_) | Term::Truth(_) | Term::Undefined) {
        Term::Text(argument.into())
    } else {
        term
    }
}

/// Returns the length of a macro up to its `>>`. One inside a string does not end it.
fn macro_length(text: &str) -> Option<usize> {
    /// A quote that is not closed within this many bytes is an apostrophe.
    const LONGEST_STRING: usize = 2000;
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut is_in_link = false;
    loop {
        match bytes.get(at..at + 2)? {
            b">>" => return Some(at),
            b"[[" => is_in_link = true,
            b"]]" => is_in_link = false,
            [b'"' | b'\'' | b'`', _] if !is_in_link => {
                let end = (0..=text.len().min(at + LONGEST_STRING))
                    .rfind(|&end| text.is_char_boundary(end))?;
                let length = code::string_length(&text[..at], &text[at..end]);
                at += length.filter(|&length| !text[at..][..length].contains(">>\n")).unwrap_or(1)
                    - 1;
            }
            _ => {}
        }
        at += 1;
    }
}

/// Splits a macro's arguments at the spaces that are in no string, link or brackets.
fn split_arguments(text: &str) -> Vec<&str> {
    let mut arguments = Vec::new();
    let mut start = 0;
    let mut at = 0;
    let mut depth = 0_usize;
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'"' | b'\'' | b'`' if depth == 0 => {
                at += code::string_length(&text[..at], &text[at..]).unwrap_or(text.len() - at) - 1;
            }
            b'[' | b'(' => depth += 1,
            b']' | b')' => depth = depth.saturating_sub(1),
            _ if depth == 0 && byte.is_ascii_whitespace() => {
                arguments.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
        at += 1;
    }
    arguments.push(&text[start..]);
    arguments.retain(|argument| !argument.is_empty());
    arguments
}
