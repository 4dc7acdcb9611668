//! The shortest route of a block with few ways side by side, such as a maze with loops.
//!
//! A route is a connected set of passes in which only its two ends have an odd number. The sweep
//! decides one corridor after another, and keeps the cheapest choice for each way in which the open
//! junctions can be odd and connected. That is exact, and long corridors, which weaken the other
//! bounds, cost it nothing.
//!
//! A corridor is walked not at all, once, or twice. One that is not walked may still be entered from
//! its ends, for the collectibles in it.

use super::area::Area;
use super::corridors::{Corridor, Network};
use crate::route::budget::Budget;

/// At most this many junctions may be open at once, because a state has five bits for each.
const MAX_OPEN: usize = 12;
const MAX_STATES: usize = 400_000;
/// What the work costs, in steps of the budget.
const STEPS_A_STATE: usize = 100;
const STEPS_A_TILE: usize = 20;
/// The number of a corridor's use takes this many of the low bits of a state's origin.
const USE_BITS: usize = 3;
/// The group of one open junction takes this many bits of a packed state.
const GROUP_BITS: usize = 4;

/// One way to use a corridor.
#[derive(Clone, Copy)]
struct Use {
    /// How often the route walks through the whole corridor.
    passes: usize,
    /// If it does not walk through, these say how far the route goes in from each end before it
    /// turns back.
    depths: [usize; 2],
}

/// A state describes the junctions that are open.
#[derive(Clone, Copy)]
struct State {
    /// Junctions that are connected have the same group, and those that the route avoids have group
    /// 0.
    groups: [u8; MAX_OPEN],
    /// A bit for each junction that has an odd number of passes so far.
    odd: u16,
}

pub(crate) enum Outcome {
    /// The steps of a shortest route, as pairs of tiles in any order.
    Shorter(Vec<(usize, usize)>),
    NoneShorter,
    TooWide,
}

/// Looks for a route of fewer than `length` steps.
pub(crate) fn solve(area: &Area, length: u64, budget: &mut Budget) -> Outcome {
    let Some(mut network) =
        budget.spend(STEPS_A_TILE * area.tiles()).then(|| Network::of(area)).flatten()
    else {
        return Outcome::TooWide;
    };
    if network.arrange(area) > MAX_OPEN {
        return Outcome::TooWide;
    }
    let Network { junctions, corridors } = &network;
    let uses: Vec<_> = corridors.iter().map(|corridor| uses_of(corridor, area)).collect();
    let least = |index: usize| {
        uses[index].iter().map(|usage| usage.cost(&corridors[index])).min().unwrap_or(0)
    };
    let mut least_ahead: u32 = (0..corridors.len()).map(least).sum();
    let mut left = vec![0; junctions.len()];
    for end in corridors.iter().flat_map(|corridor| corridor.ends) {
        left[end] += 1;
    }
    let route_ends = [0, area.stops() - 1].map(|stop| area.tile_of(stop));

    let mut open = [None; MAX_OPEN];
    // Each state with its cost, and for each corridor the state and the use that led to each new
    // state.
    let mut states = vec![(0, 0)];
    let mut history = Vec::<Vec<u32>>::new();
    for (index, corridor) in corridors.iter().enumerate() {
        least_ahead -= least(index);
        let ends = corridor.ends.map(|junction| {
            let known = open.iter().position(|&slot| slot == Some(junction));
            let tile = junctions[junction];
            let slot =
                known.or_else(|| open.iter().position(Option::is_none)).expect("few are open");
            open[slot] = Some(junction);
            left[junction] -= 1;
            End {
                slot,
                is_new_stop: known.is_none() && area.is_stop(tile),
                is_dead_end: area.is_dead_end(tile),
                must_be_odd: route_ends.contains(&tile) && route_ends[0] != route_ends[1],
                is_done: left[junction] == 0,
                is_start: junction == 0,
            }
        });
        for end in ends.iter().filter(|end| end.is_done && !end.is_start) {
            open[end.slot] = None;
        }
        let mut next = Vec::new();
        for (from, &(state, cost)) in states.iter().enumerate() {
            for (number, usage) in uses[index].iter().enumerate() {
                let cost: u32 = cost + usage.cost(corridor);
                let state = (u64::from(cost + least_ahead) < length)
                    .then(|| State::unpack(state).after(*usage, &ends));
                next.extend(
                    state
                        .flatten()
                        .map(|state| (state.pack(), cost, (from << USE_BITS | number) as u32)),
                );
            }
        }
        let goes_on = budget.spend(STEPS_A_STATE * states.len() * uses[index].len());
        next.sort_unstable();
        next.dedup_by_key(|(state, ..)| *state);
        if !goes_on || next.len() > MAX_STATES {
            return Outcome::TooWide;
        }
        states = next.iter().map(|&(state, cost, _)| (state, cost)).collect();
        history.push(next.into_iter().map(|(.., origin)| origin).collect());
    }
    if states.is_empty() {
        return Outcome::NoneShorter;
    }
    // Only the start is still open, so there is one state.
    let mut state = 0;
    let mut steps = Vec::new();
    for (index, origins) in history.iter().enumerate().rev() {
        steps.extend(
            uses[index][origins[state] as usize % (1 << USE_BITS)].steps(&corridors[index]),
        );
        state = origins[state] as usize >> USE_BITS;
    }
    Outcome::Shorter(steps)
}

