//! Makes an order of the stops shorter, by small changes. It proves nothing.
//!
//! A *flip* reverses a stretch: `A C B D` becomes `A B C D`, which replaces two edges. A move is a
//! chain of flips that gains in all (Lin and Kernighan). When no move helps any more, a *kick* swaps two
//! stretches, and the moves start again. The result is kept if it is no longer than before.

use std::collections::VecDeque;

use super::metric::{Metric, Neighbours};
use super::tour::Tour;
use crate::random::Random;
use crate::route::budget::Budget;

/// The most flips of one long move.
const MAX_CHAIN: usize = 1000;
/// Wandering ends after so many rounds in a row without a better order.
const MAX_FAILED_ROUNDS: usize = 200;
/// A kick costs this many steps of the budget.
const STEPS_PER_KICK: usize = 64;
/// The edges that a kick cuts are at most this many hops between neighbours apart.
const MAX_HOPS: usize = 6;
/// A round of wandering starts with one kick for each this many stops.
const STOPS_PER_KICK: usize = 8;
/// A round of wandering gives up after this many failed kicks for each stop.
const WANDERING_PATIENCE: usize = 5;
/// Ties between stops are broken by a random multiple of their numbers, modulo this prime.
const TIE_PRIME: u64 = 1021;

pub(crate) struct LocalSearch<'a> {
    neighbours: &'a Neighbours,
    tour: Tour,
    pub(crate) length: u64,
    /// The stops whose edges changed since they were last tried.
    pending: VecDeque<usize>,
    is_pending: Vec<bool>,
    random: Random,
}

/// A list of flips, and the length that it saves.
type Move = (Vec<[usize; 4]>, u32);

impl<'a> LocalSearch<'a> {
    pub(crate) fn new(
        order: Vec<usize>,
        neighbours: &'a Neighbours,
        metric: &mut impl Metric,
    ) -> Self {
        Self {
            neighbours,
            length: metric.length(&order),
            pending: order.iter().copied().collect(),
            is_pending: vec![true; order.len()],
            tour: Tour::new(order),
            random: Random::new(0),
        }
    }

    pub(crate) fn order(&self) -> Vec<usize> {
        self.tour.order()
    }

    /// Kicks until the length is `goal`, or `patience` kicks in a row have not helped.
    pub(crate) fn improve(
        &mut self,
        metric: &mut impl Metric,
        goal: u64,
        patience: usize,
        budget: &mut Budget,
    ) {
        self.descend(metric, budget);
        let mut failures = 0;
        while self.length > goal && failures < patience && budget.spend(STEPS_PER_KICK) {
            self.tour.commit();
            let before = self.length;
            self.kick(metric);
            self.descend(metric, budget);
            failures = if self.length < before { 0 } else { failures + 1 };
            // Equally long orders are kept: a grid has wide plateaus to wander across.
            if self.length > before {
                self.tour.roll_back(0);
                self.length = before;
            }
        }
    }

    /// Gives up the order for a longer one now and then, and improves that, to get out of a valley
    /// that single kicks cannot leave. Returns the best order that it meets, if it beats the present.
    pub(crate) fn wander(
        mut self,
        metric: &mut impl Metric,
        goal: u64,
        budget: &mut Budget,
    ) -> Option<(Vec<usize>, u64)> {
        let stops = self.tour.len();
        let mut best = None;
        let mut shortest = self.length;
        let mut failures = 0;
        while shortest > goal && failures < MAX_FAILED_ROUNDS && budget.left() > 0 {
            for _ in 0..stops / STOPS_PER_KICK {
                self.kick(metric);
            }
            self.improve(metric, goal, WANDERING_PATIENCE * stops, budget);
            for _ in 0..2 * stops {
                if self.length > goal
                    && budget.spend(metric.take_work() + std::mem::take(&mut self.tour.swaps))
                {
                    let stop = self.random.below(stops);
                    let forwards = self.random.percent(50);
                    self.follow_chain(stop, forwards, metric);
                }
            }
            failures += 1;
            if self.length < shortest {
                best = Some((self.order(), self.length));
                shortest = self.length;
                failures = 0;
            }
        }
        best
    }

    /// Tries a Lin-Kernighan move of many edges. It cuts the edge after `t1`, moves the loose end
    /// on by flips that cost less than was saved, and keeps the last of the best ways to close it.
    /// On a grid, this carries a detour across the map to where it cancels another.
    fn follow_chain(&mut self, t1: usize, forwards: bool, metric: &mut impl Metric) {
        self.tour.commit();
        let mut t2 = self.tour.next(t1, forwards);
        let mut gain = if self.tour.is_fixed(t1, t2) { 0 } else { metric.distance(t1, t2) };
        let mut best = (0, 0);
        for depth in 1..=MAX_CHAIN {
            let forwards = self.tour.next(t1, true) == t2;
            let luck = self.random.below(1 << 30) as u64;
            let steps =
                self.joinable(t2, gain).map(|(t3, gain)| (t3, self.tour.next(t3, !forwards), gain));
            let steps = steps.filter(|&(t3, t4, _)| !self.tour.is_fixed(t3, t4));
            let steps = steps.map(|(t3, t4, gain)| (gain + metric.distance(t3, t4), t3, t4));
            let Some((next_gain, t3, t4)) =
                steps.max_by_key(|&(gain, t3, _)| (gain, (t3 as u64 + 1) * luck % TIE_PRIME))
            else {
                break;
            };
            self.tour.flip([t1, t2, t4, t3]);
            gain = next_gain;
            t2 = t4;
            if let Some(last) = metric.below(t2, t1, (gain + 1).saturating_sub(best.0)) {
                best = (gain - last, depth);
            }
        }
        self.tour.roll_back(best.1);
        self.length -= u64::from(best.0);
    }

