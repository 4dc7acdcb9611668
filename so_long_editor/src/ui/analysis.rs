//! What the solver and the simulated player say of the map as it is now, worked out in the background.

use std::collections::HashSet;

use egui::Context;
use so_long_core::Position;
use so_long_core::game::Recording;
use so_long_core::lint::{Level, Rule};
use so_long_core::render::{Stroke, route_line};
use so_long_core::route::{Plays, Rating, Route, Verdict};
use so_long_core::text::count;

use super::overlays::{Overlay, Overlays};
use crate::model::{OpenMap, PlaySettings};
use crate::platform;
use crate::platform::Job;
use crate::platform::Work;
pub(crate) use crate::work::Heat;
use crate::work::{
    self, Advice, Advise, FindBeats, FindDanger, Measure, Rate, Record, Simulate, Solve,
};

/// A larger map is only solved on request: each solve starts with a copy of its text.
const SOLVED_UNASKED_BYTES: usize = 256 << 10;

/// A larger map is not rated or explained, since that is no level whose difficulty is designed.
const RATED_BYTES: usize = 16 << 10;

pub(crate) struct Solved {
    pub(crate) verdict: Verdict,
    /// The route to show: the win, or the shortest route of a map that has an unknown letter.
    pub(crate) route: Option<Route>,
    pub(crate) line: Vec<Stroke>,
    /// The mode and the seed, in words.
    pub(crate) game: String,
    /// How the enemies were taken to move, in words. Empty if there are none.
    pub(crate) assumed: String,
    /// Some enemy's movement is only the default.
    pub(crate) assumes_default: bool,
    /// Some enemy takes random steps.
    pub(crate) uses_seed: bool,
}

impl Solved {
    /// Returns what was assumed as whole sentences, with how to correct a default.
    pub(crate) fn assumed_in_full(&self) -> String {
        let advice = if self.assumes_default { " Say how yours moves under Rules." } else { "" };
        format!("This assumes that {}.{advice}", self.assumed)
    }
}

impl From<work::Solved> for Solved {
    fn from(
        work::Solved { verdict, start, shortest, game, assumed, assumes_default, uses_seed }: work::Solved,
    ) -> Self {
        let route = verdict.route().cloned().or(shortest);
        let line = route.as_ref().map(|route| route_line(start, route)).unwrap_or_default();
        Self { verdict, route, line, game, assumed, assumes_default, uses_seed }
    }
}

#[derive(Default)]
pub(crate) struct Analysis {
    /// A replay starts once the solver is done.
    pub(crate) wants_replay: bool,
    pub(crate) is_invalid: bool,
    pub(crate) solved: Layer<work::Solved, Solved>,
    pub(crate) heat: Layer<Heat, Heat>,
    pub(crate) rating: Layer<Rating, Rating>,
    pub(crate) plays: Layer<Plays, Plays>,
    pub(crate) recording: Layer<Recording, Recording>,
    pub(crate) advice: Layer<Advice, Advice>,
    pub(crate) danger: Layer<Danger, Danger>,
    pub(crate) beats: Layer<Vec<Position>, HashSet<Position>>,
}

/// Each tile that enemies visit, with the share of the time that one is on it.
type Danger = Vec<(Position, f32)>;

/// The number of a verdict, and the settings of the game.
type Subject = (u64, PlaySettings);

/// One overlay's work and its result. The work gives a `Found`, which is kept as a `T`.
pub(crate) struct Layer<Found, T> {
    /// The verdict that the job or the result belongs to.
    subject: Option<Subject>,
    job: Option<Job<Option<Found>>>,
    pub(crate) result: Option<T>,
    /// The work has ended with no answer at all, as when a Web Worker cannot start.
    pub(crate) has_failed: bool,
}

impl<Found, T> Default for Layer<Found, T> {
    fn default() -> Self {
        Self { subject: None, job: None, result: None, has_failed: false }
    }
}

impl<Found: Send + 'static, T> Layer<Found, T> {
    pub(crate) fn is_at_work(&self) -> bool {
        self.job.is_some()
    }

    fn follow<W: Work<Output = Option<Found>>>(
        &mut self,
        subject: Option<Subject>,
        context: &Context,
        work: impl FnOnce() -> W,
        keep: fn(Found) -> T,
    ) {
        if subject != self.subject {
            let job = subject.map(|_| platform::start_work(context, work()));
            *self = Self { subject, job, result: None, has_failed: false };
        }
        let was_at_work = self.is_at_work();
        match Job::take_result(&mut self.job) {
            Some(found) => self.result = found.map(keep),
            None => self.has_failed |= was_at_work && !self.is_at_work(),
        }
    }
}

