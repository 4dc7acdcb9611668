//! A thread with its own copy of the document, kept current by patches, so that the window
//! never copies or waits for a large map.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use so_long_core::Document;

use super::patch::Patch;

pub(super) struct Worker<Request> {
    sender: Sender<(Vec<Arc<Patch>>, Option<Request>)>,
    thread: JoinHandle<()>,
}

impl<Request: Send + 'static> Worker<Request> {
    /// Starts the thread. Of the requests that come within `pause`, or while `act` works, only
    /// the last counts.
    pub(super) fn spawn(
        mut document: Document,
        pause: Duration,
        mut act: impl FnMut(&Document, Request) + Send + 'static,
    ) -> Self {
        let (sender, receiver) = mpsc::channel::<(Vec<Arc<Patch>>, Option<Request>)>();
        let thread = thread::spawn(move || {
            while let Ok(first) = receiver.recv() {
                let deadline = Instant::now() + pause;
                let more = std::iter::from_fn(|| {
                    receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
                });
                let mut last = None;
                for (patches, request) in [first].into_iter().chain(more) {
                    patches.iter().for_each(|patch| patch.apply(&mut document));
                    last = request;
                }
                last.into_iter().for_each(|request| act(&document, request));
            }
        });
        Self { sender, thread }
    }

    pub(super) fn send(&self, patches: Vec<Arc<Patch>>, request: Option<Request>) {
        // The thread only ends early by a panic, which has been reported.
        let _ = self.sender.send((patches, request));
    }

    /// Waits until the last request is carried out.
    pub(super) fn finish(self) {
        drop(self.sender);
        let _ = self.thread.join();
    }
}
