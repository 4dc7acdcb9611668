//! The editor's window. Panels only ask for commands, and `actions` carries them out.

mod actions;
mod analysis;
mod canvas;
mod commands;
mod dialogs;
mod files;
mod keyboard;
mod menus;
mod problems;
mod rules;
mod status;
mod tasks;
#[cfg(test)]
mod tests;
mod toolbox;

use std::path::Path;
use std::sync::Arc;

use egui::{CentralPanel, Context, Panel, Ui, ViewportCommand, vec2};
use so_long_core::project::{ConfigSource, Flags};
use so_long_core::render::Theme;

use crate::model::{self, Environment, OpenMap, Preferences, Recovered};
use crate::play::GameView;
use crate::scene::Atlas;
use crate::window::{self, Error};
use analysis::Analysis;
use canvas::Canvas;
use dialogs::Dialog;
use rules::RulesPanel;
use tasks::Task;

pub(crate) fn open(path: Option<&Path>, source: ConfigSource, flags: Flags) -> Result<(), Error> {
    // The file is read first, so that what is no map is refused without a window.
    let context = Arc::new(std::sync::OnceLock::<Context>::new());
    let waker = context.clone();
    let wake = Arc::new(move || waker.get().into_iter().for_each(Context::request_repaint));
    let environment = Environment { source, flags, state_folder: model::state_folder(), wake };
    let open_map = OpenMap::open(path, &environment).map_err(Error)?;
    window::run(&title(&open_map), vec2(1280.0, 720.0), vec2(760.0, 480.0), |own| {
        let mut editor = Editor::new(context.get_or_init(|| own.clone()), open_map, environment);
        move |ui: &mut Ui| editor.show(ui)
    })
}

pub(crate) struct Editor {
    context: Context,
    environment: Environment,
    preferences: Preferences,
    pub(crate) open_map: OpenMap,
    atlas: Atlas,
    pub(crate) canvas: Canvas,
    rules: RulesPanel,
    analysis: Analysis,
    task: Option<Task>,
    dialog: Option<Dialog>,
    play_test: Option<GameView>,
    /// The latest news for the status line, and the revision that it is about.
    notice: Option<(String, u64)>,
    shown_title: String,
    may_close: bool,
}

impl Editor {
    pub(crate) fn new(context: &Context, open_map: OpenMap, environment: Environment) -> Self {
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.all_styles_mut(|style| {
            style.interaction.selectable_labels = false;
            style.spacing.button_padding = vec2(7.0, 3.0);
            style.spacing.item_spacing = vec2(8.0, 5.0);
        });
        context.style_mut_of(egui::Theme::Dark, |style| {
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(195)
        });
        let lost_work = Recovered::find(&environment.recovery_folder());
        let mut editor = Self {
            context: context.clone(),
            preferences: Preferences::read(&environment.state_folder),
            environment,
            open_map,
            atlas: Atlas::new(context, Theme::default(), 16),
            canvas: Canvas::default(),
            rules: RulesPanel::default(),
            analysis: Analysis::default(),
            task: None,
            dialog: (!lost_work.is_empty()).then_some(Dialog::Recover(lost_work)),
            play_test: None,
            notice: None,
            shown_title: String::new(),
            may_close: false,
        };
        editor.remember_file();
        editor
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        self.context.set_theme(if self.preferences.is_light {
            egui::Theme::Light
        } else {
            egui::Theme::Dark
        });
        self.take_window_events();
        if let Some(game) = &mut self.play_test {
            CentralPanel::no_frame().show(ui, |ui| game.show(ui, &self.atlas));
            if self.play_test.take_if(|game| game.request.is_some()).is_some() {
                self.context.request_repaint();
            }
            return;
        }
        let has_dialog = self.dialog.is_some();
        if !has_dialog {
            keyboard::read(self);
        }
        self.settle();
        let before = (self.open_map.history.revision(), self.open_map.config().clone());
        let mut asked = Panel::top("menus").show(ui, |ui| menus::show(ui, self)).inner;
        asked = Panel::bottom("status").show(ui, |ui| status::show(ui, self)).inner.or(asked);
        asked = Panel::left("toolbox")
            .resizable(false)
            .exact_size(196.0)
            .show(ui, |ui| toolbox::show(ui, self))
            .inner
            .or(asked);
        asked = Panel::right("problems")
            .default_size(270.0)
            .size_range(200.0..=520.0)
            .show(ui, |ui| problems::show(ui, self))
            .inner
            .or(asked);
        CentralPanel::no_frame()
            .show(ui, |ui| self.canvas.show(ui, &mut self.open_map, &self.atlas, &self.analysis));
        if has_dialog {
            dialogs::show(self);
        }
        let was_asked = asked.map(|command| self.run(command)).is_some();
        self.settle();
        // The panels were drawn before the change.
        if was_asked
            || has_dialog != self.dialog.is_some()
            || before.0 != self.open_map.history.revision()
            || before.1 != *self.open_map.config()
        {
            self.context.request_repaint();
        }
    }

    /// Brings everything that follows from the map up to date.
    fn settle(&mut self) {
        self.finish_task();
        if let Some(news) = self.open_map.sync() {
            self.tell(news);
        }
        self.analysis.follow(&self.open_map, &self.context);
        let title = title(&self.open_map);
        if title != self.shown_title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.shown_title = title;
        }
    }

    fn tell(&mut self, news: impl Into<String>) {
        self.notice = Some((news.into(), self.open_map.history.revision()));
    }
}

fn title(open_map: &OpenMap) -> String {
    format!(
        "so_long - {}{}",
        open_map.name(),
        if open_map.history.is_modified() { " *" } else { "" }
    )
}
