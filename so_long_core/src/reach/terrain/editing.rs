//! Keeps what is reached true while tiles change, by looking only near each change.

use super::Terrain;
use crate::grid::{LockedExit, Position, Tile};
use crate::reach::frame::split;

/// What a search from beside a closed tile came to.
enum Side {
    /// The side is connected to another side.
    Joined,
    /// The side is cut off, and these are all of its tiles.
    Whole(Vec<usize>),
    Large,
}

/// The search of a side first visits this many tiles, and each next one so many times more.
const FIRST_SEARCH_TILES: usize = 16;
const SEARCH_GROWTH: usize = 4;
/// One stroke may visit this many tiles, and one more for each so many words of the map.
const FREE_VISITS: usize = 64;
const WORDS_PER_VISIT: usize = 4;

impl Terrain {
    /// Paints tiles. If that splits a large area, the map is filled anew.
    pub(crate) fn paint(&mut self, changes: impl IntoIterator<Item = (Position, Tile)>) {
        // The allowance of tile visits costs about half as much as a new fill.
        let mut allowance = FREE_VISITS + self.start_area.words.len() / WORDS_PER_VISIT;
        let mut is_current = true;
        for (place, tile) in changes {
            let at = self.start_area.frame.bit(place);
            let was_reached = self.start_area.is_reached(at);
            let was_player = self.marks(Tile::Player).contains(at);
            for &kind in Tile::ALL.iter().filter(|kind| !matches!(kind, Tile::Floor | Tile::Wall)) {
                self.marks[kind as usize].set(at, kind == tile);
            }
            is_current &= !was_player || tile == Tile::Player;
            let (index, bit) = split(at);
            let word = &mut self.start_area.words[index];
            if !LockedExit::Blocks.crosses(tile) {
                word.sealed &= !bit;
                word.reached &= !bit;
                is_current = is_current && (!was_reached || self.seal_cut_off(at, &mut allowance));
            } else if !was_reached {
                word.sealed |= bit;
                if is_current && (tile == Tile::Player || self.start_area.touches(at)) {
                    self.start_area.fill([(index, bit)]);
                }
            }
        }
        if !is_current {
            self.start_area.seal_all();
            self.start_area.fill_from(&self.marks[Tile::Player as usize]);
        }
    }

    /// Seals what only the tile `closed` led to. Returns false if that cannot be told cheaply.
    fn seal_cut_off(&mut self, closed: usize, allowance: &mut usize) -> bool {
        let mut sides = self.start_area.frame.around(closed).to_vec();
        sides.retain(|&side| self.start_area.is_reached(side));
        // The searches grow in turns, so that a small side is found before a large one costs much.
        let mut limit = FIRST_SEARCH_TILES;
        while sides.len() > 1 {
            for side in sides.clone() {
                if sides.len() == 1 {
                    break;
                }
                let Some(left) = allowance.checked_sub(limit) else { return false };
                *allowance = left;
                match self.search(side, &sides, limit) {
                    Side::Large => continue,
                    Side::Joined => {}
                    Side::Whole(tiles)
                        if tiles.iter().any(|&at| self.marks(Tile::Player).contains(at)) =>
                    {
                        return false;
                    }
                    Side::Whole(tiles) => {
                        for (word, bit) in tiles.into_iter().map(split) {
                            self.start_area.words[word].reached ^= bit;
                            self.start_area.words[word].sealed |= bit;
                        }
                    }
                }
                sides.retain(|&other| other != side);
            }
            limit *= SEARCH_GROWTH;
        }
        true
    }

    /// Searches the reached tiles breadth first, and visits about `limit` of them at most.
    fn search(&mut self, start: usize, sides: &[usize], limit: usize) -> Side {
        // A visited tile is out of the mask until the search is over.
        let flood = &mut self.start_area;
        let flip =
            |flood: &mut super::Flood, at: usize| flood.words[at / 64].reached ^= split(at).1;
        let mut visited = vec![start];
        let mut head = 0;
        flip(flood, start);
        let is_joined = |visited: &[usize], head: usize| head > 0 && sides.contains(&visited[head]);
        while head < visited.len().min(limit) && !is_joined(&visited, head) {
            for next in flood.frame.around(visited[head]) {
                if flood.is_reached(next) {
                    flip(flood, next);
                    visited.push(next);
                }
            }
            head += 1;
        }
        for &at in visited.iter() {
            flip(flood, at);
        }
        match head == visited.len() {
            true => Side::Whole(visited),
            false if is_joined(&visited, head) => Side::Joined,
            false => Side::Large,
        }
    }
}
