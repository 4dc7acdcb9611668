//! Reads a passage's markup in one pass. It knows the syntax of Harlowe and of SugarCube at once,
//! since many stories do not say which they use.

use std::collections::HashSet;

use super::html::first_tag;
use super::macros::{self, Effect, literal};
use super::pieces::{Body, Code, LONGEST_REPEATED_PROMPT, Link, Piece, Place, decode};

/// Text between one of these pairs of marks is left out.
const HIDDEN: [(&str, &str); 6] = [
    ("<!--", "-->"),
    ("<<script", "<</script>>"),
    ("<script", "</script>"),
    ("<style", "</style>"),
    ("/*", "*/"),
    ("/%", "%/"),
];
const IMAGES: [&str; 3] = ["[img[", "[<img[", "[>img["];
/// Harlowe's macros that style a link start like this.
const STYLES: [&str; 3] = ["(text-", "(t8n", "(transition"];
/// A message quotes this many characters of a macro.
const QUOTED_CODE: usize = 40;

/// A hook is Harlowe's text in square brackets.
struct Hook {
    /// A jump inside the hook has this prompt.
    label: Option<usize>,
    /// The brackets belong to a macro that has been read, so they are no text.
    is_markup: bool,
}

pub(super) struct Scanner<'a> {
    text: &'a str,
    is_passage: &'a dyn Fn(&str) -> bool,
    body: Body,
    /// The scanner has reached this byte, and this place.
    at: usize,
    place: Place,
    /// The text from this byte on is in no piece yet.
    words_start: usize,
    /// Up to this byte, the text is inside a macro, where `[[…]]` may be an array.
    code_end: usize,
    /// The closing marks that do not come again, so that a second search would only cost time.
    missing: HashSet<&'static str>,
    labels: Vec<String>,
    /// The label that belongs to the next hook of Harlowe's, or lasts until SugarCube's closing
    /// macro.
    open_label: Option<usize>,
    hooks: Vec<Hook>,
}

impl<'a> Scanner<'a> {
    pub(super) fn read(text: &'a str, place: Place, is_passage: &'a dyn Fn(&str) -> bool) -> Body {
        let mut scanner = Self {
            text,
            is_passage,
            body: Body::default(),
            at: 0,
            place,
            words_start: 0,
            code_end: 0,
            missing: HashSet::new(),
            labels: Vec::new(),
            open_label: None,
            hooks: Vec::new(),
        };
        while let Some(character) = scanner.rest().chars().next() {
            if scanner.take_markup(character).is_none() {
                scanner.advance(character.len_utf8());
            }
        }
        scanner.cut(0);
        scanner.body.includes_others =
            scanner.body.pieces.iter().any(|piece| matches!(piece, Piece::Include(_)));
        scanner.body
    }

