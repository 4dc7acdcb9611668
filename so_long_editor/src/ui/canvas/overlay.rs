//! A colour over each tile: the heat map, and the shade where the player cannot go.

use egui::{Color32, ColorImage, Mesh, TextureHandle};
use so_long_core::Position;

use super::super::analysis::Heat;
use super::CanvasView;
use super::overview::{TEXELS, WHOLE};
use crate::model::Area;

/// The most samples along a side, when the map is zoomed out too far for sprites.
const SAMPLES: usize = 320;
const SHADE: Color32 = Color32::from_rgba_premultiplied(0x2A, 0x02, 0x12, 0x98);
/// The heat map's scale, from near to far. It also grows lighter, for those who cannot tell the
/// hues.
const HEAT: [Color32; 4] = [
    Color32::from_rgb(0x25, 0x3C, 0xB8),
    Color32::from_rgb(0x1F, 0xB5, 0xA8),
    Color32::from_rgb(0x9B, 0xD9, 0x3C),
    Color32::from_rgb(0xFF, 0xE6, 0x55),
];

#[derive(Default)]
pub(super) struct Overlay {
    /// The zoomed-out texture, with the number of its verdict and whether it has the heat map.
    sampled: Option<((u64, bool, bool), TextureHandle)>,
}

impl Overlay {
    pub(super) fn draw(&mut self, view: &CanvasView, heat: Option<&Heat>) {
        let open_map = view.open_map;
        let grid = view.open_map.grid();
        let Some(verdict) = open_map.verdict() else { return };
        if grid.area().is_empty() {
            return;
        }
        let heat = heat.map(|heat| (&heat.distances, heat.farthest.max(1) as f32));
        let colour = |place: Position| match heat
            .and_then(|(distances, farthest)| Some(distances.get(place)? as f32 / farthest))
        {
            Some(share) => Some(heat_colour(share)),
            None => {
                let is_ground = || {
                    grid.cell(place).is_some_and(|symbol| {
                        let options = open_map.options();
                        options.tile(symbol).is_none_or(|tile| options.locked_exit().enters(tile))
                    })
                };
                (verdict.report.is_reachable(place) == Some(false) && is_ground()).then_some(SHADE)
            }
        };
        if view.shows_sprites() {
            let mut mesh = Mesh::default();
            for place in view.visible.places() {
                if let Some(colour) = colour(place) {
                    mesh.add_colored_rect(view.viewport.tile(place), colour);
                }
            }
            view.painter.add(mesh);
            return;
        }
        let subject = (verdict.number, verdict.is_complete, heat.is_some());
        self.sampled.take_if(|(shown, _)| *shown != subject);
        let (_, texture) = self.sampled.get_or_insert_with(|| {
            let (width, height) = (grid.width().min(SAMPLES), grid.height().min(SAMPLES));
            let samples = Area::new(Position::default(), width, height).places().map(|at| {
                Position::new(at.x * grid.width() / width, at.y * grid.height() / height)
            });
            let image = ColorImage::new(
                [width, height],
                samples.map(|place| colour(place).unwrap_or(Color32::TRANSPARENT)).collect(),
            );
            (subject, view.painter.ctx().load_texture("overlay", image, TEXELS))
        });
        view.painter.image(texture.id(), view.viewport.rect(&grid.area()), WHOLE, Color32::WHITE);
    }
}

pub(super) fn heat_colour(share: f32) -> Color32 {
    let along = share * (HEAT.len() - 1) as f32;
    let below = (along as usize).min(HEAT.len() - 2);
    HEAT[below].lerp_to_gamma(HEAT[below + 1], along - below as f32).gamma_multiply(0.55)
}
