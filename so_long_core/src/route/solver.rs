//! The one configured solver.

use super::rating::{danger, plays};
use super::shortest::{exits, solve_for_one_exit};
use super::{Advice, DEFAULT_EFFORT, Plays, Rating, Route, Verdict, alive, rating, remedy};
use crate::game::{Game, Mode, Recording};
use crate::grid::Position;
use crate::map::Map;
use crate::stop::Stop;

/// A solver for one kind of game: its mode, its seed, and the effort to spend on it.
///
/// ```
/// use so_long_core::game::Mode;
/// use so_long_core::route::Solver;
/// use so_long_core::{Map, MapOptions};
///
/// let options = MapOptions::default().with_enemies("M")?;
/// let corridor = Map::read(&"11111111\n1P00MCE1\n11111111\n".into(), &options)?;
/// let solver = Solver::new().with_mode(Mode::RealTime);
/// assert_eq!(solver.shortest(&corridor).moves(), 5);
/// assert_eq!(solver.alive(&corridor).name(), "impossible");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    mode: Option<Mode>,
    seed: u64,
    pub(super) effort: u64,
    pub(super) stop: Stop,
}

impl Solver {
    /// Creates a solver for each map's [default mode](Mode::for_map), with seed 0 and the
    /// [default effort](DEFAULT_EFFORT).
    pub fn new() -> Self {
        Self { mode: None, seed: 0, effort: DEFAULT_EFFORT, stop: Stop::default() }
    }

    /// Sets the mode. `None` leaves it to each map.
    #[must_use]
    pub fn with_mode(mut self, mode: impl Into<Option<Mode>>) -> Self {
        self.mode = mode.into();
        self
    }

    /// Sets the seed, which decides the random steps of enemies.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets the most steps to spend on one answer. Steps are counted, not timed, so the answer is
    /// the same on any machine.
    #[must_use]
    pub fn with_effort(mut self, effort: u64) -> Self {
        self.effort = effort;
        self
    }

    /// Sets a way to end the work early. The answer is then what is known so far.
    #[must_use]
    pub fn with_stop(mut self, stop: Stop) -> Self {
        self.stop = stop;
        self
    }

    /// Returns the game that [`alive`](Self::alive) solves, at its start.
    pub fn game(&self, map: &Map) -> Game {
        Game::new(map.clone(), self.mode_for(map), self.seed)
    }

    /// Finds a short route that ignores moving enemies, and tries to prove it the shortest. Even
    /// an effort of 0 gives a route that takes every collectible and ends on an exit.
    pub fn shortest(&self, map: &Map) -> Route {
        if map.has_several_exits() {
            return exits::solve(map, self.effort, &self.stop);
        }
        solve_for_one_exit(map, self.effort, &self.stop)
    }

    /// Finds a route that wins with the enemies alive, or proves that there is none. The moves of
    /// that route are the level's par.
    ///
    /// The verdict is true of a game whose enemies move as [`Map::assumptions`] says. It is unknown
    /// if the map has an [unknown letter](Map::unknown_letters). With the default effort, a turn-based
    /// game of up to 20,000 states whose enemies do not use the seed is always decided, with the
    /// fewest moves.
    pub fn alive(&self, map: &Map) -> Verdict {
        if !map.unknown_letters().is_empty() {
            return Verdict::Unknown;
        }
        alive::solve(map, self.mode_for(map), self.seed, self)
    }

    /// Says which enemies keep a level from being won alive, and what would mend it. The advice is empty
    /// if a win is easily found, or if the map has an [unknown letter](Map::unknown_letters).
    pub fn advise(&self, map: &Map) -> Advice {
        remedy::advise(map, self)
    }

    /// Rates a level over many seeds. The effort is given once to the shortest route, and once more
    /// to all seeds together. Returns `None` if the map has an [unknown letter](Map::unknown_letters).
    pub fn rate(&self, map: &Map) -> Option<Rating> {
        if !map.unknown_letters().is_empty() {
            return None;
        }
        Some(rating::rate(map, self.mode_for(map), self))
    }

    /// Lets a simulated player try the seeds 0 to 99. It walks to the nearest collectible, looks four
    /// moves ahead, sometimes reacts late, and sometimes slips. The result is the same on every machine.
    /// Returns `None` if the map has an [unknown letter](Map::unknown_letters).
    pub fn simulate(&self, map: &Map) -> Option<Plays> {
        if !map.unknown_letters().is_empty() {
            return None;
        }
        Some(plays::simulate(map, self))
    }

    /// Lets the [simulated player](Self::simulate) try this solver's own game many times, and returns the
    /// attempt that came farthest.
    pub fn farthest_attempt(&self, map: &Map) -> Recording {
        plays::farthest_attempt(map, self)
    }

    /// Returns each tile that an enemy visits while the player walks the shortest route unharmed,
    /// with the share of the rounds in which one is there. It plays the seeds 0 to 99.
    pub fn danger(&self, map: &Map) -> Vec<(Position, f32)> {
        danger::danger_map(map, self.mode_for(map), &self.shortest(map))
    }

    /// Returns the seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Returns the mode in which `map` is solved.
    pub fn mode_for(&self, map: &Map) -> Mode {
        self.mode.unwrap_or_else(|| Mode::for_map(map))
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// Returns [`Solver::shortest`] for this effort.
pub fn solve(map: &Map, effort: u64) -> Route {
    Solver::new().with_effort(effort).shortest(map)
}

/// Returns [`Solver::alive`] for this mode, seed and effort.
pub fn solve_alive(map: &Map, mode: Mode, seed: u64, effort: u64) -> Verdict {
    Solver::new().with_mode(mode).with_seed(seed).with_effort(effort).alive(map)
}
