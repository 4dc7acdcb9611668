//! A passage as a flat list of what happens in it, with all that it includes.

use crate::convert::twine::code::{Assignment, Term};
use crate::convert::twine::markup::pieces::Target;

/// A line of the source, counted from 1, and the index of its passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub(crate) passage: usize,
    pub(crate) line: usize,
}

/// The index of a `Test` among the events, and the answer that it must have had.
pub(crate) type Answer = (usize, bool);

pub(crate) struct Event {
    pub(crate) what: What,
    /// It happens only after all these answers.
    pub(crate) guard: Vec<Answer>,
    /// The number of the `Click` that makes it happen, or 0 if entering the passage does.
    pub(crate) click: usize,
    pub(crate) place: Place,
    /// `false` if it is in a header, a footer or the like.
    pub(crate) is_own: bool,
}

pub(crate) enum What {
    Test(Term),
    Words(String),
    /// The words of a link, which are no reason to keep their line.
    LinkWords(Term),
    Break,
    Gap,
    Print(Term),
    Set(Vec<Assignment>),
    /// A link. `origin` is the same wherever the same markup is included.
    Choice {
        label: Vec<Term>,
        assignments: Vec<Assignment>,
        target: Target,
        origin: (usize, usize),
    },
    /// A link that changes the passage, and stays in it.
    Click {
        label: Vec<Term>,
        number: usize,
        repeats: bool,
        origin: (usize, usize),
    },
    Jump(Target),
    /// Code that may lead anywhere.
    Unread(String),
    Restart,
    /// Shows again an included part that the walk is inside, numbered from the outermost. The walk
    /// replaces this event when it leaves that part.
    Redraw(usize),
}

/// A passage that becomes a scene.
pub(crate) struct Unfolded {
    pub(crate) passage: usize,
    pub(crate) events: Vec<Event>,
}

impl What {
    /// Returns whether the reader sees it in the passage.
    pub(super) fn is_visible(&self) -> bool {
        use What::{Jump, Redraw, Restart, Set, Test, Unread};
        !matches!(self, Test(_) | Set(_) | Jump(_) | Unread(_) | Restart | Redraw(_))
    }
}

impl Event {
    pub(crate) fn target(&self) -> Option<&Target> {
        match &self.what {
            What::Choice { target, .. } | What::Jump(target) => Some(target),
            _ => None,
        }
    }

    /// Returns the name of the passage that it leads to, if that is written out.
    pub(crate) fn target_name(&self) -> Option<&str> {
        let Target::Passage(code) = self.target()? else { return None };
        Some(code.term.as_text()?.trim())
    }

    pub(crate) fn assignments(&self) -> &[Assignment] {
        match &self.what {
            What::Set(assignments) | What::Choice { assignments, .. } => assignments,
            _ => &[],
        }
    }

    /// Returns every term whose value it needs.
    pub(crate) fn terms(&self) -> Vec<&Term> {
        let mut terms =
            Vec::from_iter(self.assignments().iter().map(|assignment| &assignment.value));
        match &self.what {
            What::Test(term) | What::Print(term) | What::LinkWords(term) => terms.push(term),
            What::Choice { label, .. } | What::Click { label, .. } => terms.extend(label),
            _ => {}
        }
        if let Some(Target::Passage(code)) = self.target() {
            terms.push(&code.term);
        }
        terms
    }
}
