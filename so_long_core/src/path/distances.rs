//! Shortest paths: petgraph's breadth-first search on a view of the grid.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use petgraph::visit::{Bfs, GraphBase, GraphRef, IntoNeighbors, Visitable};

use crate::grid::{Direction, Grid, LockedExit, Position, Tile};

const UNREACHED: u32 = u32::MAX;

/// The fewest steps from one tile to every other, from [`Map::distances`](crate::Map::distances).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Distances {
    width: usize,
    steps: Vec<u32>,
}

impl Distances {
    /// The steps to `position`; `None` if there is no way.
    pub fn get(&self, position: Position) -> Option<usize> {
        let row = self.steps.chunks(self.width).nth(position.y)?;
        row.get(position.x).filter(|&&steps| steps != UNREACHED).map(|&steps| steps as usize)
    }

    /// The steps to the farthest tile that can be reached.
    pub fn max(&self) -> usize {
        self.steps.iter().filter(|&&steps| steps != UNREACHED).max().map_or(0, |&max| max as usize)
    }

    /// Returns the steps to each tile by its index, with `u32::MAX` where there is no way.
    pub(crate) fn into_steps(self) -> Vec<u32> {
        self.steps
    }

    /// Returns the steps from each tile to the nearest exit, with `u32::MAX` where there is no way.
    pub(crate) fn to_nearest_exit(grid: &Grid, rule: LockedExit) -> Vec<u32> {
        let mut steps = vec![UNREACHED; grid.len()];
        let mut queue = VecDeque::from_iter(grid.find(Tile::Exit));
        for &exit in &queue {
            steps[exit] = 0;
        }
        while let Some(here) = queue.pop_front() {
            for next in grid.around(here) {
                if steps[next] == UNREACHED && rule.crosses(grid.at(next)) {
                    steps[next] = steps[here] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    }

    /// Searches from `start`, and stops early at `goal`. Walls must close the grid.
    pub(crate) fn new(
        grid: &Grid,
        rule: LockedExit,
        start: Option<usize>,
        goal: Option<usize>,
    ) -> Self {
        let mut steps = vec![UNREACHED; grid.len()];
        if let Some(start) = start.filter(|&start| rule.enters(grid.at(start))) {
            let view = View { grid, rule, start };
            let mut search = Bfs::new(view, start as u32);
            steps[start] = 0;
            while let Some(here) = search.next(view).filter(|&here| Some(here as usize) != goal) {
                for next in view.neighbors(here) {
                    steps[next as usize] = steps[next as usize].min(steps[here as usize] + 1);
                }
            }
        }
        Self { width: grid.width(), steps }
    }
}

pub(crate) fn shortest_path(
    grid: &Grid,
    rule: LockedExit,
    from: usize,
    to: usize,
) -> Option<Vec<Direction>> {
    // Searching from the far end lets the walk below read forwards.
    let steps = Distances::new(grid, rule, Some(to), Some(from)).steps;
    let (mut here, mut path) = (from, Vec::new());
    while steps[here] != 0 {
        let closer = Some(steps[here]).filter(|&steps| steps != UNREACHED)? - 1;
        let is_on_path =
            |next| steps[next] == closer && (next == to || rule.crosses(grid.at(next)));
        let mut neighbours = Direction::ALL.into_iter().zip(grid.around(here));
        let (direction, next) = neighbours.find(|&(_, next)| is_on_path(next))?;
        path.push(direction);
        here = next;
    }
    Some(path)
}

/// This shows the grid to petgraph as a graph, with no memory for nodes or edges.
#[derive(Clone, Copy)]
struct View<'a> {
    grid: &'a Grid,
    rule: LockedExit,
    start: usize,
}

impl GraphBase for View<'_> {
    type NodeId = u32;
    type EdgeId = ();
}

impl GraphRef for View<'_> {}

impl IntoNeighbors for View<'_> {
    type Neighbors = std::iter::Flatten<std::array::IntoIter<Option<u32>, 4>>;

    fn neighbors(self, node: u32) -> Self::Neighbors {
        let here = node as usize;
        let can_leave = here == self.start || self.rule.crosses(self.grid.at(here));
        let step =
            |next| (can_leave && self.rule.enters(self.grid.at(next))).then_some(next as u32);
        self.grid.around(here).map(step).into_iter().flatten()
    }
}

impl Visitable for View<'_> {
    type Map = FixedBitSet;

    fn visit_map(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.grid.len())
    }

    fn reset_map(&self, map: &mut FixedBitSet) {
        map.clear();
    }
}
