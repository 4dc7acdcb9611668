//! A route over its map, in the terminal.

use anstyle::Style;
use so_long_core::route::Route;
use so_long_core::{Direction, Map, Position, Tile};

use crate::output::{self, BLUE, DIM, GREEN, RED, YELLOW};

/// The most columns to print when the output is a file or a pipe.
const WIDEST: usize = 1000;
/// The characters that draw the route. The index has a bit for each of [`Direction::ALL`] in which
/// the line leaves the tile.
const LINES: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

pub(super) fn draw(map: &Map, route: &Route) -> String {
    let width = map.width();
    let room = output::terminal_width().unwrap_or(WIDEST);
    if width > room {
        return "The map is too wide to show here; `so_long render --route` draws it.\n".to_owned();
    }
    let sides = sides(map, route);
    let mut text = String::new();
    let mut pen = Style::new();
    let mut put = |symbol: char, style: Style| {
        if symbol != ' ' && style != pen {
            text += &format!("{pen:#}{style}");
            pen = style;
        }
        text.push(symbol);
    };
    for ((place, tile), sides) in map.tiles().zip(sides) {
        let letter = map.letter(place).unwrap_or('?');
        match tile {
            Tile::Wall => put('█', DIM),
            Tile::Floor => put(LINES[usize::from(sides)], YELLOW),
            Tile::Player | Tile::Exit => put(letter, GREEN),
            Tile::Collectible => put(letter, BLUE),
            _ => put(letter, RED),
        }
        // Two columns make a tile about square.
        match tile {
            _ if 2 * width > room => {}
            Tile::Wall => put('█', DIM),
            _ => put(if sides & bit(Direction::Right) == 0 { ' ' } else { '─' }, YELLOW),
        }
        if place.x + 1 == width {
            put('\n', Style::new());
        }
    }
    text
}

fn bit(direction: Direction) -> u8 {
    1 << direction as u8
}

fn sides(map: &Map, route: &Route) -> Vec<u8> {
    let mut sides = vec![0; map.width() * map.height()];
    let mut here = map.player();
    let index = |place: Position| place.y * map.width() + place.x;
    for step in route.inputs().flatten() {
        sides[index(here)] |= bit(step);
        here = here.step(step).unwrap_or(here);
        sides[index(here)] |= bit(step.opposite());
    }
    sides
}