    /// Takes the markup that starts here. It returns `None` if this character is text.
    fn take_markup(&mut self, character: char) -> Option<()> {
        match character {
            '<' => self.hidden().or_else(|| self.sugarcube_macro()).or_else(|| self.html_tag()),
            // In `//*word*//`, the marks are italics and emphasis.
            '/' if !self.text[..self.at].ends_with('/') => self.hidden(),
            '[' => self.bracket_link().or_else(|| self.open_hook()),
            ']' => self.hooks.pop().filter(|hook| hook.is_markup).map(|_| self.cut(1)),
            '(' => self.harlowe_macro(),
            '{' => self.chapbook_insert(),
            '$' if self.rest()[1..].starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                self.keep_code()
            }
            '"' | '\'' if self.body.first_code.is_some() => self.note_mention(character),
            _ => None,
        }
    }

    fn hidden(&mut self) -> Option<()> {
        let (opening, closing) =
            HIDDEN.into_iter().find(|(opening, _)| self.rest().starts_with(opening))?;
        let source = self.up_to(opening.len(), closing)?;
        if opening.ends_with("script") && macros::script_leads_on(source) {
            self.add_computed(source, source, None);
        }
        self.cut(source.len());
        Some(())
    }

    fn bracket_link(&mut self) -> Option<()> {
        let written = WrittenLink::at_start_of(self.rest())?;
        let is_doubtful = self.at < self.code_end || written.source.contains('\n');
        if is_doubtful && !(self.is_passage)(written.target) {
            return None;
        }
        let words = self.add_written(&written);
        self.cut(written.source.len());
        self.body.pieces.push(words);
        Some(())
    }

    /// Adds a link in square brackets, and returns the words that it leaves in the text.
    fn add_written(&mut self, written: &WrittenLink) -> Piece {
        let WrittenLink { words, target, source } = *written;
        let decoded = decode(target);
        let known = [target, decoded.trim()].into_iter().find(|name| (self.is_passage)(name));
        let is_code = target.starts_with(['$', '_', '"', '\'', '`', '('])
            || target.ends_with(')') && !target.contains(" (");
        if let Some(name) = known {
            self.add_link(Some(words), name);
        } else if target.is_empty() {
            self.body.empty_links.push(self.place.line);
            return Piece::Words(words.into());
        } else if target.contains("://") || target.starts_with("mailto:") {
            return Piece::Words(words.into());
        } else if is_code {
            self.add_target(Some(words), target, source);
        } else {
            self.add_link(Some(words), target);
        }
        Piece::LinkWords(words.into())
    }

    fn open_hook(&mut self) -> Option<()> {
        let before = &self.text[self.words_start..self.at];
        let follows_macro = before.is_empty() || before.ends_with([')', ' ']);
        let is_markup = self.open_label.is_some() && follows_macro;
        let outer = self.hooks.last().and_then(|hook| hook.label);
        let label = if is_markup { self.open_label.take() } else { outer };
        self.hooks.push(Hook { label, is_markup });
        is_markup.then(|| self.cut(1))
    }

    fn harlowe_macro(&mut self) -> Option<()> {
        let rest = &self.rest()[1..];
        let name_end = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"-_$".contains(c))?;
        let name = &rest[..name_end];
        let after_colon = rest[name_end..].strip_prefix(':')?;
        if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '$')
            || after_colon.starts_with("//")
        {
            return None;
        }
        let effect = if name.starts_with('$') { Effect::Unknown } else { macros::of_harlowe(name) };
        match effect {
            Effect::Harmless => return self.keep_code(),
            Effect::Condition => self.body.conditions += 1,
            _ if effect == Effect::Unknown || self.missing.contains(")") => {
                self.add_unread(self.rest())
            }
            _ => match macros::harlowe_arguments(after_colon) {
                Some((arguments, length)) => {
                    let source = &self.rest()[..name_end + 2 + length];
                    return self.take_macro(effect, &arguments, source);
                }
                None => {
                    self.missing.insert(")");
                    self.add_unread(self.rest());
                }
            },
        }
        self.keep_code()
    }

    fn sugarcube_macro(&mut self) -> Option<()> {
        if self.at < self.code_end {
            return None;
        }
        let is_template = self.rest().starts_with("<%");
        let starts_name = |c: char| c.is_ascii_alphabetic() || "=-/".contains(c);
        if !is_template && !self.rest().strip_prefix("<<")?.starts_with(starts_name) {
            return None;
        }
        let source = self.up_to(2, if is_template { "%>" } else { ">>" })?;
        let inner = &source[2..source.len() - 2];
        let name_end =
            inner.find(|c: char| !c.is_alphanumeric() && !"/_-".contains(c)).unwrap_or(inner.len());
        let name = if is_template || inner.starts_with('-') { "" } else { &inner[..name_end] };
        let mut arguments: Vec<String> = Vec::new();
        for argument in macros::sugarcube_arguments(&inner[name_end..]) {
            // A bare word is a string in SugarCube.
            let is_bare =
                argument.starts_with(char::is_alphanumeric) && !argument.contains(['(', '.', '"']);
            arguments.push(if is_bare { format!("\"{argument}\"") } else { argument.into() });
        }
        let arguments = Vec::from_iter(arguments.iter().map(String::as_str));
        match macros::of_sugarcube(name) {
            Effect::Condition => self.body.conditions += 1,
            Effect::Harmless if macros::script_leads_on(inner) => {
                self.add_computed(inner, source, None)
            }
            Effect::Harmless => {}
            Effect::Unknown => self.body.pieces.push(Piece::Call(self.code(name, source))),
            Effect::Widget => {
                let name = arguments.first().and_then(|name| literal(name)).unwrap_or_default();
                self.body.widgets.push((name, self.body.pieces.len()));
            }
            Effect::Input => {
                if let Some(target) = arguments.get(2).filter(|&&word| word != "\"autofocus\"") {
                    self.add_target(None, target, source);
                }
            }
            effect => return self.take_macro(effect, &arguments, source),
        }
        self.code_end = self.at + source.len();
        self.keep_code()
    }

    /// Takes a macro that makes links. One that cannot be read in full stays in the text.
    fn take_macro(&mut self, effect: Effect, arguments: &[&str], source: &str) -> Option<()> {
        let computed_before = self.body.computed_targets;
        // The text so far goes first, since an included passage brings text of its own.
        self.end_words();
        let written =
            Vec::from_iter(arguments.iter().filter_map(|text| WrittenLink::at_start_of(text)));
        let first =
            arguments.first().map(|first| literal(first).unwrap_or_else(|| (*first).into()));
        let mut shown = first.clone().into_iter().map(Piece::LinkWords).collect();
        match (effect, arguments) {
            (Effect::Closing, _) => self.open_label = None,
            (Effect::Include, [target, ..]) => {
                shown = Vec::new();
                match written.first().map(|link| link.target.into()).or_else(|| literal(target)) {
                    Some(name) => {
                        self.body.pieces.push(Piece::Include(self.link(None, name.trim())))
                    }
                    None => self.add_computed(target, source, None),
                }
            }
            (Effect::Label, _) => self.set_label(first),
            _ if written.iter().any(|link| !link.target.is_empty()) => {
                let label = self.label().filter(|_| effect == Effect::Jump);
                shown = Vec::new();
                for link in &written {
                    let words = self.add_written(&WrittenLink {
                        words: label.as_deref().unwrap_or(link.words),
                        ..*link
                    });
                    shown.extend(Some(words).filter(|_| label.is_none()));
                }
            }
            (Effect::LinkOrLabel, [_]) => self.set_label(first),
            // In Harlowe, a second argument such as `(text-colour:)` or `(t8n:)` is a style, and no target.
            (Effect::Link | Effect::LinkOrLabel | Effect::Back, [_, target, ..])
                if effect != Effect::Link
                    || !STYLES.iter().any(|style| target.starts_with(style)) =>
            {
                self.add_target(first.as_deref(), target, source);
            }
            (Effect::Link, [target, ..]) => self.add_target(None, target, source),
            (Effect::Jump, [target, more @ ..]) => {
                let words = more.first().and_then(|words| literal(words));
                self.add_target(words.clone().or_else(|| self.label()).as_deref(), target, source);
                shown = Vec::from_iter(words.map(Piece::LinkWords));
            }
            (Effect::Links, _) => {
                shown = Vec::new();
                for target in arguments {
                    self.add_target(None, target, source);
                }
            }
            (Effect::Back, _) => self.add_back(first.or_else(|| self.label()).as_deref()),
            _ => {}
        }
        if self.body.computed_targets > computed_before {
            self.keep_code();
            self.advance(source.len());
        } else {
            self.cut(source.len());
            self.body.pieces.append(&mut shown);
        }
        Some(())
    }

    /// Takes an element with SugarCube's `data-passage`.
    fn html_tag(&mut self) -> Option<()> {
        let after = &self.rest()[1..];
        let end = after.find(['<', '>']).filter(|&end| after[end..].starts_with('>'))?;
        let source = Some(&self.rest()[..end + 2]).filter(|tag| tag.contains("data-passage"))?;
        let (name, attributes) = first_tag(source)?;
        let inside = &self.rest()[source.len()..];
        let (words, after_words) = inside.split_at(inside.find('<').unwrap_or(0));
        let closing = format!("</{name}>");
        let is_plain = after_words.starts_with(&closing);
        let described =
            ["alt", "title"].iter().find_map(|&key| attributes.get(key)).map(String::as_str);
        let prompt = if is_plain { Some(words) } else { described };
        let Some(target) = attributes.get("data-passage") else {
            let (_, code) = attributes.iter().find(|(key, _)| key.ends_with("data-passage"))?;
            self.add_target(prompt, code, source);
            return self.keep_code();
        };
        let shown = self.add_written(&WrittenLink {
            words: prompt.unwrap_or_default(),
            target: target.trim(),
            source,
        });
        self.cut(source.len() + if is_plain { words.len() + closing.len() } else { 0 });
        self.body.pieces.push(shown);
        Some(())
    }

    /// Takes one of Chapbook's inserts that lead somewhere.
    fn chapbook_insert(&mut self) -> Option<()> {
        let opening = ["{link to:", "{embed passage", "{back link"]
            .into_iter()
            .find(|mark| self.rest().starts_with(mark))?;
        let source = self.up_to(opening.len(), "}")?;
        let strings = macros::literals_in(source);
        self.end_words();
        match (opening, strings.as_slice()) {
            ("{back link", _) => self.add_back(strings.first().map(String::as_str)),
            (_, []) => self.add_computed(source, source, None),
            ("{link to:", [target, ..]) => {
                let words = self.add_written(&WrittenLink {
                    words: strings.get(1).unwrap_or(target),
                    target,
                    source,
                });
                self.body.pieces.push(words);
            }
            (_, [target, ..]) => self.body.pieces.push(Piece::Include(self.link(None, target))),
        }
        self.cut(source.len());
        Some(())
    }

    /// Notes a passage's name in quotes, since a macro may lead there in a way that cannot be read.
    fn note_mention(&mut self, quote: char) -> Option<()> {
        let inside = &self.rest()[1..];
        let name = &inside[..inside.find([quote, '\n'])?];
        if (self.is_passage)(name) {
            let before = &self.text[..self.at];
            let reach = before
                .char_indices()
                .rev()
                .take(QUOTED_CODE / 2)
                .take_while(|&(_, c)| c != '\n')
                .last();
            let code = self.code(name, &self.text[reach.map_or(self.at, |(at, _)| at)..]);
            self.body.mentions.push(code);
        }
        None
    }

    /// Adds a link to the value of an argument.
    fn add_target(&mut self, words: Option<&str>, argument: &str, source: &str) {
        match literal(argument) {
            Some(target) if target.trim().is_empty() => self.body.empty_links.push(self.place.line),
            Some(target) if target.contains("://") => {}
            Some(target) => self.add_link(words, target.trim()),
            None if macros::means_back(argument) => {
                self.add_back(words);
                // A variable's name is only a hint at what it holds.
                if argument.starts_with('$') {
                    self.add_computed(argument, source, words);
                }
            }
            None => self.add_computed(argument, source, words),
        }
    }

    /// Code that chooses among passages, as `(either: "A", "B")` does, may lead to each that it names.
    fn add_computed(&mut self, code: &str, source: &str, words: Option<&str>) {
        self.body.computed_targets += 1;
        self.add_unread(source);
        for name in macros::literals_in(code) {
            if (self.is_passage)(&name) {
                self.add_link(words.filter(|words| words.len() <= LONGEST_REPEATED_PROMPT), &name);
            }
        }
    }

    fn add_unread(&mut self, source: &str) {
        self.body.pieces.push(Piece::Unread(self.code("", source)));
    }

    fn add_link(&mut self, words: Option<&str>, target: &str) {
        self.body.pieces.push(Piece::Link(self.link(words, target)));
    }

    fn add_back(&mut self, words: Option<&str>) {
        self.body.pieces.push(Piece::Back(self.link(words, "Back").prompt));
    }

    fn link(&self, words: Option<&str>, target: &str) -> Link {
        let prompt = words
            .map(|words| decode(&words.replace('\n', " ")))
            .filter(|text| !text.trim().is_empty());
        Link {
            prompt: prompt.unwrap_or_else(|| target.into()),
            target: target.into(),
            place: self.place,
        }
    }

    fn code(&self, name: &str, source: &str) -> Code {
        let source = source.chars().take(QUOTED_CODE).take_while(|&c| c != '\n').collect();
        Code { name: name.into(), source, place: self.place }
    }

    fn set_label(&mut self, words: Option<String>) {
        self.open_label = Some(self.labels.len());
        // Each jump inside repeats the label, so a long one is cut.
        self.labels.push(words.unwrap_or_default().chars().take(LONGEST_REPEATED_PROMPT).collect());
    }

    fn label(&self) -> Option<String> {
        let index = self.open_label.or_else(|| self.hooks.last()?.label)?;
        Some(self.labels[index].clone())
    }

    /// Notes that code stays in the text here. It returns `None`, so that the scan goes on inside it.
    fn keep_code(&mut self) -> Option<()> {
        self.body.first_code.get_or_insert(self.place.line);
        None
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Returns the text from here up to and with `closing`, which is looked for after `skipped` bytes.
    fn up_to(&mut self, skipped: usize, closing: &'static str) -> Option<&'a str> {
        if self.missing.contains(closing) {
            return None;
        }
        let Some(end) = self.rest()[skipped..].find(closing) else {
            self.missing.insert(closing);
            return None;
        };
        Some(&self.rest()[..skipped + end + closing.len()])
    }

    fn advance(&mut self, length: usize) {
        self.place.line += self.rest()[..length].bytes().filter(|&byte| byte == b'\n').count();
        self.at += length;
    }

    fn end_words(&mut self) {
        if self.words_start < self.at {
            self.body.pieces.push(Piece::Words(self.text[self.words_start..self.at].into()));
        }
        self.words_start = self.at;
    }

    /// Leaves the next `length` bytes out of the text.
    fn cut(&mut self, length: usize) {
        self.end_words();
        self.advance(length);
        self.words_start = self.at;
        self.body.pieces.extend((length > 0).then_some(Piece::Gap));
    }
}

/// A link in square brackets, or an image that is one.
#[derive(Clone, Copy)]
struct WrittenLink<'a> {
    words: &'a str,
    target: &'a str,
    source: &'a str,
}

