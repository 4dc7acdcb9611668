//! What tells a designer how a level plays: a game to step through, a win rate, and remedies.

use serde::{Deserialize, Serialize};
use so_long_core::game::Recording;
use so_long_core::route::{Plays, Route, Solver};
use so_long_core::{Position, Stop};

use super::Subject;
use crate::model::PlaySettings;
use crate::platform::Work;

/// Records the winning route, or if there is none, the attempt that comes farthest.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record(pub(crate) Subject, pub(crate) PlaySettings, pub(crate) Option<Route>);

impl Work for Record {
    const NAME: &'static str = "record";
    type Output = Option<Recording>;

    fn run(self, stop: &Stop) -> Self::Output {
        let Self(subject, settings, route) = self;
        let map = subject.map()?;
        let solver = solver_for(settings, stop);
        Some(match route {
            Some(route) => Recording::of_replay(route.replay(solver.game(&map))),
            None => solver.farthest_attempt(&map),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Simulate(pub(crate) Subject, pub(crate) PlaySettings);

impl Work for Simulate {
    const NAME: &'static str = "simulate";
    type Output = Option<Plays>;

    fn run(self, stop: &Stop) -> Self::Output {
        solver_for(self.1, stop).simulate(&self.0.map()?)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Advise(pub(crate) Subject, pub(crate) PlaySettings);

#[derive(Serialize, Deserialize)]
pub(crate) struct Advice {
    pub(crate) blamed: Vec<Position>,
    pub(crate) remedies: Vec<Remedy>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Remedy {
    pub(crate) words: String,
    pub(crate) changes: Vec<(Position, char)>,
    /// The moves of the win that it allows.
    pub(crate) moves: usize,
}

impl Work for Advise {
    const NAME: &'static str = "advise";
    type Output = Option<Advice>;

    fn run(self, stop: &Stop) -> Self::Output {
        let map = self.0.map()?;
        let advice = solver_for(self.1, stop).advise(&map);
        let mut remedies = Vec::new();
        for remedy in advice.remedies() {
            remedies.push(Remedy {
                words: remedy.in_words(&map, |place| place.location().to_string()),
                changes: remedy.changes().to_vec(),
                moves: remedy.route().moves(),
            });
        }
        Some(Advice { blamed: advice.blamed().to_vec(), remedies })
    }
}

fn solver_for(settings: PlaySettings, stop: &Stop) -> Solver {
    Solver::new().with_mode(settings.mode).with_seed(settings.seed).with_stop(stop.clone())
}
