//! Collects diagnostics within limits, so that a hostile file gets a short report.

use super::Diagnostic;
use crate::lint::Rule;

/// Past this many diagnostics of one rule, the rest are only counted.
pub(crate) const MAX_PER_RULE: usize = 100;
/// The labels that one rule may keep in one file, beyond the main one of each diagnostic.
pub(crate) const MAX_LABELS: usize = 4096;

#[derive(Clone, Copy, Default)]
struct Tally {
    faults: usize,
    labels: usize,
}

#[derive(Clone)]
pub(crate) struct Findings {
    diagnostics: Vec<Diagnostic>,
    tallies: [Tally; Rule::COUNT],
}

impl Findings {
    pub(crate) fn new() -> Self {
        Self { diagnostics: Vec::new(), tallies: [Tally::default(); Rule::COUNT] }
    }

    /// Counts a fault of `rule`, and describes it if it is within the limit.
    pub(crate) fn add(&mut self, rule: Rule, describe: impl FnOnce(Rule) -> Diagnostic) {
        let tally = &mut self.tallies[rule as usize];
        if tally.faults < MAX_PER_RULE {
            let mut diagnostic = describe(rule);
            diagnostic.ordinal = Some(tally.faults);
            diagnostic.labels.truncate(MAX_LABELS.saturating_sub(tally.labels).max(1));
            diagnostic.labels.shrink_to_fit();
            tally.labels += diagnostic.labels.len();
            self.diagnostics.push(diagnostic);
        }
        tally.faults += 1;
    }

    /// Counts faults that come after [`MAX_PER_RULE`] described ones.
    pub(crate) fn add_unlisted(&mut self, rule: Rule, faults: usize) {
        self.tallies[rule as usize].faults += faults;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }

    pub(crate) fn finish(mut self) -> Vec<Diagnostic> {
        for (rule, tally) in Rule::all().zip(self.tallies) {
            if tally.faults > MAX_PER_RULE {
                let fix = self.diagnostics.iter().filter(|d| d.rule == rule).map(|d| d.fix).max();
                let message = format!("… and {} more of this kind", tally.faults - MAX_PER_RULE);
                self.diagnostics.push(Diagnostic::new(rule, message).with_fix(fix.flatten()));
            }
        }
        self.diagnostics
    }
}
