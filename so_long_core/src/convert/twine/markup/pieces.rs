//! What a passage is made of, once its markup is read. Nothing here depends on the story format.

use crate::convert::twine::code::{Assignment, Term};

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) kind: Kind,
    /// The line in the file, from 1.
    pub(crate) line: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// Text as the reader sees it, with no line break.
    Words(String),
    Break,
    /// Markup has been left out here, so a line with nothing else is no line of the story.
    Gap,
    Print(Term),
    Set(Vec<Assignment>),
    /// The next `length` pieces are inside the block.
    Block {
        block: Block,
        length: usize,
    },
    Jump(Target),
    Include(Code),
    /// Shows the hidden hook of this name.
    Show(String),
    /// A widget, or a macro that the story format does not have.
    Call {
        name: String,
        arguments: Vec<Term>,
        source: String,
    },
    /// JavaScript, or other code that cannot be read.
    Script(String),
    /// Starts the story again, as only an ending offers to.
    Restart,
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Plain,
    If(Term),
    /// Counts only if the `If` before it, and each `ElseIf` since, did not.
    ElseIf(Term),
    /// A named part of the passage. In SugarCube that is an element, and its name is `#` and its id.
    Hook {
        name: String,
        is_hidden: bool,
    },
    /// Runs when the reader clicks. A link is such a block, with a `target`.
    Click(Click),
    /// Runs after some time.
    Later {
        repeats: bool,
    },
    /// Runs, and shows nothing.
    Silent,
    /// Is put somewhere else in the passage, even from inside a block that shows nothing.
    Elsewhere {
        /// The hooks whose contents it takes away.
        replaces: Vec<String>,
    },
    Widget(String),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Click {
    /// Each is text, or a value to print. If it has no words, the target's name is used.
    pub(crate) label: Vec<Term>,
    /// Whether the label stands here in the text, and not somewhere else.
    pub(crate) is_in_text: bool,
    pub(crate) repeats: bool,
    pub(crate) is_silent: bool,
    /// Where the reader goes after the block has run.
    pub(crate) target: Option<Target>,
}

#[derive(Clone, Debug)]
pub(crate) enum Target {
    Passage(Code),
    /// Takes the last move back.
    Undo,
}

/// A term, and its source for a message.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub(crate) term: Term,
    pub(crate) source: String,
}

impl Target {
    pub(crate) fn new(term: Term, source: &str) -> Self {
        Self::Passage(Code::new(term, source))
    }
}

impl Code {
    pub(crate) fn new(term: Term, source: &str) -> Self {
        const LONGEST_SOURCE: usize = 300;
        let source = if term.as_text().is_some() {
            String::new()
        } else {
            format!("{source:.LONGEST_SOURCE$}")
        };
        Self { term, source }
    }
}

#[derive(Default)]
pub(crate) struct Body {
    pub(crate) pieces: Vec<Piece>,
    /// The lines that have a link with an empty target.
    pub(crate) empty_links: Vec<usize>,
    /// The kinds of things that the text has and a story cannot hold.
    pub(crate) left_out: std::collections::BTreeSet<&'static str>,
    /// The `alt` or `title` of its first element that has one.
    pub(super) described_as: Option<String>,
}