    fn descend(&mut self, metric: &mut impl Metric, budget: &mut Budget) {
        while budget.spend(metric.take_work() + std::mem::take(&mut self.tour.swaps)) {
            let Some(stop) = self.pending.pop_front() else { return };
            self.is_pending[stop] = false;
            let found = [true, false]
                .into_iter()
                .find_map(|forwards| self.find_move(stop, forwards, metric));
            if let Some((flips, gain)) = found {
                self.apply(&flips);
                self.length -= u64::from(gain);
            }
        }
    }

    fn apply(&mut self, flips: &[[usize; 4]]) {
        for &edges in flips {
            self.tour.flip(edges);
            let newly_pending = edges
                .into_iter()
                .filter(|&stop| !std::mem::replace(&mut self.is_pending[stop], true));
            self.pending.extend(newly_pending);
        }
    }

    /// Returns the stops that can be joined to `from` for less than `gain`, with the gain then
    /// left.
    fn joinable(&self, from: usize, gain: u32) -> impl Iterator<Item = (usize, u32)> {
        let nearer =
            self.neighbours[from].iter().take_while(move |&&(_, distance)| distance < gain);
        let is_new =
            move |stop| stop != self.tour.next(from, true) && stop != self.tour.next(from, false);
        nearer
            .filter(move |&&(stop, _)| is_new(stop))
            .map(move |&(stop, distance)| (stop, gain - distance))
    }

    /// Removes the edges t1–t2, t3–t4 and perhaps t5–t6; adds t2–t3, t4–t5, and one to t1.
    fn find_move(&self, t1: usize, forwards: bool, metric: &mut impl Metric) -> Option<Move> {
        let tour = &self.tour;
        let (after, before) = (|stop| tour.next(stop, forwards), |stop| tour.next(stop, !forwards));
        let t2 = Some(after(t1)).filter(|&t2| !tour.is_fixed(t1, t2))?;
        for (t3, gain) in self.joinable(t2, metric.distance(t1, t2)) {
            for t4 in
                [before(t3), after(t3)].into_iter().filter(|&t4| t4 != t1 && !tour.is_fixed(t3, t4))
            {
                let gain = gain + metric.distance(t3, t4);
                let closes = t4 == before(t3);
                if let Some(last) = closes.then(|| metric.below(t4, t1, gain)).flatten() {
                    return Some((vec![[t1, t2, t4, t3]], gain - last));
                }
                for (t5, gain) in self.joinable(t4, gain).filter(|&(t5, _)| t5 != t1) {
                    let choices = match (closes, tour.is_between(t2, t5, t3, forwards)) {
                        (true, true) => [Some(after(t5)), None],
                        (true, false) => [Some(before(t5)), None],
                        (false, true) => [Some(after(t5)), (t5 != t2).then(|| before(t5))],
                        (false, false) => continue,
                    };
                    for t6 in choices.into_iter().flatten().filter(|&t6| !tour.is_fixed(t5, t6)) {
                        let gain = gain + metric.distance(t5, t6);
                        let Some(last) = metric.below(t6, t1, gain) else { continue };
                        let flips = match (closes, t6 == after(t5)) {
                            (true, _) => vec![[t1, t2, t4, t3], [t1, t4, t6, t5]],
                            (false, true) => {
                                vec![[t1, t2, t3, t4], [t1, t3, t6, t5], [t3, t5, t2, t4]]
                            }
                            (false, false) => vec![[t1, t2, t6, t5], [t2, t5, t3, t4]],
                        };
                        return Some((flips, gain - last));
                    }
                }
            }
        }
        None
    }

    /// Cuts four edges that lie near each other, and swaps two of the pieces.
    fn kick(&mut self, metric: &mut impl Metric) {
        let mut stop = self.random.below(self.tour.len());
        let mut cuts = [0; 4].map(|_| {
            for _ in 0..self.random.between(1, MAX_HOPS) {
                stop = self.random.pick(&self.neighbours[stop]).map_or(stop, |(next, _)| next);
            }
            stop
        });
        cuts.sort_unstable_by_key(|&stop| self.tour.place(stop));
        let edges = cuts.map(|stop| (stop, self.tour.next(stop, true)));
        if cuts.windows(2).any(|pair| pair[0] == pair[1])
            || edges.iter().any(|&(a, b)| self.tour.is_fixed(a, b))
        {
            return;
        }
        let [(a, a2), (b, b2), (c, c2), (d, d2)] = edges;
        let mut total = |edges: [(usize, usize); 4]| {
            edges.iter().map(|&(x, y)| u64::from(metric.distance(x, y))).sum::<u64>()
        };
        self.length = self.length + total([(a, c2), (d, b2), (c, a2), (b, d2)]) - total(edges);
        self.apply(&[[a, a2, d, d2], [a, d, c2, c], [d, c, b2, b], [c, b, a2, d2]]);
    }
}
