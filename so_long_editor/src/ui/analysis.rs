//! The route and the distances of the map as it is now, worked out in the background.

use egui::Context;
use so_long_core::render::{Stroke, route_line};
use so_long_core::route::{DEFAULT_EFFORT, Route};
use so_long_core::{Distances, Map};

use super::status::counted;
use crate::job::{Interest, Job};
use crate::model::Desk;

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
        desk: &Desk,
        context: &Context,
        work: fn(&Map, &Interest) -> T,
    ) {
        if subject != self.subject {
            let start = |_| {
                let (document, options) = (desk.sheet().document().clone(), desk.options().clone());
                Job::spawn(context, move |interest| {
                    Map::read(&document, &options).ok().map(|map| work(&map, interest))
                })
            };
            *self = Self { subject, job: subject.map(start), result: None };
        }
        self.result = Job::take_result(&mut self.job).flatten().or(self.result.take());
    }
}

impl Analysis {
    pub(super) fn follow(&mut self, desk: &Desk, context: &Context) {
        self.is_invalid = desk.verdict().is_some_and(|verdict| !verdict.report.is_valid());
        let subject = desk
            .verdict()
            .filter(|_| !self.is_invalid && !desk.tools.is_dragging())
            .map(|verdict| verdict.number);
        self.heat.follow(subject.filter(|_| self.wants_heat), desk, context, |map, _| {
            map.distances(map.player())
        });
        self.route.follow(subject.filter(|_| self.wants_route), desk, context, |map, interest| {
            let route = interest.solve(map, DEFAULT_EFFORT);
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
            format!("Route: {}, {proof}", counted(route.moves(), "move", "moves"))
        });
        let heat = self.heat.result.as_ref().map(|distances| {
            format!("Farthest tile: {}", counted(distances.max(), "step", "steps"))
        });
        let excuse = (self.is_invalid && (self.wants_route || self.wants_heat))
            .then(|| "Route and heat map need a valid map".to_owned());
        [route, heat, excuse].into_iter().flatten()
    }
}
