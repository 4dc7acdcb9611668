//! A theme's pictures in one texture, so that a whole frame is one mesh.

use egui::{
    Color32, ColorImage, Context, Mesh, Rect, TextureFilter, TextureHandle, TextureOptions, pos2,
    vec2,
};
use image::{RgbaImage, imageops};
use so_long_core::render::{Picture, Sprite, Theme};
use so_long_core::text::Symbol;
use so_long_core::{Edge, MapOptions, Position, Tile};

use super::Viewport;
use crate::model::Area;

/// Every graphics card takes a texture of this side.
const WIDTH: u32 = 2048;

pub(crate) struct Atlas {
    theme: Theme,
    texture: TextureHandle,
    places: Vec<Rect>,
    tile_pixels: u32,
}

pub(crate) fn as_image(picture: &Picture) -> RgbaImage {
    let side = picture.side() as u32;
    RgbaImage::from_raw(side, side, picture.rgba().to_vec()).expect("a picture is square")
}

impl Atlas {
    /// Pictures far larger than `tile_pixels` are shrunk first, or they would shimmer.
    pub(crate) fn new(context: &Context, theme: Theme, tile_pixels: u32) -> Self {
        let mut largest = tile_pixels.max(16).saturating_mul(2);
        let (corners, bottom) = loop {
            let (corners, bottom) = lay_out(theme.pictures(), largest);
            if bottom <= WIDTH || largest <= 4 {
                break (corners, bottom);
            }
            largest = largest.min(WIDTH) * 3 / 4;
        };
        let pictures =
            Vec::from_iter(theme.pictures().iter().map(|picture| prepared(picture, largest)));
        let mut grid = RgbaImage::new(WIDTH, bottom);
        for (picture, &(left, top)) in pictures.iter().zip(&corners) {
            // Each edge is repeated outwards, or neighbours would bleed in at fractional zoom.
            let inside = |at: u32| at.saturating_sub(1).min(picture.width() - 1);
            let framed = RgbaImage::from_fn(picture.width() + 2, picture.width() + 2, |x, y| {
                *picture.get_pixel(inside(x), inside(y))
            });
            imageops::replace(&mut grid, &framed, left.into(), top.into());
        }
        let size = vec2(WIDTH as f32, bottom as f32);
        let place = |(picture, &(x, y)): (&RgbaImage, &(u32, u32))| {
            Rect::from_min_size(
                pos2((x + 1) as f32 / size.x, (y + 1) as f32 / size.y),
                egui::Vec2::splat(picture.width() as f32) / size,
            )
        };
        let image = ColorImage::from_rgba_premultiplied([WIDTH as usize, bottom as usize], &grid);
        let options =
            TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
        Self {
            texture: context.load_texture("atlas", image, options),
            places: pictures.iter().zip(&corners).map(place).collect(),
            theme,
            tile_pixels,
        }
    }

    /// Returns an atlas that also has a look for each of these letters.
    pub(crate) fn with_letters(&self, context: &Context, options: &MapOptions) -> Self {
        Self::new(context, self.theme.clone().with_letters(options), self.tile_pixels)
    }

    pub(crate) fn theme(&self) -> &Theme {
        &self.theme
    }

    /// Returns a mesh with the floors and walls of an `area` of the `whole` map, to add sprites to. `is_wall` gives
    /// `None` where there is no ground at all.
    pub(crate) fn ground(
        &self,
        whole: &Area,
        area: &Area,
        viewport: &Viewport,
        is_wall: impl Fn(Position) -> Option<bool>,
    ) -> Mesh {
        // Each tile is asked about by six neighbours, so the answers are kept.
        let around = Area {
            x: area.x.start.saturating_sub(1)..area.x.end + 1,
            y: area.y.start.saturating_sub(1)..area.y.end + 1,
        };
        let walls: Vec<Option<bool>> = around.places().map(is_wall).collect();
        let known = |place: Position| {
            walls[(place.y - around.y.start) * around.x.len() + place.x - around.x.start]
        };
        let mut mesh = self.mesh();
        mesh.reserve_vertices(4 * walls.len());
        mesh.reserve_triangles(2 * walls.len());
        for place in area.places().filter(|&place| known(place).is_some()) {
            let edge = Edge::at(place, whole.x.end, whole.y.end);
            for picture in self.theme.ground(place, edge, |beside| known(beside) == Some(true)) {
                mesh.add_rect_with_uv(viewport.tile(place), self.places[picture], Color32::WHITE);
            }
        }
        mesh
    }

