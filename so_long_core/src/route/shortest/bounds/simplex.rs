//! Solves the small linear programs of branch and cut, by the dual simplex method.
//!
//! A program has *columns*, each a number from 0 to 1 with a cost, and *constraints*, each with limits
//! for a sum of columns. Wanted is the least total cost.
//!
//! ```text
//! least 3a + 5b + 4c,   with a + b + c = 2   gives   a = c = 1, b = 0, at a cost of 7
//! ```
//!
//! The method starts with all columns at 0, which is cheapest but breaks constraints. Each *pivot*
//! mends the worst broken one by moving the column that raises the cost least. The cost only rises, so
//! it is a lower bound whenever the work stops. The *tableau* holds the *basic* variables, which
//! pivots have set, as sums of the others, which sit at a limit. A *dual* is the price of a constraint.
//!
//! The LP crates in pure Rust neither count their work nor give the duals. Here every bound is worked
//! out again from the duals and the original rows, so rounding errors in the tableau can weaken a
//! bound but never make it false.

use crate::random::Random;
use crate::route::budget::Budget;

const TOLERANCE: f64 = 1e-7;
const SMALLEST_PIVOT: f64 = 1e-6;
const NOISE: f64 = 1e-11;
/// Each cost is raised by a random number of these units, between the two counts.
const NUDGE_UNIT: f64 = 1e-8;
const NUDGES: (usize, usize) = (1000, 9000);
/// A constraint is slack if its value is farther than this from both of its limits.
const SLACK: f64 = 0.01;
/// The bound is compared with the cutoff once in this many pivots, if the cost has passed the
/// cutoff by the margin.
const PIVOTS_PER_CHECK: usize = 8;
const CUTOFF_MARGIN: f64 = 0.05;
/// Columns whose costs differ by less than this are equally cheap to enter.
const COST_TIE: f64 = 1e-9;
/// A pivot costs as much as this many rows before it changes any, and a step of the budget pays
/// for this many factors.
const ROWS_PER_PIVOT: usize = 8;
const FACTORS_PER_STEP: usize = 3;
/// A refutation raises the bound by this much, which is more than any cutoff needs.
const REFUTING_GAIN: f64 = 1e4;

/// Limits for the sum of some columns, in which one may occur several times.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Constraint {
    pub(crate) columns: Vec<usize>,
    pub(crate) low: usize,
    pub(crate) high: usize,
}

/// A column or, after the columns, the value of a constraint.
#[derive(Clone)]
struct Variable {
    low: f64,
    high: f64,
    value: f64,
}

/// A basic variable as a sum of the nonbasic ones.
#[derive(Clone)]
struct Row {
    variable: usize,
    factors: Vec<f64>,
    square_norm: f64,
}

#[derive(Clone)]
pub(crate) struct Program {
    costs: Vec<f64>,
    constraints: Vec<Constraint>,
    variables: Vec<Variable>,
    rows: Vec<Row>,
    nonbasic: Vec<usize>,
    reduced_costs: Vec<f64>,
}

/// A proof that no solution within the present limits costs less than `value`.
pub(crate) struct Bound {
    pub(crate) value: f64,
    /// What it costs to move each column off its cheaper limit. A cost is positive at the lower
    /// limit.
    pub(crate) reduced_costs: Vec<f64>,
    /// Whether the program's values are a best solution.
    pub(crate) is_solved: bool,
}

