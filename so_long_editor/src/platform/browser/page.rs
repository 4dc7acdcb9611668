//! What `web/site/page.js` calls.
#![allow(unreachable_pub, reason = "exported to the page")]

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use egui::{Context, Key, Modifiers, Vec2};
use so_long_core::project::{ConfigSource, Flags};
use wasm_bindgen::prelude::*;

use super::{host, storage};
use crate::model::{Environment, OpenMap};
use crate::platform::Arrival;
use crate::ui::{self, Editor};
use crate::window::{App, Content, Error};

thread_local! {
    static CONTEXT: OnceCell<Context> = const { OnceCell::new() };
    static ARRIVALS: RefCell<Vec<Arrival>> = RefCell::default();
}

/// Runs the editor on a canvas. It fails without WebGL.
#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement) -> Result<(), JsValue> {
    let create = |creation: &eframe::CreationContext| {
        let context = CONTEXT.with(|cell| cell.get_or_init(|| creation.egui_ctx.clone()).clone());
        let waker = context.clone();
        let environment = Environment {
            source: ConfigSource::Nearest,
            flags: Flags::default(),
            state_folder: storage::state_folder(),
            wake: Arc::new(move || waker.request_repaint()),
            folder: None,
        };
        let blank = OpenMap::open(None, &environment)?;
        let mut editor = Editor::new(&context, blank, environment);
        editor.resume_or_show_sample();
        Ok(Box::new(App(editor)) as Box<dyn eframe::App>)
    };
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), Box::new(create)).await
}

/// `contents` holds the files one after another, and `sizes` their lengths.
#[wasm_bindgen(js_name = receiveFiles)]
pub fn receive_files(names: Vec<String>, sizes: Vec<usize>, mut contents: &[u8]) {
    let files = sizes.into_iter().map_while(|size| Some(contents.split_off(..size)?.to_vec()));
    arrive(Arrival::Files(names.into_iter().zip(files).collect()));
}

/// Takes the fragment of the page's address.
#[wasm_bindgen(js_name = receiveLink)]
pub fn receive_link(fragment: String) {
    arrive(Arrival::Link(fragment));
}

/// Whether the editor acts on this key, so that the browser must not.
#[wasm_bindgen(js_name = isShortcut)]
pub fn is_shortcut(key: &str, command: bool, shift: bool, alt: bool) -> bool {
    let modifiers = Modifiers { command, ctrl: command, shift, alt, mac_cmd: false };
    Key::from_name(key).is_some_and(|key| ui::is_shortcut(key, modifiers))
}

fn arrive(arrival: Arrival) {
    ARRIVALS.with_borrow_mut(|arrivals| arrivals.push(arrival));
    CONTEXT.with(|context| context.get().into_iter().for_each(Context::request_repaint));
}

pub(crate) fn take_arrivals() -> Vec<Arrival> {
    ARRIVALS.take()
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
    Err(Error("a page cannot open a window".into()))
}
