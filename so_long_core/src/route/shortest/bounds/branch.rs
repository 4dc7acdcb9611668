//! Branch and cut: finds a shorter order than the one given, or proves that there is none.
//!
//! Each pair of stops is a variable that says whether the order joins them. Letting those be
//! fractions gives a linear program, whose cheapest solution is a lower bound. `cuts` adds
//! constraints that rule out false solutions, such as two separate rings. If an edge is still used by
//! half, the problem is split in two: one with the edge, one without. A half whose bound is no better
//! than the best known order is dropped. When none is left, that order is proved.

use super::cuts::Solution;
use super::simplex::{Bound, Constraint, Program};
use crate::route::budget::Budget;
use crate::route::shortest::metric::Table;

/// More than rounding errors can add to a bound.
const SAFETY: f64 = 1e-4;
/// The largest tableau, and the most memory for those that wait their turn, in numbers.
const MAX_TABLEAU: usize = 4_000_000;
const MAX_WAITING: usize = 40_000_000;
const MAX_PIVOTS: usize = 20_000;
/// How many choices are tried before a node is split, and with how many pivots each.
const CANDIDATES: usize = 12;
const PIVOTS_PER_CANDIDATE: usize = 30;
/// A round of cuts costs this many steps of the budget for each pair of stops.
const STEPS_PER_PAIR: usize = 20;
/// A round of cuts has stalled if it raises the bound by no more than this.
const LEAST_GAIN: f64 = 0.01;
/// No more blossoms are looked for after this many stalled rounds in a row.
const MAX_STALLS: usize = 6;
/// A value counts as a whole number if it is nearer to one than this.
const WHOLE_MARGIN: f64 = 1e-4;
/// Added to each gain in a product, so that a gain of zero does not hide the other one.
const BASE_GAIN: f64 = 0.001;

/// A node of the search stands for all orders that meet some choices.
struct Node {
    /// The pair of stops of each column. The first column closes the order to a ring.
    edges: Vec<(usize, usize)>,
    program: Program,
    /// The constraints before this index are the degrees and the choices. The rest are cuts.
    kept: usize,
    bound: f64,
}

struct BranchAndCut<'a> {
    table: &'a Table,
    order: Vec<usize>,
    length: u64,
}

/// Returns the best order that is found, and a lower bound. `edges` are all that a shorter one
/// could use.
pub(crate) fn solve(
    table: &Table,
    mut edges: Vec<(usize, usize)>,
    order: Vec<usize>,
    length: u64,
    budget: &mut Budget,
) -> (Vec<usize>, u64) {
    if edges.len() * table.stops() > MAX_TABLEAU {
        return (order, 0);
    }
    let mut search = BranchAndCut { table, order, length };
    edges.insert(0, (0, table.stops() - 1));
    let closed = Constraint { columns: vec![0], low: 1, high: 1 };
    let degrees = (0..table.stops()).map(|stop| {
        let columns =
            (0..edges.len()).filter(|&edge| edges[edge].0 == stop || edges[edge].1 == stop);
        Constraint { columns: columns.collect(), low: 2, high: 2 }
    });
    let constraints: Vec<_> = degrees.chain([closed]).collect();
    let mut waiting = vec![search.node(edges, constraints.len(), constraints, 0.0)];
    // The lowest bound among the nodes that had to be given up.
    let mut unsettled = f64::INFINITY;
    while let Some(mut node) = waiting.pop() {
        let has_room = waiting.iter().map(|node| node.program.size()).sum::<usize>() < MAX_WAITING;
        let children = if has_room { search.explore(&mut node, budget) } else { None };
        match children {
            Some(children) => waiting.extend(children),
            None => unsettled = unsettled.min(node.bound),
        }
    }
    (search.order, search.length.min((unsettled - SAFETY).ceil() as u64))
}

