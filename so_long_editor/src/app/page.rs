//! Starts the editor on a page. `web/site/page.js` and `worker.js` call these functions.
#![allow(unreachable_pub, reason = "exported to the page")]

use std::sync::Arc;

use egui::{Context, Key, Modifiers};
use so_long_core::project::Flags;
use wasm_bindgen::prelude::*;

use super::{Editor, opening};
use crate::model::{Environment, OpenMap, Project};
use crate::platform::App;
use crate::ui::dialogs::LostWork;
use crate::ui::{self, Command};
use crate::work;

/// Runs the editor on a canvas. It fails without WebGL.
#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement) -> Result<(), JsValue> {
    let create = |creation: &eframe::CreationContext| {
        Ok(Box::new(App(resumed_editor(&creation.egui_ctx))) as Box<dyn eframe::App>)
    };
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), Box::new(create)).await
}

/// A reload is no crash, so unsaved work comes back unasked. With none, the first sample is shown.
fn resumed_editor(context: &Context) -> Editor {
    let woken = context.clone();
    let wake = Arc::new(move || woken.request_repaint());
    let project =
        Project::new(Environment::new(Flags::default(), wake).expect("the flags name no config"));
    let mut editor = Editor::new(context, OpenMap::blank(&project), project);
    let Editor { documents, project, view, arrivals, .. } = &mut editor;
    // A tab that only plays a link leaves the work to the next tab that opens the editor.
    if arrivals.holds_game_link(context) {
        return editor;
    }
    let works = LostWork::find(project.environment());
    let has_works = !works.is_empty();
    for work in works.into_iter().rev() {
        opening::restore(documents, project, view, work);
    }
    if editor.documents.shown().is_blank() {
        editor.run(Command::Sample(0));
    }
    if has_works {
        editor.view.tell(editor.documents.shown(), "Your work is back.");
    }
    editor
}

/// Returns whether the editor acts on this key, so that the browser must not.
#[wasm_bindgen(js_name = isShortcut)]
pub fn is_shortcut(key: &str, command: bool, shift: bool, alt: bool) -> bool {
    let modifiers = Modifiers { command, ctrl: command, shift, alt, mac_cmd: false };
    Key::from_name(key).is_some_and(|key| ui::is_shortcut(key, modifiers))
}

/// Does one piece of long work, in a Web Worker.
#[wasm_bindgen]
pub fn perform(name: &str, order: &[u8]) -> Option<Vec<u8>> {
    work::perform(name, order)
}
