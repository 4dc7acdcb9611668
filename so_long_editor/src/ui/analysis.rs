//! The route, the distances and the enemies' beats of the map as it is now, worked out in the background.

use std::collections::HashSet;

use egui::Context;
use so_long_core::game::Mode;
use so_long_core::lint::{Level, Rule};
use so_long_core::render::{Stroke, route_line};
use so_long_core::route::{DEFAULT_EFFORT, Verdict};
use so_long_core::text::count;
use so_long_core::{Distances, Map, Position};

use crate::job::{CancelToken, Job};
use crate::model::OpenMap;

/// A larger map is only solved on request: each solve starts with a copy of its text.
const SOLVED_UNASKED_BYTES: usize = 256 << 10;

/// The game that is solved and play-tested.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Trial {
    /// `None` leaves it to the map.
    pub(super) mode: Option<Mode>,
    pub(super) seed: u64,
}

impl Trial {
    pub(super) fn mode_for(self, map: &Map) -> Mode {
        self.mode.unwrap_or_else(|| Mode::for_map(map))
    }
}

pub(super) struct Solved {
    pub(super) verdict: Verdict,
    pub(super) line: Vec<Stroke>,
    /// The mode and the seed, in words.
    pub(super) game: String,
}

pub(super) struct Heat {
    pub(super) distances: Distances,
    pub(super) farthest: usize,
}

#[derive(Default)]
pub(super) struct Analysis {
    pub(super) wants_route: bool,
    pub(super) wants_heat: bool,
    pub(super) wants_beats: bool,
    /// A replay starts once the solver is done.
    pub(super) wants_replay: bool,
    pub(super) is_invalid: bool,
    pub(super) solved: Layer<Solved>,
    pub(super) heat: Layer<Heat>,
    pub(super) beats: Layer<HashSet<Position>>,
}

/// The number of a verdict, and the game.
type Subject = (u64, Trial);

pub(super) struct Layer<T> {
    /// The verdict that the job or the result belongs to.
    subject: Option<Subject>,
    job: Option<Job<Option<T>>>,
    pub(super) result: Option<T>,
}

impl<T> Default for Layer<T> {
    fn default() -> Self {
        Self { subject: None, job: None, result: None }
    }
}

impl<T: Send + 'static> Layer<T> {
    pub(super) fn is_at_work(&self) -> bool {
        self.job.is_some()
    }

    fn follow(
        &mut self,
        subject: Option<Subject>,
        open_map: &OpenMap,
        context: &Context,
        work: fn(&Map, Trial, &CancelToken) -> T,
    ) {
        if subject != self.subject {
            let start = |(_, trial)| {
                let (document, options) =
                    (open_map.grid().document().clone(), open_map.options().clone());
                Job::spawn(context, move |token| {
                    Map::read(&document, &options).ok().map(|map| work(&map, trial, token))
                })
            };
            *self = Self { subject, job: subject.map(start), result: None };
        }
        self.result = Job::take_result(&mut self.job).flatten().or(self.result.take());
    }
}

impl Analysis {
    pub(super) fn follow(&mut self, open_map: &OpenMap, trial: Trial, context: &Context) {
        let verdict = open_map.verdict();
        // A wrong name keeps no map from being played.
        self.is_invalid = verdict.is_some_and(|verdict| {
            let mut errors = verdict
                .report
                .diagnostics()
                .iter()
                .filter(|found| found.rule().default_level() == Level::Error);
            let is_only_misnamed =
                errors.next().is_some_and(|found| found.rule() == Rule::FileName)
                    && errors.next().is_none();
            !verdict.report.is_valid() && !is_only_misnamed
        });
        let verdict = verdict.filter(|_| !self.is_invalid && !open_map.tools.is_dragging());
        let subject = verdict.map(|verdict| (verdict.number, trial));
        let is_small = open_map.grid().document().text().len() <= SOLVED_UNASKED_BYTES;
        let wants_solving = self.wants_route
            || self.wants_replay
            || (is_small && verdict.is_some_and(|verdict| verdict.enemies > 0));
        self.solved.follow(
            subject.filter(|_| wants_solving),
            open_map,
            context,
            |map, trial, token| {
                let mode = trial.mode_for(map);
                let verdict = token.solve_alive(map, mode, trial.seed, DEFAULT_EFFORT);
                let line = verdict
                    .route()
                    .map(|route| route_line(map.player(), route))
                    .unwrap_or_default();
                Solved { verdict, line, game: format!("{mode}, seed {}", trial.seed) }
            },
        );
        self.heat.follow(subject.filter(|_| self.wants_heat), open_map, context, |map, _, _| {
            let distances = map.distances(map.player());
            Heat { farthest: distances.max(), distances }
        });
        self.beats.follow(
            subject.filter(|_| self.wants_beats),
            open_map,
            context,
            |map, _, token| {
                map.enemies()
                    .take_while(|_| !token.is_cancelled())
                    .flat_map(|enemy| map.beat(enemy))
                    .collect()
            },
        );
    }

    pub(super) fn cancel(&mut self) {
        self.wants_route &= self.solved.job.take().is_none();
        self.wants_heat &= self.heat.job.take().is_none();
        self.wants_beats &= self.beats.job.take().is_none();
        self.wants_replay = false;
    }

    pub(super) fn work(&self) -> Option<&'static str> {
        let is_measuring = self.heat.is_at_work() || self.beats.is_at_work();
        self.solved.is_at_work().then_some("Solving…").or(is_measuring.then_some("Measuring…"))
    }

    /// The solver's answer, if the route is to be shown.
    pub(super) fn shown_route(&self) -> Option<&Solved> {
        self.solved.result.as_ref().filter(|_| self.wants_route)
    }

    pub(super) fn summary(&self) -> impl Iterator<Item = String> {
        let route = self.shown_route().and_then(|solved| solved.verdict.route()).map(|route| {
            let proof = if route.is_optimal() {
                "proved shortest".to_owned()
            } else {
                format!("none is under {}", route.lower_bound())
            };
            format!("Route: {}, {proof}", count(route.moves(), "move"))
        });
        let heat = self
            .heat
            .result
            .as_ref()
            .map(|heat| format!("Farthest tile: {}", count(heat.farthest, "step")));
        let excuse = (self.is_invalid && (self.wants_route || self.wants_heat || self.wants_beats))
            .then(|| "Overlays need a valid map".to_owned());
        [route, heat, excuse].into_iter().flatten()
    }
}
