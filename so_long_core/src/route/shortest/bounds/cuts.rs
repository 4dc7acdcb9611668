//! Finds constraints that every order meets and a fractional solution breaks.
//!
//! The order is closed to a ring by one more edge, so every stop has two edges.
//!
//! That alone also allows two triangles for six stops. The constraint "at most two edges among these
//! three stops" rules them out, and no real order. There are too many such constraints to list, so
//! they are searched for in the solution at hand.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;

use super::simplex::Constraint;

/// A cut is worth adding only if the solution breaks it by more than this.
const MARGIN: f64 = 0.01;
/// A value this near to 0 or 1 differs from it only by rounding errors.
const ROUNDING: f64 = 1e-6;

/// For each stop, whether it is in the set.
pub(crate) type Set = Vec<bool>;

/// How much of each edge a solution uses.
pub(crate) struct Solution<'a> {
    pub(crate) stops: usize,
    pub(crate) edges: &'a [(usize, usize)],
    pub(crate) values: Vec<f64>,
}

impl Solution<'_> {
    fn used(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        self.edges
            .iter()
            .zip(&self.values)
            .filter(|&(_, &value)| value > ROUNDING)
            .map(|(&(a, b), &value)| (a, b, value))
    }

    /// Returns the edges inside the set or inside the rest, whichever is smaller, and its size.
    pub(crate) fn inside(&self, set: &Set) -> (Vec<usize>, usize) {
        let size = set.iter().filter(|&&is_in| is_in).count();
        let side = 2 * size <= self.stops;
        let is_inside =
            |&edge: &usize| set[self.edges[edge].0] == side && set[self.edges[edge].1] == side;
        ((0..self.edges.len()).filter(is_inside).collect(), size.min(self.stops - size))
    }

    /// Returns sets of stops with light boundaries, with the weight of each. Stops joined by a
    /// whole edge stay together, which loses no broken subtour constraint.
    pub(crate) fn light_cuts(&self) -> Vec<(Set, f64)> {
        let mut groups = UnionFind::new(self.stops);
        for (a, b, _) in self.used().filter(|edge| edge.2 > 1.0 - ROUNDING) {
            groups.union(a, b);
        }
        phase_cuts(&groups.into_labeling(), self.used())
    }

    /// Finds broken subtour constraints: a ring uses fewer edges inside a set than the set has
    /// stops.
    pub(crate) fn broken_subtours(&self) -> BTreeSet<Constraint> {
        let broken = self.light_cuts().into_iter().filter(|(_, weight)| *weight < 2.0 - MARGIN);
        broken
            .map(|(set, _)| self.inside(&set))
            .map(|(columns, size)| Constraint { columns, low: 0, high: size - 1 })
            .collect()
    }

    /// Finds broken blossom constraints: a ring crosses a boundary an even number of times, so it
    /// cannot use exactly an odd set of its edges.
    pub(crate) fn broken_blossoms(&self) -> BTreeSet<Constraint> {
        let doubt = || {
            self.used()
                .map(|(a, b, value)| (a, b, value.min(1.0 - value)))
                .filter(|edge| edge.2 > ROUNDING)
        };
        let mut is_doubtful = vec![false; self.stops];
        for (a, b, _) in doubt() {
            is_doubtful[a] = true;
            is_doubtful[b] = true;
        }
        let settled = is_doubtful.iter().position(|&is| !is).unwrap_or(0);
        let groups: Vec<usize> =
            (0..self.stops).map(|stop| if is_doubtful[stop] { stop } else { settled }).collect();
        let handles =
            phase_cuts(&groups, doubt()).into_iter().filter(|(_, weight)| *weight < 1.0 - MARGIN);
        handles.filter_map(|(handle, weight)| self.blossom(&handle, weight)).collect()
    }

    fn blossom(&self, handle: &Set, weight: f64) -> Option<Constraint> {
        let boundary = || {
            (0..self.edges.len())
                .filter(|&edge| handle[self.edges[edge].0] != handle[self.edges[edge].1])
        };
        let mut teeth: BTreeSet<usize> =
            boundary().filter(|&edge| self.values[edge] > 0.5).collect();
        if teeth.len().is_multiple_of(2) {
            let price = |&edge: &usize| (1.0 - 2.0 * self.values[edge]).abs();
            let cheapest = boundary().min_by(|a, b| price(a).total_cmp(&price(b)));
            let edge = cheapest.filter(|edge| weight + price(edge) < 1.0 - MARGIN)?;
            if !teeth.remove(&edge) {
                teeth.insert(edge);
            }
        }
        let (mut columns, size) = self.inside(handle);
        let high = size + teeth.len() / 2;
        columns.extend(teeth);
        Some(Constraint { columns, low: 0, high })
    }
}

/// Returns the cut of each phase of Stoer and Wagner's algorithm; a lightest cut is among them.
/// Stops with the same number in `groups` are never parted.
fn phase_cuts(
    groups: &[usize],
    edges: impl Iterator<Item = (usize, usize, f64)>,
) -> Vec<(Set, f64)> {
    let names: Vec<usize> = BTreeSet::from_iter(groups.iter().copied()).into_iter().collect();
    let mut node_of: Vec<usize> =
        groups.iter().map(|group| names.partition_point(|name| name < group)).collect();
    let mut weights = vec![vec![0.0; names.len()]; names.len()];
    for (a, b, weight) in edges {
        weights[node_of[a]][node_of[b]] += weight;
        weights[node_of[b]][node_of[a]] += weight;
    }
    let (mut nodes, mut cuts): (Vec<usize>, _) = ((0..names.len()).collect(), Vec::new());
    while nodes.len() > 1 {
        let mut outside: Vec<(usize, f64)> = nodes[1..].iter().map(|&node| (node, 0.0)).collect();
        let mut previous = nodes[0];
        let mut last = nodes[0];
        let mut weight = 0.0;
        while !outside.is_empty() {
            let mut tightest = 0;
            for index in 0..outside.len() {
                outside[index].1 += weights[last][outside[index].0];
                tightest = if outside[index].1 > outside[tightest].1 { index } else { tightest };
            }
            previous = last;
            (last, weight) = outside.swap_remove(tightest);
        }
        cuts.push((node_of.iter().map(|&node| node == last).collect(), weight));
        for node in node_of.iter_mut().filter(|node| **node == last) {
            *node = previous;
        }
        nodes.retain(|&node| node != last);
        for &node in &nodes {
            weights[previous][node] += weights[last][node];
            weights[node][previous] = weights[previous][node];
        }
    }
    cuts
}
