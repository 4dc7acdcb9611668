//! The shortest way to take every collectible and end on an exit.
//!
//! This is a travelling-salesman path, so a [`Route`] carries a lower bound, and is
//! called optimal only when it meets it. Hazards block. [`solve`] ignores moving enemies,
//! and [`solve_alive`] gets past them.
//!
//! ```
//! use so_long_core::{Map, route};
//!
//! let map: Map = "111111\n1CP0E1\n111111\n".parse()?;
//! let route = route::solve(&map, route::DEFAULT_EFFORT);
//! assert_eq!(route.to_string(), "LRRR");
//! assert!(route.is_optimal());
//! # Ok::<(), so_long_core::InvalidMap>(())
//! ```

mod alive;
mod budget;
mod pilot;
mod rating;
mod remedy;
mod seed_search;
mod shortest;
mod solver;

use std::fmt::{self, Write};
use std::str::FromStr;

pub use alive::{Cause, Verdict};
pub use pilot::{Pilot, Tempo};
pub use rating::Rating;
pub use rating::plays::Plays;
pub use remedy::{Advice, Remedy};
pub use seed_search::{NoSeed, SeedSearch};
pub use solver::{Solver, solve, solve_alive};

use crate::game::{Game, Replay};
use crate::grid::Direction;
use crate::named::InvalidSetting;

/// The effort that `so_long solve` uses, in steps of a few nanoseconds each. Most maps are
/// proved long before it is spent.
pub const DEFAULT_EFFORT: u64 = 8_000_000_000;

/// A way to win. `Display` writes its steps as `U`, `D`, `L` and `R`. In a real-time route from
/// [`solve_alive`] each is a sprint of one tile, and a dot stands still for as long.
///
/// `FromStr` reads that text. Such a route has a lower bound of 0, and only
/// [`moves_to_win`](Self::moves_to_win) tells whether it wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "StoredRoute", try_from = "StoredRoute"))]
pub struct Route {
    steps: Vec<Direction>,
    /// For each pause, how many steps come before it.
    pauses: Vec<usize>,
    lower_bound: usize,
}

impl Route {
    /// The number of steps.
    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    /// No route wins in fewer moves than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether the route is proved to be a shortest one.
    pub fn is_optimal(&self) -> bool {
        self.moves() == self.lower_bound
    }

    /// The game from its start, playing this route by itself.
    pub fn replay(&self, game: Game) -> Replay {
        Replay::new(game, self.inputs().collect())
    }

    /// Plays the route in `game` from its start. If its last input wins, this is the number of moves
    /// that the game has counted.
    ///
    /// ```
    /// use so_long_core::game::{Game, Mode};
    /// use so_long_core::route::Route;
    ///
    /// let game = Game::new("11111\n1PCE1\n11111\n".parse()?, Mode::TurnBased, 0);
    /// assert_eq!("URR".parse::<Route>()?.moves_to_win(game.clone()), Some(2));
    /// assert_eq!("R".parse::<Route>()?.moves_to_win(game), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves_to_win(&self, game: Game) -> Option<usize> {
        let mut replay = self.replay(game);
        let inputs_taken = replay.finish()?;
        (inputs_taken == self.inputs().count()).then(|| replay.game().moves())
    }

    /// Each step, and `None` for each wait.
    pub fn inputs(&self) -> impl Iterator<Item = Option<Direction>> {
        let mut pauses = self.pauses.iter().peekable();
        self.steps.iter().enumerate().flat_map(move |(done, &step)| {
            let waits = std::iter::from_fn(|| pauses.next_if_eq(&&done)).count();
            std::iter::repeat_n(None, waits).chain([Some(step)])
        })
    }

    fn of_inputs(inputs: &[Option<Direction>], lower_bound: usize) -> Self {
        let mut steps = Vec::new();
        let mut pauses = Vec::new();
        for input in inputs {
            match *input {
                Some(step) => steps.push(step),
                None => pauses.push(steps.len()),
            }
        }
        Self { steps, pauses, lower_bound }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inputs().try_for_each(|input| f.write_char(input.map_or('.', Direction::letter)))
    }
}

impl FromStr for Route {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, InvalidSetting> {
        let mut inputs = Vec::new();
        for letter in text.trim().trim_end_matches('.').chars() {
            let step = Direction::ALL.into_iter().find(|step| step.letter() == letter);
            if step.is_none() && letter != '.' {
                return Err(InvalidSetting::unknown(
                    "step",
                    &letter.to_string(),
                    &["U", "D", "L", "R", "."],
                ));
            }
            inputs.push(step);
        }
        Ok(Self::of_inputs(&inputs, 0))
    }
}

/// A route as serde stores it.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct StoredRoute {
    version: crate::named::FirstVersion,
    inputs: String,
    lower_bound: usize,
}

#[cfg(feature = "serde")]
impl From<Route> for StoredRoute {
    fn from(route: Route) -> Self {
        Self {
            version: Default::default(),
            inputs: route.to_string(),
            lower_bound: route.lower_bound,
        }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<StoredRoute> for Route {
    type Error = Box<dyn std::error::Error>;

    fn try_from(stored: StoredRoute) -> Result<Self, Self::Error> {
        let route: Self = stored.inputs.parse()?;
        if stored.lower_bound > route.moves() {
            return Err("a route cannot be shorter than its lower bound".into());
        }
        Ok(Self { lower_bound: stored.lower_bound, ..route })
    }
}
