//! The player's distances and shortest paths.

use super::search::{Search, UNREACHED, steps_from};
use crate::grid::{Direction, Grid, LockedExit, Position, Tile};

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
        steps_from(grid, grid.find(Tile::Exit), |_, next| rule.crosses(grid.at(next)))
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
            let can_step = |here, next| {
                (here == start || rule.crosses(grid.at(here))) && rule.enters(grid.at(next))
            };
            let mut search = Search::new(grid);
            search.restart([start]);
            while let Some((tile, distance)) = search.next(grid, &can_step) {
                steps[tile] = distance;
                if Some(tile) == goal {
                    break;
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
    let mut here = from;
    let mut path = Vec::new();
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
