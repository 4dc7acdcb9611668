//! Splits a Twee file into its passages.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{anychar, char, none_of, space0};
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::text::Document;

pub(crate) struct Passage<'a> {
    pub(crate) file: &'a str,
    /// The line of the passage's header, counted from 1.
    pub(crate) line: usize,
    /// The line in which its text starts.
    pub(crate) text_line: usize,
    pub(crate) name: String,
    pub(crate) tags: String,
    /// Has LF after each line.
    pub(crate) text: String,
}

impl<'a> Passage<'a> {
    pub(crate) fn script(file: &'a str, line: usize, text: String) -> Self {
        Self { file, line, text_line: line, name: "script".into(), tags: "script".into(), text }
    }

    /// Returns `false` if the passage is empty, is as Twine makes a new one, or ends in half a link.
    pub(crate) fn is_written(&self) -> bool {
        let text = self.text.trim();
        let is_cut_short =
            text.rsplit_once("[[").is_some_and(|(_, end)| !end.contains([']', '\n']));
        !["", "Double-click this passage to edit it."].contains(&text) && !is_cut_short
    }

    pub(crate) fn has_tag(&self, wanted: &[&str]) -> bool {
        self.tags.split_whitespace().any(|tag| wanted.contains(&tag))
    }
}

/// Splits a file into passages. What stands before the first header belongs to no passage, as in
/// other Twee readers.
pub(crate) fn split<'a>(file: &'a str, document: &Document) -> Vec<Passage<'a>> {
    if file.ends_with(".js") {
        let text = String::from_utf8_lossy(document.text()).into_owned();
        return vec![Passage::script(file, 1, text)];
    }
    let mut passages: Vec<Passage> = Vec::new();
    for (line, row) in (1..).zip(document.lines()) {
        let row = String::from_utf8_lossy(row.text);
        if let Ok((_, (name, tags))) = header(&row) {
            passages.push(Passage {
                file,
                line,
                text_line: line + 1,
                name,
                tags,
                text: String::new(),
            });
        } else if let Some(passage) = passages.last_mut() {
            let unescaped = row.strip_prefix('\\').filter(|rest| rest.starts_with("::"));
            passage.text.extend([unescaped.unwrap_or(&row), "\n"]);
        }
    }
    passages
}

/// Parses a header: `:: name [tags] {metadata}`. The metadata only places the passage on Twine's
/// board.
fn header(line: &str) -> IResult<&str, (String, String), ()> {
    let text_up_to =
        |ends| many0(alt((preceded(char('\\'), anychar), none_of(ends)))).map(String::from_iter);
    let tags = delimited((space0, char('[')), text_up_to("]"), char(']'));
    preceded(tag("::"), (text_up_to("[{"), opt(tags)))
        .map(|(name, tags)| (name.trim().to_owned(), tags.unwrap_or_default()))
        .parse(line)
}
