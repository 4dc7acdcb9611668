//! Long work in Web Workers, and short work on a timer.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::mpsc;
use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::host;
use crate::platform::{Job, Watched, Work};

thread_local! {
    /// The workers that have messages waiting.
    static DUE: RefCell<Vec<Weak<dyn Fn()>>> = RefCell::default();
static WATCHES: RefCell<Vec<Weak<Worker<()>>>> = RefCell::default(); }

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

/// Takes messages in batches, between frames.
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

/// Looks at the stored files between frames, whenever any of them has changed.
pub(crate) struct Watch(Rc<Worker<()>>);

impl Watch {
    /// Runs `look` soon, and then after each change.
    pub(crate) fn start(_: Watched, mut look: impl FnMut() + Send + 'static) -> Self {
        let watch = Self(Rc::new(Worker::spawn(Duration::from_millis(30), move |_| look())));
        WATCHES.with_borrow_mut(|watches| watches.push(Rc::downgrade(&watch.0)));
        watch.hurry();
        watch
    }

    /// Makes it look soon, whether or not anything has changed.
    pub(crate) fn hurry(&self) {
        self.0.send(());
    }
}

pub(super) fn hurry_watches() {
    WATCHES.with_borrow_mut(|watches| {
        watches.retain(|watch| watch.upgrade().inspect(|watch| watch.send(())).is_some());
    });
}
