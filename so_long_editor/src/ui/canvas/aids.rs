//! What helps to read the map: markers, beats, the screen's outline, and numbers at the pointer.

use std::collections::HashSet;

use egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Shape, Stroke, Visuals, vec2};
use so_long_core::render::Theme;
use so_long_core::text::count;
use so_long_core::{Direction, Position, Tile};

use super::super::analysis::Heat;
use super::CanvasView;
use super::overlay::heat_colour;
use crate::model::Area;
use crate::scene::NIGHT;
use crate::ui::widgets::look;

const BEAT: Color32 = Color32::from_rgb(0xC9, 0xA2, 0xFF);
const DANGER: Color32 = Color32::from_rgba_premultiplied(0xD0, 0x28, 0x40, 0xD0);
const SCREEN: Color32 = Color32::from_rgb(0xFF, 0xB8, 0x3C);

/// Where the player and the exit are, for when they are too small to see.
#[derive(Default)]
pub(super) struct Markers(Vec<(Tile, Position)>);

impl Markers {
    pub(super) fn draw(&mut self, view: &CanvasView, theme: &Theme) {
        if let Some(verdict) = view.open_map.verdict() {
            self.0.clone_from(&verdict.pieces);
        }
        if view.shows_sprites() {
            return;
        }
        for &(tile, place) in &self.0 {
            let [red, green, blue] = theme.colour_of(Some(tile));
            let middle = view.viewport.tile(place).center();
            view.painter.circle(
                middle,
                7.5,
                Color32::from_rgb(red, green, blue),
                Stroke::new(1.5, NIGHT),
            );
            let letter = view.open_map.options().symbol(tile).unwrap_or('?');
            view.painter.text(
                middle,
                Align2::CENTER_CENTER,
                letter,
                FontId::monospace(11.0),
                NIGHT,
            );
        }
    }
}

/// Clears the room beside a short row, where there is nothing, not even a grid.
pub(super) fn void(view: &CanvasView, visuals: &Visuals) {
    if !view.shows_sprites() {
        return;
    }
    let grid = view.open_map.grid();
    let mut mesh = Mesh::default();
    for y in view.visible.y.clone() {
        let area = Area {
            x: grid.row_length(y).max(view.visible.x.start)..view.visible.x.end,
            y: y..y + 1,
        };
        if !area.is_empty() {
            mesh.add_colored_rect(view.viewport.rect(&area), look::backdrop(visuals));
        }
    }
    view.painter.add(mesh);
}

/// Outlines the beats and shades them only lightly, so that the distances still show through.
pub(super) fn beats(view: &CanvasView, beats: &HashSet<Position>) {
    let mut mesh = Mesh::default();
    let seen = beats.iter().filter(|&&place| view.visible.contains(place));
    for &place in seen.take(40_000) {
        let tile = view.viewport.tile(place);
        mesh.add_colored_rect(tile, BEAT.gamma_multiply(0.12));
        let inner = tile.shrink((tile.width() / 12.0).max(1.0));
        for (side, edge) in [
            (Direction::Up, tile.with_max_y(inner.min.y)),
            (Direction::Down, tile.with_min_y(inner.max.y)),
            (Direction::Left, tile.with_max_x(inner.min.x)),
            (Direction::Right, tile.with_min_x(inner.max.x)),
        ] {
            if place.step(side).is_none_or(|beside| !beats.contains(&beside)) {
                mesh.add_colored_rect(edge, BEAT);
            }
        }
    }
    view.painter.add(mesh);
}

/// Draws a square on each tile whose area says how often an enemy is there.
pub(super) fn danger(view: &CanvasView, danger: &[(Position, f32)]) {
    let most = danger.iter().map(|&(_, share)| share).fold(0.0, f32::max);
    let mut mesh = Mesh::default();
    for &(place, share) in
        danger.iter().filter(|(place, _)| view.visible.contains(*place)).take(40_000)
    {
        let tile = view.viewport.tile(place);
        let side = tile.size() * (0.8 * (share / most).sqrt()).max(0.1);
        mesh.add_colored_rect(Rect::from_center_size(tile.center(), side), DANGER);
    }
    view.painter.add(mesh);
    let here = danger
        .iter()
        .find(|(place, _)| *place == view.open_map.cursor)
        .map_or(0.0, |&(_, share)| share);
    let text = format!("An enemy is at the cursor in {:.0}% of the rounds", 100.0 * here);
    tag(
        view,
        view.painter.clip_rect().left_top() + vec2(34.0, 24.0),
        Align2::LEFT_TOP,
        text,
        Color32::WHITE,
    );
}

/// Outlines the tiles that a window can show without scrolling.
pub(super) fn screen(view: &CanvasView) {
    let settings = view.open_map.config().settings();
    let (width, height) = settings.screen();
    let side = settings.tile_size();
    let fitting = Area::new(Position::default(), (width / side) as usize, (height / side) as usize);
    let clip = view.painter.clip_rect();
    let rect = view.viewport.rect(&fitting).intersect(clip.expand(4.0));
    if rect.is_positive() {
        let corners = [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
            rect.left_top(),
        ];
        view.painter.extend(Shape::dashed_line(&corners, Stroke::new(2.0, SCREEN), 9.0, 5.0));
    }
    let text =
        format!("{width}×{height} fits {}×{} tiles of {side} px", fitting.x.len(), fitting.y.len());
    tag(view, clip.right_top() + vec2(-10.0, 24.0), Align2::RIGHT_TOP, text, SCREEN);
}

/// Shows the size of a drag, and the heat map's number and scale.
pub(super) fn readouts(view: &CanvasView, heat: Option<&Heat>, visuals: &Visuals) {
    let cursor = view.open_map.cursor;
    let clip = view.painter.clip_rect();
    let size =
        view.open_map.tools.dragged_area().map(|area| format!("{}×{}", area.x.len(), area.y.len()));
    let steps = || heat?.distances.get(cursor).map(|steps| count(steps, "step"));
    if let Some(text) = size.or_else(steps) {
        tag(
            view,
            view.viewport.tile(cursor).right_top() + vec2(8.0, -6.0),
            Align2::LEFT_BOTTOM,
            text,
            Color32::WHITE,
        );
    }
    let Some(heat) = heat else { return };
    let bar = Rect::from_min_size(clip.left_bottom() + vec2(44.0, -26.0), vec2(140.0, 10.0));
    view.painter.rect_filled(
        bar.expand2(vec2(8.0, 6.0)).with_min_y(bar.min.y - 20.0),
        4.0,
        visuals.panel_fill,
    );
    for step in 0..35 {
        let part =
            Rect::from_min_size(bar.min + vec2(4.0 * step as f32, 0.0), vec2(4.0, bar.height()));
        view.painter.rect_filled(part, 0.0, heat_colour(step as f32 / 34.0).to_opaque());
    }
    for (at, side, text) in [
        (bar.left_top(), Align2::LEFT_BOTTOM, "0".into()),
        (bar.right_top(), Align2::RIGHT_BOTTOM, count(heat.farthest, "step")),
    ] {
        view.painter.text(
            at - vec2(0.0, 2.0),
            side,
            text,
            FontId::proportional(12.0),
            visuals.text_color(),
        );
    }
}

fn tag(view: &CanvasView, at: Pos2, side: Align2, text: String, colour: Color32) {
    let text = view.painter.layout_no_wrap(text, FontId::proportional(13.0), colour);
    let rect = side.anchor_size(at, text.size());
    view.painter.rect_filled(rect.expand(4.0), 4.0, NIGHT.gamma_multiply(0.9));
    view.painter.galley(rect.min, text, colour);
}
