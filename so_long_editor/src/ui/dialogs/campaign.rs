//! Puts levels in order, gives them titles, and shows how hard each is.

use std::path::PathBuf;

use egui::{
    Align2, Button, Color32, ComboBox, DragValue, FontId, Id, ScrollArea, Sense, Shape, Stroke,
    TextEdit, Ui, vec2,
};
use so_long_core::game::Mode;
use so_long_core::lint::Severity;
use so_long_core::project::{Campaign, CampaignLevel};
use so_long_core::text::printable;

use super::super::levels::{Levels, Row};
use super::super::{Command, Snapshot};
use super::{Answer, Reply, buttons};
use crate::model::Outcome;
use crate::platform;
use crate::ui::widgets::look;

const PAR: Color32 = Color32::from_rgb(0x4D, 0x9F, 0xD0);
const RISK: Color32 = Color32::from_rgb(0xE8, 0x4D, 0x6D);

/// What a level's row has asked for, besides a change to the level itself.
enum Request {
    Play,
    Remove,
    /// The level with this index comes to the place of the row's.
    Take(usize),
}

pub(super) fn show(
    ui: &mut Ui,
    levels: &mut Levels,
    refusal: Option<&str>,
    editor: Snapshot,
) -> Reply {
    levels.follow(ui.ctx(), true);
    let mut campaign = levels.campaign.clone();
    let mut played = None;
    platform::announce(&format!(
        "Campaign. {}",
        so_long_core::text::count(campaign.levels.len(), "level")
    ));
    ui.horizontal(|ui| {
        ui.heading("Campaign");
        optional_text(ui, &mut campaign.title, "Its title", ui.available_width())
            .accessible_name("Title of the campaign");
    });
    if campaign.levels.is_empty() {
        ui.label("A campaign is a list of levels that are played in order. Add the first one.");
    } else {
        draw_curve(ui, &levels.rows);
    }
    let tallest = (ui.ctx().content_rect().height() - 320.0).max(90.0);
    ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| {
        let mut asked = None;
        for (index, (level, row)) in campaign.levels.iter_mut().zip(&levels.rows).enumerate() {
            asked =
                show_row(ui, index, level, row).map(|request| (index, request)).or(asked.take());
        }
        match asked {
            Some((index, Request::Play)) => played = Some(index),
            Some((index, Request::Remove)) => drop(campaign.levels.remove(index)),
            Some((index, Request::Take(other))) if other < campaign.levels.len() => {
                let level = campaign.levels.remove(other);
                campaign.levels.insert(index, level);
            }
            _ => {}
        }
    });
    add_levels(ui, &mut campaign, levels, editor);
    match refusal {
        Some(reason) => {
            ui.colored_label(ui.visuals().error_fg_color, format!("Not changed: {reason}."))
        }
        None => ui.weak("Each change goes into so_long.toml at once."),
    };
    let mut choices = vec![("Close", Answer::Cancel)];
    if platform::page_address().is_some() && !campaign.levels.is_empty() {
        choices.insert(0, ("Share…", Answer::Confirm));
    }
    match (buttons(ui, &choices), played) {
        (Some(Answer::Confirm), _) => Reply::CloseWith(Command::ShareCampaign),
        (Some(_), _) => Reply::Close,
        (None, Some(index)) => Reply::CloseWith(Command::PlayCampaign(index)),
        _ if campaign != levels.campaign => Reply::StayWith(Command::WriteCampaign(campaign)),
        _ => Reply::Stay,
    }
}

fn show_row(ui: &mut Ui, index: usize, level: &mut CampaignLevel, row: &Row) -> Option<Request> {
    let number = index + 1;
    let mut request = None;
    let file = printable(&level.path.to_string_lossy()).into_owned();
    let shown = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let handle = ui.dnd_drag_source(Id::unique(("level", index)), index, |ui| {
            ui.monospace(format!(":: {number:>2}"))
        });
        handle
            .response
            .accessible_name(format!("Drag level {number}"))
            .on_hover_text("Drag it to another place");
        if ui
            .add_enabled(index > 0, Button::new("Up"))
            .accessible_name(format!("Move level {number} up"))
            .clicked()
        {
            request = Some(Request::Take(index - 1));
        }
        optional_text(ui, &mut level.title, &file, 170.0)
            .accessible_name(format!("Title of level {number}"))
            .on_hover_text(&file);
        let mode_name = |mode: Option<Mode>| mode.map_or("auto", Mode::name);
        ComboBox::from_id_salt(index).width(90.0).selected_text(mode_name(level.mode)).show_ui(
            ui,
            |ui| {
                for mode in [None].into_iter().chain(Mode::ALL.iter().copied().map(Some)) {
                    ui.selectable_value(&mut level.mode, mode, mode_name(mode));
                }
            },
        );
        let mut seed = level.seed.unwrap_or(0);
        let field = DragValue::new(&mut seed)
            .prefix("seed ")
            .speed(0.1)
            .range(0..=u32::MAX)
            .clamp_existing_to_range(false);
        if ui.add(field).accessible_name(format!("Seed of level {number}")).changed() {
            level.seed = Some(seed);
        }
        let play = ui.add_enabled(row.game.is_some(), Button::new("Play"));
        if play.accessible_name(format!("Play from level {number}")).clicked() {
            request = Some(Request::Play);
        }
        if ui
            .button("×")
            .accessible_name(format!("Remove level {number}"))
            .on_hover_text("The map itself stays")
            .clicked()
        {
            request = Some(Request::Remove);
        }
        match (row.trouble(), row.outcome) {
            (Some(trouble), _) => ui.colored_label(look::bad(ui, Severity::Error), trouble),
            (None, Some(outcome)) => {
                let risk = row.rating.map(|rating| format!(", risk {:.2}", rating.risk()));
                ui.label(outcome.in_words() + &risk.unwrap_or_default())
            }
            (None, None) => ui.weak("solving…"),
        };
    });
    let place = shown.response;
    if place.dnd_hover_payload::<usize>().is_some() {
        ui.painter().rect_stroke(
            place.rect,
            3.0,
            ui.visuals().selection.stroke,
            egui::StrokeKind::Outside,
        );
    }
    place.dnd_release_payload::<usize>().map(|dragged| Request::Take(*dragged)).or(request)
}

