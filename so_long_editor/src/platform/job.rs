//! Long work that goes on beside the window.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use so_long_core::Stop;

/// Work is a long job written as data, so that a thread or a Web Worker can take it.
pub(crate) trait Work: Serialize + DeserializeOwned + Send + 'static {
    const NAME: &'static str;
    type Output: Serialize + DeserializeOwned + Send + 'static;

    fn run(self, stop: &Stop) -> Self::Output;
}

/// A job is work in progress. Dropping it cancels the work, whose result is then never seen.
pub(crate) struct Job<T> {
    result: Receiver<T>,
    _running: Box<dyn Any>,
}

impl<T: Send + 'static> Job<T> {
    /// The work goes on for as long as `running` lives.
    pub(crate) fn new(result: Receiver<T>, running: impl Any) -> Self {
        Self { result, _running: Box::new(running) }
    }

    #[allow(dead_code, reason = "a page has no threads")]
    pub(crate) fn on_thread(
        context: &egui::Context,
        work: impl FnOnce(&Stop) -> T + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        let context = context.clone();
        let wanted = Arc::new(());
        let still_wanted = Arc::downgrade(&wanted);
        let stop = Stop::when(move || still_wanted.strong_count() == 0);
        std::thread::spawn(move || {
            // After a panic the sender is dropped unused, which the window must also hear of.
            let _ = catch_unwind(AssertUnwindSafe(move || sender.send(work(&stop)).is_ok()));
            context.request_repaint();
        });
        Self::new(result, wanted)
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
    let mut slot = Some(Job::<()>::on_thread(&egui::Context::default(), |_| panic!("on purpose")));
    while slot.is_some() {
        assert!(Job::take_result(&mut slot).is_none());
        std::thread::yield_now();
    }
}
