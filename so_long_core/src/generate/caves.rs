//! Caves: noise, smoothed by a cellular automaton.

use super::canvas::Canvas;
use crate::grid::Tile;

const PERCENT_OPEN: usize = 53;
const ROUNDS: usize = 3;
const SMALLEST_CAVE: usize = 6;

pub(super) fn draw(canvas: &mut Canvas) {
    canvas.sprinkle(PERCENT_OPEN);
    let width = canvas.grid.width();
    for round in 0..ROUNDS {
        let before = canvas.grid.clone();
        for tile in canvas.inside() {
            let rows = [tile - width, tile, tile + width]
                .map(|middle| &before.codes()[middle - 1..=middle + 1]);
            let walls =
                rows.into_iter().flatten().filter(|&&code| code == Tile::Wall as u8).count();
            // Wide open ground gets a boulder at the end, so that no cave is a bare hall.
            let is_boulder = round + 1 == ROUNDS && walls == 0 && canvas.random.percent(4);
            // The border would otherwise eat a small map from all sides.
            let most = if canvas.grid.around(tile).iter().any(|&next| before.is_border(next)) {
                5
            } else {
                4
            };
            canvas
                .grid
                .set_at(tile, if walls > most || is_boulder { Tile::Wall } else { Tile::Floor });
        }
    }
    canvas.join_areas(SMALLEST_CAVE);
}
