//! Wall repair for any number of sealed areas, with one search in all (Mehlhorn, 1988).
//!
//! All areas grow into the walls around them at once, so each tile goes to its nearest area. Where
//! two of them meet, a tunnel is possible, at the cost of the walls on both sides. Taking the cheapest
//! tunnels that join something new gives a spanning tree. With tunnels of 1 from A to B, 2 from B to
//! C and 4 from A to C, the first two are opened.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use petgraph::unionfind::UnionFind;

use super::Openings;
use crate::grid::{Grid, LockedExit, Tile};
use crate::stop::Stop;

const NONE: u32 = u32::MAX;
/// All players are in the area with this number.
const PLAYERS: u32 = 0;

/// Returns the walls, and the number of sealed areas that hold a target.
pub(super) fn connect(
    grid: &Grid,
    rule: LockedExit,
    targets: &FixedBitSet,
    stop: &Stop,
) -> Option<(Openings, usize)> {
    let mut claims = Claims::new(grid, rule, std::iter::empty(), stop)?;
    let costs = targets.ones().map(|target| claims.cost[target]);
    let dearest = costs.filter(|&cost| cost != NONE).max().unwrap_or(0) as usize;
    // No way leads on through an exit that blocks, so it is joined last, and by itself.
    let is_crossed = |&target: &usize| rule.crosses(grid.at(target));
    drop(claims);
    claims = Claims::new(grid, rule, targets.ones().filter(is_crossed), stop)?;
    let sealed = claims.areas as usize - 1;
    let mut walls = claims.join(stop)?;
    for exit in targets.ones().filter(|target| !is_crossed(target)) {
        let mut opened = grid.clone();
        for &wall in walls.iter() {
            opened.set_at(wall, Tile::Floor);
        }
        walls.extend(Claims::new(&opened, rule, std::iter::empty(), stop)?.walls_before(exit));
    }
    // One wall has four sides, so it joins three areas at most.
    Some((Openings { walls, lower_bound: dearest.max(sealed.div_ceil(3)) }, sealed + 1))
}

/// Returns the one of `tiles` that has the fewest walls between it and the player.
pub(crate) fn least_walled_in(
    grid: &Grid,
    rule: LockedExit,
    tiles: impl Iterator<Item = usize>,
) -> Option<usize> {
    let claims = Claims::new(grid, rule, std::iter::empty(), &Stop::default())?;
    tiles.min_by_key(|&tile| claims.cost[tile])
}

struct Claims<'a> {
    grid: &'a Grid,
    rule: LockedExit,
    areas: u32,
    /// For each tile, the area that is the fewest walls away.
    area: Vec<u32>,
    /// For each tile, the number of walls to its area, the tile itself included. It is 0 on all
    /// that is connected to an area.
    cost: Vec<u32>,
    /// For each tile, which of its four sides leads to its area.
    way_back: Vec<u8>,
}

impl<'a> Claims<'a> {
    fn new(
        grid: &'a Grid,
        rule: LockedExit,
        targets: impl Iterator<Item = usize>,
        stop: &Stop,
    ) -> Option<Self> {
        let area = vec![NONE; grid.len()];
        let cost = vec![NONE; grid.len()];
        let mut claims = Self { grid, rule, areas: 0, area, cost, way_back: vec![0; grid.len()] };
        let mut level = VecDeque::new();
        let mut walls = VecDeque::new();
        let players = grid.find(Tile::Player).map(|player| (player, true));
        for (tile, is_player) in players.chain(targets.map(|target| (target, false))) {
            if claims.area[tile] == NONE {
                let area = if is_player { PLAYERS } else { claims.areas };
                claims.area[tile] = area;
                claims.cost[tile] = 0;
                claims.areas = area + 1;
                level.push_back(tile as u32);
                claims.spread(&mut level, &mut walls);
            }
        }
        while !walls.is_empty() {
            if stop.is_requested() {
                return None;
            }
            std::mem::swap(&mut level, &mut walls);
            claims.spread(&mut level, &mut walls);
        }
        Some(claims)
    }

    /// Claims all that `level` leads to at no cost, and puts the walls around that in `walls`.
    fn spread(&mut self, level: &mut VecDeque<u32>, walls: &mut VecDeque<u32>) {
        while let Some(here) = level.pop_front().map(|here| here as usize) {
            for (side, next) in self.sides(here) {
                if self.area[next] != NONE {
                    continue;
                }
                let tile = self.grid.at(next);
                let is_wall = tile == Tile::Wall && !self.grid.is_border(next);
                if is_wall || self.rule.enters(tile) {
                    self.area[next] = self.area[here];
                    self.way_back[next] = side ^ 1;
                    self.cost[next] = self.cost[here] + u32::from(is_wall);
                    if is_wall {
                        walls.push_back(next as u32);
                    } else if self.rule.crosses(tile) {
                        level.push_back(next as u32);
                    }
                }
            }
        }
    }

