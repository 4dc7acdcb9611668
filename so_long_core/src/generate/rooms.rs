//! Rooms: walls split the map again and again, and each wall gets a door or two.

use std::ops::Range;

use super::canvas::Canvas;
use crate::grid::Tile;

const NARROWEST: usize = 3;
/// A room is split while one of its sides is longer than this.
const LONGEST: usize = 9;

/// The columns and the rows of a room.
type Room = [Range<usize>; 2];

pub(super) fn draw(canvas: &mut Canvas) {
    let width = canvas.grid.width();
    for tile in canvas.inside() {
        canvas.grid.set_at(tile, Tile::Floor);
    }
    let mut rooms: Vec<Room> = vec![[1..width - 1, 1..canvas.grid.height() - 1]];
    let mut walls = Vec::new();
    while let Some(room) = rooms.pop() {
        // Wide rooms suit a wide screen.
        let axis =
            usize::from(3 * room[1].len() > 2 * room[0].len() && room[1].len() > 2 * NARROWEST);
        let side = room[axis].clone();
        if side.len() <= 2 * NARROWEST || (side.len() <= LONGEST && canvas.random.percent(45)) {
            add_pillars(canvas, &room);
            continue;
        }
        let at = canvas.random.between(side.start + NARROWEST, side.end - NARROWEST - 1);
        let wall: Vec<usize> = room[1 - axis]
            .clone()
            .map(|along| if axis == 0 { along * width + at } else { at * width + along })
            .collect();
        for &tile in wall.iter() {
            canvas.grid.set_at(tile, Tile::Wall);
        }
        walls.push((wall, if axis == 0 { 1 } else { width }));
        for part in [side.start..at, at + 1..side.end] {
            let mut half = room.clone();
            half[axis] = part;
            rooms.push(half);
        }
    }
    // Doors come last, so that no later wall stands in front of one.
    for (mut wall, across) in walls {
        wall.retain(|&tile| canvas.is_open(tile - across) && canvas.is_open(tile + across));
        for stretch in wall.chunks(wall.len().div_ceil(1 + wall.len() / 8).max(1)) {
            canvas.grid.set_at(stretch[canvas.random.below(stretch.len())], Tile::Floor);
        }
    }
}

fn add_pillars(canvas: &mut Canvas, [columns, rows]: &Room) {
    if columns.len() >= 5 && rows.len() >= 5 && canvas.random.percent(60) {
        for y in [rows.start + 1, rows.end - 2] {
            for x in [columns.start + 1, columns.end - 2] {
                canvas.grid.set_at(y * canvas.grid.width() + x, Tile::Wall);
            }
        }
    }
}
