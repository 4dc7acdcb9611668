//! The state of the window: everything that is neither a document nor the project.

use std::collections::BTreeMap;

use egui::Context;

use super::analysis::Analysis;
use super::art::Art;
use super::canvas::{Canvas, Layers};
use super::commands::{Command, Naming};
use super::dialogs::Dialog;
use super::list_solver::ListSolver;
use super::overlays::Overlays;
use super::panels::inspector::Section;
use super::timeline::Timeline;
use super::widgets::click_guard::ClickGuard;
use super::widgets::look;
use crate::error::Failure;
use crate::model::{
    Documents, MapId, OpenMap, PlaySettings, Preferences, Project, SharedMap, Tool,
};
use crate::platform::{Job, ProgramRun};
use crate::play::{Campaign, GameView};
use crate::scene::Atlas;
use crate::work::{ExportTask, FixTask};

/// In a narrower window, only one of the two side panels is open at a time.
const ROOM_FOR_BOTH: f32 = 1100.0;

/// A window that is narrower than this has room for the map or for a panel, and not for both.
const PHONE_WIDTH: f32 = 600.0;

/// A game that is shown in place of the editor.
pub(crate) enum Playing {
    Test(Box<GameView>),
    Campaign(Box<Campaign>),
    /// A link is played in the built-in sprites. The editor shows this map of it afterwards.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page opens links"))]
    Link(Box<Campaign>, Box<Atlas>, SharedMap),
}

pub(crate) struct View {
    pub(crate) context: Context,
    tabs: BTreeMap<MapId, TabView>,
    pub(crate) art: Art,
    /// The user's own settings, which a link does not change.
    pub(crate) play_settings: PlaySettings,
    pub(crate) play_test: Option<Playing>,
    /// The page's address still holds a link that has been opened.
    #[cfg(target_family = "wasm")]
    pub(crate) has_link_in_address: bool,
    pub(crate) list_solver: ListSolver,
    pub(crate) export: Option<ExportTask>,
    /// The user's own game is running.
    pub(crate) own_game: Option<Job<Result<ProgramRun, Failure>>>,
    pub(crate) dialog: Option<Dialog>,
    /// It opens when `dialog` has closed.
    pub(crate) next_dialog: Option<Dialog>,
    pub(crate) click_guard: ClickGuard,
    /// The text that was last copied here. It can be pasted whatever characters it holds.
    pub(crate) copied: String,
    pub(crate) shows_start: bool,
    pub(crate) shows_maps: bool,
    pub(crate) shows_inspector: bool,
    pub(crate) shows_timeline: bool,
    pub(crate) overlays: Overlays,
    /// The tab of the right panel.
    pub(crate) section: Section,
    was_on_phone: bool,
    /// The user has answered every question, so the window may close.
    pub(crate) may_close: bool,
}

/// How one open map is shown, and the work that runs for it in the background.
#[derive(Default)]
pub(crate) struct TabView {
    pub(crate) canvas: Canvas,
    pub(crate) analysis: Analysis,
    pub(crate) timeline: Timeline,
    /// The pointer is over the remedy with this index.
    pub(crate) previewed_remedy: Option<usize>,
    pub(crate) fix: Option<FixTask>,
    /// The latest message for the status line, and the revision of the map that it is about.
    pub(super) notice: Option<(String, u64)>,
    /// Why the last change to the rules was refused.
    pub(crate) rule_refusal: Option<String>,
    /// The user has chosen Discard for this map while quitting. It only counts if the editor does quit.
    pub(crate) is_given_up: bool,
}

impl View {
    pub(crate) fn new(context: &Context) -> Self {
        look::install(context);
        Self {
            context: context.clone(),
            tabs: BTreeMap::new(),
            art: Art::new(context),
            play_settings: PlaySettings::default(),
            play_test: None,
            #[cfg(target_family = "wasm")]
            has_link_in_address: false,
            list_solver: ListSolver::default(),
            export: None,
            own_game: None,
            dialog: None,
            next_dialog: None,
            click_guard: ClickGuard::default(),
            copied: String::new(),
            shows_start: false,
            shows_maps: true,
            shows_inspector: true,
            shows_timeline: true,
            overlays: Overlays::default(),
            section: Section::Problems,
            was_on_phone: false,
            may_close: false,
        }
    }

