//! A route as a line that can be read.

use crate::grid::{Direction, Position};
use crate::route::Route;

/// How far a line keeps from the middle of its tiles.
const LANE: f32 = 0.15;

/// A horizontal or vertical piece of a route's line. Points are `[x, y]` in tiles, so the
/// middle of the first tile is `[0.5, 0.5]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    from: [f32; 2],
    to: [f32; 2],
    colour: [u8; 3],
}

impl Stroke {
    /// Where it starts.
    pub fn from(&self) -> [f32; 2] {
        self.from
    }

    /// Where it ends.
    pub fn to(&self) -> [f32; 2] {
        self.to
    }

    /// Red, green and blue: yellow at the route's start, and pink at its end.
    pub fn colour(&self) -> [u8; 3] {
        self.colour
    }
}

/// The line of a route from the player's `start`. It keeps to the right, as traffic does,
/// so that a way there and back shows as two lines.
pub fn route_line(start: Position, route: &Route) -> Vec<Stroke> {
    let steps = Vec::from_iter(route.inputs().flatten());
    let lane = |direction: Direction| {
        [-direction.offset().1 as f32 * LANE, direction.offset().0 as f32 * LANE]
    };
    let point =
        |tile: Position, [dx, dy]: [f32; 2]| [tile.x as f32 + 0.5 + dx, tile.y as f32 + 0.5 + dy];
    let mut here = start;
    let mut pen = point(start, [0.0; 2]);
    let mut strokes = Vec::new();
    for (step, &direction) in steps.iter().enumerate() {
        here = here.step(direction).unwrap_or(here);
        let turn =
            steps.get(step + 1).filter(|&&next| next != direction && next != direction.opposite());
        let current = lane(direction);
        let coming = turn.map_or([0.0; 2], |&next| lane(next));
        let end = point(here, [current[0] + coming[0], current[1] + coming[1]]);
        let corner = if direction.offset().0 == 0 { [end[0], pen[1]] } else { [pen[0], end[1]] };
        let mix = |first: usize, last: usize| {
            ((first * (steps.len() - step) + last * step) / steps.len()) as u8
        };
        let colour = [0xFF, mix(0xE6, 0x5C), mix(0x55, 0xC8)];
        let pieces = [(pen, corner), (corner, end)].into_iter().filter(|(from, to)| from != to);
        strokes.extend(pieces.map(|(from, to)| Stroke { from, to, colour }));
        pen = end;
    }
    strokes
}
