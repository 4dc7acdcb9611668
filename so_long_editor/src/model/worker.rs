//! A worker with its own copy of the document, kept current by patches, so that the window
//! never copies or waits for a large map.

use std::sync::Arc;
use std::time::Duration;

use so_long_core::Document;

use super::patch::Patch;
use crate::platform;

pub(super) struct Worker<Request>(platform::Worker<(Vec<Arc<Patch>>, Option<Request>)>);

impl<Request: Send + 'static> Worker<Request> {
    /// Of the requests that come within `pause`, or while `act` works, only the last counts.
    pub(super) fn spawn(
        mut document: Document,
        pause: Duration,
        mut act: impl FnMut(&Document, Request) + Send + 'static,
    ) -> Self {
        Self(platform::Worker::spawn(pause, move |batch: Vec<(Vec<Arc<Patch>>, _)>| {
            let mut last = None;
            for (patches, request) in batch {
                patches.iter().for_each(|patch| patch.apply(&mut document));
                last = request;
            }
            last.into_iter().for_each(|request| act(&document, request));
        }))
    }

    pub(super) fn send(&self, patches: Vec<Arc<Patch>>, request: Option<Request>) {
        self.0.send((patches, request));
    }

    /// Waits until the last request is carried out.
    pub(super) fn finish(self) {
        self.0.finish();
    }
}
