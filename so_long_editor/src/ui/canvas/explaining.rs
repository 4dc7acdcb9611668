//! What explains how a level plays: a moment of a game, where players die, and what would mend it.

use std::collections::HashSet;

use egui::{Align2, Color32, FontId, Mesh, Rect, Shape, Stroke, StrokeKind, vec2};
use so_long_core::game::{Actor, Happening};
use so_long_core::render::Sprite;
use so_long_core::route::Plays;
use so_long_core::text::Symbol;
use so_long_core::{Direction, Movement, Position, Tile};

use super::CanvasView;
use super::marks::{ACCENT, ERROR};
use crate::scene::{Atlas, NIGHT, rect_of};
use crate::ui::timeline::Now;
use crate::work::Remedy;

/// The player's trail shows this many moments.
const TRAIL: usize = 12;

/// Returns the tiles whose pieces are somewhere else at this moment, or gone.
pub(super) fn left_places(now: Now) -> HashSet<Position> {
    let start = &now.recording.moments()[0];
    let actors = start.enemies().iter().chain([start.player()]).map(Actor::position);
    actors.chain(now.recording.taken_at(now.moment()).iter().copied()).collect()
}

/// Draws the player with a trail, and the enemies, where they are at this moment.
pub(super) fn actors(view: &CanvasView, atlas: &Atlas, now: Now) {
    let moments = now.recording.moments();
    let trail = moments[now.step.saturating_sub(TRAIL)..=now.step].iter();
    let trail = trail.map(|moment| rect_of(moment.player(), &view.viewport).center());
    let width = (view.viewport.scale() / 10.0).max(1.5);
    view.painter.line(trail.collect(), Stroke::new(width, ACCENT.gamma_multiply(0.7)));

    let as_written = |start: &Actor, sprite| match view.open_map.grid().cell(start.position()) {
        Some(Symbol::Char(letter)) => atlas.theme().for_letter(letter, sprite),
        _ => sprite,
    };
    let mut mesh = atlas.mesh();
    let player = now.moment().player();
    let sprite =
        as_written(moments[0].player(), Sprite::Player(player.facing(), now.moment().moves()));
    atlas.add(&mut mesh, sprite, rect_of(player, &view.viewport));
    let enemies = || now.moment().enemies().iter().zip(moments[0].enemies());
    for (enemy, start) in enemies() {
        let sprite = as_written(start, Sprite::Enemy(enemy.facing(), now.step));
        atlas.add(&mut mesh, sprite, rect_of(enemy, &view.viewport));
    }
    view.painter.add(mesh);
    for (enemy, start) in enemies() {
        if first_way_of_patrol(view, start.position()).is_some() {
            arrow(view, rect_of(enemy, &view.viewport), enemy.facing());
        }
    }
}

/// Returns the way in which the piece on a tile sets off, if it is a patrol.
pub(super) fn first_way_of_patrol(view: &CanvasView, place: Position) -> Option<Direction> {
    let Symbol::Char(letter) = view.open_map.grid().cell(place)? else { return None };
    let enemy = view.open_map.options().definition(letter)?;
    (enemy.tile() == Tile::Enemy && enemy.moves() == Movement::Patrol).then(|| enemy.first())
}

/// Draws an arrowhead on one side of a tile.
pub(super) fn arrow(view: &CanvasView, tile: Rect, direction: Direction) {
    let (dx, dy) = direction.offset();
    let ahead = vec2(dx as f32, dy as f32) * tile.width();
    let base = tile.center() + 0.42 * ahead;
    let corners =
        vec![base + 0.24 * ahead, base - 0.17 * ahead.rot90(), base + 0.17 * ahead.rot90()];
    view.painter.add(Shape::convex_polygon(corners, Color32::WHITE, Stroke::new(1.0, NIGHT)));
}

/// Crosses out the place where the recorded game was lost, if it was.
pub(super) fn death(view: &CanvasView, now: Now) {
    let moments = now.recording.moments();
    let last = &moments[moments.len() - 1];
    if last.happening() == Some(Happening::Death) {
        let cross = rect_of(last.player(), &view.viewport).shrink(view.viewport.scale() / 4.0);
        for stroke in [Stroke::new(5.0, NIGHT), Stroke::new(3.0, ERROR)] {
            view.painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
            view.painter.line_segment([cross.right_top(), cross.left_bottom()], stroke);
        }
    }
}

/// Shades each tile by how often the simulated player dies on it, and writes that number.
pub(super) fn deaths(view: &CanvasView, plays: &Plays) {
    let most = plays.deaths().iter().map(|&(_, deaths)| deaths).max().unwrap_or(1);
    for &(place, deaths) in plays.deaths() {
        let tile = view.viewport.tile(place);
        view.painter.rect_filled(
            tile,
            0.0,
            ERROR.gamma_multiply(0.25 + 0.55 * deaths as f32 / most as f32),
        );
        if tile.width() >= 16.0 {
            let font = FontId::proportional((tile.width() / 3.0).max(11.0).round());
            view.painter.text(tile.center(), Align2::CENTER_CENTER, deaths, font, Color32::WHITE);
        }
    }
}

pub(super) fn blame(view: &CanvasView, enemies: &[Position]) {
    for &enemy in enemies {
        view.painter.rect_stroke(
            view.viewport.tile(enemy),
            3.0,
            Stroke::new(2.5, ERROR),
            StrokeKind::Outside,
        );
    }
}

/// Draws the tiles that a remedy would change, as they would then be.
pub(super) fn preview(view: &CanvasView, atlas: &Atlas, remedy: &Remedy) {
    let mut mesh: Mesh = atlas.mesh();
    for &(place, letter) in &remedy.changes {
        let tile = view.viewport.tile(place);
        atlas.add(&mut mesh, Sprite::Tile(Tile::Floor), tile);
        atlas.add_piece(&mut mesh, atlas.sprite_of(letter, view.open_map.options()), tile);
    }
    view.painter.add(mesh);
    for &(place, _) in &remedy.changes {
        view.painter.rect_stroke(
            view.viewport.tile(place),
            3.0,
            Stroke::new(3.0, ACCENT),
            StrokeKind::Outside,
        );
    }
}
