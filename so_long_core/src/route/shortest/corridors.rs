//! A block as junctions and the corridors between them, in an order that suits `sweep`.
//!
//! A *junction* is a tile with more or fewer than two open sides. While the corridors are gone through
//! in order, a junction is *open* from its first corridor to its last. The work of a sweep grows
//! fourfold with each open junction, so a ladder is taken rung by rung, and not rail by rail.

use std::collections::BTreeMap;

use super::area::Area;
use crate::grid::Position;

/// A block of more tiles than this is not split into corridors.
const MAX_TILES: usize = 200_000;
const MAX_JUNCTIONS: usize = 5000;
/// Each open junction multiplies the states of a sweep by about this much.
const STATES_PER_JUNCTION: f64 = 4.0;

pub(crate) struct Corridor {
    /// The numbers of the corridor's two junctions.
    pub(crate) ends: [usize; 2],
    /// From the first junction to the second, both included.
    pub(crate) tiles: Vec<usize>,
}

pub(crate) struct Network {
    /// The tile of each junction. The route starts at the first.
    pub(crate) junctions: Vec<usize>,
    pub(crate) corridors: Vec<Corridor>,
}

impl Network {
    /// Splits a block into corridors, or returns `None` if it is too large or too open.
    pub(crate) fn of(area: &Area) -> Option<Self> {
        let ends = [0, area.stops() - 1].map(|stop| area.tile_of(stop));
        // The tiles beside an end count too, so that no corridor is a loop or leads into the exit.
        let is_junction = |tile| {
            ends.contains(&tile)
                || area.open_neighbours(tile).count() != 2
                || area.open_neighbours(tile).any(|next| ends.contains(&next))
        };
        let mut junctions = vec![ends[0]];
        let mut corridors = Vec::new();
        let mut numbers = BTreeMap::from([(ends[0], 0)]);
        let mut from = 0;
        while let Some(&start) = junctions.get(from) {
            if area.tiles() > MAX_TILES || junctions.len() > MAX_JUNCTIONS {
                return None;
            }
            for mut here in area.open_neighbours(start) {
                let mut tiles = vec![start];
                while !is_junction(here) {
                    let next =
                        area.open_neighbours(here).find(|next| Some(next) != tiles.last())?;
                    tiles.push(std::mem::replace(&mut here, next));
                }
                tiles.push(here);
                let to = *numbers.entry(here).or_insert_with(|| {
                    junctions.push(here);
                    junctions.len() - 1
                });
                corridors.extend((from < to).then_some(Corridor { ends: [from, to], tiles }));
            }
            from += 1;
        }
        Some(Self { junctions, corridors })
    }

    /// Sorts the corridors so that few junctions are open at a time, and returns how many are at most.
    pub(crate) fn arrange(&mut self, area: &Area) -> usize {
        let places: Vec<_> = self.junctions.iter().map(|&tile| area.position(tile)).collect();
        let sweeps = |Position { x, y }| [(y, x), (x, y), (!y, x), (!x, y)];
        let keys = [0, 1, 2, 3]
            .map(|sweep| Vec::from_iter(places.iter().map(|&place| sweeps(place)[sweep])));
        let orders =
            keys.iter().flat_map(|keys| [true, false].map(|is_greedy| self.ranks(keys, is_greedy)));
        let best = orders.min_by(|a, b| a.1.total_cmp(&b.1));
        let (ranks, _, widest) = best.expect("there are several sweeps");
        self.corridors.sort_by_key(|corridor| {
            let [a, b] = corridor.ends.map(|end| ranks[end]);
            (a.max(b), a.min(b))
        });
        widest
    }

    /// Takes the junctions one by one, each beside those before: the first by `keys`, or if
    /// `is_greedy` the one that closes the most. Gives each one's rank, a measure of the work that
    /// follows from that, and the most that are open at a time.
    fn ranks(&self, keys: &[(usize, usize)], is_greedy: bool) -> (Vec<usize>, f64, usize) {
        let mut beside = vec![Vec::new(); keys.len()];
        for &Corridor { ends: [a, b], .. } in &self.corridors {
            beside[a].push(b);
            beside[b].push(a);
        }
        let mut left: Vec<usize> = beside.iter().map(Vec::len).collect();
        let mut ranks = vec![usize::MAX; keys.len()];
        let mut work = 0.0;
        let mut widest = 0;
        let mut open: Vec<usize> = Vec::new();
        for rank in 0..keys.len() {
            let growth = |junction: usize| {
                let closed = beside[junction]
                    .iter()
                    .filter(|&&other| ranks[other] < rank && left[other] == 1);
                isize::from(left[junction] > 0) - closed.count() as isize
            };
            let candidates = open.iter().flat_map(|&junction| &beside[junction]).copied();
            let next = candidates
                .filter(|&junction| ranks[junction] > rank)
                .min_by_key(|&junction| {
                    (if is_greedy { growth(junction) } else { 0 }, keys[junction])
                })
                .or_else(|| (0..keys.len()).min_by_key(|&junction| keys[junction]))
                .unwrap_or(0);
            ranks[next] = rank;
            for &other in beside[next].iter() {
                left[other] -= 1;
            }
            open.push(next);
            widest = widest.max(open.len());
            open.retain(|&junction| left[junction] > 0 || junction == 0);
            work += (0..open.len()).fold(1.0, |states, _| STATES_PER_JUNCTION * states);
        }
        (ranks, work, widest)
    }
}
