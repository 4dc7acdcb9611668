//! Comments, HTML and style marks: what is left out of the text, and what is kept as it stands.

use super::Scanner;
use super::pieces::{Block, Kind};
use crate::convert::twine::Format;
use crate::convert::twine::html::first_tag;

const STYLES: &str = "styles";
pub(super) const PICTURES: &str = "pictures and sounds";

/// These elements stand on lines of their own.
const BLOCK_ELEMENTS: [&str; 15] = [
    "p",
    "div",
    "li",
    "ul",
    "ol",
    "tr",
    "hr",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "blockquote",
    "center",
];

/// These elements have no closing tag.
const EMPTY_ELEMENTS: [&str; 6] = ["img", "hr", "input", "source", "track", "area"];

impl Scanner<'_> {
    /// Takes text in which no markup counts.
    pub(super) fn verbatim(&mut self) -> Option<()> {
        let mut marks = Vec::new();
        if self.rest().starts_with(['{', '"', '<']) && self.reads(Format::SugarCube) {
            marks.extend([("{{{", "}}}"), ("\"\"\"", "\"\"\""), ("<nowiki>", "</nowiki>")]);
        }
        if self.rest().starts_with('`') && self.syntax.format != Format::SugarCube {
            marks.extend([("```", "```"), ("``", "``"), ("`", "`")]);
        }
        let (inside, length) =
            marks.into_iter().find_map(|(opening, closing)| self.between(opening, closing))?;
        self.cut(length);
        self.push_words(inside);
        Some(())
    }

    /// Takes a comment, a script or a stylesheet.
    pub(super) fn hidden(&mut self) -> Option<()> {
        let mut marks = Vec::new();
        if self.rest().starts_with('<') {
            marks.extend([
                ("<!--", "-->"),
                ("<<script>>", "<</script>>"),
                ("<script", "</script>"),
                ("<style", "</style>"),
            ]);
        }
        // In `//*word*//`, the marks are italics and emphasis.
        let has_comments = self.reads(Format::SugarCube) || self.reads(Format::Snowman);
        if has_comments && self.rest().starts_with('/') && !self.text[..self.at].ends_with('/') {
            marks.extend([("/*", "*/"), ("/%", "%/")]);
        }
        let source = self.rest();
        let (_, length) =
            marks.into_iter().find_map(|(opening, closing)| self.between(opening, closing))?;
        self.skip(length);
        if source.trim_start_matches('<').starts_with("script") {
            self.push(Kind::Script(source[..length].into()));
        } else if source.starts_with("<style") {
            self.body.left_out.insert(STYLES);
        }
        Some(())
    }

    pub(super) fn html_tag(&mut self) -> Option<()> {
        let after = self.rest().strip_prefix('<')?;
        let named = after.strip_prefix('/').unwrap_or(after);
        let name_end = named.find(|c: char| !c.is_ascii_alphanumeric() && c != '-')?;
        let ends_name = |c: char| c.is_whitespace() || c == '>' || c == '/';
        if !named.starts_with(|c: char| c.is_ascii_alphabetic())
            || !named[name_end..].starts_with(ends_name)
        {
            return None;
        }
        let source = &self.rest()[..self.search(">", tag_length)?];
        let name = named[..name_end].to_ascii_lowercase();
        let attributes = if source.contains('=') {
            first_tag(source).unwrap_or_default()
        } else {
            Default::default()
        };
        if name == "br" {
            self.cut(source.len());
            self.push(Kind::Break);
            return Some(());
        }
        self.skip(source.len());
        let is_media = ["img", "audio", "video", "iframe", "svg"].contains(&name.as_str());
        self.body.left_out.insert(if is_media { PICTURES } else { "HTML tags" });
        let described = ["alt", "title"]
            .iter()
            .filter_map(|&key| attributes.get(key))
            .find(|words| !words.trim().is_empty());
        if self.body.described_as.is_none() {
            self.body.described_as = described.cloned();
        }
        if BLOCK_ELEMENTS.contains(&name.as_str()) {
            self.push(Kind::Break);
            self.push(Kind::Gap);
        } else if name == "td" || name == "th" {
            self.push_words(" ");
        }
        for (key, value) in &attributes {
            if key.starts_with("on") || value.starts_with("javascript:") {
                self.push(Kind::Script(value.clone()));
            }
        }
        if self.syntax.format == Format::SugarCube {
            self.follow_element(&name, attributes.get("id"), source);
        }
        self.element_link(&name, &attributes, described, source);
        Some(())
    }

    /// Makes an element with an id a hook, since a macro may replace what it holds.
    fn follow_element(&mut self, name: &str, id: Option<&String>, tag: &str) {
        let closing = format!("</{name}>");
        let same_tag_is_open = self.open.last().is_some_and(|open| open.name == closing);
        if tag.starts_with("</") {
            self.close_blocks(usize::from(same_tag_is_open));
        } else if !tag.ends_with("/>") && !EMPTY_ELEMENTS.contains(&name) {
            if let Some(id) = id {
                self.open_block(&closing, Block::Hook { name: format!("#{id}"), is_hidden: false });
            } else if same_tag_is_open {
                self.open_block(&closing, Block::Plain);
            }
        }
    }

    /// Takes a style mark, or a backslash that joins two lines.
    pub(super) fn style(&mut self, character: char) -> Option<()> {
        let rest = self.rest();
        if character == '\\' {
            let after = rest[1..].trim_start_matches([' ', '\t']);
            let is_last = after.is_empty() || after.starts_with('\n');
            if is_last {
                self.cut(rest.len() - after.len() + after.len().min(1));
            } else if self.is_at_line_start()
                && matches!(self.body.pieces.last()?.kind, Kind::Break)
            {
                self.body.pieces.last_mut()?.kind = Kind::Words(String::new());
                self.cut(1);
            } else {
                return None;
            }
            return Some(());
        }
        let length = self.line_style().or_else(|| self.paired_style())?;
        self.body.left_out.insert(STYLES);
        self.skip(length);
        // `@@#id; … @@` is SugarCube's short way to write an element.
        if self.syntax.format == Format::SugarCube
            && let Some(list) = rest[..length].strip_prefix("@@")
        {
            if let Some(id) = list.split([';', '.', ' ']).find(|word| word.starts_with('#')) {
                self.open_block("@@", Block::Hook { name: id.into(), is_hidden: false });
            } else if self.open.last().is_some_and(|open| open.name == "@@") {
                self.close_block();
            }
        }
        Some(())
    }

    /// Returns the length of a heading's mark, or of a line that is a rule or sets the alignment.
    fn line_style(&self) -> Option<usize> {
        let before =
            self.text[..self.at].bytes().rev().take(40).find(|byte| !b" \t".contains(byte));
        if !matches!(before, None | Some(b'\n' | b'[')) {
            return None;
        }
        let rest = self.rest();
        let after = rest.trim_start_matches(['-', '=', '<', '>', '|']);
        let length = rest.len() - after.len();
        let is_whole_line =
            matches!(after.trim_start_matches(' ').chars().next(), None | Some('\n'));
        if is_whole_line && (length >= 3 || length == 2 && rest[..length].contains('=')) {
            return Some(length);
        }
        let is_heading = rest.starts_with('#') && self.syntax.format != Format::SugarCube
            || rest.starts_with('!') && self.reads(Format::SugarCube);
        let words = rest.trim_start_matches(['#', '!']).trim_start_matches(' ');
        (is_heading && !words.is_empty()).then_some(rest.len() - words.len())
    }

    /// Returns the length of a mark that begins or ends a styled run of text.
    fn paired_style(&mut self) -> Option<usize> {
        let marks: &[&'static str] = match self.syntax.format {
            Format::Harlowe => &["''", "//", "~~", "^^", "**", "*"],
            Format::SugarCube => &["''", "//", "~~", "^^", "__", "==", "@@"],
            Format::Chapbook | Format::Snowman => &["~~", "**", "__", "*", "_"],
            Format::Undeclared => &["''", "//", "~~", "^^", "__", "==", "@@", "**", "*"],
        };
        let rest = self.rest();
        let before = &self.text[..self.at];
        let mark = *marks.iter().find(|&mark| rest.starts_with(mark))?;
        if mark == "//" && (before.ends_with("http:") || before.ends_with("https:")) {
            return None;
        }
        if self.styles.remove(mark) {
            return Some(mark.len());
        }
        let after = &rest[mark.len()..];
        let is_loose = after.starts_with(char::is_whitespace)
            || mark == "_" && before.ends_with(char::is_alphanumeric);
        if mark.len() == 1 && is_loose {
            return None;
        }
        self.search(mark, |_| after.find(mark))?;
        self.styles.insert(mark);
        Some(mark.len() + if mark == "@@" { style_list_length(after) } else { 0 })
    }
}

/// Returns the length of the tag that `text` starts with. A `>` in an attribute does not end it.
fn tag_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    loop {
        match *bytes.get(at)? {
            b'>' => return Some(at + 1),
            b'<' => return None,
            quote @ (b'"' | b'\'') if bytes[at - 1] == b'=' => {
                at += 1 + memchr::memchr(quote, &bytes[at + 1..])?
            }
            _ => {}
        }
        at += 1;
    }
}

/// Returns the length of the `.class;color:red;` that SugarCube has after `@@`.
fn style_list_length(text: &str) -> usize {
    let mut length = 0;
    while let Some(end) = text[length..].bytes().take(80).position(|byte| b";\n@".contains(&byte)) {
        let entry = text[length..][..end].trim();
        let property = entry.split_once(':').map(|(property, _)| property);
        let is_style =
            entry.starts_with(['.', '#']) || property.is_some_and(|name| !name.contains(' '));
        if !is_style || text.as_bytes()[length + end] != b';' {
            break;
        }
        length += end + 1;
    }
    length
}