    /// Returns the tiles above, below, left and right, where the map goes on. The numbers of
    /// opposite sides differ in their lowest bit.
    #[inline]
    fn sides(&self, tile: usize) -> impl Iterator<Item = (u8, usize)> + use<> {
        let width = self.grid.width();
        let x = (tile as u32 % self.grid.width() as u32) as usize;
        let exists = [tile >= width, tile + width < self.grid.len(), x > 0, x + 1 < width];
        let tiles = [tile.wrapping_sub(width), tile + width, tile.wrapping_sub(1), tile + 1];
        (0..4)
            .filter(move |&side| exists[side as usize])
            .map(move |side| (side, tiles[side as usize]))
    }

    /// Returns the area that a way through this tile would lead to.
    #[inline]
    fn area_through(&self, tile: usize) -> Option<u32> {
        let is_dead_end = self.grid.at(tile) == Tile::Exit && !self.rule.crosses(Tile::Exit);
        Some(self.area[tile]).filter(|&area| area != NONE && !is_dead_end)
    }

    /// Returns the walls between a tile and its area, which from now on count as open.
    fn walls_before(&mut self, mut tile: usize) -> Vec<usize> {
        let mut walls = Vec::new();
        let width = self.grid.width();
        while !matches!(self.cost[tile], 0 | NONE) {
            self.cost[tile] = 0;
            walls.extend(Some(tile).filter(|&tile| self.grid.at(tile) == Tile::Wall));
            let steps = [width.wrapping_neg(), width, usize::MAX, 1];
            tile = tile.wrapping_add(steps[usize::from(self.way_back[tile])]);
        }
        walls
    }

    fn join(mut self, stop: &Stop) -> Option<Vec<usize>> {
        let mut sets = UnionFind::<u32>::new(self.areas as usize);
        let mut walls = Vec::new();
        // Single walls come first, and among them those that join the most.
        for wanted in [4, 3, 2] {
            if stop.is_requested() {
                return None;
            }
            for wall in self.grid.find(Tile::Wall) {
                if self.cost[wall] == 1 && self.sets_around(wall, &mut sets) >= wanted {
                    self.open_way(wall, &mut sets, &mut walls);
                }
            }
        }
        let mut meetings = Vec::new();
        for tile in 0..self.grid.len() {
            let Some(this_area) = self.area_through(tile) else { continue };
            for (_, next) in self.sides(tile).filter(|&(_, next)| next > tile) {
                let differs =
                    |other| other != this_area && sets.find_mut(other) != sets.find_mut(this_area);
                if self.area_through(next).is_some_and(differs) {
                    meetings.push((self.cost[tile] + self.cost[next], tile as u32, next as u32));
                }
            }
        }
        if stop.is_requested() {
            return None;
        }
        meetings.sort_unstable();
        for (_, a, b) in meetings {
            if sets.union(self.area[a as usize], self.area[b as usize]) {
                for end in [a, b] {
                    self.open_way(end as usize, &mut sets, &mut walls);
                }
            }
        }
        Some(walls)
    }

    /// Returns the areas that are connected to the tiles beside `wall`.
    fn areas_around(&self, wall: usize) -> impl Iterator<Item = u32> {
        let connected = self.grid.around(wall).into_iter().filter(|&next| self.cost[next] == 0);
        connected.filter_map(|next| self.area_through(next))
    }

    fn sets_around(&self, wall: usize, sets: &mut UnionFind<u32>) -> usize {
        let mut known = [NONE; 4];
        let mut count = 0;
        for set in self.areas_around(wall).map(|area| sets.find_mut(area)) {
            if !known.contains(&set) {
                known[count] = set;
                count += 1;
            }
        }
        count
    }

    /// Opens the walls between a tile and its area. An opened wall also joins whatever else lies
    /// beside it.
    fn open_way(&mut self, tile: usize, sets: &mut UnionFind<u32>, walls: &mut Vec<usize>) {
        for wall in self.walls_before(tile) {
            for area in self.areas_around(wall) {
                sets.union(area, self.area[wall]);
            }
            walls.push(wall);
        }
    }
}
