//! The head of the campaign in the list: its title, its curve and its buttons.

use egui::{Align2, Button, Color32, FontId, Sense, Shape, Stroke, Ui, vec2};

use super::row::Facts;
use crate::model::{MapListing, Outcome};
use crate::platform;
use crate::ui::widgets::optional_text;
use crate::ui::{Command, Snapshot};

const PAR: Color32 = Color32::from_rgb(0x4D, 0x9F, 0xD0);
const DIFFICULTY: Color32 = Color32::from_rgb(0xE8, 0x4D, 0x6D);

pub(super) fn show(ui: &mut Ui, editor: Snapshot, listing: &MapListing) -> Option<Command> {
    let mut campaign = listing.campaign.clone();
    optional_text(ui, &mut campaign.title, "Campaign").accessible_name("Title of the campaign");
    let levels = Vec::from_iter(
        campaign.levels.iter().map(|level| Facts::of(editor, listing, &listing.file_of(level))),
    );
    draw_curve(ui, &levels);
    let mut asked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if ui.button("Play").accessible_name("Play the campaign").clicked() {
            asked = Some(Command::PlayCampaign(0));
        }
        let sort =
            ui.add_enabled(levels.iter().all(|level| !level.is_pending), Button::new("Sort"));
        if sort.on_hover_text("Put the levels that are won most often first").clicked() {
            let par = |level: &Facts| {
                if let Some(Outcome::Won(par)) = level.outcome { par } else { usize::MAX }
            };
            let rate = |level: &Facts| level.win_rate.unwrap_or(-1.0);
            let mut rows = Vec::from_iter(levels.iter().zip(campaign.levels.drain(..)));
            rows.sort_by(|(a, _), (b, _)| rate(b).total_cmp(&rate(a)).then(par(a).cmp(&par(b))));
            campaign.levels.extend(rows.into_iter().map(|(_, level)| level));
        }
        if platform::page_address().is_some() && ui.button("Share…").clicked() {
            asked = Some(Command::ShareCampaign);
        }
    });
    if campaign == listing.campaign { asked } else { Some(Command::WriteCampaign(campaign)) }
}

/// Draws how often each level is lost, and its par, from 0 at the bottom to the most at the top.
fn draw_curve(ui: &mut Ui, levels: &[Facts]) {
    let (frame, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::hover());
    response.on_hover_text("Difficulty is the share of games that a simulated player loses");
    ui.painter().rect_filled(frame, 4.0, ui.visuals().extreme_bg_color);
    let plot = frame.shrink(6.0).with_min_y(frame.min.y + 19.0);
    let par_of = |level: &Facts| {
        if let Some(Outcome::Won(par)) = level.outcome { Some(par as f32) } else { None }
    };
    let longest = levels.iter().filter_map(par_of).fold(1.0, f32::max);
    let pars = Vec::from_iter(levels.iter().map(|level| Some(par_of(level)? / longest)));
    let losses = Vec::from_iter(levels.iter().map(|level| Some(1.0 - level.win_rate? as f32)));
    for (shares, colour, name, side) in [
        (pars, PAR, "par", Align2::RIGHT_TOP),
        (losses, DIFFICULTY, "difficulty", Align2::LEFT_TOP),
    ] {
        let mut points = Vec::new();
        for (index, share) in shares.iter().enumerate() {
            if let Some(share) = share {
                points.push(
                    plot.lerp_inside(vec2((index as f32 + 0.5) / levels.len() as f32, 1.0 - share)),
                );
            }
        }
        ui.painter().extend(points.iter().map(|&point| Shape::circle_filled(point, 3.0, colour)));
        ui.painter().line(points, Stroke::new(1.5, colour));
        ui.painter().text(
            side.pos_in_rect(&frame.shrink(3.0)),
            side,
            name,
            FontId::proportional(11.0),
            colour,
        );
    }
}
