//! The editor as an application. It owns the open documents, the project and the view, and it
//! carries commands out in one place: `dispatch`.
//!
//! The other modules here are plain functions, and each takes only the parts that it changes.

mod campaign;
mod closing;
mod desktop;
mod dispatch;
mod editing;
#[cfg(target_family = "wasm")]
mod links;
mod opening;
mod own_game;
#[cfg(target_family = "wasm")]
mod page;
mod playing;
mod remembering;
mod rules;
mod saving;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

pub(crate) use desktop::open;
use egui::{CentralPanel, Context, Event, Popup, Ui, ViewportCommand};
use remembering::Memory;

use crate::model::{Documents, OpenMap, Project};
use crate::platform::{self, Arrival, Content};
use crate::ui::dialogs::{Dialog, LostWork, Reply};
use crate::ui::{self, Command, Intent, Keyboard, Snapshot, View};

pub(crate) struct Editor {
    pub(crate) documents: Documents,
    pub(crate) project: Project,
    pub(crate) view: View,
    memory: Memory,
    /// They wait for a dialog to close, since its answer is about the map that is shown now.
    arrivals: VecDeque<Arrival>,
    shown_title: String,
}

impl Editor {
    pub(crate) fn new(context: &Context, first_map: OpenMap, project: Project) -> Self {
        let documents = Documents::new(first_map);
        let mut view = View::new(context);
        view.follow_tabs(&documents);
        let memory = Memory::new(project.environment());
        view.play_settings = memory.preferences.play_settings;
        Self {
            memory,
            documents,
            project,
            view,
            arrivals: VecDeque::new(),
            shown_title: String::new(),
        }
    }

    /// Asks about the unsaved work of editors that have ended, if there is any.
    pub(crate) fn offer_lost_work(&mut self) {
        let works = LostWork::find(self.project.environment());
        if !works.is_empty() {
            self.view.dialog = Some(Dialog::Recover(works));
        }
    }

    fn snapshot(&self) -> Snapshot<'_> {
        let Self { documents, project, view, memory, .. } = self;
        Snapshot { documents, project, view, preferences: &memory.preferences }
    }

    /// Takes in what has happened outside the window since the last frame.
    fn take_outside_events(&mut self) {
        let Self { documents, project, view, arrivals, .. } = self;
        if view.dialog.is_none() {
            view.dialog = view.next_dialog.take();
        }
        for arrival in platform::take_arrivals(&view.context) {
            // What the user hands over next matters more than a message that is still open.
            view.dialog.take_if(|dialog| dialog.only_informs());
            arrivals.push_back(arrival);
        }
        while view.dialog.is_none()
            && let Some(arrival) = arrivals.pop_front()
        {
            match arrival {
                #[cfg(not(target_family = "wasm"))]
                Arrival::Path(path) => opening::open_path(documents, project, view, &path),
                #[cfg(target_family = "wasm")]
                Arrival::Files { files, is_picked } => {
                    page::take_files(documents, project, view, files, is_picked)
                }
                #[cfg(target_family = "wasm")]
                Arrival::Link(fragment) => links::open(documents, project, view, &fragment),
            }
        }
        // A network drive sends no notifications, and a sleeping browser tab may have missed them.
        if view.context.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            documents.all().iter().for_each(OpenMap::look_at_file);
            if let Some(listing) = project.listing() {
                listing.hurry();
            }
            rules::follow(documents, project, view);
            view.art.load_again();
        }
        view.follow_tabs(documents);
    }

    fn read_keyboard(&mut self) {
        let mut keyboard = Keyboard::new(&self.view.context);
        for event in self.view.context.input(|input| input.events.clone()) {
            if self.view.dialog.is_some() || self.view.play_test.is_some() {
                break;
            }
            for command in keyboard.read(event, self.snapshot()) {
                self.run(command);
            }
        }
    }

    /// Brings everything that follows from the maps up to date.
    fn settle(&mut self) {
        let Self { documents, project, view, memory, .. } = self;
        editing::finish_tasks(documents, view);
        own_game::finish(documents, view);
        if project.follow_disk(documents) {
            rules::follow(documents, project, view);
        }
        for map in documents.all_mut() {
            if let Some(message) = map.sync() {
                view.tell(map, message);
            }
        }
        let map = documents.shown();
        let context = view.context.clone();
        view.art.follow(&project.environment().files, map.config(), &context);
        view.follow_map(map);
        playing::start_awaited_replay(map, view);
        memory.follow(documents, project);
        if view.play_test.is_none()
            && let Some(listing) = project.listing()
        {
            view.list_solver.follow(listing, &context);
        }
        view.follow_width();
        let title = title(map, project);
        if title != self.shown_title && !matches!(view.play_test, Some(ui::Playing::Link(..))) {
            platform::set_title(&context, &title);
            self.shown_title = title;
        }
    }

    fn show_canvas(&mut self, ui: &mut Ui, blocks_pointer: bool) {
        let map = self.documents.shown_mut();
        let (canvas, layers) = self.view.canvas_and_layers(map);
        let (frame, gestures) = canvas.read(ui, map);
        if !blocks_pointer && !gestures.is_empty() {
            for gesture in gestures {
                map.perform(gesture);
            }
            // The panels were drawn before this change.
            ui.ctx().request_repaint();
        }
        map.check();
        let changed = map.history.take_changed();
        canvas.draw(ui, frame, map, &changed, layers);
    }

    fn show_dialog(&mut self, blocks_pointer: bool) {
        let Some(mut dialog) = self.view.dialog.take() else { return };
        let reply = dialog.show(self.snapshot());
        let (stays, command) = match reply {
            _ if blocks_pointer => (true, None),
            Reply::Stay => (true, None),
            Reply::Close => (false, None),
            Reply::CloseWith(command) => (false, Some(command)),
            Reply::StayWith(command) => (true, Some(command)),
        };
        if !stays
            || matches!(
                command,
                Some(Command::NameMap(..) | Command::RestoreWork(_) | Command::DiscardWork(_))
            )
        {
            self.view.click_guard.note_uncovered();
            self.view.context.request_repaint();
        }
        if stays {
            self.view.dialog = Some(dialog);
        }
        if let Some(command) = command {
            self.run(command);
        }
    }
}