impl<'a> WrittenLink<'a> {
    /// As in Twine, the last `->` wins, then the first `<-`. SugarCube's setter is dropped.
    fn at_start_of(text: &'a str) -> Option<Self> {
        let image = IMAGES.iter().find_map(|mark| text.strip_prefix(mark));
        let inside =
            image.or_else(|| text.strip_prefix("[[").filter(|inside| !inside.starts_with('[')))?;
        let is_mark = |at: &usize| {
            ["]]", "[["].iter().chain(&IMAGES).any(|mark| inside[*at..].starts_with(mark))
        };
        let end = inside.match_indices(['[', ']']).map(|(at, _)| at).find(is_mark)?;
        if !inside[end..].starts_with("]]") {
            return None;
        }
        let (link, setter) = inside[..end].split_once("][").unwrap_or((&inside[..end], ""));
        // A setter may end in an index, as in `[$a to $b[1]]]`.
        let is_index_open =
            setter.contains('[') && !setter.contains(']') && inside[end..].starts_with("]]]");
        let source = &text[..text.len() - inside.len() + end + 2 + usize::from(is_index_open)];
        let (words, target) = match image {
            Some(_) if setter.is_empty() => return None,
            Some(_) => {
                (link.split_once('|').map_or("", |(title, _)| title), setter.split("][").next()?)
            }
            None => link
                .rsplit_once("->")
                .or_else(|| link.split_once("<-").map(|(target, words)| (words, target)))
                .or_else(|| link.rsplit_once('|'))
                .unwrap_or((link, link)),
        };
        Some(Self { words: words.trim(), target: target.trim(), source })
    }
}