/// Returns the uses that visit all of the corridor's own stops.
fn uses_of(corridor: &Corridor, area: &Area) -> Vec<Use> {
    let length = corridor.tiles.len() - 1;
    let stops: Vec<usize> = (1..length).filter(|&at| area.is_stop(corridor.tiles[at])).collect();
    let mut depths = match (stops.first(), stops.last()) {
        (Some(first), Some(&last)) => vec![[last, 0], [0, length - first]],
        _ => vec![[0, 0]],
    };
    let widest_gap = stops.windows(2).max_by_key(|pair| pair[1] - pair[0]);
    depths.extend(widest_gap.map(|pair| [pair[0], length - pair[1]]));
    let through = [1, 2].map(|passes| Use { passes, depths: [0, 0] });
    through.into_iter().chain(depths.into_iter().map(|depths| Use { passes: 0, depths })).collect()
}

impl Use {
    fn cost(&self, corridor: &Corridor) -> u32 {
        (self.passes * (corridor.tiles.len() - 1) + 2 * (self.depths[0] + self.depths[1])) as u32
    }

    fn steps(self, corridor: &Corridor) -> impl Iterator<Item = (usize, usize)> {
        let length = corridor.tiles.len() - 1;
        corridor.tiles.windows(2).enumerate().flat_map(move |(at, pair)| {
            let is_in_dip = at < self.depths[0] || at >= length - self.depths[1];
            std::iter::repeat_n((pair[0], pair[1]), if is_in_dip { 2 } else { self.passes })
        })
    }
}

/// A junction of the corridor that is being decided.
struct End {
    slot: usize,
    is_new_stop: bool,
    /// The junction is an exit that blocks, so the route passes to it once.
    is_dead_end: bool,
    must_be_odd: bool,
    /// Whether the junction has no later corridor.
    is_done: bool,
    /// The junction is the start. It stays open, since everything must be connected to it.
    is_start: bool,
}

impl State {
    /// Returns the state after one corridor is used in this way, or `None` if no route can follow.
    fn after(mut self, usage: Use, ends: &[End; 2]) -> Option<Self> {
        for (side, end) in ends.iter().enumerate() {
            let is_odd = self.odd >> end.slot & 1 == 1;
            if end.is_dead_end && usage.passes + usize::from(is_odd) > 1 {
                return None;
            }
            let is_visited = end.is_new_stop || usage.passes > 0 || usage.depths[side] > 0;
            if is_visited && self.groups[end.slot] == 0 {
                self.groups[end.slot] = (MAX_OPEN + 1 + side) as u8;
            }
            self.odd ^= (usage.passes as u16 & 1) << end.slot;
        }
        if usage.passes > 0 {
            let [kept, merged] = [0, 1].map(|side| self.groups[ends[side].slot]);
            self.groups = self.groups.map(|group| if group == merged { kept } else { group });
        }
        for end in ends.iter().filter(|end| end.is_done) {
            let is_odd = self.odd >> end.slot & 1 == 1;
            if is_odd != end.must_be_odd {
                return None;
            }
            self.odd &= !(1 << end.slot);
            if !end.is_start {
                let group = std::mem::take(&mut self.groups[end.slot]);
                if group != 0 && !self.groups.contains(&group) {
                    return None;
                }
            }
        }
        Some(self)
    }

    /// Packs the state into a number. Groups are numbered as they come, so that equal states get
    /// equal numbers.
    fn pack(self) -> u64 {
        let mut names = [0; 1 << GROUP_BITS];
        let mut count = 0;
        self.groups.iter().enumerate().fold(u64::from(self.odd), |packed, (slot, &group)| {
            let name = &mut names[usize::from(group)];
            if group != 0 && *name == 0 {
                count += 1;
                *name = count;
            }
            packed | *name << (MAX_OPEN + GROUP_BITS * slot)
        })
    }

    fn unpack(packed: u64) -> Self {
        let groups = std::array::from_fn(|slot| {
            ((packed >> (MAX_OPEN + GROUP_BITS * slot)) % (1 << GROUP_BITS)) as u8
        });
        Self { groups, odd: packed as u16 & ((1 << MAX_OPEN) - 1) }
    }
}

#[cfg(test)]
mod tests {
    use crate::stop::Stop;

    use super::super::exhaustive;
    use super::super::metric::Table;
    use super::*;
    use crate::generate::{Generator, Style};
    use crate::grid::{LockedExit, MapOptions, Position, Tile};
    use crate::route::shortest::{Blocks, Scratch, Trail};

    #[test]
    fn the_sweep_agrees_with_trying_every_order() {
        let mut compared = 0;
        for seed in 0..300 {
            let rule = LockedExit::ALL[seed % 2];
            let made = Generator::new(Style::ALL[seed / 2 % 4])
                .with_size(11, 7)
                .with_collectibles(1 + seed % 9);
            let mut grid = made.generate(seed as u64).unwrap().grid().clone();
            for place in (0..6)
                .map(|turn| Position::new(1 + (seed + 4 * turn) % 9, 1 + (seed / 3 + turn) % 5))
            {
                grid.set(
                    place,
                    grid.tile(place).filter(|&tile| tile != Tile::Wall).unwrap_or(Tile::Floor),
                );
            }
            let map = grid.to_map(&MapOptions::default().with_locked_exit(rule)).unwrap();
            let blocks = Blocks::find(&map, &mut Trail::new(&map));
            let mut scratch = Scratch::new(&map);
            for part in &blocks.parts {
                let mut area = Area::new(&map, &blocks, part, &mut scratch);
                let stop = Stop::default();
                let budget = &mut Budget::new(u64::MAX, &stop);
                let (_, shortest) = exhaustive::best_order(&Table::new(&mut area, budget));
                let found = solve(&area, shortest + 1, budget);
                assert!(
                    matches!(found, Outcome::Shorter(steps) if steps.len() as u64 == shortest),
                    "{rule}\n{map}"
                );
                compared += 1;
            }
        }
        assert!(compared > 250);
    }
}
