//! What `web/site/page.js` hands over while the editor runs.
#![allow(unreachable_pub, reason = "exported to the page")]

use std::cell::{OnceCell, RefCell};

use egui::{Context, Vec2};
use wasm_bindgen::prelude::*;

use super::host;
use crate::error::{Error, Failure};
use crate::platform::{Arrival, Content};

thread_local! {
    static CONTEXT: OnceCell<Context> = const { OnceCell::new() };
    static ARRIVALS: RefCell<Vec<Arrival>> = RefCell::default();
}

/// Takes files from the page. `contents` holds them one after another, and `sizes` their lengths.
#[wasm_bindgen(js_name = receiveFiles)]
pub fn receive_files(names: Vec<String>, sizes: Vec<usize>, mut contents: &[u8], is_picked: bool) {
    let files = sizes.into_iter().map_while(|size| Some(contents.split_off(..size)?.to_vec()));
    arrive(Arrival::Files {
        files: names.into_iter().map(Into::into).zip(files).collect(),
        is_picked,
    });
}

/// Takes the fragment of the page's address.
#[wasm_bindgen(js_name = receiveLink)]
pub fn receive_link(fragment: String) {
    arrive(Arrival::Link(fragment));
}

/// Takes note that another tab has changed the storage, or that the browser has promised to keep it.
#[wasm_bindgen(js_name = noteStoredFiles)]
pub fn note_stored_files() {
    super::files::note_change();
    wake();
}

fn arrive(arrival: Arrival) {
    ARRIVALS.with_borrow_mut(|arrivals| arrivals.push(arrival));
    wake();
}

fn wake() {
    if let Some(context) = CONTEXT.with(|context| context.get().cloned()) {
        context.request_repaint();
    }
}

/// Returns what has arrived since the last call. From now on, an arrival wakes `context`.
pub(crate) fn take_arrivals(context: &Context) -> Vec<Arrival> {
    CONTEXT.with(|known| {
        known.get_or_init(|| context.clone());
    });
    ARRIVALS.take()
}

pub(crate) fn request_paste(_: &Context) -> Result<(), Failure> {
    Err(Failure::PasteNeedsKeys)
}

pub(crate) fn set_title(_: &Context, title: &str) {
    host::set_title(title);
}

pub(crate) fn open_window<C: Content>(
    _: &str,
    _: Vec2,
    _: Vec2,
    _: impl FnOnce(&Context) -> C,
) -> Result<(), Error> {
    Err(Error::NoDisplay)
}
