//! Live validation. A small map is checked at once, and a large one on another thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use so_long_core::lint::{self, Report, Settings};
use so_long_core::{Document, Tile};

use super::environment::Wake;
use super::patch::Patch;
use super::worker::Worker;

/// The largest map that is checked at once, which takes a small part of a frame.
const INSTANT_BYTES: usize = 128 << 10;

pub(crate) struct Verdict {
    /// A serial number, which tells the verdicts of one open map apart.
    pub(crate) number: u64,
    pub(crate) report: Report,
    pub(crate) collectibles: usize,
    pub(crate) enemies: usize,
}

struct Request {
    number: u64,
    path: Option<PathBuf>,
    settings: Settings,
}

pub(super) struct Checker {
    worker: Worker<Request>,
    results: Receiver<Verdict>,
    latest_request: u64,
    current: Option<Verdict>,
}

impl Checker {
    pub(super) fn new(document: Document, wake: Wake) -> Self {
        let (sender, results) = mpsc::channel();
        let worker = Worker::spawn(document, Duration::ZERO, move |document, request| {
            if sender.send(judge(document, request)).is_ok() {
                wake();
            }
        });
        Self { worker, results, latest_request: 0, current: None }
    }

    /// Asks for a verdict on `document`, which is what the `patches` led to.
    pub(super) fn check(
        &mut self,
        patches: Vec<Arc<Patch>>,
        document: &Document,
        path: Option<PathBuf>,
        settings: Settings,
    ) {
        self.latest_request += 1;
        let mut request = Some(Request { number: self.latest_request, path, settings });
        self.current = request
            .take_if(|_| document.text().len() <= INSTANT_BYTES)
            .map(|request| judge(document, request));
        self.worker.send(patches, request);
    }

    pub(super) fn poll(&mut self) {
        if let Some(fresh) =
            self.results.try_iter().find(|verdict| verdict.number == self.latest_request)
        {
            self.current = Some(fresh);
        }
    }

    /// The verdict on the latest text, once it is in. A stale one is never given.
    pub(super) fn verdict(&self) -> Option<&Verdict> {
        self.current.as_ref()
    }
}

fn judge(document: &Document, Request { number, path, settings }: Request) -> Verdict {
    let report = match path {
        Some(path) => lint::check_named(&path, document, &settings),
        None => lint::check(document, &settings),
    };
    let count = |tile| {
        let symbols = settings.options().symbols().filter(|&(_, meaning)| meaning == tile);
        symbols
            .map(|(symbol, _)| {
                memchr::memmem::find_iter(document.text(), &symbol.to_string()).count()
            })
            .sum()
    };
    Verdict { number, report, collectibles: count(Tile::Collectible), enemies: count(Tile::Enemy) }
}
