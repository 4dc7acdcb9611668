//! Stopping long work from outside.

use std::fmt;
use std::sync::Arc;

/// A question that long work asks now and then: should it stop? The default never says so.
///
/// Give it to a [`Solver`](crate::route::Solver) or a [`Fixer`](crate::lint::Fixer).
///
/// ```
/// use std::time::{Duration, Instant};
///
/// use so_long_core::{Stop, route::Solver};
///
/// let deadline = Instant::now() + Duration::from_secs(1);
/// let solver = Solver::new().with_stop(Stop::when(move || Instant::now() > deadline));
/// assert_eq!(solver.shortest(&"11111\n1PCE1\n11111\n".parse()?).moves(), 2);
/// # Ok::<(), so_long_core::InvalidMap>(())
/// ```
#[derive(Clone, Default)]
pub struct Stop(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Stop {
    /// Stops the work once `should_stop` returns true. From then on it must keep doing so.
    pub fn when(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(should_stop)))
    }

    /// Returns whether the work should stop now.
    pub fn is_requested(&self) -> bool {
        self.0.as_ref().is_some_and(|should_stop| should_stop())
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stop").finish_non_exhaustive()
    }
}