/// Offers the maps that are not in the campaign yet.
fn add_levels(ui: &mut Ui, campaign: &mut Campaign, levels: &Levels, editor: Snapshot) {
    const MOST_OFFERED: usize = 300;
    let listed = editor
        .project
        .listing()
        .into_iter()
        .flat_map(|listing| listing.maps.iter().map(PathBuf::as_path));
    let open = editor.documents.all().iter().filter_map(|map| map.path());
    let mut offered: Vec<PathBuf> = Vec::new();
    for path in listed.chain(open).filter_map(|map| levels.path_of(map)) {
        if offered.len() < MOST_OFFERED
            && !offered.contains(&path)
            && campaign.levels.iter().all(|level| level.path != path)
        {
            offered.push(path);
        }
    }
    // A level has a seed from the start, so that its par is the same for everybody.
    let new_level = |path: &PathBuf| {
        let mut level = CampaignLevel::new(path.clone());
        level.seed = Some(0);
        level
    };
    ui.horizontal_wrapped(|ui| {
        ui.add_enabled_ui(!offered.is_empty(), |ui| {
            ui.menu_button("Add a level", |ui| {
                ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                    for path in &offered {
                        if ui.button(printable(&path.to_string_lossy())).clicked() {
                            campaign.levels.push(new_level(path));
                        }
                    }
                });
            });
            if ui.button("Add all").clicked() {
                campaign.levels.extend(offered.iter().map(new_level));
            }
        });
        if editor.documents.all().iter().any(|map| map.path().is_none()) {
            ui.weak("A new map can be added once it is saved.");
        }
    });
}

/// Draws par and risk along the campaign, each from 0 at the bottom to its most at the top.
fn draw_curve(ui: &mut Ui, rows: &[Row]) {
    let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), 110.0), Sense::hover());
    ui.painter().rect_filled(frame, 4.0, ui.visuals().extreme_bg_color);
    let plot = frame.shrink(10.0).with_min_y(frame.min.y + 26.0);
    let par_of =
        |row: &Row| if let Some(Outcome::Won(par)) = row.outcome { Some(par as f32) } else { None };
    let longest = rows.iter().filter_map(par_of).fold(1.0, f32::max);
    let pars = Vec::from_iter(rows.iter().map(|row| Some(par_of(row)? / longest)));
    let risks = Vec::from_iter(rows.iter().map(|row| Some(row.rating?.risk() as f32)));
    for (shares, colour, name, side) in [
        (pars, PAR, format!("par, up to {longest}"), Align2::LEFT_TOP),
        (risks, RISK, "risk, up to 1".to_owned(), Align2::RIGHT_TOP),
    ] {
        let point = |(index, share): (usize, &Option<f32>)| {
            Some(plot.lerp_inside(vec2((index as f32 + 0.5) / rows.len() as f32, 1.0 - (*share)?)))
        };
        let points = Vec::from_iter(shares.iter().enumerate().filter_map(point));
        ui.painter().extend(points.iter().map(|&point| Shape::circle_filled(point, 3.5, colour)));
        ui.painter().line(points, Stroke::new(2.0, colour));
        ui.painter().text(
            side.pos_in_rect(&frame.shrink(6.0)),
            side,
            name,
            FontId::proportional(12.0),
            colour,
        );
    }
}

/// Shows a field for a text that may be left out.
fn optional_text(
    ui: &mut Ui,
    value: &mut Option<String>,
    hint: &str,
    width: f32,
) -> egui::Response {
    let mut text = value.clone().unwrap_or_default();
    let response = ui.add(TextEdit::singleline(&mut text).hint_text(hint).desired_width(width));
    if response.changed() {
        *value = (!text.is_empty()).then_some(text);
    }
    response
}
