//! Routes, distances and the enemies' beats. An invalid map has none.

use serde::{Deserialize, Serialize};
use so_long_core::game::Mode;
use so_long_core::route::{Rating, Route, Solver, Verdict};
use so_long_core::{Assumption, Distances, Position};

use super::Subject;
use crate::model::{Outcome, PlaySettings};
use crate::platform::Work;
use so_long_core::Stop;

#[derive(Serialize, Deserialize)]
pub(crate) struct Solve {
    pub(crate) subject: Subject,
    /// `None` leaves the mode to the map.
    pub(crate) mode: Option<Mode>,
    pub(crate) seed: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Solved {
    pub(crate) verdict: Verdict,
    pub(crate) start: Position,
    /// The shortest route, if an unknown letter leaves the map without a verdict.
    pub(crate) shortest: Option<Route>,
    /// The mode and the seed, in words.
    pub(crate) game: String,
    /// How the enemies were taken to move, in words. Empty if there are none.
    pub(crate) assumed: String,
    /// Some enemy's movement is only the default.
    pub(crate) assumes_default: bool,
    pub(crate) uses_seed: bool,
}

impl Work for Solve {
    const NAME: &'static str = "solve";
    type Output = Option<Solved>;

    fn run(self, stop: &Stop) -> Self::Output {
        let map = self.subject.map()?;
        let solver =
            Solver::new().with_mode(self.mode).with_seed(self.seed).with_stop(stop.clone());
        let verdict = solver.alive(&map);
        let assumptions = map.assumptions();
        Some(Solved {
            verdict,
            start: map.player(),
            shortest: (!map.unknown_letters().is_empty()).then(|| solver.shortest(&map)),
            game: solver.mode_for(&map).game_in_words(&map, self.seed),
            assumed: Vec::from_iter(assumptions.iter().map(Assumption::to_string)).join(" and "),
            uses_seed: map.uses_seed(),
            assumes_default: assumptions.iter().any(|enemy| enemy.advice().is_some()),
        })
    }
}

/// Solves several small maps, for the list of a project.
#[derive(Serialize, Deserialize)]
pub(crate) struct SolveList {
    pub(crate) games: Vec<(Subject, PlaySettings)>,
    pub(crate) effort: u64,
}

impl Work for SolveList {
    const NAME: &'static str = "solve list";
    /// Each outcome, and whether more effort could not change it.
    type Output = Vec<(Outcome, bool)>;

    fn run(self, stop: &Stop) -> Self::Output {
        let mut outcomes = Vec::new();
        for (subject, game) in self.games {
            let solver = Solver::new()
                .with_mode(game.mode)
                .with_seed(game.seed)
                .with_effort(self.effort)
                .with_stop(stop.clone());
            let verdict = subject.map().map_or(Verdict::Unknown, |map| solver.alive(&map));
            let is_settled = matches!(verdict, Verdict::Impossible(_))
                || verdict.route().is_some_and(Route::is_optimal);
            outcomes.push((Outcome::of(&verdict), is_settled));
        }
        outcomes
    }
}

/// Rates a map. `None` leaves the mode to the map.
#[derive(Serialize, Deserialize)]
pub(crate) struct Rate(pub(crate) Subject, pub(crate) Option<Mode>);

impl Work for Rate {
    const NAME: &'static str = "rate";
    type Output = Option<Rating>;

    fn run(self, stop: &Stop) -> Self::Output {
        Solver::new().with_mode(self.1).with_stop(stop.clone()).rate(&self.0.map()?)
    }
}

/// Finds how often an enemy is on each tile. `None` leaves the mode to the map.
#[derive(Serialize, Deserialize)]
pub(crate) struct FindDanger(pub(crate) Subject, pub(crate) Option<Mode>);

impl Work for FindDanger {
    const NAME: &'static str = "danger";
    type Output = Option<Vec<(Position, f32)>>;

    fn run(self, stop: &Stop) -> Self::Output {
        Some(Solver::new().with_mode(self.1).with_stop(stop.clone()).danger(&self.0.map()?))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Measure(pub(crate) Subject);

#[derive(Serialize, Deserialize)]
pub(crate) struct Heat {
    pub(crate) distances: Distances,
    pub(crate) farthest: usize,
}

impl Work for Measure {
    const NAME: &'static str = "measure";
    type Output = Option<Heat>;

    fn run(self, _: &Stop) -> Self::Output {
        let distances = self.0.map().map(|map| map.distances(map.player()))?;
        Some(Heat { farthest: distances.max(), distances })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FindBeats(pub(crate) Subject);

impl Work for FindBeats {
    const NAME: &'static str = "beats";
    type Output = Option<Vec<Position>>;

    fn run(self, stop: &Stop) -> Self::Output {
        let map = self.0.map()?;
        let enemies = map.enemies().take_while(|_| !stop.is_requested());
        let beats: std::collections::BTreeSet<_> =
            enemies.flat_map(|enemy| map.beat(enemy)).collect();
        Some(beats.into_iter().collect())
    }
}
