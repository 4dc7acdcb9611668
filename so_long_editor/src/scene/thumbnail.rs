//! A map as a few coloured squares.

use egui::{Color32, Mesh, Rect, Vec2, vec2};
use so_long_core::render::Theme;

use crate::model::Thumbnail;

/// Returns the thumbnail as large as fits in the middle of `room`.
pub(crate) fn thumbnail_mesh(thumbnail: &Thumbnail, room: Rect, theme: &Theme) -> Mesh {
    let width = thumbnail.width.max(1);
    let cells = vec2(width as f32, (thumbnail.cells.len() / width).max(1) as f32);
    let side = (room.size() / cells).min_elem();
    let mut mesh = Mesh::default();
    let corner = room.center() - cells * side / 2.0;
    for (index, &cell) in thumbnail.cells.iter().enumerate() {
        let Some(tile) = cell else { continue };
        let [red, green, blue] = theme.colour_of(tile);
        let at = vec2((index % width) as f32, (index / width) as f32);
        let square = Rect::from_min_size(corner + at * side, Vec2::splat(side));
        mesh.add_colored_rect(square, Color32::from_rgb(red, green, blue));
    }
    mesh
}
