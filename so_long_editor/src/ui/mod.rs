//! The editor's window. Panels only ask for commands, and `actions` carries them out.

mod actions;
mod analysis;
mod arrivals;
mod art;
mod canvas;
mod commands;
mod dialogs;
mod files;
mod icons;
mod inspector;
mod keyboard;
mod look;
mod map_list;
mod menus;
mod problems;
mod projects;
mod rules;
mod start;
mod status;
mod tabs;
mod tasks;
#[cfg(test)]
mod tests;
mod toolbox;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{CentralPanel, Context, Panel, Ui, vec2};
use so_long_core::project::{ConfigSource, Flags};

use crate::model::{Environment, OpenMap, Preferences, Project, Recovered};
use crate::platform;
use crate::play::GameView;
use crate::window::{Content, Error};
use analysis::Trial;
use art::Art;
use commands::Command;
use dialogs::Dialog;
#[allow(unused_imports, reason = "only a page asks")]
pub(crate) use keyboard::is_shortcut;
use rules::RulesPanel;
use tabs::Tab;
use tasks::ExportTask;

/// In a narrower window, only one of the two side panels is open at a time.
const ROOM_FOR_BOTH: f32 = 1100.0;

pub(crate) fn open(
    paths: &[PathBuf],
    textures: Option<&Path>,
    source: ConfigSource,
    flags: Flags,
) -> Result<(), Error> {
    let context = Arc::new(std::sync::OnceLock::<Context>::new());
    let waker = context.clone();
    let wake = Arc::new(move || waker.get().into_iter().for_each(Context::request_repaint));
    let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
    if folders.len() > 1 {
        return Err(Error("the editor opens one folder at a time".into()));
    }
    let environment = Environment {
        source,
        flags,
        state_folder: platform::storage::state_folder(),
        wake,
        folder: None,
    };
    // The first file is read now, so that what is no map is refused without a window.
    let open_map =
        OpenMap::open(files.first().map(|path| path.as_path()), &environment).map_err(Error)?;
    platform::open_window(&title(&open_map), vec2(1280.0, 720.0), vec2(640.0, 420.0), |own| {
        let mut editor = Editor::new(context.get_or_init(|| own.clone()), open_map, environment);
        editor.art.folder = textures.map(platform::files::absolute);
        let shared = files.get(1).and_then(|_| projects::common_folder(&files));
        match (folders.first(), shared) {
            (Some(folder), _) => editor.open_project(folder),
            (None, Some(folder)) => editor.list_project(&folder),
            (None, None) => editor.shows_start = paths.is_empty() && start::has_recents(&editor),
        }
        files.iter().skip(1).for_each(|path| editor.open_file(path));
        files.first().into_iter().for_each(|path| editor.open_file(path));
        editor
    })
}

pub(crate) struct Editor {
    context: Context,
    environment: Environment,
    preferences: Preferences,
    /// The tab that is shown. There always is one.
    pub(crate) tab: Tab,
    other_tabs: Vec<Tab>,
    /// How many of the others are left of it.
    place: usize,
    pub(crate) project: Option<Project>,
    art: Art,
    rules: RulesPanel,
    trial: Trial,
    export: Option<ExportTask>,
    dialog: Option<Dialog>,
    play_test: Option<GameView>,
    shows_start: bool,
    shows_maps: bool,
    shows_inspector: bool,
    shown_title: String,
    may_close: bool,
}

impl Editor {
    pub(crate) fn new(context: &Context, open_map: OpenMap, environment: Environment) -> Self {
        look::install(context);
        let lost_work = Recovered::find(&environment.recovery_folder());
        let mut editor = Self {
            context: context.clone(),
            preferences: Preferences::read(&environment.state_folder),
            environment,
            tab: Tab::new(open_map),
            other_tabs: Vec::new(),
            place: 0,
            project: None,
            art: Art::new(context),
            rules: RulesPanel::default(),
            trial: Trial::default(),
            export: None,
            dialog: (!lost_work.is_empty()).then_some(Dialog::Recover(lost_work)),
            play_test: None,
            shows_start: false,
            shows_maps: true,
            shows_inspector: true,
            shown_title: String::new(),
            may_close: false,
        };
        editor.remember_file();
        editor
    }

