//! Long work in Web Workers, and short work on a timer.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::mpsc;
use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::host;
use crate::platform::{Job, Work};

thread_local! {
    /// The workers that have messages waiting.
    static DUE: RefCell<Vec<Weak<dyn Fn()>>> = RefCell::default();
}

/// Ends its Web Worker when it is dropped.
struct Running {
    worker: host::Running,
    _done: Closure<dyn FnMut(Option<Vec<u8>>)>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.cancel();
    }
}

pub(crate) fn start_work<W: Work>(context: &egui::Context, work: W) -> Job<W::Output> {
    let (sender, result) = mpsc::channel();
    let context = context.clone();
    let mut sender = Some(sender);
    let done = Closure::new(move |answer: Option<Vec<u8>>| {
        let output = answer.and_then(|bytes| postcard::from_bytes(&bytes).ok());
        if let Some((sender, output)) = sender.take().zip(output) {
            let _ = sender.send(output);
        }
        context.request_repaint();
    });
    let order = postcard::to_stdvec(&work).unwrap_or_default();
    Job::new(result, Running { worker: host::start_work(W::NAME, &order, &done), _done: done })
}

/// Deals with all waiting messages. The page calls it on a timer, and before it is hidden.
#[wasm_bindgen]
#[allow(unreachable_pub, reason = "exported to the page")]
pub fn flush() {
    for act in DUE.take().iter().filter_map(Weak::upgrade) {
        act();
    }
}

/// A worker takes messages in batches, between frames.
pub(crate) struct Worker<Message> {
    waiting: Rc<RefCell<Vec<Message>>>,
    act: Rc<dyn Fn()>,
    pause: Duration,
}

impl<Message: 'static> Worker<Message> {
    /// A batch is what comes within `pause` of its first message.
    pub(crate) fn spawn(pause: Duration, act: impl FnMut(Vec<Message>) + 'static) -> Self {
        let waiting = Rc::<RefCell<Vec<Message>>>::default();
        let act = RefCell::new(act);
        let batch = waiting.clone();
        Self { waiting, act: Rc::new(move || act.borrow_mut()(batch.take())), pause }
    }

    pub(crate) fn send(&self, message: Message) {
        self.waiting.borrow_mut().push(message);
        if self.pause.is_zero() {
            (self.act)();
        } else if self.waiting.borrow().len() == 1 {
            DUE.with_borrow_mut(|due| due.push(Rc::downgrade(&self.act)));
            host::flush_after(self.pause.as_millis() as u32);
        }
    }

    /// Deals with the last messages now.
    pub(crate) fn finish(self) {
        (self.act)();
    }
}

/// A repeater watches files on a desktop. No other program can change a page's files, so here it
/// does nothing.
pub(crate) struct Repeater;

impl Repeater {
    pub(crate) fn spawn(_: Duration, _: impl FnMut() + Send + 'static) -> Self {
        Self
    }

    pub(crate) fn hurry(&self) {}
}

/// A page has no folders to watch.
pub(crate) struct FolderWatch;

impl FolderWatch {
    pub(crate) fn start(_: &std::path::Path) -> Option<Self> {
        None
    }

    pub(crate) fn peek(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        || false
    }

    pub(crate) fn take_touched(&self) -> bool {
        false
    }
}
