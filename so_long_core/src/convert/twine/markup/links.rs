//! Links in square brackets, and elements that are links.

use super::Scanner;
use super::pieces::{Block, Click, Kind, Target};
use super::prose::PICTURES;
use crate::convert::twine::Format;
use crate::convert::twine::code::{self, Term};
use crate::convert::twine::html::Attributes;

const IMAGES: [&str; 3] = ["[img[", "[<img[", "[>img["];

/// The end of an element that is a link is looked for within this many bytes.
const LONGEST_ELEMENT: usize = 2000;

impl Scanner<'_> {
    pub(super) fn bracket_link(&mut self) -> Option<()> {
        let written = WrittenLink::at_start_of(self.rest())?;
        if written.source.contains('\n') && !self.is_passage(written.target) {
            return None;
        }
        self.cut(0);
        let attached = self.open_changers();
        if let Some(click) = self.written_click(&written) {
            self.push_link(click, written.setter);
        }
        self.close_blocks(attached);
        self.skip(written.source.len());
        Some(())
    }

    /// Returns what a link does. One that leads to no passage leaves only its words.
    pub(super) fn written_click(&mut self, written: &WrittenLink) -> Option<Click> {
        if written.is_image {
            self.body.left_out.insert(PICTURES);
        }
        let is_code = self.reads(Format::SugarCube)
            && written.words.starts_with(['"', '\''])
            && written.words != written.target;
        let mut words = Term::Text(written.words.into());
        // In SugarCube the words are an expression, if they can be read as one. With no format
        // declared, one string in quotes is more likely something that is said.
        if is_code && (self.syntax.format == Format::SugarCube || written.words.contains('+')) {
            let term = code::term(written.words);
            if term != Term::Unread {
                words = term;
            }
        }
        let target = self.written_target(written.target);
        if target.is_none() {
            if written.target.is_empty() && !written.is_image {
                self.body.empty_links.push(self.line);
            }
            if !written.is_image {
                self.push_print(words, "");
            }
            return None;
        }
        let is_bare_code = written.words == written.target
            && !self.is_passage(written.target)
            && written.target.starts_with('$');
        let label = if is_bare_code { Vec::new() } else { self.label(words) };
        Some(Click { label, is_in_text: true, target, ..Click::default() })
    }

    /// Returns where the text of a target leads, unless that is nowhere or outside the story.
    pub(super) fn written_target(&self, target: &str) -> Option<Target> {
        let decoded = htmlize::unescape(target);
        if let Some(name) = [target, decoded.trim()].into_iter().find(|name| self.is_passage(name))
        {
            return Some(Target::new(Term::Text(name.into()), ""));
        }
        let is_file = target.rsplit_once('.').is_some_and(|(_, extension)| {
            (2..=4).contains(&extension.len())
                && extension.bytes().all(|byte| byte.is_ascii_lowercase())
        });
        let is_code = target.starts_with(['$', '_', '`', '('])
            || target.starts_with(['"', '\'']) && self.reads(Format::SugarCube)
            || target.starts_with("setup.")
            || target.ends_with(')') && !target.contains(" (");
        let is_relative = !is_code
            && self.syntax.format != Format::Harlowe
            && !target.contains(' ')
            && (is_file || target.contains('/'));
        if target.is_empty()
            || target.contains("://")
            || target.starts_with("mailto:")
            || is_relative
        {
            return None;
        }
        let term =
            if is_code { code::term(target.trim_matches('`')) } else { Term::Text(target.into()) };
        Some(Target::new(term, target))
    }

    pub(super) fn push_link(&mut self, click: Click, setter: &str) {
        self.open_block("", Block::Click(click));
        if !setter.trim().is_empty() {
            self.push_statements(setter);
        }
        self.close_block();
    }

    /// Takes the rest of an element whose opening tag has a `data-passage`.
    pub(super) fn element_link(
        &mut self,
        name: &str,
        attributes: &Attributes,
        described: Option<&String>,
        source: &str,
    ) {
        let Some((key, value)) = attributes.iter().find(|(key, _)| key.ends_with("data-passage"))
        else {
            return;
        };
        let target = if key == "data-passage" {
            self.written_target(value.trim())
        } else {
            Some(Target::new(code::term(value), source))
        };
        if target.is_none() {
            return;
        }
        let nearby = &self.rest().as_bytes()[..self.rest().len().min(LONGEST_ELEMENT)];
        let end = memchr::memmem::find(nearby, format!("</{name}>").as_bytes()).unwrap_or(0);
        let mut label = self.label(Term::Text(self.rest()[..end].into()));
        if label.is_empty() {
            label.extend(described.cloned().map(Term::Text));
        }
        let setter = attributes.get("data-setter").map_or("", String::as_str);
        self.push_link(Click { label, is_in_text: true, target, ..Click::default() }, setter);
        self.cut(end);
        self.push(Kind::Gap);
    }
}

/// A link in square brackets, or an image, which may be one.
pub(super) struct WrittenLink<'a> {
    words: &'a str,
    pub(super) target: &'a str,
    pub(super) setter: &'a str,
    pub(super) source: &'a str,
    is_image: bool,
}

impl<'a> WrittenLink<'a> {
    /// As in Twine, the last `->` wins, then the first `<-`.
    pub(super) fn at_start_of(text: &'a str) -> Option<Self> {
        let image = IMAGES.iter().find_map(|mark| text.strip_prefix(mark));
        let inside =
            image.or_else(|| text.strip_prefix("[[").filter(|inside| !inside.starts_with('[')))?;
        let is_mark = |at: &usize| {
            ["]]", "[["].iter().chain(&IMAGES).any(|mark| inside[*at..].starts_with(mark))
        };
        let mut end = inside.match_indices(['[', ']']).map(|(at, _)| at).find(is_mark)?;
        if !inside[end..].starts_with("]]") {
            return None;
        }
        // A setter may end in an index, as in `[$a to $b[1]]]`.
        let last_part = inside[..end].rsplit_once("][").map_or("", |(_, last)| last);
        if last_part.contains('[') && !last_part.contains(']') && inside[end..].starts_with("]]]") {
            end += 1;
        }
        let source = &text[..text.len() - inside.len() + end + 2];
        let (link, mut setter) = inside[..end].split_once("][").unwrap_or((&inside[..end], ""));
        let (words, target) = if image.is_some() {
            let target;
            (target, setter) = setter.split_once("][").unwrap_or((setter, ""));
            (link.split_once('|').map_or("", |(title, _)| title), target)
        } else {
            link.rsplit_once("->")
                .or_else(|| link.split_once("<-").map(|(target, words)| (words, target)))
                .or_else(|| link.rsplit_once('|'))
                .unwrap_or((link, link))
        };
        Some(Self {
            words: words.trim(),
            target: target.trim(),
            setter,
            source,
            is_image: image.is_some(),
        })
    }
}
