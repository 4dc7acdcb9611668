//! The map at one texel a tile, for the minimap and for zooming far out.

use std::time::Duration;

use egui::{
    Color32, ColorImage, Context, Painter, Rect, TextureFilter, TextureHandle, TextureOptions, pos2,
};
use so_long_core::render::Theme;
use so_long_core::{MapOptions, Position, Tile};

use crate::model::{Area, OpenMap};
use crate::platform::Instant;
use crate::scene::Viewport;

const CHUNK: usize = 256;
/// What a frame may spend on chunks. The rest wait for the next.
const BUDGET: Duration = Duration::from_millis(2);
/// Textures shrink with linear filtering, because taking the nearest texel would lose thin walls.
pub(super) const TEXELS: TextureOptions = TextureOptions {
    minification: TextureFilter::Linear,
    mipmap_mode: Some(TextureFilter::Linear),
    ..TextureOptions::NEAREST
};
pub(super) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

#[derive(Default)]
pub(super) struct Overview {
    subject: Option<(Area, MapOptions)>,
    /// A colour for each of [`Tile::ALL`], and last one for an unknown character.
    colours: Vec<Color32>,
    columns: usize,
    chunks: Vec<Chunk>,
}

struct Chunk {
    area: Area,
    texture: Option<TextureHandle>,
    is_stale: bool,
}

impl Overview {
    pub(super) fn note_changes(&mut self, open_map: &OpenMap, changed: &[Area], theme: &Theme) {
        let map = open_map.grid().area();
        if self
            .subject
            .as_ref()
            .is_none_or(|(area, options)| *area != map || options != open_map.options())
        {
            let grid = Area::new(
                Position::default(),
                map.x.len().div_ceil(CHUNK),
                map.y.len().div_ceil(CHUNK),
            );
            let chunk = |at: Position| Chunk {
                area: Area::new(Position::new(at.x * CHUNK, at.y * CHUNK), CHUNK, CHUNK)
                    .within(&map),
                texture: None,
                is_stale: true,
            };
            let colours =
                Tile::ALL.iter().copied().map(Some).chain([None]).map(|tile| theme.colour_of(tile));
            *self = Self {
                colours: colours
                    .map(|[red, green, blue]| Color32::from_rgb(red, green, blue))
                    .collect(),
                columns: grid.x.len(),
                chunks: grid.places().map(chunk).collect(),
                subject: Some((map.clone(), open_map.options().clone())),
            };
        }
        for area in changed.iter().map(|area| area.within(&map)).filter(|area| !area.is_empty()) {
            let touched = Area {
                x: area.x.start / CHUNK..area.x.end.div_ceil(CHUNK),
                y: area.y.start / CHUNK..area.y.end.div_ceil(CHUNK),
            };
            for at in touched.places() {
                self.chunks[at.y * self.columns + at.x].is_stale = true;
            }
        }
    }

    /// Redraws the stale chunks, those in view first.
    pub(super) fn refresh(&mut self, context: &Context, open_map: &OpenMap, visible: &Area) {
        let start = Instant::now();
        let grid = open_map.grid();
        let options = open_map.options();
        let colour = |place| match grid.cell(place) {
            Some(symbol) => {
                self.colours[options.tile(symbol).map_or(Tile::ALL.len(), |tile| tile as usize)]
            }
            None => Color32::TRANSPARENT,
        };
        let mut stale: Vec<&mut Chunk> =
            self.chunks.iter_mut().filter(|chunk| chunk.is_stale).collect();
        stale.sort_by_key(|chunk| chunk.area.within(visible).is_empty());
        for chunk in stale {
            if start.elapsed() > BUDGET {
                return context.request_repaint();
            }
            let mut pixels = Vec::with_capacity(CHUNK * CHUNK);
            for y in chunk.area.y.clone() {
                pixels.extend(chunk.area.x.clone().map(|x| colour(Position::new(x, y))))
            }
            let image = ColorImage::new([chunk.area.x.len(), chunk.area.y.len()], pixels);
            chunk.texture = Some(context.load_texture("overview", image, TEXELS));
            chunk.is_stale = false;
        }
    }

    pub(super) fn draw(&self, painter: &Painter, viewport: &Viewport, visible: &Area) {
        for chunk in self.chunks.iter().filter(|chunk| !chunk.area.within(visible).is_empty()) {
            if let Some(texture) = &chunk.texture {
                painter.image(texture.id(), viewport.rect(&chunk.area), WHOLE, Color32::WHITE);
            }
        }
    }
}