    fn show_panels(&mut self, ui: &mut Ui) -> Option<Command> {
        let width = ui.available_width();
        let mut asked = Vec::new();
        asked.push(
            Panel::top("menus")
                .show_separator_line(false)
                .show(ui, |ui| menus::show(ui, self))
                .inner,
        );
        if self.shows_start {
            asked.push(CentralPanel::default().show(ui, |ui| start::show(ui, self)).inner);
            return asked.into_iter().flatten().last();
        }
        asked.push(Panel::top("toolbar").show(ui, |ui| toolbox::toolbar(ui, self)).inner);
        asked.push(Panel::bottom("status").show(ui, |ui| status::show(ui, self)).inner);
        if self.is_listing_maps() {
            let list = Panel::left("maps")
                .default_size(220.0)
                .size_range(150.0..=(0.25 * width).max(150.0));
            asked.push(list.show(ui, |ui| map_list::show(ui, self)).inner);
        }
        let strip =
            egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(3, 4));
        Panel::left("palette")
            .frame(strip)
            .resizable(false)
            .exact_size(44.0)
            .show(ui, |ui| toolbox::palette(ui, self));
        if self.shows_inspector {
            // With the palette, it leaves two thirds of a small window to the map.
            let inspector = Panel::right("inspector")
                .default_size(280.0)
                .size_range(160.0..=(width / 3.0 - 48.0).max(160.0));
            asked.push(inspector.show(ui, |ui| inspector::show(ui, self)).inner);
        }
        asked.push(
            Panel::top("tabs").show_separator_line(false).show(ui, |ui| tabs::show(ui, self)).inner,
        );
        let Tab { canvas, open_map, analysis, .. } = &mut self.tab;
        CentralPanel::no_frame()
            .show(ui, |ui| canvas.show(ui, open_map, &self.art.atlas, analysis));
        asked.into_iter().flatten().last()
    }

    fn is_narrow(&self) -> bool {
        self.context.content_rect().width() < ROOM_FOR_BOTH
    }

    fn is_listing_maps(&self) -> bool {
        self.project.is_some() && self.shows_maps && !(self.is_narrow() && self.shows_inspector)
    }

    /// Brings everything that follows from the maps up to date.
    fn settle(&mut self) {
        self.finish_tasks();
        for tab in self.other_tabs.iter_mut().chain([&mut self.tab]) {
            tab.open_map.sync().into_iter().for_each(|news| tab.tell(news));
        }
        self.project.iter_mut().for_each(Project::poll);
        self.art.follow(self.tab.open_map.config(), &self.context);
        self.tab.analysis.follow(&self.tab.open_map, self.trial, &self.context);
        self.start_awaited_replay();
        self.follow_title();
    }

    fn follow_title(&mut self) {
        let title = title(&self.tab.open_map);
        if title != self.shown_title {
            platform::set_title(&self.context, &title);
            self.shown_title = title;
        }
    }

    fn tell(&mut self, news: impl Into<String>) {
        self.tab.tell(news);
    }
}

impl Content for Editor {
    fn logic(&mut self) {
        self.guard_closing();
    }

    fn show(&mut self, ui: &mut Ui) {
        self.context.set_theme(if self.preferences.is_light {
            egui::Theme::Light
        } else {
            egui::Theme::Dark
        });
        self.take_window_events();
        self.follow_title();
        if let Some(game) = &mut self.play_test {
            CentralPanel::no_frame().show(ui, |ui| game.show(ui, &self.art.atlas));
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
        let state = |editor: &Self| {
            (
                editor.tab.open_map.history.revision(),
                editor.tab.open_map.config().clone(),
                editor.trial,
            )
        };
        let before = state(self);
        let asked = self.show_panels(ui);
        if has_dialog {
            dialogs::show(self);
        }
        let was_asked = asked.map(|command| self.run(command)).is_some();
        self.settle();
        // The panels were drawn before the change.
        if was_asked
            || has_dialog != self.dialog.is_some()
            || before != state(self)
            || self.play_test.is_some()
        {
            self.context.request_repaint();
        }
    }
}

fn title(open_map: &OpenMap) -> String {
    format!(
        "so_long - {}{}",
        open_map.name(),
        if open_map.history.is_modified() { " *" } else { "" }
    )
}
