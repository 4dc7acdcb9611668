//! A map in a small picture.

use egui::{Color32, Mesh, Rect, Vec2, vec2};
use so_long_core::render::Sprite;
use so_long_core::{Position, Tile};

use super::{Atlas, Viewport};
use crate::model::{Area, Thumbnail};

/// Below this many points a tile is a coloured square.
const SMALLEST_SPRITE: f32 = 2.5;

/// Returns the thumbnail as large as fits in the middle of `room`. It is in the user's own art if
/// there is any, since the built-in art is too dark at this size.
pub(crate) fn thumbnail_mesh(thumbnail: &Thumbnail, room: Rect, atlas: &Atlas) -> Mesh {
    let width = thumbnail.width.max(1);
    let area = Area::new(Position::default(), width, thumbnail.cells.len() / width);
    let cells = vec2(width as f32, area.y.len().max(1) as f32);
    let side = (room.size() / cells).min_elem();
    let cell = |place: Position| {
        *thumbnail.cells.get(place.y * width + place.x).filter(|_| place.x < width)?
    };
    if side >= SMALLEST_SPRITE && atlas.theme().has_texture(Tile::Wall) {
        let middle = [f64::from(cells.x) / 2.0, f64::from(cells.y) / 2.0];
        let viewport = Viewport::new(room, middle, side.floor().into(), 1.0);
        let mut mesh =
            atlas.ground(&area, &area, &viewport, |place| Some(cell(place)? == Some(Tile::Wall)));
        for place in area.places() {
            if let Some(tile) = cell(place) {
                atlas.add_piece(
                    &mut mesh,
                    tile.map_or(Sprite::Unknown, Sprite::Tile),
                    viewport.tile(place),
                );
            }
        }
        return mesh;
    }
    let mut mesh = Mesh::default();
    let corner = room.center() - cells * side / 2.0;
    for place in area.places() {
        let Some(tile) = cell(place) else { continue };
        let [red, green, blue] = atlas.theme().colour_of(tile);
        let square = Rect::from_min_size(
            corner + vec2(place.x as f32, place.y as f32) * side,
            Vec2::splat(side),
        );
        mesh.add_colored_rect(square, Color32::from_rgb(red, green, blue));
    }
    mesh
}
