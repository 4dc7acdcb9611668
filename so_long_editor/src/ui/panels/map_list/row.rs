//! One map in the list: its thumbnail, its verdict, and its menu.

use std::path::Path;

use egui::{
    Align, Align2, DragAndDrop, FontId, Label, Layout, Rect, Response, RichText, Role, Sense,
    StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};
use so_long_core::lint::Severity;
use so_long_core::project::Campaign;
use so_long_core::text::printable;

use super::{LINE, PICTURE, write};
use crate::model::{MapListing, MapStatus, Outcome, Thumbnail};
use crate::platform::files;
use crate::scene::thumbnail_mesh;
use crate::ui::widgets::look;
use crate::ui::{Command, Naming, Snapshot};

/// What the solver and the simulated player say of a map. An open map is taken as it is in its tab.
pub(super) struct Facts {
    pub(super) outcome: Option<Outcome>,
    pub(super) win_rate: Option<f64>,
    /// The win rate is still being worked out.
    pub(super) is_pending: bool,
}

impl Facts {
    pub(super) fn of(editor: Snapshot, listing: &MapListing, path: &Path) -> Self {
        let tab = editor.documents.all().iter().find(|map| map.path() == Some(path));
        let analysis = tab.and_then(|map| editor.view.analysis_of_own_game(map));
        if let Some(analysis) = analysis
            && let Some(solved) = &analysis.solved.result
        {
            let win_rate = analysis.plays.result.as_ref().map(|plays| plays.win_rate());
            return Self {
                outcome: Some(Outcome::of(&solved.verdict)),
                win_rate,
                is_pending: false,
            };
        }
        let is_outdated = tab.is_some_and(|map| map.is_modified() || map.config_fault().is_some());
        let game = listing
            .summaries
            .get(path)
            .and_then(|summary| summary.game.as_ref())
            .filter(|_| !is_outdated);
        Self {
            outcome: game.and_then(|game| game.outcome.get().copied()),
            win_rate: game.and_then(|game| *game.win_rate.get()?),
            is_pending: game.is_some_and(|game| game.win_rate.get().is_none()),
        }
    }
}

/// A map that is being dragged, with its index if it is a level.
struct Dragged(std::path::PathBuf, Option<usize>);

pub(super) struct Row<'a> {
    pub(super) listing: &'a MapListing,
    pub(super) path: &'a Path,
    /// Its index, if it is listed as a level of the campaign.
    pub(super) level: Option<usize>,
}

