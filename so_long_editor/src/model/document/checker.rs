//! Live validation. A small map is checked at once. A large one, and a long proof about enemies, are
//! left to another thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use so_long_core::lint::{LiveMap, Report, Settings};
use so_long_core::text::Symbol;
use so_long_core::{Document, MapOptions, Position, Tile};

use super::patch::Patch;
use crate::platform::{Wake, Worker};

/// The largest map that is checked at once, which takes a small part of a frame.
const INSTANT_BYTES: usize = 128 << 10;

pub(crate) struct LiveResult {
    /// The serial number of the text and the settings that were checked.
    pub(crate) number: u64,
    /// `false` while a proof about enemies is still to follow, under the same number.
    pub(crate) is_complete: bool,
    pub(crate) report: Report,
    pub(crate) collectibles: usize,
    pub(crate) enemies: usize,
    /// The unknown letters that the map holds.
    pub(crate) unknown_letters: Vec<char>,
    /// The first player and the first exit.
    pub(crate) pieces: Vec<(Tile, Position)>,
}

struct Request {
    number: u64,
    path: Option<PathBuf>,
    settings: Settings,
}

pub(crate) struct Checker {
    worker: Worker<(Vec<Arc<Patch>>, Option<Request>)>,
    /// The results arrive here. A check that has panicked sends its request's number as an `Err`.
    results: Receiver<Result<LiveResult, u64>>,
    pub(crate) has_failed: bool,
    latest_request: u64,
    current: Option<LiveResult>,
}

impl Checker {
    pub(crate) fn new(document: Document, wake: Wake) -> Self {
        let (sender, results) = mpsc::channel();
        let mut map = LiveMap::new(document);
        let worker =
            Worker::spawn(Duration::ZERO, move |batch: Vec<(Vec<Arc<Patch>>, Option<Request>)>| {
                let mut last = None;
                for (patches, request) in batch {
                    for patch in patches.iter() {
                        patch.apply_live(&mut map);
                    }
                    last = request;
                }
                let Some(request) = last else { return };
                let number = request.number;
                let verdict = catch_unwind(AssertUnwindSafe(|| {
                    let report = map.check(request.path.as_deref(), &request.settings);
                    result_of(&mut map, &request, report, true)
                }));
                if sender.send(verdict.map_err(|_| number)).is_ok() {
                    wake();
                }
            });
        Self { worker, results, has_failed: false, latest_request: 0, current: None }
    }

    /// Asks for a verdict on `document`, which is what the `patches` led to.
    pub(crate) fn check(
        &mut self,
        patches: Vec<Arc<Patch>>,
        document: &Document,
        path: Option<PathBuf>,
        settings: Settings,
    ) {
        self.latest_request += 1;
        self.has_failed = false;
        let request = Request { number: self.latest_request, path, settings };
        self.current = None;
        if document.text().len() <= INSTANT_BYTES {
            let mut map = LiveMap::new(document.clone());
            let (report, is_complete) =
                map.check_briefly(request.path.as_deref(), &request.settings);
            self.current = Some(result_of(&mut map, &request, report, is_complete));
        }
        let is_done = self.current.as_ref().is_some_and(|result| result.is_complete);
        self.worker.send((patches, if is_done { None } else { Some(request) }));
    }

    pub(crate) fn poll(&mut self) {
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

    /// Returns the verdict on the latest text, once it is in. A stale one is never given.
    pub(crate) fn verdict(&self) -> Option<&LiveResult> {
        self.current.as_ref()
    }
}

fn result_of(
    map: &mut LiveMap,
    request: &Request,
    report: Report,
    is_complete: bool,
) -> LiveResult {
    let options = request.settings.options();
    let mut unknown_letters = Vec::new();
    for (letter, definition) in options.definitions() {
        if definition.is_unknown()
            && memchr::memmem::find(map.document().text(), letter.to_string().as_bytes()).is_some()
        {
            unknown_letters.push(letter);
        }
    }
    let mut census = |tile| {
        map.census(tile, options).unwrap_or_else(|| search(map.document().text(), tile, options))
    };
    let pieces = [Tile::Player, Tile::Exit]
        .into_iter()
        .filter_map(|tile| Some((tile, census(tile).1?)))
        .collect();
    LiveResult {
        number: request.number,
        is_complete,
        report,
        pieces,
        unknown_letters,
        collectibles: census(Tile::Collectible).0,
        enemies: census(Tile::Enemy).0,
    }
}

/// Returns how many of a tile an untidy text has, and where the first is.
fn search(text: &[u8], tile: Tile, options: &MapOptions) -> (usize, Option<Position>) {
    let symbols = || {
        options
            .symbols()
            .filter(|&(_, meaning)| meaning == tile)
            .map(|(symbol, _)| symbol.to_string())
    };
    let place = |at: usize| {
        let line_start = memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |end| end + 1);
        Position::new(
            Symbol::decode(&text[line_start..at]).count(),
            memchr::memchr_iter(b'\n', &text[..at]).count(),
        )
    };
    let count = symbols().map(|symbol| memchr::memmem::find_iter(text, &symbol).count()).sum();
    (
        count,
        symbols()
            .filter_map(|symbol| memchr::memmem::find(text, symbol.as_bytes()))
            .min()
            .map(place),
    )
}