impl Content for Editor {
    /// Holds the window open while there is unsaved work, also if it is minimised.
    fn logic(&mut self) {
        let context = self.view.context.clone();
        if self.view.may_close || !context.input(|input| input.viewport().close_requested()) {
            return;
        }
        closing::request(&mut self.documents, &mut self.project, &mut self.view, Intent::Quit);
        if !self.view.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.send_viewport_cmd(ViewportCommand::Focus);
            context.request_repaint();
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        let context = self.view.context.clone();
        let is_light = self.memory.preferences.is_light;
        context.set_theme(if is_light { egui::Theme::Light } else { egui::Theme::Dark });
        self.take_outside_events();
        if self.view.play_test.is_some() {
            self.settle();
            let Self { documents, project, view, .. } = self;
            if let Some(shared) = playing::show(ui, documents.shown(), view) {
                opening::open_link(documents, project, view, &shared);
            }
            return;
        }
        let blocks_pointer = self.view.click_guard.blocks_pointer(&context);
        // A dialog that a key opens waits a frame, or it would read that key too.
        let had_dialog = self.view.dialog.is_some();
        self.read_keyboard();
        self.settle();

        let covers_map = self.view.shows_start || Popup::is_any_open(&context);
        let asked = ui::show_panels(ui, self.snapshot());
        if !self.view.shows_start {
            CentralPanel::no_frame().show(ui, |ui| self.show_canvas(ui, blocks_pointer));
        }
        if had_dialog {
            self.show_dialog(blocks_pointer);
        }
        if !blocks_pointer {
            for command in asked {
                if covers_map || matches!(command, Command::CloseTabAt(_)) {
                    self.view.click_guard.note_uncovered();
                }
                self.run(command);
            }
        }
        if !had_dialog && self.view.dialog.is_some() {
            self.view.click_guard.note_uncovered();
            context.request_repaint();
        }
        self.settle();
    }
}

fn title(map: &OpenMap, project: &Project) -> String {
    format!("so_long - {}", ui::marked_name(map, project))
}
