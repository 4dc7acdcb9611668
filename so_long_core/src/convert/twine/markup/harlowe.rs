//! Harlowe's macros and hooks.

use super::Scanner;
use super::pieces::{Block, Click, Code, Kind, Target};
use crate::convert::twine::Format;
use crate::convert::twine::code::{self, Assignment, Term};

/// An open bracket with no name and no macro before it. It is text if it is never closed.
pub(super) const BARE_HOOK: &str = "[";
const HOOK: &str = "hook";

/// A macro with one of these names is code, even if its arguments look like words.
const TAKES_WORDS: [&str; 12] = [
    "set", "put", "if", "elseif", "unless", "print", "goto", "storylet", "metadata", "event",
    "enchant", "change",
];

impl Scanner<'_> {
    pub(super) fn harlowe(&mut self, character: char) -> Option<()> {
        if !self.reads(Format::Harlowe) {
            return None;
        }
        match character {
            '(' => self.harlowe_macro(),
            '[' => self.open_hook(None, 0),
            '|' => self.named_hook(),
            ']' => self.close_hook(),
            '$' | '_' => self.harlowe_variable(),
            '{' => {
                self.search("}", |rest| rest.find('}'))?;
                self.joins_lines += 1;
                self.skip(1);
                Some(())
            }
            '}' if self.joins_lines > 0 => {
                self.joins_lines -= 1;
                self.skip(1);
                Some(())
            }
            _ => None,
        }
    }

    fn harlowe_variable(&mut self) -> Option<()> {
        let variable = self.naked_variable()?;
        let after = self.rest();
        let is_changer = after.starts_with('[')
            && (!after.starts_with("[[") || after.starts_with("[[["))
            || after.trim_start_matches(' ').starts_with("+(");
        match variable {
            Term::Variable(name) if is_changer => self.add_changer(Block::If(Term::Attached(name))),
            variable => {
                let attached = self.open_changers();
                self.push(Kind::Print(variable));
                self.close_blocks(attached);
            }
        }
        Some(())
    }

    /// Takes `|name>[` or the hidden `|name)[`.
    fn named_hook(&mut self) -> Option<()> {
        let after = &self.rest()[1..];
        let end = after.find(|c: char| !is_in_hook_name(c)).filter(|&end| end > 0)?;
        let is_hidden = after[end..].starts_with(")[");
        if !is_hidden && !after[end..].starts_with(">[") {
            return None;
        }
        self.open_hook(Some(Block::Hook { name: after[..end].to_lowercase(), is_hidden }), end + 2)
    }

    /// Takes the bracket that is `lead` bytes from here.
    fn open_hook(&mut self, named: Option<Block>, lead: usize) -> Option<()> {
        let after = &self.rest()[lead + 1..];
        // `[==` is a hook that lasts to the end.
        let signs = after.len() - after.trim_start_matches('=').len();
        self.cut(lead + 1 + signs);
        let is_bare = named.is_none() && self.changers.is_empty() && signs == 0;
        let attached = self.open_changers();
        self.open.truncate(self.open.len() - attached);
        self.open_block(if is_bare { BARE_HOOK } else { HOOK }, named.unwrap_or(Block::Plain));
        self.open.last_mut()?.attached = attached;
        if !is_bare {
            self.push(Kind::Gap);
        }
        Some(())
    }

    fn close_hook(&mut self) -> Option<()> {
        let open = self.open.last().filter(|open| open.name == HOOK || open.name == BARE_HOOK)?;
        let piece = open.piece;
        let after = &self.rest()[1..];
        let tag = after.strip_prefix(['<', '(']).and_then(|tag| {
            let end = tag.find(|c: char| !is_in_hook_name(c))?;
            (end > 0 && tag[end..].starts_with('|')).then(|| &tag[..end])
        });
        if let Some(name) = tag {
            let block =
                Block::Hook { name: name.to_lowercase(), is_hidden: after.starts_with('(') };
            self.body.pieces[piece].kind = Kind::Block { block, length: 0 };
        } else if open.name == BARE_HOOK && self.syntax.format != Format::Harlowe {
            self.body.pieces[piece].kind = Kind::Words("[".into());
            self.open.pop();
            return None;
        }
        self.skip(1 + tag.map_or(0, |name| name.len() + 2));
        self.close_block();
        self.push(Kind::Gap);
        Some(())
    }

    /// Opens the changers that wait, with the conditions outermost, and returns their number.
    pub(super) fn open_changers(&mut self) -> usize {
        let mut changers = std::mem::take(&mut self.changers);
        changers.sort_by_key(|block| match block {
            Block::ElseIf(_) => 0,
            Block::If(_) => 1,
            _ => 2,
        });
        let count = changers.len();
        for block in changers {
            self.open_block("", block);
        }
        count
    }

    pub(super) fn close_blocks(&mut self, count: usize) {
        for _ in 0..count {
            self.close_block();
        }
    }

    /// Keeps a changer for the hook, link or macro that follows it.
    fn add_changer(&mut self, block: Block) {
        /// No story has more changers on one hook.
        const MOST_CHANGERS: usize = 32;
        if self.changers.len() < MOST_CHANGERS {
            self.changers.push(block);
        }
        let after = self.rest().trim_start();
        let joined = after.strip_prefix('+').map_or(after, str::trim_start);
        if joined.starts_with(['[', '(', '|'])
            || joined.len() < after.len() && joined.starts_with('$')
        {
            self.cut(self.rest().len() - joined.len());
        }
    }

    fn harlowe_macro(&mut self) -> Option<()> {
        let rest = self.rest();
        let name_end =
            rest[1..].find(|c: char| !c.is_ascii_alphanumeric() && !"-_$".contains(c))? + 1;
        let after_colon = rest[name_end..].strip_prefix(':')?;
        if !rest[1..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '$')
            || after_colon.starts_with("//")
        {
            return None;
        }
        // Harlowe ignores case, dashes and underscores in a name.
        let name = rest[1..name_end].to_ascii_lowercase().replace(['-', '_'], "");
        let inside = &after_colon[..self.search(")", |_| arguments_length(after_colon))?];
        let source = &rest[..name_end + inside.len() + 2];
        let first = inside.trim_start();
        let looks_like_code = first.is_empty()
            || first.starts_with(['$', '_', '"', '\'', '?', '(', '#', '.'])
            || first.contains('$')
            || first.contains(['"', '(']) && self.syntax.format == Format::Harlowe
            || rest[source.len()..].trim_start_matches(' ').starts_with(['[', '+', '|']);
        if !looks_like_code && !TAKES_WORDS.contains(&name.as_str()) {
            // The search was for nothing, so it counts as one that failed.
            if source.len() > 200 {
                self.search(")", |_| None::<()>);
            }
            return None;
        }
        self.skip(0);
        if let Some(block) = self.changer(&name, inside, source) {
            self.cut(source.len());
            self.add_changer(block);
            return Some(());
        }
        let is_attached_to =
            rest[source.len()..].trim_start_matches(' ').starts_with(['[', '+', '|']);
        let first_piece = self.body.pieces.len();
        let attached = self.open_changers();
        let is_command = self.command(&name, inside, source);
        self.close_blocks(attached);
        self.cut(source.len());
        if !is_command {
            self.body.left_out.insert("macros for looks and sound");
            if is_attached_to {
                // It was a style, so the changers before it still wait.
                for piece in self.body.pieces.drain(first_piece..first_piece + attached) {
                    if let Kind::Block { block, .. } = piece.kind {
                        self.changers.push(block);
                    }
                }
                self.add_changer(Block::Plain);
            }
        }
        Some(())
    }

    /// Returns what a macro does to the hook after it, if it decides when that is shown.
    fn changer(&mut self, name: &str, inside: &str, source: &str) -> Option<Block> {
        let mut click = Click { is_in_text: name.starts_with("link"), ..Click::default() };
        match name {
            "if" => return Some(Block::If(code::term(inside))),
            "unless" => return Some(Block::If(code::term(inside).negated())),
            "elseif" => return Some(Block::ElseIf(code::term(inside))),
            "else" => return Some(Block::ElseIf(Term::Truth(true))),
            "for" | "loop" | "event" | "more" => return Some(Block::If(Term::Unread)),
            "hidden" => return Some(Block::Hook { name: String::new(), is_hidden: true }),
            "live" | "after" => return Some(Block::Later { repeats: name == "live" }),
            "replace" => return Some(Block::Elsewhere { replaces: hooks_among(inside) }),
            "link" | "linkreplace" | "linkreveal" | "linkappend" => {}
            "linkrepeat" | "linkrerun" | "clickrerun" => click.repeats = true,
            "linkrevealgoto" => click.target = Some(target_among(code::arguments(inside), source)),
            _ if is_click(name) && !name.ends_with("goto") && !name.ends_with("undo") => {}
            _ => return None,
        }
        click.label = self.first_label(inside);
        Some(Block::Click(click))
    }

    /// Adds what a macro does where it stands. Returns `false` if it only changes how things look.
    fn command(&mut self, name: &str, inside: &str, source: &str) -> bool {
        if let Some((_, bound)) = inside.split_once("bind ") {
            let name = code::variables_in(bound).into_iter().take(1);
            self.push(Kind::Set(
                name.map(|name| Assignment { name, value: Term::Unread }).collect(),
            ));
        }
        let is_link = name.starts_with("link");
        match name {
            "set" | "put" => self.push_statements(inside),
            "move" | "unpack" => self.push(Kind::Script(source.into())),
            "print" => self.push_print(code::term(inside), inside),
            "verbatimprint" | "v6mprint" => self.push(Kind::Print(code::term(inside))),
            "either" | "cond" | "nth" => {
                let term = if name == "either" { code::term(source) } else { Term::Unread };
                self.push_print(term, inside);
            }
            "random" | "str" | "string" | "text" | "uppercase" | "lowercase" | "upperfirst"
            | "round" | "cyclinglink" | "seqlink" | "dropdown" => {
                self.push(Kind::Print(Term::Unread));
            }
            "goto" | "redirect" => self.push(Kind::Jump(Target::new(code::term(inside), source))),
            "undo" => self.push(Kind::Jump(Target::Undo)),
            "restart" | "reload" => self.push(Kind::Restart),
            "display" => self.push(Kind::Include(Code::new(code::term(inside), source))),
            "show" => self.push_shown_hooks(inside),
            "hide" => self.push_removal(hooks_among(inside)),
            "linkshow" => {
                let label = self.first_label(inside);
                self.open_block(
                    "",
                    Block::Click(Click { label, is_in_text: true, ..Click::default() }),
                );
                self.push_shown_hooks(inside);
                self.close_block();
            }
            _ if (is_link || is_click(name))
                && (name.ends_with("goto") || name.ends_with("undo")) =>
            {
                let target = if name.ends_with("undo") {
                    Target::Undo
                } else {
                    target_among(code::arguments(inside), source)
                };
                let label = self.first_label(inside);
                self.push_link(
                    Click { label, is_in_text: is_link, target: Some(target), ..Click::default() },
                    "",
                );
            }
            _ if name.starts_with('$') || name == "linkstorylet" => {
                self.push(Kind::Call {
                    name: name.into(),
                    arguments: Vec::new(),
                    source: source.into(),
                });
            }
            _ => return false,
        }
        true
    }

    fn first_label(&mut self, inside: &str) -> Vec<Term> {
        let first = code::arguments(inside).into_iter().next();
        self.label(first.unwrap_or(Term::Unread))
    }

    fn push_shown_hooks(&mut self, inside: &str) {
        for name in hooks_among(inside) {
            self.push(Kind::Show(name));
        }
    }
}

