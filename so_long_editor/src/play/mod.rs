//! The tile game in a window: its own, or the editor's.

mod campaign;
mod finale;
mod font;
mod hud;
mod level_list;
mod records;
mod stage;
#[cfg(test)]
mod tests;
mod touch;
mod view;

use egui::{Context, Ui, Vec2, ViewportCommand};
use so_long_core::game::{Event, Game, Replay};
use so_long_core::render::Theme;

pub(crate) use view::{Driver, GameView};

use crate::error::Error;
use crate::scene::Atlas;
pub(crate) use campaign::Campaign;
pub(crate) use records::Records;

/// A tile's side until the screen is known, and the least that is chosen for a map that fits.
pub(crate) const USUAL_TILE: u32 = 32;
const LARGEST_WINDOW: Vec2 = Vec2::new(3840.0, 2160.0);

pub(crate) fn open(
    name: &str,
    levels: Vec<(String, Game)>,
    theme: Theme,
    tile_size: Option<u32>,
    mut on_event: impl FnMut(Event),
) -> Result<(), Error> {
    let least = if levels.len() > 1 { level_list::LEAST_TILES } else { Vec2::ZERO };
    let tiles = levels.iter().map(|(_, game)| stage::size_of(game.map())).fold(least, Vec2::max);
    let records = Records::open(crate::platform::storage::records_file());
    let mut campaign = Campaign::new(name, levels, tile_size.unwrap_or(USUAL_TILE), records);
    run(name, tiles, theme, tile_size, move |ui, atlas| {
        for event in campaign.show(ui, atlas) {
            on_event(event);
        }
        campaign.is_closed
    })
}

pub(crate) fn watch(
    name: &str,
    replay: Replay,
    theme: Theme,
    tile_size: Option<u32>,
    mut on_event: impl FnMut(Event),
) -> Result<(), Error> {
    let tiles = stage::size_of(replay.game().map());
    let mut view = GameView::new(Driver::Solver(replay), tile_size.unwrap_or(USUAL_TILE), "quit");
    run(name, tiles, theme, tile_size, move |ui, atlas| {
        for event in view.show(ui, atlas) {
            on_event(event);
        }
        view.request.is_some()
    })
}

/// Opens a window for so many `tiles`. `show` draws a frame, and returns whether to close.
fn run(
    name: &str,
    tiles: Vec2,
    theme: Theme,
    tile_size: Option<u32>,
    mut show: impl FnMut(&mut Ui, &Atlas) -> bool,
) -> Result<(), Error> {
    let size = with_bar((tiles * tile_size.unwrap_or(USUAL_TILE) as f32).min(LARGEST_WINDOW), 1.0);
    crate::platform::open_window(&format!("so_long - {name}"), size, Vec2::splat(96.0), |context| {
        let sharpest = tile_size.unwrap_or(stage::LARGEST_CHOSEN_TILE as u32);
        let atlas =
            Atlas::new(context, theme, (sharpest as f32 * context.pixels_per_point()) as u32);
        let mut is_sized = false;
        move |ui: &mut Ui| {
            if !std::mem::replace(&mut is_sized, true) {
                fit_to_screen(ui.ctx(), tiles, tile_size);
            }
            if show(ui, &atlas) {
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
        }
    })
}

fn with_bar(stage: Vec2, pixels_per_point: f32) -> Vec2 {
    stage + Vec2::new(0.0, hud::bar_height(stage.x, pixels_per_point))
}

/// Fits the window to the screen, whose size is only known once the window is open.
fn fit_to_screen(context: &Context, tiles: Vec2, tile_size: Option<u32>) {
    let Some(monitor) = context.input(|input| input.viewport().monitor_size) else { return };
    let density = context.pixels_per_point();
    let size = with_bar(stage::window_size(tiles, monitor, tile_size, density), density);
    if (size - context.content_rect().size()).abs().max_elem() >= 1.0 {
        context.send_viewport_cmd(ViewportCommand::InnerSize(size));
        // The window grows around its middle, as far as the screen allows.
        if let Some(now) = context
            .input(|input| input.viewport().outer_rect)
            .filter(|now| now.max.x <= monitor.x && now.min.x >= 0.0)
        {
            let corner =
                (now.center() - size / 2.0).min((monitor - size).to_pos2()).max(egui::Pos2::ZERO);
            context.send_viewport_cmd(ViewportCommand::OuterPosition(corner));
        }
    }
}
