//! Effort, counted in steps.

use crate::stop::Stop;

const STEPS_BETWEEN_CALLS: u64 = 1 << 23;

pub(super) struct Budget<'a> {
    spent: u64,
    limit: u64,
    unwatched: u64,
    is_cancelled: bool,
    stop: &'a Stop,
}

impl<'a> Budget<'a> {
    pub(super) fn new(limit: u64, stop: &'a Stop) -> Self {
        Self { spent: 0, limit, unwatched: 0, is_cancelled: false, stop }
    }

    pub(super) fn left(&self) -> u64 {
        if self.is_cancelled { 0 } else { self.limit.saturating_sub(self.spent) }
    }

    /// Takes steps from the budget, and returns whether any are left.
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.spent += steps as u64;
        self.watch(steps);
        self.left() > 0
    }

    /// Counts steps that are free or paid for already, and asks now and then whether to stop.
    pub(super) fn watch(&mut self, steps: usize) {
        self.unwatched += steps as u64;
        if self.unwatched >= STEPS_BETWEEN_CALLS {
            self.unwatched = 0;
            self.is_cancelled |= self.stop.is_requested();
        }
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
