//! What is drawn over the map: the grid, the route, faults, the cursor and the rulers.

use egui::{Align2, Color32, FontId, Mesh, Rect, Shape, Stroke, StrokeKind, Vec2, Visuals, pos2};
use so_long_core::lint::{Severity, Span};
use so_long_core::render;

use super::CanvasView;
use crate::model::{Area, Tool};
use crate::scene::Atlas;

pub(super) const ERROR: Color32 = Color32::from_rgb(0xFF, 0x3B, 0x4E);
const WARNING: Color32 = Color32::from_rgb(0xF7, 0xCE, 0x52);
pub(super) const ACCENT: Color32 = Color32::from_rgb(0x6C, 0xD0, 0xFF);
const MAX_MARKS: usize = 3000;
const MAX_STROKES: usize = 40_000;

pub(super) fn grid(view: &CanvasView) {
    if view.viewport.scale() < 12.0 {
        return;
    }
    let rect = view.viewport.rect(&view.visible);
    let mut mesh = Mesh::default();
    let pixel = 1.0 / view.painter.pixels_per_point();
    let columns = view
        .visible
        .x
        .clone()
        .map(|x| view.viewport.point(x as f64, 0.0).x)
        .map(|x| Rect::from_x_y_ranges(x..=x + pixel, rect.y_range()));
    let rows = view
        .visible
        .y
        .clone()
        .map(|y| view.viewport.point(0.0, y as f64).y)
        .map(|y| Rect::from_x_y_ranges(rect.x_range(), y..=y + pixel));
    for line in columns.chain(rows) {
        mesh.add_colored_rect(line, Color32::from_white_alpha(16));
    }
    view.painter.add(mesh);
}

/// Draws a route. Of a very long one, it draws an even share of the strokes.
pub(super) fn route(view: &CanvasView, line: &[render::Stroke]) {
    let mut mesh = Mesh::default();
    let half_width = (view.viewport.scale() / 22.0).max(0.5);
    let is_seen = |stroke: &&render::Stroke| {
        view.visible
            .contains(so_long_core::Position::new(stroke.to()[0] as usize, stroke.to()[1] as usize))
    };
    let skip = line.iter().filter(is_seen).count() / MAX_STROKES + 1;
    for stroke in line.iter().filter(is_seen).step_by(skip) {
        let [from, to] =
            [stroke.from(), stroke.to()].map(|[x, y]| view.viewport.point(x.into(), y.into()));
        let [red, green, blue] = stroke.colour();
        mesh.add_colored_rect(
            Rect::from_two_pos(from, to).expand(half_width),
            Color32::from_rgb(red, green, blue),
        );
    }
    view.painter.add(mesh);
}

/// Frames the faults. A mark keeps a size that can be seen, however far the view is zoomed out.
pub(super) fn faults(view: &CanvasView) {
    let found = view.open_map.verdict().map_or(&[][..], |verdict| verdict.report.diagnostics());
    let marks = found.iter().flat_map(|found| {
        found
            .labels()
            .iter()
            .filter_map(|label| Some((area_of(label.span()?, view), found.severity())))
    });
    for (area, severity) in marks
        .filter(|(area, _)| view.painter.clip_rect().intersects(view.viewport.rect(area)))
        .take(MAX_MARKS)
    {
        let colour = if severity == Severity::Error { ERROR } else { WARNING };
        let rect = view.viewport.rect(&area);
        let rect = rect
            .expand2(((Vec2::splat(11.0) - rect.size()) / 2.0).max(Vec2::ZERO))
            .intersect(view.painter.clip_rect().expand(4.0));
        view.painter.rect(
            rect,
            0.0,
            colour.gamma_multiply(0.22),
            Stroke::new(2.0, colour),
            StrokeKind::Inside,
        );
    }
}

/// Returns the tiles that a span covers. An empty span is a blank line or a line's end.
fn area_of(span: &Span, view: &CanvasView) -> Area {
    let (start, end) = (span.start(), span.end());
    if start.line() != end.line() || span.bytes().is_empty() && start.column() == 1 {
        let last = if end.column() == 1 { end.line() - 1 } else { end.line() }.max(start.line());
        let first_column = if last == start.line() { start.column() - 1 } else { 0 };
        return Area {
            x: first_column..view.open_map.grid().width().max(first_column + 1),
            y: start.line() - 1..last,
        };
    }
    Area {
        x: start.column() - 1..(end.column() - 1).max(start.column()),
        y: start.line() - 1..start.line(),
    }
}

