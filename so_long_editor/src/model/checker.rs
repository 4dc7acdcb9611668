//! Live validation. A small map is checked at once, and a large one on another thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use so_long_core::lint::{self, Report, Settings};
use so_long_core::text::Symbol;
use so_long_core::{Document, Position, Tile};

use super::patch::Patch;
use super::worker::Worker;
use crate::platform::Wake;

/// The largest map that is checked at once, which takes a small part of a frame.
const INSTANT_BYTES: usize = 128 << 10;

pub(crate) struct Verdict {
    /// A serial number, which tells the verdicts of one open map apart.
    pub(crate) number: u64,
    pub(crate) report: Report,
    pub(crate) collectibles: usize,
    pub(crate) enemies: usize,
    /// The first player and the first exit.
    pub(crate) pieces: Vec<(Tile, Position)>,
}

struct Request {
    number: u64,
    path: Option<PathBuf>,
    settings: Settings,
}

pub(super) struct Checker {
    worker: Worker<Request>,
    /// The number of a request whose check has panicked is an `Err`.
    results: Receiver<Result<Verdict, u64>>,
    pub(super) has_failed: bool,
    latest_request: u64,
    current: Option<Verdict>,
}

impl Checker {
    pub(super) fn new(document: Document, wake: Wake) -> Self {
        let (sender, results) = mpsc::channel();
        let worker = Worker::spawn(document, Duration::ZERO, move |document, request: Request| {
            let number = request.number;
            if sender
                .send(
                    catch_unwind(AssertUnwindSafe(|| judge(document, request))).map_err(|_| number),
                )
                .is_ok()
            {
                wake();
            }
        });
        Self { worker, results, has_failed: false, latest_request: 0, current: None }
    }

    /// Asks for a verdict on `document`, which is what the `patches` led to.
    pub(super) fn check(
        &mut self,
        patches: Vec<Arc<Patch>>,
        document: &Document,
        path: Option<PathBuf>,
        settings: Settings,
    ) {
        (self.latest_request, self.has_failed) = (self.latest_request + 1, false);
        let mut request = Some(Request { number: self.latest_request, path, settings });
        self.current = request
            .take_if(|_| document.text().len() <= INSTANT_BYTES)
            .map(|request| judge(document, request));
        self.worker.send(patches, request);
    }

    pub(super) fn poll(&mut self) {
        for result in self.results.try_iter() {
            match result {
                Ok(verdict) if verdict.number == self.latest_request => {
                    self.current = Some(verdict)
                }
                Ok(_) => {}
                Err(number) => self.has_failed = number == self.latest_request,
            }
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
    let text = document.text();
    let place = |at: usize| {
        let line_start = memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |end| end + 1);
        Position::new(
            Symbol::decode(&text[line_start..at]).count(),
            memchr::memchr_iter(b'\n', &text[..at]).count(),
        )
    };
    let first = |tile| {
        Some((
            tile,
            place(memchr::memmem::find(
                text,
                settings.options().symbol(tile)?.to_string().as_bytes(),
            )?),
        ))
    };
    let pieces = [Tile::Player, Tile::Exit].into_iter().filter_map(first).collect();
    Verdict {
        number,
        report,
        pieces,
        collectibles: count(Tile::Collectible),
        enemies: count(Tile::Enemy),
    }
}
