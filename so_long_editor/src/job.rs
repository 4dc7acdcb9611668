//! Long work on a thread of its own.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Weak};

use so_long_core::Map;
use so_long_core::game::Mode;
use so_long_core::route::{self, Verdict};

/// Work in progress. Dropping it cancels the work, whose result is then never seen.
pub(crate) struct Job<T> {
    result: Receiver<T>,
    _wanted: Arc<()>,
}

/// Lets the work see that it has been cancelled.
pub(crate) struct CancelToken(Weak<()>);

impl CancelToken {
    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.strong_count() == 0
    }

    pub(crate) fn solve_alive(&self, map: &Map, mode: Mode, seed: u64, effort: u64) -> Verdict {
        route::solve_alive_watched(map, mode, seed, effort, |_| self.flow())
    }

    pub(crate) fn flow(&self) -> ControlFlow<()> {
        if self.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn spawn(
        context: &egui::Context,
        work: impl FnOnce(&CancelToken) -> T + Send + 'static,
    ) -> Self {
        let ((sender, result), wanted, context) = (mpsc::channel(), Arc::new(()), context.clone());
        let token = CancelToken(Arc::downgrade(&wanted));
        std::thread::spawn(move || {
            // After a panic the sender is dropped unused, which the window must also hear of.
            let _ = catch_unwind(AssertUnwindSafe(move || sender.send(work(&token)).is_ok()));
            context.request_repaint();
        });
        Self { result, _wanted: wanted }
    }

    /// Takes the result out of `slot` once it is there. Work that has panicked empties the slot
    /// with none.
    pub(crate) fn take_result(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.result.try_recv();
        slot.take_if(|_| !matches!(result, Err(TryRecvError::Empty)));
        result.ok()
    }
}

#[test]
fn work_that_panics_is_not_waited_for() {
    let mut slot = Some(Job::<()>::spawn(&egui::Context::default(), |_| panic!("on purpose")));
    crate::model::tests::until(|| Job::take_result(&mut slot).is_none() && slot.is_none());
}
