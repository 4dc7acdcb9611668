//! The one breadth-first search over a grid's tiles.
//!
//! It is petgraph's `Bfs` on a view of the grid, so no memory goes to nodes or edges. A closure says
//! which steps are allowed. Walls must close the grid, and no step may enter one.

use fixedbitset::FixedBitSet;
use petgraph::visit::{Bfs, GraphBase, GraphRef, IntoNeighbors, Visitable};

use crate::grid::Grid;

/// The distance of a tile to which there is no way.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// Returns the fewest steps from any of `starts` to each tile. `can_step(from, to)` says whether a step
/// between two neighbouring tiles is allowed.
pub(crate) fn steps_from(
    grid: &Grid,
    starts: impl IntoIterator<Item = usize>,
    can_step: impl Fn(usize, usize) -> bool,
) -> Vec<u32> {
    let mut steps = vec![UNREACHED; grid.len()];
    let mut search = Search::new(grid);
    search.restart(starts);
    while let Some((tile, distance)) = search.next(grid, &can_step) {
        steps[tile] = distance;
    }
    steps
}

/// A search that yields tiles by their distance, so that its caller can stop early. Starting it again
/// costs only as much as the last run did, however large the grid is.
pub(crate) struct Search {
    bfs: Bfs<u32, FixedBitSet>,
    /// The tiles that this run has yielded, in order.
    visited: Vec<u32>,
    distance: u32,
    /// How many tiles at `distance` are still in the queue. Those behind them are one step farther.
    left_at_distance: usize,
}

impl Search {
    pub(crate) fn new(grid: &Grid) -> Self {
        let bfs =
            Bfs { stack: Default::default(), discovered: FixedBitSet::with_capacity(grid.len()) };
        Self { bfs, visited: Vec::new(), distance: 0, left_at_distance: 0 }
    }

    /// Forgets the last run, and begins one from `starts`.
    pub(crate) fn restart(&mut self, starts: impl IntoIterator<Item = usize>) {
        for tile in self.visited.drain(..).chain(self.bfs.stack.drain(..)) {
            self.bfs.discovered.remove(tile as usize);
        }
        for start in starts {
            if !self.bfs.discovered.put(start) {
                self.bfs.stack.push_back(start as u32);
            }
        }
        self.distance = 0;
        self.left_at_distance = self.bfs.stack.len();
    }

    /// Returns the next tile and its distance. The arguments must be the same throughout a run.
    #[inline]
    pub(crate) fn next(
        &mut self,
        grid: &Grid,
        can_step: &impl Fn(usize, usize) -> bool,
    ) -> Option<(usize, u32)> {
        if self.left_at_distance == 0 {
            self.distance += 1;
            self.left_at_distance = self.bfs.stack.len();
        }
        let tile = self.bfs.next(View { grid, can_step })?;
        self.left_at_distance -= 1;
        self.visited.push(tile);
        Some((tile as usize, self.distance))
    }

    /// Returns how many tiles this run has found, yielded or not.
    pub(crate) fn tiles_found(&self) -> usize {
        self.visited.len() + self.bfs.stack.len()
    }
}

/// The grid as a graph whose edges are the allowed steps.
struct View<'a, F> {
    grid: &'a Grid,
    can_step: &'a F,
}

// A derive would ask that the closure be `Copy` as well.
impl<F> Clone for View<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Copy for View<'_, F> {}

impl<F> GraphBase for View<'_, F> {
    type NodeId = u32;
    type EdgeId = ();
}

impl<F> GraphRef for View<'_, F> {}

impl<F: Fn(usize, usize) -> bool> IntoNeighbors for View<'_, F> {
    type Neighbors = std::iter::Flatten<std::array::IntoIter<Option<u32>, 4>>;

    #[inline]
    fn neighbors(self, node: u32) -> Self::Neighbors {
        let here = node as usize;
        let step = |next| (self.can_step)(here, next).then_some(next as u32);
        self.grid.around(here).map(step).into_iter().flatten()
    }
}

impl<F> Visitable for View<'_, F> {
    type Map = FixedBitSet;

    fn visit_map(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.grid.len())
    }

    fn reset_map(&self, map: &mut FixedBitSet) {
        map.clear();
    }
}
