//! What is wrong in a text, where, and how to change it. Knows no format and no rule.

mod edit;
mod faults;
mod span;
mod suggestion;

use std::borrow::Cow;
use std::ops::Range;

pub use edit::Edit;
pub(crate) use edit::Rewrite;
pub(crate) use faults::{Faults, MAX_LABELS, MAX_PER_RULE};
pub(crate) use span::locate;
pub use span::{Location, Span};
pub use suggestion::Suggestion;

/// Whether a fix can be applied without looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum FixSafety {
    /// Changes no tile.
    Safe,
    /// May change tiles or drop text.
    Unsafe,
}

impl FixSafety {
    /// `safe` or `unsafe`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Unsafe => "unsafe",
        }
    }
}

/// A place that a diagnostic points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Label {
    file: Option<&'static str>,
    span: Option<Span>,
    message: Cow<'static, str>,
}

impl Label {
    /// For an adventure, the name of the pack's file, such as `items.json`.
    /// `None` is the file that was checked.
    pub fn file(&self) -> Option<&str> {
        self.file
    }

    /// The text that is meant; `None` for the whole file. In a map, a column is a tile.
    pub fn span(&self) -> Option<&Span> {
        self.span.as_ref()
    }

    /// A few words about this place. May be empty.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// One fault as a check describes it. The linter adds the rule and the severity.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(crate) struct Fault {
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) suggestions: Vec<Suggestion>,
    pub(crate) labels: Vec<Label>,
    pub(crate) fix: Option<FixSafety>,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: None,
            suggestions: Vec::new(),
            labels: Vec::new(),
            fix: None,
        }
    }

    /// Returns the spans of the labels that point into `file`.
    pub(crate) fn spans_in(&mut self, file: Option<&str>) -> impl Iterator<Item = &mut Span> {
        let labels = self.labels.iter_mut().filter(move |label| label.file == file);
        labels.filter_map(|label| label.span.as_mut())
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Records the settings that the help names.
    pub(crate) fn suggesting(mut self, suggestions: impl IntoIterator<Item = Suggestion>) -> Self {
        self.suggestions.extend(suggestions);
        self
    }

    pub(crate) fn with_fix(mut self, fix: impl Into<Option<FixSafety>>) -> Self {
        self.fix = fix.into();
        self
    }

    pub(crate) fn at(self, bytes: Range<usize>, message: impl Into<Cow<'static, str>>) -> Self {
        self.in_file(None, Some(bytes), message)
    }

    pub(crate) fn at_each(self, places: impl IntoIterator<Item = Range<usize>>) -> Self {
        places.into_iter().take(MAX_LABELS).fold(self, |fault, bytes| fault.at(bytes, ""))
    }

    pub(crate) fn in_file(
        mut self,
        file: Option<&'static str>,
        bytes: Option<Range<usize>>,
        message: impl Into<Cow<'static, str>>,
    ) -> Self {
        self.labels.push(Label { file, span: bytes.map(Span::unlocated), message: message.into() });
        self
    }
}
