//! Which of a rule's faults a fix should mend.

use std::ops::Range;

use crate::fault::FixSafety;

/// The faults of one rule that a fix should mend.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) ordinals: Range<usize>,
    pub(crate) up_to: FixSafety,
}

impl Choice {
    pub(crate) fn all(up_to: FixSafety) -> Self {
        Self { ordinals: 0..usize::MAX, up_to }
    }

    /// Returns the chosen ones among a rule's faults, which come in the order of its check.
    pub(crate) fn among<T>(
        &self,
        faults: impl IntoIterator<Item = T>,
        safety: impl Fn(&T) -> FixSafety,
    ) -> impl Iterator<Item = T> {
        let chosen = faults.into_iter().take(self.ordinals.end).skip(self.ordinals.start);
        chosen.filter(move |fault| safety(fault) <= self.up_to)
    }

    /// Returns whether an unsafe fix of the fault with this number is wanted.
    pub(crate) fn takes_unsafe(&self, ordinal: usize) -> bool {
        self.up_to == FixSafety::Unsafe && self.ordinals.contains(&ordinal)
    }
}
