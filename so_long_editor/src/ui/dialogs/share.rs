//! Links that hold the shown map with its rules, or the whole campaign.

use egui::{TextEdit, Ui};
use so_long_core::lint::Severity;
use so_long_core::route::Verdict;
use so_long_core::text::count;

use super::super::Snapshot;
use super::super::levels::Levels;
use super::{Reply, close_button};
use crate::error::LinkError;
use crate::model::{Link, Opening, SharedMap, rules_text};
use crate::platform;
use crate::ui::widgets::look;

/// A longer link than this is not shown, because its field would be too slow to lay out.
const MAX_SHOWN: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shared {
    Map(Opening),
    Campaign,
}

pub(crate) struct Share {
    page: String,
    map: SharedMap,
    /// `None` if there is no campaign.
    levels: Option<Levels>,
    chosen: Shared,
    link: Result<String, LinkError>,
}

impl Share {
    /// Copies a link at once: to the campaign if that is wanted, and else to the map in the editor.
    pub(crate) fn new(editor: Snapshot, page: String, wants_campaign: bool) -> Self {
        let open_map = editor.map();
        let settings = editor.play_settings();
        let rules = rules_text(open_map.config().settings());
        let map = SharedMap {
            mode: settings.mode,
            seed: settings.seed,
            ..SharedMap::new(&open_map.name(), &rules, open_map.grid().document().to_bytes())
        };
        let levels = Levels::load(editor.documents, editor.project)
            .ok()
            .filter(|levels| !levels.rows.is_empty());
        let chosen = if wants_campaign && levels.is_some() {
            Shared::Campaign
        } else {
            Shared::Map(Opening::Editor)
        };
        let mut share = Self { page, map, levels, chosen, link: Ok(String::new()) };
        share.make_and_copy(&editor.view.context);
        share
    }

    fn make_and_copy(&mut self, context: &egui::Context) {
        let link = match (self.chosen, &self.levels) {
            (Shared::Campaign, Some(levels)) => {
                let playable = levels.rows.iter().filter(|row| row.game.is_some());
                Link::Campaign(
                    levels.title(),
                    playable.filter_map(|row| row.shared.clone()).collect(),
                )
            }
            (Shared::Map(opening), _) => Link::Map(self.map.clone(), opening),
            (Shared::Campaign, None) => Link::Map(self.map.clone(), Opening::Game),
        };
        self.link = link.to_fragment().map(|fragment| format!("{}#{fragment}", self.page));
        if let Ok(link) = &self.link {
            platform::copy_link(context, link);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: Snapshot) -> Reply {
        ui.heading("Share");
        ui.label("The link holds the maps and their rules. Nothing is uploaded.");
        let before = self.chosen;
        ui.radio_value(&mut self.chosen, Shared::Map(Opening::Editor), "This map, in the editor");
        ui.radio_value(&mut self.chosen, Shared::Map(Opening::Game), "This map, in the game");
        if self.levels.is_some() {
            ui.radio_value(&mut self.chosen, Shared::Campaign, "The whole campaign, in the game");
        }
        let (facts, warnings) = match &mut self.levels {
            Some(levels) if self.chosen == Shared::Campaign => about_campaign(ui, levels),
            _ => about_map(editor),
        };
        ui.label(&facts);
        for warning in &warnings {
            ui.colored_label(look::bad(ui, Severity::Warning), warning);
        }
        let mut wants_copy = self.chosen != before;
        let state = match &self.link {
            Err(reason) => &reason.to_string(),
            Ok(link) => {
                ui.horizontal(|ui| {
                    wants_copy |= ui.button("Copy").clicked();
                    if link.len() <= MAX_SHOWN {
                        ui.add(
                            TextEdit::singleline(&mut link.as_str()).desired_width(f32::INFINITY),
                        )
                        .accessible_name("The link");
                    } else {
                        ui.weak(format!(
                            "a link of {} characters, which some chats will cut",
                            link.len()
                        ));
                    }
                });
                match platform::was_link_copied() {
                    Some(true) => "Copied.",
                    Some(false) => {
                        "The browser did not copy it. The link is at the top of the page."
                    }
                    None => {
                        ui.ctx().request_repaint();
                        ""
                    }
                }
            }
        };
        ui.label(state);
        platform::announce(&format!("Share. {facts} {} {state}", warnings.join(" ")));
        if wants_copy {
            self.make_and_copy(ui.ctx());
        }
        close_button(ui, "Close")
    }
}

/// Returns how the map will be played, and what its reader should not be surprised by.
fn about_map(editor: Snapshot) -> (String, Vec<String>) {
    let settings = editor.play_settings();
    let analysis = &editor.tab().analysis;
    let mode = settings.mode.map_or("the map's default", |mode| mode.name());
    let warning = match analysis.solved.result.as_ref().map(|solved| &solved.verdict) {
        _ if analysis.is_invalid => Some("This map is invalid, so it cannot be played."),
        Some(Verdict::Impossible(_)) => {
            Some("This map cannot be won in this mode, with this seed.")
        }
        Some(Verdict::Unknown) => Some("No win was found for this mode and seed."),
        _ => None,
    };
    (format!("Mode: {mode}. Seed: {}.", settings.seed), Vec::from_iter(warning.map(str::to_owned)))
}

fn about_campaign(ui: &Ui, levels: &mut Levels) -> (String, Vec<String>) {
    levels.follow(ui.ctx());
    let mut warnings = Vec::new();
    for (level, row) in levels.campaign.levels.iter().zip(&levels.rows) {
        let consequence = if row.game.is_none() { ", and is left out" } else { "" };
        let name = so_long_core::text::printable(&level.name()).into_owned();
        warnings.extend(row.trouble().map(|trouble| format!("“{name}” {trouble}{consequence}.")));
    }
    let playable = levels.rows.iter().filter(|row| row.game.is_some()).count();
    (
        format!(
            "It has {}, each with the mode and the seed of the campaign's list.",
            count(playable, "level")
        ),
        warnings,
    )
}
