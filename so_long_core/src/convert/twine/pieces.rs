//! What a passage is made of, once its markup is read.

/// A prompt that several links share is no longer than this, so that a story grows only as its source does.
pub(super) const LONGEST_REPEATED_PROMPT: usize = 200;

/// One part of a passage, in the order of its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    /// Text, with its entities and line breaks.
    Words(String),
    /// The words that stand for a link within a sentence.
    LinkWords(String),
    /// Markup has been left out here, so a line with nothing else is no line of the story.
    Gap,
    Link(Link),
    /// The prompt of a link that leads to where the reader came from.
    Back(String),
    Include(Link),
    /// A SugarCube widget of this name may add links here.
    Call(Code),
    /// Code that may lead to a place that cannot be read from it.
    Unread(Code),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub(super) prompt: String,
    pub(super) target: String,
    pub(super) place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Code {
    pub(super) name: String,
    /// The start of its source, for a message.
    pub(super) source: String,
    pub(super) place: Place,
}

/// A line of the source, counted from 1, and the index of its passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) passage: usize,
    pub(super) line: usize,
}

#[derive(Default)]
pub(super) struct Body {
    pub(super) pieces: Vec<Piece>,
    /// The first line with a macro or a variable that stays in the text.
    pub(super) first_code: Option<usize>,
    pub(super) includes_others: bool,
    pub(super) conditions: usize,
    pub(super) computed_targets: usize,
    /// The lines that have a link with an empty target.
    pub(super) empty_links: Vec<usize>,
    /// Each is a widget's name, and the index of its first piece.
    pub(super) widgets: Vec<(String, usize)>,
    /// Code that holds the name of a passage in quotes, and does not link to it.
    pub(super) mentions: Vec<Code>,
}

/// Returns the lines of prose. A line that holds nothing but links is left out.
pub(super) fn prose<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut has_words = false;
    let mut has_markup = false;
    let mut finish = |line: &mut String, is_kept: bool| {
        if is_kept && !(lines.is_empty() && line.trim().is_empty()) {
            lines.push(decode(line.trim_end()));
        }
        line.clear();
    };
    for piece in pieces {
        match piece {
            Piece::Words(words) => {
                for (index, part) in words.split('\n').enumerate() {
                    if index > 0 {
                        finish(&mut line, has_words || !has_markup);
                        has_words = false;
                        has_markup = false;
                    }
                    has_words |=
                        part.contains(|c: char| !c.is_whitespace() && !"*->|•".contains(c));
                    line += part;
                }
            }
            Piece::LinkWords(words) => {
                line += &words.replace('\n', " ");
                has_markup = true;
            }
            _ => has_markup = true,
        }
    }
    finish(&mut line, has_words || !has_markup);
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

/// Decodes HTML entities, as a browser does.
pub(super) fn decode(text: &str) -> String {
    htmlize::unescape(text).into_owned()
}