impl Analysis {
    pub(crate) fn follow(
        &mut self,
        open_map: &OpenMap,
        play_settings: PlaySettings,
        overlays: &Overlays,
        context: &Context,
    ) {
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
        let is_ready = !self.is_invalid && !open_map.tools.is_dragging();
        let verdict = if is_ready { verdict } else { None };
        let subject = verdict.map(|verdict| (verdict.number, play_settings));
        let is_small = open_map.grid().document().text().len() <= SOLVED_UNASKED_BYTES;
        let is_level = is_level(open_map);
        let wants_solving = overlays.has(Overlay::Route)
            || self.wants_replay
            || is_level
            || (is_small && verdict.is_some_and(|verdict| verdict.enemies > 0));
        let map = || work::Subject::of(open_map);
        let solve = || Solve { subject: map(), mode: play_settings.mode, seed: play_settings.seed };
        let subject_if = |is_wanted| if is_wanted { subject } else { None };
        self.solved.follow(subject_if(wants_solving), context, solve, Solved::from);
        self.heat.follow(
            subject_if(overlays.has(Overlay::Heat)),
            context,
            || Measure(map()),
            |heat| heat,
        );
        let danger = || FindDanger(map(), play_settings.mode);
        self.danger
            .follow(subject_if(overlays.has(Overlay::Danger)), context, danger, |danger| danger);
        self.plays.follow(
            subject_if(is_level),
            context,
            || Simulate(map(), play_settings),
            |plays| plays,
        );

        let solved = self.solved.result.as_ref();
        let is_known = verdict.is_some_and(|verdict| verdict.unknown_letters.is_empty());
        let is_explained = is_level && is_known && solved.is_some();
        let win = solved.and_then(|solved| solved.verdict.route());
        let record = || Record(map(), play_settings, win.cloned());
        self.recording.follow(subject_if(is_explained), context, record, |recording| recording);
        let advise = || Advise(map(), play_settings);
        self.advice
            .follow(subject_if(is_explained && win.is_none()), context, advise, |advice| advice);
        // The rating takes longest, so it waits for the rest.
        let is_rated = is_explained && !self.recording.is_at_work() && !self.advice.is_at_work();
        self.rating.follow(
            subject_if(is_rated),
            context,
            || Rate(map(), play_settings.mode),
            |rating| rating,
        );
        let beats = || FindBeats(map());
        self.beats.follow(
            subject_if(overlays.has(Overlay::Beats)),
            context,
            beats,
            HashSet::from_iter,
        );
    }

    /// Ends the work that is under way, and turns its overlays off.
    pub(crate) fn cancel(&mut self, overlays: &mut Overlays) {
        for (overlay, was_at_work) in [
            (Overlay::Route, self.solved.job.take().is_some()),
            (Overlay::Heat, self.heat.job.take().is_some()),
            (Overlay::Beats, self.beats.job.take().is_some()),
            (Overlay::Danger, self.danger.job.take().is_some()),
        ] {
            if was_at_work {
                overlays.turn_off(overlay);
            }
        }
        self.wants_replay = false;
    }

    /// Returns whether its answers are about the map as it is now, in this game.
    pub(crate) fn is_for(&self, open_map: &OpenMap, settings: PlaySettings) -> bool {
        let subject = open_map.verdict().map(|verdict| (verdict.number, settings));
        subject.is_some()
            && self.solved.subject == subject
            && self.plays.subject.is_none_or(|_| !self.plays.is_at_work())
    }

    pub(crate) fn why_no_recording(&self, open_map: &OpenMap) -> &'static str {
        if self.is_invalid {
            "The timeline needs a valid map."
        } else if !is_level(open_map) {
            "This map is too large for a timeline."
        } else if open_map.verdict().is_some_and(|verdict| !verdict.unknown_letters.is_empty()) {
            "The timeline needs to know what each letter is."
        } else if self.solved.has_failed || self.recording.has_failed {
            "The solver could not run."
        } else {
            ""
        }
    }

    pub(crate) fn work(&self) -> Option<&'static str> {
        let is_measuring =
            self.heat.is_at_work() || self.beats.is_at_work() || self.danger.is_at_work();
        self.solved.is_at_work().then_some("Solving…").or(is_measuring.then_some("Measuring…"))
    }

    /// Returns the solver's answer, if the route is to be shown.
    pub(crate) fn shown_route(&self, overlays: &Overlays) -> Option<&Solved> {
        if overlays.has(Overlay::Route) { self.solved.result.as_ref() } else { None }
    }

    pub(crate) fn summary(&self, overlays: &Overlays) -> impl Iterator<Item = String> {
        let route =
            self.shown_route(overlays).and_then(|solved| solved.route.as_ref()).map(|route| {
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
        let excuse = (self.is_invalid && overlays.need_valid_map())
            .then(|| "Overlays need a valid map".to_owned());
        let has_failed = self.solved.has_failed
            || self.heat.has_failed
            || self.beats.has_failed
            || self.danger.has_failed;
        let failure = has_failed.then(|| "The background work has failed".to_owned());
        [route, heat, excuse, failure].into_iter().flatten()
    }
}

fn is_level(open_map: &OpenMap) -> bool {
    open_map.grid().document().text().len() <= RATED_BYTES
}
