//! Splits a map at its bottlenecks, so that one large problem becomes several small ones.
//!
//! A *block* is a set of tiles that stays connected when any one of them is taken away, such as a
//! room. Two blocks share at most one tile, and every way between them passes it. So the tile where
//! the route enters a block, and the tile where it leaves, are known before any search, and each
//! block can be solved alone.
//!
//! ```text
//! 11111111111
//! 1P0C1110C01    The left room is entered at `P` and left at `a`, the right room is entered at `b`
//! 100a000b0E1    and left at `E`. Each step from `a` to `b` is a block of two tiles, which needs
//! 11111111111    no search.
//! ```
//!
//! Blocks between the player and the exit are crossed once. Any other block is a side trip: it is
//! left where it was entered, and skipped if nothing in it or behind it must be fetched.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::trail::Trail;
use crate::grid::Tile;
use crate::map::Map;

const NONE: u32 = u32::MAX;

/// A block of more than two tiles that the route must visit.
pub(crate) struct Part {
    pub(crate) block: u32,
    /// The tiles to visit. The route enters at the first and leaves at the last.
    pub(crate) stops: Vec<u32>,
    pub(crate) tiles: usize,
}

impl Part {
    /// Returns whether `tile` is in this part. `block_of` counts the entry to the block before it.
    #[inline]
    pub(super) fn contains(&self, block_of: &[u32], tile: usize) -> bool {
        block_of[tile] == self.block || tile == self.stops[0] as usize
    }
}

pub(crate) struct Blocks {
    /// The block of each tile. A tile that blocks share counts to the one nearest to the player.
    pub(crate) block_of: Vec<u32>,
    pub(crate) parts: Vec<Part>,
}

impl Blocks {
    /// Finds the parts to solve, and adds the steps of the corridors between them to `trail`.
    pub(crate) fn find(map: &Map, trail: &mut Trail) -> Self {
        let grid = map.grid();
        let (player, exit) = map.ends();
        let DepthFirstTree { order, parent, rank, low } = DepthFirstTree::run(map);

        // A tile starts a new block if nothing below it in the tree has a way around its parent. The
        // block is named after that tile, and the parent is its entry.
        let mut block_of = vec![NONE; grid.len()];
        for &tile in &order[1..] {
            let here = tile as usize;
            let above = parent[here] as usize;
            block_of[here] = if low[here] >= rank[above] { tile } else { block_of[above] };
        }

        // Going back from the exit, from entry to entry, finds the tile at which each crossed block is left.
        let mut leaves_here = FixedBitSet::with_capacity(grid.len());
        let mut tile = exit;
        while tile != player {
            leaves_here.insert(tile);
            tile = parent[block_of[tile] as usize] as usize;
        }

        // The farthest blocks come first, because a block that must be visited makes its entry a stop of
        // the block before it.
        let mut is_stop = leaves_here.clone();
        is_stop.extend(grid.find(Tile::Collectible));
        let mut unfinished = BTreeMap::<u32, Part>::new();
        let mut parts = Vec::new();
        for &tile in order[1..].iter().rev() {
            let here = tile as usize;
            let block = block_of[here];
            let entry = parent[block as usize];
            let is_corridor_step = block == tile && low[here] > rank[entry as usize];
            if is_corridor_step {
                if is_stop[here] {
                    is_stop.insert(entry as usize);
                    let crossings = if leaves_here[here] { 1 } else { 2 };
                    for _ in 0..crossings {
                        trail.add(entry as usize, here);
                    }
                }
                continue;
            }

            // Until a part is finished, its second stop is the tile at which it is left.
            let part = unfinished.entry(block).or_insert_with(|| Part {
                block,
                stops: vec![entry, entry],
                tiles: 1,
            });
            part.tiles += 1;
            if leaves_here[here] {
                part.stops[1] = tile;
            } else if is_stop[here] {
                part.stops.push(tile);
            }

            // The tile that a block is named after comes last.
            if block == tile
                && let Some(mut part) = unfinished.remove(&block)
                && part.stops != [entry, entry]
            {
                is_stop.insert(entry as usize);
                part.stops[1..].rotate_left(1);
                parts.push(part);
            }
        }
        Self { block_of, parts }
    }
}

/// Tarjan's depth-first search from the player, without recursion.
struct DepthFirstTree {
    order: Vec<u32>,
    parent: Vec<u32>,
    /// Each tile's place in `order`.
    rank: Vec<u32>,
    /// For each tile, the lowest rank that its subtree touches, other than by the edge to its own
    /// parent.
    low: Vec<u32>,
}

impl DepthFirstTree {
    fn run(map: &Map) -> Self {
        let grid = map.grid();
        let rule = map.options().locked_exit();
        let (player, _) = map.ends();
        let mut parent = vec![NONE; grid.len()];
        let mut rank = vec![NONE; grid.len()];
        let mut low = vec![0; grid.len()];
        let mut order = vec![player as u32];
        let mut tried = vec![0u8; grid.len()];
        rank[player] = 0;
        let mut here = player;
        loop {
            let Some(&next) = grid.around(here).get(usize::from(tried[here])) else {
                if here == player {
                    return Self { order, parent, rank, low };
                }
                let above = parent[here] as usize;
                low[above] = low[above].min(low[here]);
                here = above;
                continue;
            };
            tried[here] += 1;
            if rank[next] == NONE && rule.enters(grid.at(next)) {
                parent[next] = here as u32;
                rank[next] = order.len() as u32;
                low[next] = order.len() as u32;
                order.push(next as u32);
                here = next;
            } else if next as u32 != parent[here] {
                low[here] = low[here].min(rank[next]);
            }
        }
    }
}