/// Returns the names of the hooks that are among a macro's arguments.
fn hooks_among(arguments: &str) -> Vec<String> {
    let mut names = Vec::new();
    for argument in code::arguments(arguments) {
        if let Term::Hook(name) = argument {
            names.push(name);
        }
    }
    names
}

fn is_click(name: &str) -> bool {
    ["click", "mouseover", "mouseout"].iter().any(|start| name.starts_with(start))
}

fn is_in_hook_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '-'
}

/// The target is the second argument, or else the first, which is then the label too.
fn target_among(mut arguments: Vec<Term>, source: &str) -> Target {
    let has_style = ["(text-", "(t8n", "(transition"].iter().any(|style| source.contains(style));
    arguments.truncate(if has_style && arguments.get(1) == Some(&Term::Unread) { 1 } else { 2 });
    Target::new(arguments.pop().unwrap_or(Term::Unread), source)
}

/// Returns the length of a macro's arguments, up to its closing parenthesis.
fn arguments_length(text: &str) -> Option<usize> {
    let mut at = 0;
    let mut depth = 0;
    loop {
        match *text.as_bytes().get(at)? {
            b'"' | b'\'' => at += code::string_length(&text[..at], &text[at..])? - 1,
            b'(' => depth += 1,
            b')' if depth == 0 => return Some(at),
            b')' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}
