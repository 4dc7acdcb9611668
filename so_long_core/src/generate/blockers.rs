//! Gives the enemies their letters, and places what no path may cross: hazards, and enemies that
//! block the path check.

use std::cmp::Reverse;

use super::canvas::{Canvas, FAR};
use super::pieces::SAFE_DISTANCE;
use crate::grid::{MapOptions, Tile};

/// Returns whether everything found a place where it cuts nothing off.
pub(super) fn place(canvas: &mut Canvas, options: &MapOptions, hazards: usize) -> bool {
    let letters_of = |wanted| {
        let letters = options.symbols().filter(|&(_, tile)| tile == wanted);
        Vec::from_iter(letters.map(|(letter, _)| letter)).into_iter().cycle()
    };
    let mut blockers = Vec::new();
    let mut spots = Vec::new();
    let enemies = Vec::from_iter(canvas.grid.find(Tile::Enemy));
    for (start, letter) in enemies.into_iter().zip(letters_of(Tile::Enemy)) {
        if options.enemy(letter).blocks_path() {
            canvas.grid.set_at(start, Tile::Floor);
            blockers.push((Tile::Enemy, letter));
            spots.push(start);
        } else if letter != options.letter(Tile::Enemy) {
            canvas.grid.set_letter(start, letter);
        }
    }
    blockers.extend(letters_of(Tile::Hazard).take(hazards).map(|letter| (Tile::Hazard, letter)));
    if blockers.is_empty() {
        return true;
    }

    // Each blocker is a hazard at first, so that the later ones see that nobody passes it.
    spots.extend(spare_spots(canvas));
    let mut chosen = Vec::new();
    for spot in spots {
        if chosen.len() < blockers.len() && can_block(canvas, spot) {
            canvas.grid.set_at(spot, Tile::Hazard);
            chosen.push(spot);
        }
    }
    for (&spot, &(tile, letter)) in chosen.iter().zip(&blockers) {
        canvas.grid.set_at(spot, tile);
        if letter != options.letter(tile) {
            canvas.grid.set_letter(spot, letter);
        }
    }
    chosen.len() == blockers.len()
}

/// Returns the floor in a random order, with the tiles near the player last, and then the inner
/// walls. None is beside the player.
fn spare_spots(canvas: &mut Canvas) -> Vec<usize> {
    let Some(player) = canvas.grid.find(Tile::Player).next() else { return Vec::new() };
    let mut distances = vec![FAR; canvas.grid.len()];
    canvas.spread(player, &mut distances);
    let mut spots = Vec::from_iter(canvas.inside());
    spots.retain(|spot| !canvas.grid.around(player).contains(spot));
    canvas.random.shuffle(&mut spots);
    spots.sort_by_cached_key(|&spot| {
        (!canvas.is_open(spot), Reverse(distances[spot].min(SAFE_DISTANCE)))
    });
    spots
}

fn can_block(canvas: &Canvas, spot: usize) -> bool {
    let grid = &canvas.grid;
    let is_passable =
        |tile: usize| !matches!(grid.at(tile), Tile::Wall | Tile::Hazard | Tile::Exit);
    let [up, down, left, right] = grid.around(spot);
    let sides = [up, right, down, left];
    match grid.at(spot) {
        // A niche in a wall cuts nothing off, but it should be seen from the floor.
        Tile::Wall => sides.into_iter().any(is_passable),
        Tile::Floor if sides.iter().all(|&side| grid.at(side) != Tile::Exit) => {
            // The open sides must stay joined around the corners between them.
            let corners = [up + 1, down + 1, down - 1, up - 1];
            let open_sides = sides.into_iter().filter(|&side| is_passable(side)).count();
            let is_joint = |&index: &usize| {
                [sides[index], corners[index], sides[(index + 1) % 4]].into_iter().all(is_passable)
            };
            open_sides <= (0..4).filter(is_joint).count() + 1
        }
        _ => false,
    }
}
