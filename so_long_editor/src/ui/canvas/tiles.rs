//! The map in the game's sprites.

use std::collections::HashSet;

use egui::{Align2, Color32, FontId};
use so_long_core::Tile;
use so_long_core::render::Sprite;
use so_long_core::text::{Symbol, printable};

use super::{CanvasView, explaining};
use crate::scene::{Atlas, NIGHT};
use crate::ui::timeline::Now;

/// Below this many points a letter cannot be read.
const SMALLEST_LETTER: f32 = 14.0;
const MAX_LETTERS: usize = 1500;

pub(super) fn ground(view: &CanvasView, atlas: &Atlas) {
    let grid = view.open_map.grid();
    let options = view.open_map.options();
    view.painter.add(atlas.ground(&grid.area(), &view.visible, &view.viewport, |place| {
        grid.cell(place).map(|symbol| options.tile(symbol) == Some(Tile::Wall))
    }));
}

/// Draws the pieces. A character that its sprite does not show is written on it: an unknown one, or
/// a second letter for a tile. At a later moment of a game, what has left its tile is only a shadow there.
pub(super) fn pieces(view: &CanvasView, atlas: &Atlas, now: Option<Now>) {
    let left = now.map_or_else(HashSet::new, explaining::left_places);
    let mut patrols = Vec::new();
    let grid = view.open_map.grid();
    let options = view.open_map.options();
    let side = view.viewport.scale();
    let mut mesh = atlas.mesh();
    let usual: Vec<Symbol> =
        Tile::ALL.iter().filter_map(|&tile| options.symbol(tile)).map(Symbol::from).collect();
    let mut letters = Vec::new();
    for (place, symbol) in
        view.visible.places().filter_map(|place| Some((place, grid.cell(place)?)))
    {
        let tile = options.tile(symbol);
        let sprite = atlas.sprite_of(symbol, options);
        if left.contains(&place) {
            atlas.add_shadow(&mut mesh, sprite, view.viewport.tile(place));
            continue;
        }
        if tile == Some(Tile::Enemy) {
            patrols
                .extend(explaining::first_way_of_patrol(view, place).map(|first| (place, first)));
        }
        let is_lettered =
            side >= SMALLEST_LETTER && letters.len() < MAX_LETTERS && !usual.contains(&symbol);
        let letter = match symbol {
            Symbol::Char(c) if is_lettered && !c.is_whitespace() => {
                Some(c.to_string()).filter(|text| printable(text) == *text)
            }
            Symbol::Char(' ') if is_lettered => Some(String::new()),
            _ => None,
        };
        if tile.is_some() || letter.is_none() {
            atlas.add_piece(
                &mut mesh,
                at_step(sprite, now.map_or(0, |now| now.step)),
                view.viewport.tile(place),
            );
        }
        letters.extend(letter.map(|letter| (view.viewport.tile(place), letter, tile.is_some())));
    }
    view.painter.add(mesh);
    for (place, first) in patrols {
        explaining::arrow(view, view.viewport.tile(place), first);
    }
    for (rect, letter, is_known) in letters {
        let rect = if is_known {
            rect.with_min_x(rect.center().x).with_min_y(rect.center().y)
        } else {
            rect
        };
        view.painter.rect_filled(rect, 0.0, NIGHT.gamma_multiply(0.8));
        if letter.is_empty() {
            // An open box stands for a space.
            let mark = rect
                .shrink2(rect.size() * egui::vec2(0.28, 0.42))
                .translate(egui::vec2(0.0, 0.15 * rect.height()));
            let corners =
                vec![mark.left_top(), mark.left_bottom(), mark.right_bottom(), mark.right_top()];
            view.painter.line(corners, egui::Stroke::new(1.5, Color32::GRAY));
        }
        view.painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            letter,
            FontId::monospace((rect.height() * 0.75).round()),
            Color32::WHITE,
        );
    }
}

/// Returns a later frame of a piece that stays on its tile.
fn at_step(sprite: Sprite, step: usize) -> Sprite {
    match sprite {
        Sprite::Tile(Tile::Collectible) => Sprite::Collectible(step),
        Sprite::Tile(Tile::Hazard) => Sprite::Hazard(step),
        Sprite::Letter(letter, facing, _) => Sprite::Letter(letter, facing, step),
        still => still,
    }
}
