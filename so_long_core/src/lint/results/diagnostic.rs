//! A fault with its rule and its severity.

use std::fmt;

use crate::fault::{self, Fault, Faults, FixSafety, Label, Span, Suggestion};
use crate::lint::rules::Rule;

/// How much a diagnostic matters in this run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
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

/// One fault: what was found, where, and what to do.
///
/// `Display` gives the message and the help on one line, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Diagnostic {
    rule: Rule,
    pub(crate) severity: Severity,
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub(crate) fault: Fault,
    /// Which of its rule's faults it is, so that a fix can find it again. `None` for the line that
    /// counts the faults past the limit.
    #[cfg_attr(feature = "serde", serde(skip))]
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
        &self.fault.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.fault.help.as_deref()
    }

    /// The places, the main one first. A fault of very many places lists only the first.
    pub fn labels(&self) -> &[Label] {
        &self.fault.labels
    }

    /// The main place, if the fault has one.
    pub fn span(&self) -> Option<&Span> {
        self.fault.labels.first()?.span()
    }

    /// The kind of fix that [`fix_one`](crate::lint::fix_one) has for it, if any.
    pub fn fix(&self) -> Option<FixSafety> {
        self.fault.fix
    }

    /// The changes of settings that the help names as a way out. A front end can offer them,
    /// or spell them its own way.
    ///
    /// ```
    /// use so_long_core::lint::{self, Settings};
    ///
    /// let report = lint::check(&"111111\n1PCME1\n111111\n".into(), &Settings::default());
    /// let found = &report.diagnostics()[0];
    /// assert_eq!(found.help(), Some(r#"the map passes with `enemies = "M"`"#));
    /// assert!(found.suggestions()[0].settings().eq([("enemies", "M")]));
    /// ```
    pub fn suggestions(&self) -> &[Suggestion] {
        &self.fault.suggestions
    }

    pub(crate) fn new(rule: Rule, fault: Fault, ordinal: Option<usize>) -> Self {
        Self { rule, severity: Severity::Error, fault, ordinal }
    }

    /// Returns a diagnostic for each fault that is listed, and one that counts the others.
    pub(crate) fn all(rule: Rule, faults: Faults) -> impl Iterator<Item = Self> {
        let rest = (faults.unlisted > 0).then(|| {
            let more = Fault::new(format!("… and {} more of this kind", faults.unlisted));
            Self::new(rule, more.with_fix(faults.unlisted_fix), None)
        });
        let listed = faults.listed.into_iter().enumerate();
        listed.map(move |(ordinal, fault)| Self::new(rule, fault, Some(ordinal))).chain(rest)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        self.help().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

/// Writes the text of an error: a heading, and a line for each fault.
pub(crate) fn write_list(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    faults: &[Diagnostic],
) -> fmt::Result {
    f.write_str(heading)?;
    for fault in faults {
        let file = fault.labels().first().and_then(Label::file).map(|file| format!("{file}:"));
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

/// Works out the lines and columns of every label that points into `file`.
pub(crate) fn locate(diagnostics: &mut [Diagnostic], file: Option<&str>, text: &[u8]) {
    fault::locate(diagnostics.iter_mut().flat_map(|found| found.fault.spans_in(file)), text);
}

/// Faults of the file as a whole come first, and what is missing from it comes last.
pub(crate) fn reading_order(found: &Diagnostic) -> (bool, Option<String>, usize, Rule) {
    let file = found.labels().first().and_then(|label| label.file()).map(str::to_owned);
    let placeless = if found.rule() <= Rule::Encoding { 0 } else { usize::MAX };
    let offset = found.span().map_or(placeless, |span| span.bytes().start);
    (found.ordinal.is_none(), file, offset, found.rule())
}