    pub(crate) fn tab_mut(&mut self, map: &OpenMap) -> &mut TabView {
        self.tabs.entry(map.id).or_default()
    }

    /// Returns a map's canvas with what it draws from.
    pub(crate) fn canvas_and_layers(&mut self, map: &OpenMap) -> (&mut Canvas, Layers<'_>) {
        let TabView { canvas, analysis, timeline, previewed_remedy, .. } =
            self.tabs.entry(map.id).or_default();
        let remedies = analysis.advice.result.as_ref().map_or(&[][..], |advice| &advice.remedies);
        let layers = Layers {
            atlas: &self.art.atlas,
            overlays: &self.overlays,
            analysis,
            timeline: timeline.now(analysis).filter(|_| self.shows_timeline),
            previewed: previewed_remedy.and_then(|index| remedies.get(index)),
        };
        (canvas, layers)
    }

    /// Brings the background work of a map's tab up to date.
    pub(crate) fn follow_map(&mut self, map: &OpenMap) {
        let play_settings = self.play_settings_of(map);
        let tab = self.tabs.entry(map.id).or_default();
        tab.analysis.follow(map, play_settings, &self.overlays, &self.context);
        tab.timeline.follow(map);
        if tab.analysis.advice.result.is_none() {
            tab.previewed_remedy = None;
        }
    }

    /// Returns a tab's analysis, if it is current and is of the level's own mode and seed.
    pub(super) fn analysis_of_own_game(&self, map: &OpenMap) -> Option<&Analysis> {
        let settings = self.play_settings_of(map);
        let is_own_game =
            settings == PlaySettings::of_level(map.config()) && map.config_fault().is_none();
        let analysis = &self.tabs.get(&map.id)?.analysis;
        (is_own_game && analysis.is_for(map, settings)).then_some(analysis)
    }

    pub(crate) fn cancel_analysis(&mut self, map: &OpenMap) {
        self.tabs.entry(map.id).or_default().analysis.cancel(&mut self.overlays);
    }

    /// Returns the route that is drawn on a map, if one is.
    pub(crate) fn shown_route(&self, map: &OpenMap) -> Option<so_long_core::route::Route> {
        self.tabs.get(&map.id)?.analysis.shown_route(&self.overlays)?.route.clone()
    }

    /// Gives each open map a view, and drops those of closed maps, which ends their work.
    pub(crate) fn follow_tabs(&mut self, documents: &Documents) {
        self.tabs.retain(|&id, _| documents.all().iter().any(|map| map.id == id));
        for map in documents.all() {
            self.tab_mut(map);
        }
    }

    /// Shows a message in a map's status line, until that map changes.
    pub(crate) fn tell(&mut self, map: &OpenMap, message: impl Into<String>) {
        self.tab_mut(map).notice = Some((message.into(), map.history.revision()));
    }

    /// Adds a sentence to a message that reports a save of the same map, or else replaces it.
    pub(crate) fn tell_also(&mut self, map: &OpenMap, sentence: &str) {
        let earlier = match &self.tab_mut(map).notice {
            Some((text, revision))
                if *revision == map.history.revision() && text.starts_with("Saved") =>
            {
                text.replace(sentence, "")
            }
            _ => String::new(),
        };
        self.tell(map, format!("{} {sentence}", earlier.trim()).trim_start());
    }

    pub(crate) fn show_failure(&mut self, heading: &'static str, reason: impl std::fmt::Display) {
        self.play_test = None;
        self.dialog = Some(Dialog::Failure(heading, reason.to_string()));
    }

    /// Shows a failure once the dialog that is open now has closed.
    #[cfg(target_family = "wasm")]
    pub(crate) fn queue_failure(&mut self, heading: &'static str, reason: Failure) {
        self.next_dialog = Some(Dialog::Failure(heading, reason.to_string()));
        self.context.request_repaint();
    }