    /// Returns an empty mesh, to add sprites to.
    pub(crate) fn mesh(&self) -> Mesh {
        Mesh::with_texture(self.texture.id())
    }

    pub(crate) fn add(&self, mesh: &mut Mesh, sprite: Sprite, rect: Rect) {
        mesh.add_rect_with_uv(rect, self.places[self.theme.picture_of(sprite)], Color32::WHITE);
    }

    /// Works like `add`, but leaves out a plain floor or wall, which the ground shows already.
    pub(crate) fn add_piece(&self, mesh: &mut Mesh, sprite: Sprite, rect: Rect) {
        if !matches!(sprite, Sprite::Tile(Tile::Floor | Tile::Wall)) {
            self.add(mesh, sprite, rect);
        }
    }

    /// Returns what stands for a character of a map that is not being played.
    pub(crate) fn sprite_of(&self, symbol: impl Into<Symbol>, options: &MapOptions) -> Sprite {
        let symbol = symbol.into();
        match (symbol, options.tile(symbol)) {
            (Symbol::Char(letter), Some(tile)) => self.theme.for_letter(letter, Sprite::Tile(tile)),
            _ => Sprite::Unknown,
        }
    }

    /// Adds the faint trace of a sprite that has left its place.
    pub(crate) fn add_shadow(&self, mesh: &mut Mesh, sprite: Sprite, rect: Rect) {
        mesh.add_rect_with_uv(
            rect,
            self.places[self.theme.picture_of(sprite)],
            Color32::from_white_alpha(45),
        );
    }

    /// Returns a sprite that is half there.
    pub(crate) fn ghost(&self, sprite: Sprite, rect: Rect) -> Mesh {
        let mut mesh = self.mesh();
        mesh.add_rect_with_uv(
            rect,
            self.places[self.theme.picture_of(sprite)],
            Color32::from_white_alpha(150),
        );
        mesh
    }

    pub(crate) fn image(&self, sprite: Sprite, side: f32) -> egui::Image<'static> {
        egui::Image::from_texture((self.texture.id(), egui::Vec2::splat(side)))
            .uv(self.places[self.theme.picture_of(sprite)])
    }
}

/// Returns the corner of each picture with its frame of one pixel, and the height of them all.
fn lay_out(pictures: &[Picture], largest: u32) -> (Vec<(u32, u32)>, u32) {
    let mut x = 0;
    let mut y = 0;
    let mut bottom = 0;
    let mut corners = Vec::new();
    for picture in pictures {
        let side = (picture.side() as u32).min(largest) + 2;
        if x + side > WIDTH {
            x = 0;
            y = bottom;
        }
        corners.push((x, y));
        x += side;
        bottom = bottom.max(y + side);
    }
    (corners, bottom)
}

/// Shrinks a picture for the atlas. Its colours are premultiplied, so that averaging does not
/// darken the edges.
pub(crate) fn prepared(picture: &Picture, largest: u32) -> RgbaImage {
    let mut image = as_image(picture);
    for pixel in image.pixels_mut() {
        let [red, green, blue, alpha] = pixel.0;
        pixel.0 = Color32::from_rgba_unmultiplied(red, green, blue, alpha).to_array();
    }
    if image.width() > largest { imageops::thumbnail(&image, largest, largest) } else { image }
}
