//! What the rules about line ends share.

use crate::fault::{Fault, Faults, FixSafety, Rewrite};
use crate::text::{Document, Ending, Line, count};

/// The lines of a document that have one of the endings with a CR.
pub(crate) struct LineEnds<'a> {
    document: &'a Document,
    ending: Ending,
}

impl<'a> LineEnds<'a> {
    pub(crate) fn new(document: &'a Document, ending: Ending) -> Self {
        Self { document, ending }
    }

    pub(crate) fn exist(&self) -> bool {
        self.lines().next().is_some()
    }

    /// Reports all these lines as one fault, at the first of them.
    pub(crate) fn report(&self, name: &str, faults: &mut Faults) {
        let mut lines = self.lines();
        let Some(end) = lines.next().map(|first| first.span().end) else { return };
        faults.add(|| {
            Fault::new(format!("{name} ends {}", count(1 + lines.count(), "line")))
                .at(end..end, "the first")
                .with_help("save the file with LF line ends")
                .with_fix(FixSafety::Safe)
        });
    }

    pub(crate) fn turn_into_lf(&self, rewrite: &mut Rewrite) {
        for line in self.lines() {
            rewrite.replace(line.span().end..line.next, ['\n']);
        }
    }

    fn lines(&self) -> impl Iterator<Item = Line<'a>> {
        // Most files have no CR at all.
        let lines = memchr::memchr(b'\r', self.document.text()).map(|_| self.document.lines());
        lines.into_iter().flatten().filter(|line| line.ending == self.ending)
    }
}
