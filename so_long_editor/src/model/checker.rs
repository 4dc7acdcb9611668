//! Live validation. A small map is checked at once, and a large one on another thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use so_long_core::lint::{self, Report, Settings};
use so_long_core::{Document, Tile};

use super::desk::Wake;
use super::follower::Follower;
use super::patch::Patch;

/// Up to this size, a check takes a small part of a frame.
const INSTANT_BYTES: usize = 128 << 10;

pub(crate) struct Verdict {
    /// Differs between any two verdicts of a desk.
    pub(crate) number: u64,
    pub(crate) report: Report,
    pub(crate) collectibles: usize,
    pub(crate) enemies: usize,
}

struct Order {
    number: u64,
    path: Option<PathBuf>,
    settings: Settings,
}

pub(super) struct Checker {
    follower: Follower<Order>,
    results: Receiver<Verdict>,
    latest_order: u64,
    current: Option<Verdict>,
}

impl Checker {
    pub(super) fn new(document: Document, wake: Wake) -> Self {
        let (sender, results) = mpsc::channel();
        let follower = Follower::spawn(document, Duration::ZERO, move |document, order| {
            if sender.send(judge(document, order)).is_ok() {
                wake();
            }
        });
        Self { follower, results, latest_order: 0, current: None }
    }

    /// `document` is what the `patches` led to.
    pub(super) fn check(
        &mut self,
        patches: Vec<Arc<Patch>>,
        document: &Document,
        path: Option<PathBuf>,
        settings: Settings,
    ) {
        self.latest_order += 1;
        let mut order = Some(Order { number: self.latest_order, path, settings });
        self.current = order
            .take_if(|_| document.text().len() <= INSTANT_BYTES)
            .map(|order| judge(document, order));
        self.follower.send(patches, order);
    }

    pub(super) fn poll(&mut self) {
        if let Some(fresh) =
            self.results.try_iter().find(|verdict| verdict.number == self.latest_order)
        {
            self.current = Some(fresh);
        }
    }

    /// `None` until the verdict on the latest text is in: a stale one is never given.
    pub(super) fn verdict(&self) -> Option<&Verdict> {
        self.current.as_ref()
    }
}

fn judge(document: &Document, Order { number, path, settings }: Order) -> Verdict {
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
