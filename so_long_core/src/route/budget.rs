//! Effort, counted in steps.

use std::ops::ControlFlow;

const STEPS_BETWEEN_CALLS: u64 = 1 << 23;

pub(super) struct Budget<'a> {
    spent: u64,
    limit: u64,
    next_call: u64,
    is_cancelled: bool,
    watch: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(limit: u64, watch: &'a mut dyn FnMut(u64) -> ControlFlow<()>) -> Self {
        Self { spent: 0, limit, next_call: STEPS_BETWEEN_CALLS, is_cancelled: false, watch }
    }

    pub(super) fn left(&self) -> u64 {
        if self.is_cancelled { 0 } else { self.limit.saturating_sub(self.spent) }
    }

    /// Takes steps from the budget, and returns whether any are left.
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.spent += steps as u64;
        if self.spent >= self.next_call {
            self.next_call = self.spent + STEPS_BETWEEN_CALLS;
            self.is_cancelled |= (self.watch)(self.spent).is_break();
        }
        self.left() > 0
    }

    /// Runs `work` with at most `steps` of what is left.
    pub(super) fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.limit;
        self.limit = outer.min(self.spent.saturating_add(steps));
        let result = work(self);
        self.limit = outer;
        result
    }
}
