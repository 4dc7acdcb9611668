//! Work on threads.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::platform::{Job, Work};

pub(crate) fn start_work<W: Work>(context: &egui::Context, work: W) -> Job<W::Output> {
    Job::on_thread(context, |stop| work.run(stop))
}

/// Takes messages in batches, off the window's thread.
pub(crate) struct Worker<Message> {
    sender: Sender<Message>,
    thread: JoinHandle<()>,
}

impl<Message: Send + 'static> Worker<Message> {
    /// A batch is what comes within `pause` of its first message, or while `act` works.
    pub(crate) fn spawn(
        pause: Duration,
        mut act: impl FnMut(Vec<Message>) + Send + 'static,
    ) -> Self {
        let (sender, receiver) = mpsc::channel();
        let thread = thread::spawn(move || {
            while let Ok(first) = receiver.recv() {
                let deadline = Instant::now() + pause;
                let more = std::iter::from_fn(|| {
                    receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
                });
                act([first].into_iter().chain(more).collect());
            }
        });
        Self { sender, thread }
    }

    pub(crate) fn send(&self, message: Message) {
        // The thread only ends early by a panic, which has been reported.
        let _ = self.sender.send(message);
    }

    /// Waits until the last message is dealt with.
    pub(crate) fn finish(self) {
        drop(self.sender);
        let _ = self.thread.join();
    }
}