/// Draws the mirror axes, the selection, and the cursor with the tile that it would paint.
pub(super) fn tools(view: &CanvasView, atlas: &Atlas, is_hovered: bool) {
    let open_map = view.open_map;
    let tools = &view.open_map.tools;
    if open_map.grid().area().is_empty() {
        let hint = "This file has no tiles. Resize, paste or generate a map.";
        view.painter.text(
            view.painter.clip_rect().center(),
            Align2::CENTER_CENTER,
            hint,
            FontId::proportional(16.0),
            Color32::GRAY,
        );
        return;
    }
    let map = view.viewport.rect(&open_map.grid().area());
    let clip = view.painter.clip_rect();
    let seen = map.expand(10.0).intersect(clip);
    let axes = [
        [pos2(map.center().x, seen.top()), pos2(map.center().x, seen.bottom())],
        [pos2(seen.left(), map.center().y), pos2(seen.right(), map.center().y)],
    ];
    for (axis, _) in
        axes.iter().zip(tools.mirrors).filter(|(_, is_on)| *is_on && seen.is_positive())
    {
        view.painter.extend(Shape::dashed_line(axis, Stroke::new(1.5, ACCENT), 7.0, 5.0));
    }
    if let Some(selection) = &tools.selection {
        view.painter.rect(
            view.viewport.rect(&selection.area),
            0.0,
            ACCENT.gamma_multiply(0.18),
            Stroke::new(2.0, ACCENT),
            StrokeKind::Outside,
        );
    }
    let cursor = view.viewport.tile(open_map.cursor);
    let paints_one_tile = !matches!(tools.tool, Tool::Select | Tool::Picker | Tool::Stamp);
    if is_hovered
        && paints_one_tile
        && !tools.is_dragging()
        && open_map.options().tile(tools.symbol).is_some()
    {
        view.painter.add(atlas.ghost(atlas.sprite_of(tools.symbol, open_map.options()), cursor));
    }
    if !tools.is_dragging()
        && let Some((area, symbol_at)) = tools.stamp_at(open_map.cursor)
    {
        for place in area.within(&view.visible).places().take(MAX_MARKS) {
            let sprite = atlas.sprite_of(symbol_at(place), open_map.options());
            view.painter.add(atlas.ghost(sprite, view.viewport.tile(place)));
        }
        view.painter.rect_stroke(
            view.viewport.rect(&area),
            0.0,
            Stroke::new(1.5, ACCENT),
            StrokeKind::Outside,
        );
    }
    view.painter.rect_stroke(cursor, 0.0, Stroke::new(1.5, Color32::WHITE), StrokeKind::Outside);
}

/// Draws the rulers. Lines and columns count from 1, as in a report. They stay in sight when the
/// map's edge does not.
pub(super) fn rulers(view: &CanvasView, visuals: &Visuals) {
    if view.visible.is_empty() {
        return;
    }
    let clip = view.painter.clip_rect();
    let map = view.viewport.rect(&view.visible);
    let scale = view.viewport.scale();
    let gutter = 10.0 + 6.0 * view.visible.y.end.to_string().len() as f32;
    let (top, left) = ((map.top() - 17.0).max(clip.top()), (map.left() - gutter).max(clip.left()));
    let strips = [
        Rect::from_x_y_ranges(map.x_range(), top..=top + 16.0),
        Rect::from_x_y_ranges(left..=left + gutter - 1.0, map.y_range()),
    ];
    for (axis, (strip, tiles)) in
        strips.into_iter().zip([&view.visible.x, &view.visible.y]).enumerate()
    {
        if map.intersects(strip) {
            view.painter.rect_filled(
                strip.intersect(clip),
                0.0,
                visuals.panel_fill.gamma_multiply(0.9),
            );
        }
        let room = if axis == 0 { 8.0 + 6.0 * tiles.end.to_string().len() as f32 } else { 16.0 };
        let step = (0..9)
            .flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)))
            .find(|&step| step as f32 * scale >= room)
            .unwrap_or(1);
        for number in ((tiles.start + 1).next_multiple_of(step)..=tiles.end).step_by(step) {
            let middle = view.viewport.point(number as f64 - 0.5, number as f64 - 0.5);
            let at = if axis == 0 {
                pos2(middle.x, strip.center().y)
            } else {
                pos2(strip.center().x, middle.y)
            };
            if axis == 0 && at.x > left + gutter || axis == 1 && at.y > top + 20.0 {
                view.painter.text(
                    at,
                    Align2::CENTER_CENTER,
                    number,
                    FontId::monospace(10.0),
                    visuals.text_color().gamma_multiply(0.8),
                );
            }
        }
    }
}
