//! Collects the faults of one rule within limits, so that any file gets a short report.

use super::{Fault, FixSafety};

/// Past this many faults of one rule, the rest are only counted.
pub(crate) const MAX_PER_RULE: usize = 100;
/// The most labels that one rule keeps in one file, beyond the main one of each fault.
pub(crate) const MAX_LABELS: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(crate) struct Faults {
    pub(crate) listed: Vec<Fault>,
    /// How many more faults were counted, but not listed.
    pub(crate) unlisted: usize,
    /// The fix that mends some of the unlisted faults.
    pub(crate) unlisted_fix: Option<FixSafety>,
    /// Whether a fault leaves the other rules nothing to check.
    pub(crate) is_fatal: bool,
    labels: usize,
}

impl Faults {
    /// Counts a fault, and describes it if it is within the limit.
    pub(crate) fn add(&mut self, describe: impl FnOnce() -> Fault) {
        if self.listed.len() >= MAX_PER_RULE {
            self.unlisted += 1;
            return;
        }
        let mut fault = describe();
        fault.labels.truncate(MAX_LABELS.saturating_sub(self.labels).max(1));
        fault.labels.shrink_to_fit();
        self.labels += fault.labels.len();
        self.listed.push(fault);
    }

    /// Adds a fault after which the file is not checked or fixed any further.
    pub(crate) fn add_fatal(&mut self, fault: Fault) {
        self.add(|| fault);
        self.is_fatal = true;
    }
}