    pub(crate) fn clear_notices(&mut self) {
        for tab in self.tabs.values_mut() {
            tab.notice = None;
        }
    }

    pub(crate) fn play_settings_of(&self, map: &OpenMap) -> PlaySettings {
        let own = self.play_settings;
        let of_level = PlaySettings {
            mode: map.config().mode().or(own.mode),
            seed: map.config().seed().unwrap_or(own.seed),
        };
        map.play_settings.unwrap_or(of_level)
    }

    pub(crate) fn is_on_phone(&self) -> bool {
        self.context.content_rect().width() < PHONE_WIDTH
    }

    /// Closes the side panels when the window becomes so narrow that they would hide the map.
    pub(crate) fn follow_width(&mut self) {
        let is_on_phone = self.is_on_phone();
        if is_on_phone && !self.was_on_phone {
            self.shows_inspector = false;
            self.shows_maps = false;
            self.shows_timeline = false;
        }
        self.was_on_phone = is_on_phone;
    }

    pub(crate) fn is_narrow(&self) -> bool {
        self.context.content_rect().width() < ROOM_FOR_BOTH
    }

    /// Returns whether the list of maps is shown, if a folder is open.
    pub(crate) fn has_room_for_list(&self) -> bool {
        self.shows_maps && !(self.is_narrow() && self.shows_inspector)
    }
}

/// Lets a panel read the whole editor, and change none of it.
#[derive(Clone, Copy)]
pub(crate) struct Snapshot<'a> {
    pub(crate) documents: &'a Documents,
    pub(crate) project: &'a Project,
    pub(crate) preferences: &'a Preferences,
    pub(crate) view: &'a View,
}

impl<'a> Snapshot<'a> {
    /// Returns the map that is shown.
    pub(crate) fn map(self) -> &'a OpenMap {
        self.documents.shown()
    }

    /// Returns the view of the map that is shown. [`View::follow_tabs`] has made it.
    pub(crate) fn tab(self) -> &'a TabView {
        &self.view.tabs[&self.map().id]
    }

    pub(crate) fn play_settings(self) -> PlaySettings {
        self.view.play_settings_of(self.map())
    }

    /// Returns the path by which the campaign would name the shown map, if it can.
    pub(crate) fn level_path(self) -> Option<std::path::PathBuf> {
        self.project.listing()?.level_path_of(self.map().path()?)
    }

    /// Returns the place of the shown map in the campaign, if it is a level.
    pub(crate) fn level_index(self) -> Option<usize> {
        self.project.listing()?.level_index_of(self.map().path()?)
    }

    pub(super) fn is_listing_maps(self) -> bool {
        self.project.listing().is_some() && self.view.has_room_for_list()
    }

    pub(super) fn is_enabled(self, command: &Command) -> bool {
        match command {
            Command::Undo => self.map().history.can_undo(),
            Command::Redo => self.map().history.can_redo(),
            Command::Cut => self.map().tools.selection.is_some(),
            Command::Reload | Command::DeleteMap | Command::Name(Naming::Rename) => {
                self.map().path().is_some()
            }
            Command::MapList => self.project.listing().is_some(),
            Command::ToggleLevel => self.level_path().is_some(),
            Command::PlayCampaign(_) => {
                self.project.listing().is_some_and(|listing| !listing.campaign.levels.is_empty())
            }
            _ => true,
        }
    }

    /// Returns whether a switch is on, or `None` for a command that is no switch.
    pub(super) fn is_on(self, command: &Command) -> Option<bool> {
        match command {
            Command::Toggle(overlay) => Some(self.view.overlays.has(*overlay)),
            Command::Timeline => Some(self.view.shows_timeline),
            Command::ToggleLevel => Some(self.level_index().is_some()),
            Command::Stamp => Some(self.map().tools.tool == Tool::Stamp),
            Command::Replace => Some(self.map().tools.tool == Tool::Replace),
            Command::MapList => Some(self.is_listing_maps()),
            Command::Inspector => Some(self.view.shows_inspector),
            Command::Light => Some(self.preferences.is_light),
            _ => None,
        }
    }
}
