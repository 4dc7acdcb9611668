//! Puts the player, the exit, the collectibles and the enemies on a connected floor.

use super::canvas::{Canvas, FAR};
use crate::grid::Tile;

/// Enemies start at least this far from the player, where there is room.
pub(super) const SAFE_DISTANCE: u32 = 5;

/// Places the pieces, and leaves floor for the hazards, which come later.
pub(super) fn place(canvas: &mut Canvas, collectibles: usize, enemies: usize, hazards: usize) {
    let pieces = 2 + collectibles + enemies + hazards;
    make_room(canvas, pieces + 4);
    let floors: Vec<usize> = canvas.grid.find(Tile::Floor).collect();
    let anywhere = floors[canvas.random.below(floors.len())];
    let player = farthest(canvas, anywhere, &mut vec![FAR; canvas.grid.len()]);
    // No shortest way passes the farthest tile, so an exit there blocks nothing.
    let mut distances = vec![FAR; canvas.grid.len()];
    let exit = farthest(canvas, player, &mut distances);
    canvas.grid.set_at(player, Tile::Player);
    canvas.grid.set_at(exit, Tile::Exit);

    let mut spots: Vec<usize> = canvas.grid.find(Tile::Floor).collect();
    canvas.random.shuffle(&mut spots);
    spots.sort_by_cached_key(|&tile| std::cmp::Reverse(distances[tile].min(SAFE_DISTANCE)));
    for &tile in &spots[..enemies] {
        canvas.grid.set_at(tile, Tile::Enemy);
    }
    // In a map that is full to the last tile, an enemy may have landed beside the player.
    for tile in canvas.grid.around(player) {
        if canvas.grid.at(tile) == Tile::Enemy {
            canvas.grid.set_at(tile, Tile::Exit);
            canvas.grid.set_at(exit, Tile::Enemy);
        }
    }
    canvas.spread(exit, &mut distances);
    spread_out(canvas, &spots[enemies..], collectibles, &mut distances);
}

fn farthest(canvas: &Canvas, from: usize, distances: &mut [u32]) -> usize {
    canvas.spread(from, distances).last().map_or(from, |&tile| tile as usize)
}

/// Opens walls beside the floor until there are `wanted` floor tiles, or no walls.
fn make_room(canvas: &mut Canvas, wanted: usize) {
    let mut edge: Vec<usize> = canvas.grid.find(Tile::Floor).collect();
    let mut floors = edge.len();
    while floors < wanted && !edge.is_empty() {
        let chosen = canvas.random.below(edge.len());
        let is_inner_wall = |&tile: &usize| !canvas.is_open(tile) && !canvas.grid.is_border(tile);
        match canvas.grid.around(edge[chosen]).into_iter().find(is_inner_wall) {
            Some(wall) => {
                canvas.grid.set_at(wall, Tile::Floor);
                edge.push(wall);
                floors += 1;
            }
            None => drop(edge.swap_remove(chosen)),
        }
    }
}

/// Each collectible takes the spot that is farthest from every piece so far. Only a random
/// few spots compete, or the collectibles would all hug the corners.
fn spread_out(canvas: &mut Canvas, spots: &[usize], collectibles: usize, distances: &mut [u32]) {
    let spots = &spots[..spots.len().min(4 * collectibles)];
    // The queue holds each spot's rank and tile, at its distance when it was last looked at. That
    // distance can only shrink.
    let farthest = spots.iter().map(|&tile| distances[tile]).max().unwrap_or(0);
    let mut waiting = vec![Vec::new(); farthest as usize + 1];
    for (rank, &tile) in (0u32..).zip(spots) {
        waiting[distances[tile] as usize].push((rank, tile as u32));
    }
    let mut left = collectibles;
    let mut reached = Vec::new();
    while let Some(mut rivals) = waiting.pop() {
        rivals.sort_unstable();
        for (rank, tile) in rivals.into_iter().rev() {
            if left == 0 {
                return;
            } else if let Some(nearer) = waiting.get_mut(distances[tile as usize] as usize) {
                nearer.push((rank, tile));
            } else {
                canvas.grid.set_at(tile as usize, Tile::Collectible);
                canvas.spread_into(tile as usize, distances, &mut reached);
                left -= 1;
            }
        }
    }
}
