//! Tries a generator's seeds until a map has the wanted par and win rate, or can be won alive.

use std::fmt;
use std::ops::RangeInclusive;

use super::Solver;
use crate::generate::{self, Generator};
use crate::map::Map;

const MOST_SEEDS: u64 = 2000;
/// The search also ends once its maps have had this many tiles in all.
const MOST_TILES: u64 = 1 << 24;
/// No more maps than this are tried with their enemies alive.
const MOST_GAMES: usize = 200;
/// A map that needs more effort than this is passed over.
const SCREENING_EFFORT: u64 = 40_000_000;

/// What a generated map must be like. The default takes any map.
///
/// ```
/// use so_long_core::generate::{Generator, Style};
/// use so_long_core::route::{SeedSearch, Solver};
///
/// let search = SeedSearch::default().with_par(Some(60..=80));
/// let (_seed, map) = search.run(&Generator::new(Style::Rooms), 1, &Solver::new())?;
/// assert!((60..=80).contains(&Solver::new().shortest(&map).moves()));
/// # Ok::<(), so_long_core::route::NoSeed>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeedSearch {
    par: Option<RangeInclusive<usize>>,
    win_rate: Option<RangeInclusive<f64>>,
    must_be_won: bool,
}

/// Why a [`SeedSearch`] has no map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoSeed {
    /// The generator cannot make any map.
    Refused(generate::Error),
    /// No seed that was tried does. The words say what to change.
    RanOut(String),
}

impl SeedSearch {
    /// Asks for a par in this range. A map with a par is also won alive.
    #[must_use]
    pub fn with_par(mut self, par: Option<RangeInclusive<usize>>) -> Self {
        self.par = par;
        self
    }

    /// Asks for a [win rate](Solver::simulate) in this range. Such a map is also won alive.
    #[must_use]
    pub fn with_win_rate(mut self, win_rate: Option<RangeInclusive<f64>>) -> Self {
        self.win_rate = win_rate;
        self
    }

    /// Asks for a map that is won with its enemies alive.
    #[must_use]
    pub fn with_win(mut self, must_be_won: bool) -> Self {
        self.must_be_won = must_be_won;
        self
    }

    /// Returns the first seed from `first_seed` upwards whose map is as wanted in the game of
    /// `solver`, and that map.
    ///
    /// # Errors
    /// If none is found within the limits of the search, or the solver is stopped.
    pub fn run(
        &self,
        generator: &Generator,
        first_seed: u64,
        solver: &Solver,
    ) -> Result<(u64, Map), NoSeed> {
        let screening = solver.clone().with_effort(solver.effort.min(SCREENING_EFFORT));
        let mut tally = Tally::default();
        while tally.has_room() && !solver.stop.is_requested() {
            let seed = first_seed.wrapping_add(tally.seeds);
            let map = generator.generate(seed).map_err(NoSeed::Refused)?;
            tally.seeds += 1;
            tally.tiles += (map.width() * map.height()) as u64;
            if let Some(wanted) = &self.win_rate
                && !tally.has_win_rate(&map, wanted, solver)
            {
                continue;
            }
            let must_be_won = self.must_be_won || self.win_rate.is_some();
            let is_wanted = match &self.par {
                Some(par) => tally.has_par(&map, par, &screening, solver),
                None => !must_be_won || tally.par_of(&map, &screening).is_some(),
            };
            if is_wanted {
                return Ok((seed, map));
            }
        }
        let advice = tally.advice(self);
        Err(NoSeed::RanOut(format!(
            "none of {} maps from seed {first_seed} upwards {advice}",
            tally.seeds
        )))
    }
}

/// What a search has tried so far.
#[derive(Default)]
struct Tally {
    seeds: u64,
    tiles: u64,
    /// The maps that were tried with their enemies alive.
    games: usize,
    games_won: usize,
    /// The moves of the shortest win and of the longest, as far as they are known.
    shortest: Option<usize>,
    longest: usize,
    /// The win rate of each map that the simulated player has tried.
    win_rates: Vec<f64>,
}

impl Tally {
    fn has_room(&self) -> bool {
        self.seeds < MOST_SEEDS
            && self.tiles < MOST_TILES
            && self.games.max(self.win_rates.len()) < MOST_GAMES
    }

    fn has_win_rate(&mut self, map: &Map, wanted: &RangeInclusive<f64>, solver: &Solver) -> bool {
        let Some(plays) = solver.simulate(map) else { return false };
        self.win_rates.push(plays.win_rate());
        wanted.contains(&plays.win_rate())
    }

    fn has_par(
        &mut self,
        map: &Map,
        wanted: &RangeInclusive<usize>,
        screening: &Solver,
        solver: &Solver,
    ) -> bool {
        // Most maps are far off, which shows with no effort at all.
        let mut route = screening.clone().with_effort(0).shortest(map);
        if route.lower_bound() <= *wanted.end() && route.moves() >= *wanted.start() {
            route = screening.shortest(map);
        }
        self.shortest = Some(route.moves().min(self.shortest.unwrap_or(usize::MAX)));
        self.longest = self.longest.max(route.lower_bound());
        if !wanted.contains(&route.lower_bound()) || !wanted.contains(&route.moves()) {
            return false;
        }
        if map.enemies().next().is_none() {
            return true;
        }
        // More effort may find another win, and par is what the full effort finds.
        let is_wanted = |moves: usize| wanted.contains(&moves);
        self.par_of(map, screening).is_some_and(is_wanted)
            && solver.alive(map).route().is_some_and(|route| is_wanted(route.moves()))
    }

    fn par_of(&mut self, map: &Map, solver: &Solver) -> Option<usize> {
        self.games += 1;
        let moves = solver.alive(map).route()?.moves();
        self.games_won += 1;
        Some(moves)
    }

    fn advice(&self, search: &SeedSearch) -> String {
        if let Some(wanted) = &search.win_rate
            && !self.win_rates.iter().any(|rate| wanted.contains(rate))
        {
            let lowest = self.win_rates.iter().copied().fold(1.0, f64::min);
            let highest = self.win_rates.iter().copied().fold(0.0, f64::max);
            return if lowest > *wanted.end() {
                format!(
                    "was so hard, and the lowest win rate was {lowest:.2}; ask for more enemies or hazards, or a smaller map"
                )
            } else if highest < *wanted.start() {
                format!(
                    "was so easy, and the highest win rate was {highest:.2}; ask for fewer enemies, or a more open style"
                )
            } else {
                "had that win rate; ask for a wider range".to_owned()
            };
        }
        let shortest = self.shortest.unwrap_or(0);
        let longest = self.longest;
        match &search.par {
            _ if self.games > 0 && self.games_won == 0 => {
                "could be won alive; ask for fewer enemies, or for a more open style".to_owned()
            }
            Some(par) if shortest > *par.end() => format!(
                "had so short a par, and the shortest was about {shortest}; ask for a smaller map, fewer collectibles or a higher par"
            ),
            Some(par) if longest < *par.start() => format!(
                "had so long a par, and the longest was about {longest}; ask for a larger map, more collectibles, a maze or a lower par"
            ),
            _ => "was proved to have that par; ask for a wider range, or for fewer collectibles"
                .to_owned(),
        }
    }
}

impl fmt::Display for NoSeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(reason) => reason.fmt(f),
            Self::RanOut(advice) => f.write_str(advice),
        }
    }
}

impl std::error::Error for NoSeed {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Refused(reason) => Some(reason),
            Self::RanOut(_) => None,
        }
    }
}
