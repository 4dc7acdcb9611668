//! The best order of a few stops, by dynamic programming over subsets (Held and Karp).
//!
//! Of all ways that have visited the same stops and stand at the same one, only the shortest matters:
//! after `start A B C` and `start B A C`, the rest is the same problem. So a table by subset and last
//! stop takes the place of trying every order.

use super::metric::Table;

/// The most stops, the two ends included. Each further one doubles the work.
pub(crate) const MAX_STOPS: usize = 11;

/// Returns the order and its length.
pub(crate) fn best_order(table: &Table) -> (Vec<usize>, u64) {
    let last = table.stops() - 1;
    // In a subset, bit `stop` is set once that stop has been visited. The first stop always has
    // been.
    let mut best = vec![(u64::MAX, 0); (1 << last) * (last + 1)];
    let slot = |visited: usize, stop: usize| visited * (last + 1) + stop;
    let everything = (1 << last) - 1;
    best[slot(1, 0)].0 = 0;
    for visited in (1..=everything).step_by(2) {
        for here in 0..last {
            let (length, _) = best[slot(visited, here)];
            let is_next =
                |&next: &usize| visited >> next & 1 == 0 && (next < last || visited == everything);
            for next in (1..=last).filter(is_next).take_while(|_| length < u64::MAX) {
                let entry = &mut best[slot((visited | 1 << next) & everything, next)];
                *entry = (*entry).min((length + u64::from(table.row(here)[next]), here));
            }
        }
    }
    let mut order = vec![last];
    let mut visited = everything;
    let mut here = last;
    while here != 0 {
        (here, visited) = (best[slot(visited, here)].1, visited & !(1 << here));
        order.push(here);
    }
    order.reverse();
    (order, best[slot(everything, last)].0)
}
