//! The shortest route that ignores enemies, with a lower bound that proves it.
//!
//! Taking every collectible is a travelling-salesman problem, so the work is to make it small:
//!
//! 1. `exits` tries each exit of a map that has several.
//! 2. `blocks` cuts the map at its bottlenecks into parts that are solved one by one.
//! 3. `order` picks a method for each part, by its size and shape: `exhaustive`, `corridors`, `sweep`,
//!    or `local_search` for a good `tour` and `bounds` for the proof.
//! 4. `trail` joins the pieces of all parts into one walk.

mod area;
mod blocks;
mod bounds;
mod corridors;
mod exhaustive;
pub(super) mod exits;
mod local_search;
mod metric;
mod order;
mod sweep;
mod tour;
mod trail;

use area::{Area, Scratch};
use blocks::Blocks;
use trail::Trail;

use super::Route;
use super::budget::Budget;
use crate::map::Map;
use crate::stop::Stop;

pub(super) fn solve_for_one_exit(map: &Map, effort: u64, stop: &Stop) -> Route {
    let mut trail = Trail::new(map);
    let mut blocks = Blocks::find(map, &mut trail);
    let mut lower_bound = trail.len();
    let mut parts = std::mem::take(&mut blocks.parts);
    // What the small parts leave unspent goes to the large ones.
    parts.sort_by_key(|part| part.stops.len());
    let mut stops_left: usize = parts.iter().map(|part| part.stops.len()).sum();
    let mut scratch = Scratch::new(map);
    let mut budget = Budget::new(effort, stop);
    for part in &parts {
        let mut area = Area::new(map, &blocks, part, &mut scratch);
        let share = budget.left() / stops_left as u64 * part.stops.len() as u64;
        let bound = budget.within(share, |budget| order::walk(&mut area, &mut trail, budget));
        lower_bound += bound as usize;
        stops_left -= part.stops.len();
    }
    Route { steps: trail.into_steps(), pauses: Vec::new(), lower_bound }
}