impl Program {
    /// Starts a linear program. Each column lies between 0 and 1, and no cost is negative.
    pub(crate) fn new(costs: Vec<f64>) -> Self {
        // Equal costs would let the method circle, so it works on slightly unequal ones.
        let mut random = Random::new(0);
        Self {
            reduced_costs: costs
                .iter()
                .map(|cost| cost + random.between(NUDGES.0, NUDGES.1) as f64 * NUDGE_UNIT)
                .collect(),
            variables: vec![Variable { low: 0.0, high: 1.0, value: 0.0 }; costs.len()],
            nonbasic: (0..costs.len()).collect(),
            constraints: Vec::new(),
            rows: Vec::new(),
            costs,
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.rows.len() * self.costs.len()
    }

    pub(crate) fn values(&self) -> Vec<f64> {
        self.variables[..self.costs.len()].iter().map(|column| column.value).collect()
    }

    pub(crate) fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    pub(crate) fn add(&mut self, constraint: Constraint) {
        let mut times = vec![0.0; self.variables.len()];
        for &column in constraint.columns.iter() {
            times[column] += 1.0;
        }
        let mut factors: Vec<f64> = self.nonbasic.iter().map(|&variable| times[variable]).collect();
        for row in self.rows.iter().filter(|row| times[row.variable] != 0.0) {
            add_multiple(&mut factors, &row.factors, times[row.variable]);
        }
        let value = constraint.columns.iter().map(|&column| self.variables[column].value).sum();
        self.rows.push(Row {
            variable: self.variables.len(),
            square_norm: square_norm(&factors),
            factors,
        });
        self.variables.push(Variable {
            low: constraint.low as f64,
            high: constraint.high as f64,
            value,
        });
        self.constraints.push(constraint);
    }

    /// Drops the constraints after the first `kept` that the solution does not rest on.
    pub(crate) fn drop_slack(&mut self, kept: usize) {
        let first = self.costs.len() + kept;
        let mut is_dropped = vec![false; self.variables.len()];
        for row in self.rows.iter().filter(|row| row.variable >= first) {
            let Variable { low, high, value } = self.variables[row.variable];
            is_dropped[row.variable] = low + SLACK < value && value < high - SLACK;
        }
        let renumbered: Vec<usize> = is_dropped
            .iter()
            .scan(0, |next, &is_dropped| {
                Some(std::mem::replace(next, *next + usize::from(!is_dropped)))
            })
            .collect();
        self.rows.retain(|row| !is_dropped[row.variable]);
        let names = self.rows.iter_mut().map(|row| &mut row.variable).chain(&mut self.nonbasic);
        for variable in names {
            *variable = renumbered[*variable];
        }
        let mut flags = is_dropped.iter();
        self.variables.retain(|_| flags.next() == Some(&false));
        let mut flags = is_dropped[self.costs.len()..].iter();
        self.constraints.retain(|_| flags.next() == Some(&false));
    }

    /// Pivots until the solution is best, costs more than `cutoff`, or `most` pivots are made.
    pub(crate) fn solve(&mut self, cutoff: f64, most: usize, budget: &mut Budget) -> Bound {
        for pivots in 0..most {
            let Some((row, excess)) = self.most_violated() else { return self.bound(&[], true) };
            let Some(column) = self.entering(row, excess) else { return self.refute(row, excess) };
            let work = self.pivot(row, column, excess);
            let cost = || {
                self.costs
                    .iter()
                    .zip(&self.variables)
                    .map(|(cost, column)| cost * column.value)
                    .sum::<f64>()
            };
            if !budget.spend(work)
                || ((pivots + 1) % PIVOTS_PER_CHECK == 0
                    && cost() > cutoff + CUTOFF_MARGIN
                    && self.bound(&[], false).value > cutoff)
            {
                break;
            }
        }
        self.bound(&[], false)
    }

    /// Returns the row whose variable is furthest outside its limits, by the steepest-edge measure.
    fn most_violated(&self) -> Option<(usize, f64)> {
        let excesses = self.rows.iter().enumerate().filter_map(|(index, row)| {
            let Variable { low, high, value } = self.variables[row.variable];
            let excess = value - value.clamp(low, high);
            (excess.abs() > TOLERANCE)
                .then(|| (excess * excess / (1.0 + row.square_norm), index, excess))
        });
        excesses.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index, excess)| (index, excess))
    }

    /// Picks the entering column by Harris's ratio test: among the nearly cheapest columns, the one
    /// with the largest pivot.
    fn entering(&self, row: usize, excess: f64) -> Option<usize> {
        let candidates = || {
            let large = self.rows[row]
                .factors
                .iter()
                .enumerate()
                .filter(|(_, factor)| factor.abs() > SMALLEST_PIVOT);
            large.filter_map(|(column, &factor)| {
                let variable = &self.variables[self.nonbasic[column]];
                let must_rise = factor * excess < 0.0;
                let can_move = if must_rise {
                    variable.value < variable.high
                } else {
                    variable.value > variable.low
                };
                let cost = if must_rise {
                    self.reduced_costs[column]
                } else {
                    -self.reduced_costs[column]
                };
                can_move.then(|| (column, cost.max(0.0), factor.abs()))
            })
        };
        let limit =
            candidates().map(|(_, cost, size)| (cost + COST_TIE) / size).min_by(f64::total_cmp)?;
        let cheapest = candidates().filter(|&(_, cost, size)| cost / size <= limit);
        cheapest.max_by(|a, b| a.2.total_cmp(&b.2)).map(|(column, ..)| column)
    }

    /// Makes one pivot, and returns the steps that it took.
    fn pivot(&mut self, row: usize, column: usize, excess: f64) -> usize {
        let (leaving, entering) = (self.rows[row].variable, self.nonbasic[column]);
        let mut factors = std::mem::take(&mut self.rows[row].factors);
        let pivot = factors[column];
        let mut touched = ROWS_PER_PIVOT;
        let change = -excess / pivot;
        for factor in factors.iter_mut() {
            *factor = if factor.abs() < NOISE { 0.0 } else { *factor / -pivot };
        }
        factors[column] = 1.0 / pivot;
        for other in self.rows.iter_mut().filter(|other| other.variable != leaving) {
            let factor = std::mem::take(&mut other.factors[column]);
            if factor.abs() > NOISE {
                self.variables[other.variable].value += factor * change;
                add_multiple(&mut other.factors, &factors, factor);
                other.square_norm = square_norm(&other.factors);
                touched += 1;
            }
        }
        let cost = std::mem::take(&mut self.reduced_costs[column]);
        add_multiple(&mut self.reduced_costs, &factors, cost);
        self.variables[entering].value += change;
        let left = &mut self.variables[leaving];
        left.value = if excess > 0.0 { left.high } else { left.low };
        self.nonbasic[column] = leaving;
        self.rows[row] = Row { variable: entering, square_norm: square_norm(&factors), factors };
        touched * self.costs.len() / FACTORS_PER_STEP
    }

    /// Returns a bound above any cutoff, for a constraint that no column can mend: there is no solution.
    fn refute(&self, row: usize, excess: f64) -> Bound {
        let far = REFUTING_GAIN / excess;
        let factors = self.rows[row].factors.iter().zip(&self.nonbasic);
        let mut shifts: Vec<_> =
            factors.map(|(factor, &variable)| (variable, far * factor)).collect();
        shifts.push((self.rows[row].variable, -far));
        self.bound(&shifts, false)
    }

    /// Returns the least cost if each constraint is not enforced, but charged at its dual (Lagrange). That
    /// is a lower bound for any duals at all. `shifts` are added to the duals first.
    fn bound(&self, shifts: &[(usize, f64)], is_solved: bool) -> Bound {
        let columns = self.costs.len();
        let mut duals = vec![0.0; self.variables.len()];
        let current = self.nonbasic.iter().copied().zip(self.reduced_costs.iter().copied());
        for (variable, dual) in current.chain(shifts.iter().copied()) {
            duals[variable] += dual;
        }
        duals[..columns].copy_from_slice(&self.costs);
        for (index, constraint) in self.constraints.iter().enumerate() {
            let dual = duals[columns + index];
            if dual == 0.0 {
                continue;
            }
            for &column in &constraint.columns {
                duals[column] -= dual;
            }
        }
        let least =
            duals.iter().zip(&self.variables).map(|(dual, v)| (dual * v.low).min(dual * v.high));
        let value = least.sum();
        duals.truncate(columns);
        Bound { value, reduced_costs: duals, is_solved }
    }
}

fn add_multiple(sum: &mut [f64], terms: &[f64], factor: f64) {
    for (sum, term) in sum.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// Adds up the squares in four separate sums, so that the compiler may use vectors. The order is
/// still fixed.
fn square_norm(factors: &[f64]) -> f64 {
    let mut sums = [0.0; 4];
    for chunk in factors.as_chunks::<4>().0 {
        for (sum, factor) in sums.iter_mut().zip(chunk) {
            *sum += factor * factor;
        }
    }
    sums.iter().sum()
}
