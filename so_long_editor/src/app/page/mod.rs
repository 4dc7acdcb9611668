//! The editor on a page. `web/site/page.js` and `worker.js` call the exported functions.

#![allow(unreachable_pub, reason = "exported to the page")]

mod incoming;
mod moving;
mod projects;

use std::sync::Arc;

use egui::{Context, Key, Modifiers, Ui};
pub(super) use incoming::{pick, take_files};
pub(super) use projects::{download_project, run};
use so_long_core::project::Flags;
use wasm_bindgen::prelude::*;

use super::{Editor, links, opening, playing};
use crate::model::{Environment, Link, OpenMap, Project, SharedMap};
use crate::platform::{self, App, Arrival, Content};
use crate::ui::dialogs::LostWork;
use crate::ui::{self, Command};
use crate::work;

struct Page {
    editor: Editor,
    phase: Phase,
}

/// A tab that only plays a link leaves the user's unsaved work to a tab that shows the editor. So that
/// work is taken over only when the editor is first needed.
enum Phase {
    Starting,
    PlayingLink,
    /// It holds the map of the link that was played.
    AdoptingWork(Option<SharedMap>),
    Editing,
}

/// Runs the editor on a canvas. It fails without WebGL.
#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement) -> Result<(), JsValue> {
    let create = |creation: &eframe::CreationContext| {
        Ok(Box::new(App(Page::new(&creation.egui_ctx))) as Box<dyn eframe::App>)
    };
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), Box::new(create)).await
}

impl Page {
    fn new(context: &Context) -> Self {
        let woken = context.clone();
        let wake = Arc::new(move || woken.request_repaint());
        let project = Project::new(
            Environment::new(Flags::default(), wake).expect("the flags name no config"),
        );
        Self {
            editor: Editor::new(context, OpenMap::blank(&project), project),
            phase: Phase::Starting,
        }
    }

    /// Plays a link that has just come, or else starts on the way to the editor.
    fn follow_links(&mut self) {
        let Editor { view, arrivals, .. } = &mut self.editor;
        arrivals.extend(platform::take_arrivals(&view.context));
        match arrivals.back() {
            Some(Arrival::Link(fragment))
                if Link::from_fragment(fragment).is_ok_and(|link| links::play(view, &link)) =>
            {
                arrivals.pop_back();
                self.phase = Phase::PlayingLink;
            }
            None if matches!(self.phase, Phase::PlayingLink) => {}
            _ => self.adopt_work(None),
        }
    }

    fn adopt_work(&mut self, played: Option<SharedMap>) {
        platform::adopt_work();
        self.editor.view.play_test = None;
        self.phase = Phase::AdoptingWork(played);
    }

    /// Opens the project with its tabs. A reload is no crash, so unsaved work comes back unasked. With
    /// nothing to show, it shows the first sample.
    fn resume(&mut self, played: Option<SharedMap>) {
        let Editor { documents, project, view, memory, .. } = &mut self.editor;
        projects::open_last(documents, project, view, &memory.preferences);
        let works = LostWork::find(project.environment());
        let has_works = !works.is_empty();
        for work in works.into_iter().rev() {
            opening::restore(documents, project, view, work);
        }
        if has_works {
            view.tell(documents.shown(), "Your work is back.");
        }
        if let Some(shared) = played {
            opening::open_link(documents, project, view, &shared);
        }
        if documents.shown().is_blank() {
            self.editor.run(Command::Sample(0));
            self.editor.documents.shown_mut().is_placeholder = true;
        }
        self.phase = Phase::Editing;
    }
}

impl Content for Page {
    fn show(&mut self, ui: &mut Ui) {
        if matches!(self.phase, Phase::Starting | Phase::PlayingLink) {
            self.follow_links();
        }
        if let Phase::AdoptingWork(played) = &mut self.phase
            && platform::has_adopted_work()
        {
            let played = played.take();
            self.resume(played);
        }
        match self.phase {
            Phase::PlayingLink => {
                if let Some(shared) =
                    playing::show(ui, self.editor.documents.shown(), &mut self.editor.view)
                {
                    self.adopt_work(Some(shared));
                }
            }
            Phase::Editing => {
                self.editor.show(ui);
                links::forget_once_used(&self.editor.documents, &mut self.editor.view);
            }
            Phase::Starting | Phase::AdoptingWork(_) => ui.ctx().request_repaint(),
        }
    }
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