impl Row<'_> {
    pub(super) fn title(&self) -> String {
        let file_name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let Some(index) = self.level else { return printable(&file_name).into_owned() };
        let title = self.listing.campaign.levels[index].title.as_deref().unwrap_or(&file_name);
        format!("{}. {}", index + 1, printable(title))
    }

    pub(super) fn show(&self, ui: &mut Ui, editor: Snapshot, room: Rect) -> Option<Command> {
        let response =
            ui.interact(room, ui.scope_id().with((self.path, self.level)), Sense::click_and_drag());
        self.draw(ui, editor, room, &response);
        let mut asked = self.take_drop(ui, &response).map(Command::WriteCampaign);
        if response.clicked() {
            asked = Some(Command::OpenRecent(self.path.to_owned()));
        }
        response.context_menu(|ui| asked = self.menu(ui).or(asked.take()));
        asked
    }

    fn draw(&self, ui: &mut Ui, editor: Snapshot, room: Rect, response: &Response) {
        let tab = editor.documents.all().iter().find(|map| map.path() == Some(self.path));
        let live = tab.filter(|map| map.config_fault().is_none()).and_then(|map| {
            Some((MapStatus::of(&map.verdict()?.report), Thumbnail::of(map.grid(), map.options())))
        });
        let listed = self.listing.summaries.get(self.path);
        let summary = live
            .as_ref()
            .map(|(status, thumbnail)| (status, thumbnail))
            .or(listed.map(|listed| (&listed.status, &listed.thumbnail)));
        let is_shown = editor.map().path() == Some(self.path);
        if is_shown {
            ui.painter().rect_filled(
                room,
                4.0,
                ui.visuals().selection.bg_fill.gamma_multiply(0.55),
            );
        } else if response.hovered() || response.has_focus() || response.dragged() {
            ui.painter().rect_filled(room, 4.0, ui.visuals().widgets.hovered.bg_fill);
        }
        let picture = Rect::from_min_size(room.min + vec2(4.0, 4.0), PICTURE);
        if let Some((_, thumbnail)) = summary {
            ui.painter().add(thumbnail_mesh(thumbnail, picture, &editor.view.art.atlas));
        }
        if files::at_risk().contains(self.path) {
            ui.painter().circle(
                picture.right_top(),
                4.0,
                ui.visuals().warn_fg_color,
                (1.0, ui.visuals().panel_fill),
            );
        }
        let mut name = self.listing.name_of(self.path);
        let is_listed =
            self.level.is_none() || self.listing.maps.iter().any(|map| map == self.path);
        let status = match summary {
            _ if !is_listed => {
                RichText::new("Missing, or not in this list").color(look::bad(ui, Severity::Error))
            }
            Some((status, _)) => look::status(ui, *status),
            None => RichText::new("Checking…").weak(),
        };
        let has_override = listed.is_some_and(|listed| listed.has_override);
        let mark = if has_override { ", with rules of its own" } else { "" };
        response.widget_info(|| {
            WidgetInfo::selected(
                Role::Button,
                true,
                is_shown,
                format!("{name}: {}{mark}", status.text()),
            )
        });
        if has_override {
            let badge = Align2::LEFT_BOTTOM.align_size_within_rect(vec2(27.0, 12.0), picture);
            ui.painter().rect_filled(badge, 3.0, ui.visuals().selection.bg_fill);
            ui.painter().text(
                badge.center(),
                Align2::CENTER_CENTER,
                "rules",
                FontId::proportional(10.0),
                ui.visuals().strong_text_color(),
            );
            name += "\nAn [[override]] in so_long.toml gives it rules of its own.";
        }
        response.clone().on_hover_text(name);

        let words = room.with_min_x(picture.max.x + 6.0).shrink2(vec2(0.0, 4.0));
        let (top, bottom) = words.split_top_bottom_at_y(words.max.y - LINE + 2.0);
        write(ui, top, RichText::new(self.title()).strong());
        let facts = Facts::of(editor, self.listing, self.path);
        let win_rate = facts
            .win_rate
            .filter(|_| self.level.is_some() && matches!(facts.outcome, Some(Outcome::Won(_))));
        // A level with a win rate is valid, and the line has no room to say both.
        let status = (win_rate.is_none()
            || summary.is_some_and(|(status, _)| *status != MapStatus::Clean))
        .then_some(status);
        let parts = [
            status,
            facts.outcome.map(|outcome| look::outcome(ui, outcome)),
            win_rate.map(|rate| RichText::new(format!("{:.0}% won", 100.0 * rate))),
        ];
        let mut line = ui
            .new_child(UiBuilder::new().max_rect(bottom).layout(Layout::left_to_right(Align::Min)));
        for part in parts.into_iter().flatten() {
            line.add(Label::new(part.size(11.0)).truncate().show_tooltip_when_elided(false));
        }
    }

    /// Lets the row be dragged. Returns the new campaign, if another map was dropped on this level.
    fn take_drop(&self, ui: &Ui, response: &Response) -> Option<Campaign> {
        if response.drag_started() {
            DragAndDrop::set_payload(ui.ctx(), Dragged(self.path.to_owned(), self.level));
        }
        let index = self.level?;
        if response.dnd_hover_payload::<Dragged>().is_some() {
            ui.painter().rect_stroke(
                response.rect,
                3.0,
                ui.visuals().selection.stroke,
                StrokeKind::Inside,
            );
        }
        let Dragged(path, from) = &*response.dnd_release_payload::<Dragged>()?;
        let campaign = self.listing.campaign_with([path.as_path()]);
        let last = campaign.levels.len() - 1;
        let is_new = campaign.levels.len() > self.listing.campaign.levels.len();
        Some(moved(campaign, from.or(is_new.then_some(last))?.min(last), index))
    }

    fn menu(&self, ui: &mut Ui) -> Option<Command> {
        let campaign = &self.listing.campaign;
        let on_map = |command| Command::OnMap(self.path.to_owned(), Box::new(command));
        let mut entries = vec![("Open", Command::OpenRecent(self.path.to_owned()))];
        if let Some(index) = self.level {
            entries.push(("Play from here", Command::PlayCampaign(index)));
            entries.push((
                "Title, mode and seed",
                on_map(Command::ShowSection(crate::ui::Section::Play)),
            ));
            if index > 0 {
                entries.push((
                    "Move up",
                    Command::WriteCampaign(moved(campaign.clone(), index, index - 1)),
                ));
            }
            if index + 1 < campaign.levels.len() {
                entries.push((
                    "Move down",
                    Command::WriteCampaign(moved(campaign.clone(), index, index + 1)),
                ));
            }
            let mut without = campaign.clone();
            without.levels.remove(index);
            entries.push(("Take out of the campaign", Command::WriteCampaign(without)));
        } else {
            entries.push((
                "Add to the campaign",
                Command::WriteCampaign(self.listing.campaign_with([self.path])),
            ));
        }
        entries.push(("Duplicate…", on_map(Command::Name(Naming::Duplicate))));
        entries.push(("Rename…", on_map(Command::Name(Naming::Rename))));
        entries.push(("Delete…", on_map(Command::DeleteMap)));
        let mut asked = None;
        for (name, command) in entries {
            if ui.button(name).clicked() {
                asked = Some(command);
            }
        }
        asked
    }
}

fn moved(mut campaign: Campaign, from: usize, to: usize) -> Campaign {
    let level = campaign.levels.remove(from);
    campaign.levels.insert(to, level);
    campaign
}
