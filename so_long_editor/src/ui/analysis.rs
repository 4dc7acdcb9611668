//! The route and the distances of the map as it is now, worked out in the background.

use egui::Context;
use so_long_core::render::{Stroke, route_line};
use so_long_core::route::{DEFAULT_EFFORT, Route};
use so_long_core::text::count;
use so_long_core::{Distances, Map};

use crate::job::{CancelToken, Job};
use crate::model::OpenMap;

#[derive(Default)]
pub(super) struct Analysis {
    pub(super) wants_route: bool,
    pub(super) wants_heat: bool,
    is_invalid: bool,
    pub(super) route: Layer<(Route, Vec<Stroke>)>,
    pub(super) heat: Layer<Distances>,
}

pub(super) struct Layer<T> {
    /// The verdict that the job or the result belongs to.
    subject: Option<u64>,
    job: Option<Job<Option<T>>>,
    pub(super) result: Option<T>,
}

impl<T> Default for Layer<T> {
    fn default() -> Self {
        Self { subject: None, job: None, result: None }
    }
}

impl<T: Send + 'static> Layer<T> {
    fn follow(
        &mut self,
        subject: Option<u64>,
        open_map: &OpenMap,
        context: &Context,
        work: fn(&Map, &CancelToken) -> T,
    ) {
        if subject != self.subject {
            let start = |_| {
                let (document, options) =
                    (open_map.grid().document().clone(), open_map.options().clone());
                Job::spawn(context, move |token| {
                    Map::read(&document, &options).ok().map(|map| work(&map, token))
                })
            };
            *self = Self { subject, job: subject.map(start), result: None };
        }
        self.result = Job::take_result(&mut self.job).flatten().or(self.result.take());
    }
}

impl Analysis {
    pub(super) fn follow(&mut self, open_map: &OpenMap, context: &Context) {
        self.is_invalid = open_map.verdict().is_some_and(|verdict| !verdict.report.is_valid());
        let subject = open_map
            .verdict()
            .filter(|_| !self.is_invalid && !open_map.tools.is_dragging())
            .map(|verdict| verdict.number);
        self.heat.follow(subject.filter(|_| self.wants_heat), open_map, context, |map, _| {
            map.distances(map.player())
        });
        self.route.follow(subject.filter(|_| self.wants_route), open_map, context, |map, token| {
            let route = token.solve(map, DEFAULT_EFFORT);
            let line = route_line(map.player(), &route);
            (route, line)
        });
    }

    pub(super) fn cancel(&mut self) {
        self.wants_route &= self.route.job.is_none();
        self.wants_heat &= self.heat.job.is_none();
    }

    pub(super) fn work(&self) -> Option<&'static str> {
        self.route.job.as_ref().map(|_| "Solving…").or(self.heat.job.as_ref().map(|_| "Measuring…"))
    }

    pub(super) fn summary(&self) -> impl Iterator<Item = String> {
        let route = self.route.result.as_ref().map(|(route, _)| {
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
            .map(|distances| format!("Farthest tile: {}", count(distances.max(), "step")));
        let excuse = (self.is_invalid && (self.wants_route || self.wants_heat))
            .then(|| "Route and heat map need a valid map".to_owned());
        [route, heat, excuse].into_iter().flatten()
    }
}
