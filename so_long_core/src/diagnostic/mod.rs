//! Diagnostics as data. Knows no format, and prints nothing.

mod findings;
mod span;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

pub(crate) use findings::{Findings, MAX_LABELS, MAX_PER_RULE};
pub(crate) use span::locate;
pub use span::{Location, Span};

use crate::lint::Rule;

/// How much a diagnostic matters in this run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The file fails.
    Error,
    /// The file passes, but deserves a look.
    Warning,
    /// A fault that the file is [expected](crate::lint::Expect) to have.
    Expected,
}

impl Severity {
    /// `error`, `warning` or `expected`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Expected => "expected",
        }
    }
}

/// Whether a fix can be applied without looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

/// One fault: what was found, where, and what to do.
///
/// `Display` gives the message and the help on one line, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    rule: Rule,
    pub(crate) severity: Severity,
    message: String,
    pub(crate) help: Option<String>,
    labels: Vec<Label>,
    pub(crate) fix: Option<FixSafety>,
    /// Which of its rule's faults this is, so that a fix can find it again.
    /// `None` for the line that counts the faults past the limit.
    pub(crate) ordinal: Option<usize>,
}

impl Diagnostic {
    /// The rule that was broken.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// How much it matters under the settings that were used.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What was found. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The places, the main one first. A fault of very many places lists only the first.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// The main place, if the fault has one.
    pub fn span(&self) -> Option<&Span> {
        self.labels.first()?.span()
    }

    /// The kind of fix that [`fix_one`](crate::lint::fix_one) has for it, if any.
    pub fn fix(&self) -> Option<FixSafety> {
        self.fix
    }

    pub(crate) fn new(rule: Rule, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        Self { rule, severity, message, help: None, labels: Vec::new(), fix: None, ordinal: None }
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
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
        places.into_iter().take(MAX_LABELS).fold(self, |diagnostic, bytes| diagnostic.at(bytes, ""))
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

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

/// The text of an error: a heading, and a line for each fault.
pub(crate) fn write_list(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    faults: &[Diagnostic],
) -> fmt::Result {
    f.write_str(heading)?;
    for fault in faults {
        let file = fault.labels.first().and_then(|label| label.file).map(|file| format!("{file}:"));
        let place = fault.span().map(|span| format!("{}: ", span.start()));
        write!(
            f,
            "\n  {}{}{fault} [{}]",
            file.unwrap_or_default(),
            place.unwrap_or_default(),
            fault.rule
        )?;
    }
    Ok(())
}