impl BranchAndCut<'_> {
    /// Returns the bound above which a node holds no shorter order. Lengths differ by two or more.
    fn cutoff(&self) -> f64 {
        self.length as f64 - 2.0 + SAFETY
    }

    fn node(
        &self,
        edges: Vec<(usize, usize)>,
        kept: usize,
        constraints: Vec<Constraint>,
        bound: f64,
    ) -> Node {
        let cost = |(column, &(a, b)): (usize, &(usize, usize))| {
            if column == 0 { 0.0 } else { f64::from(self.table.row(a)[b]) }
        };
        let mut program = Program::new(edges.iter().enumerate().map(cost).collect());
        for constraint in constraints {
            program.add(constraint);
        }
        Node { edges, program, kept, bound }
    }

    /// Returns the nodes that take this one's place, the most promising last. `None` if effort or
    /// precision ran out.
    fn explore(&mut self, node: &mut Node, budget: &mut Budget) -> Option<Vec<Node>> {
        let stops = self.table.stops();
        let mut stalls = 0;
        while node.bound <= self.cutoff() {
            let bound = budget
                .spend(STEPS_PER_PAIR * stops * stops)
                .then(|| node.program.solve(self.cutoff(), MAX_PIVOTS, budget))?;
            stalls = if bound.value > node.bound + LEAST_GAIN { 0 } else { stalls + 1 };
            node.bound = node.bound.max(bound.value);
            if node.bound > self.cutoff() {
                break;
            } else if !bound.is_solved {
                return None;
            }
            let solution = Solution { stops, edges: &node.edges, values: node.program.values() };
            let mut cuts = solution.broken_subtours();
            if cuts.is_empty()
                && solution.values.iter().all(|value| (value - value.round()).abs() < WHOLE_MARGIN)
            {
                self.accept(&solution)?;
                continue;
            }
            if stalls < MAX_STALLS {
                cuts.extend(solution.broken_blossoms());
            }
            node.program.drop_slack(node.kept);
            if !cuts.is_empty() {
                for cut in cuts {
                    node.program.add(cut);
                }
            } else if let Some(smaller) = self.without_dear_edges(node, &bound) {
                *node = smaller;
            } else {
                return self.branch(node, budget);
            }
        }
        Some(Vec::new())
    }

    /// Takes a whole-numbered solution as the new best, if it is one ring and shorter.
    fn accept(&mut self, solution: &Solution) -> Option<()> {
        let mut left: Vec<_> = solution
            .edges
            .iter()
            .zip(&solution.values)
            .skip(1)
            .filter(|(_, value)| **value > 0.5)
            .map(|(&edge, _)| edge)
            .collect();
        let mut order = vec![0];
        let mut here = 0;
        let mut length = 0;
        while !left.is_empty() {
            let (a, b) = left.swap_remove(left.iter().position(|&(a, b)| a == here || b == here)?);
            here = a + b - here;
            length += u64::from(self.table.row(a)[b]);
            order.push(here);
        }
        if order.len() != solution.stops || length >= self.length {
            return None;
        }
        self.order = order;
        self.length = length;
        Some(())
    }

    /// Returns a fresh, smaller program, if many edges would by themselves pass the cutoff.
    fn without_dear_edges(&self, node: &Node, bound: &Bound) -> Option<Node> {
        let mut edges = Vec::new();
        let renumber = |(column, cost): (usize, &f64)| {
            (column == 0 || bound.value + cost <= self.cutoff()).then(|| {
                edges.push(node.edges[column]);
                edges.len() - 1
            })
        };
        let columns: Vec<Option<usize>> =
            bound.reduced_costs.iter().enumerate().map(renumber).collect();
        let shrink = |old: &Constraint| Constraint {
            columns: old.columns.iter().filter_map(|&column| columns[column]).collect(),
            ..*old
        };
        let loses_a_third = 3 * edges.len() < 2 * node.edges.len();
        loses_a_third.then(|| {
            self.node(
                edges,
                node.kept,
                node.program.constraints().iter().map(shrink).collect(),
                node.bound,
            )
        })
    }

    /// Tries a few choices, and splits by the one that raises both bounds most.
    fn branch(&self, node: &Node, budget: &mut Budget) -> Option<Vec<Node>> {
        let solution = Solution {
            stops: self.table.stops(),
            edges: &node.edges,
            values: node.program.values(),
        };
        let mut best: Option<(f64, Vec<Node>)> = None;
        for choice in choices(&solution) {
            let children = choice.map(|constraint| {
                let mut program = node.program.clone();
                program.add(constraint);
                budget.spend(program.size() / 2);
                let bound = program
                    .solve(self.cutoff(), PIVOTS_PER_CANDIDATE, budget)
                    .value
                    .max(node.bound);
                Node {
                    edges: node.edges.clone(),
                    kept: program.constraints().len(),
                    program,
                    bound,
                }
            });
            let score = children
                .iter()
                .map(|child| child.bound.min(self.cutoff()) - node.bound + BASE_GAIN)
                .product();
            let mut open: Vec<Node> =
                children.into_iter().filter(|child| child.bound <= self.cutoff()).collect();
            if open.len() < 2 {
                return Some(open);
            }
            if best.as_ref().is_none_or(|(best, _)| score > *best) {
                open.sort_by(|a, b| b.bound.total_cmp(&a.bound));
                best = Some((score, open));
            }
        }
        best.map(|(_, children)| children)
    }
}

/// Returns pairs of constraints of which every order meets one: it enters a set of stops once or
/// more often, and it uses an edge or not. The most evenly split come first.
fn choices(solution: &Solution) -> Vec<[Constraint; 2]> {
    let sets = solution.light_cuts().into_iter().map(|(set, _)| solution.inside(&set).0).collect();
    let edges = (0..solution.edges.len()).map(|edge| vec![edge]).collect();
    let most_even = |sums: Vec<Vec<usize>>| {
        let valued = sums.into_iter().map(|columns| {
            (columns.iter().map(|&column| solution.values[column]).sum::<f64>(), columns)
        });
        let mut split: Vec<_> =
            valued.filter(|(value, _)| (value - value.round()).abs() >= WHOLE_MARGIN).collect();
        split.sort_by(|a, b| (a.0.fract() - 0.5).abs().total_cmp(&(b.0.fract() - 0.5).abs()));
        split.into_iter().take(CANDIDATES / 2).map(|(value, columns)| {
            let below = Constraint { columns: columns.clone(), low: 0, high: value as usize };
            [below, Constraint { columns, low: value as usize + 1, high: solution.stops }]
        })
    };
    most_even(sets).chain(most_even(edges)).collect()
}
