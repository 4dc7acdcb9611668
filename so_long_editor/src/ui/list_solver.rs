//! Works out the par of each map in the project's list, and the win rate of each level.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use egui::Context;
use so_long_core::route::{DEFAULT_EFFORT, Plays};

use crate::model::{ListedGame, MapListing, Outcome};
use crate::platform::{self, Job};
use crate::work::{Simulate, SolveList, Subject};

/// Each map first gets this much effort, so that a hard one holds up no other.
const FIRST_EFFORT: u64 = 200_000_000;
const MAPS_IN_A_JOB: usize = 32;

#[derive(Default)]
pub(crate) struct ListSolver {
    job: Option<Job<Vec<(Outcome, bool)>>>,
    /// The games of the job.
    games: Vec<Arc<ListedGame>>,
    rating: Option<Job<Option<Plays>>>,
    /// The game of that job.
    rated: Option<Arc<ListedGame>>,
}

impl ListSolver {
    /// Takes in a finished job, and starts the next.
    pub(crate) fn follow(&mut self, listing: &MapListing, context: &Context) {
        self.rate_levels(listing, context);
        let was_at_work = self.job.is_some();
        let outcomes = Job::take_result(&mut self.job);
        if was_at_work && self.job.is_none() {
            // A job that has failed is not tried again.
            let outcomes =
                outcomes.unwrap_or_else(|| vec![(Outcome::Unknown, true); self.games.len()]);
            for (game, (outcome, is_settled)) in self.games.drain(..).zip(outcomes) {
                if is_settled || game.is_hard.swap(true, Ordering::Relaxed) {
                    let _ = game.outcome.set(outcome);
                }
            }
        }

        let is_hard = |game: &Arc<ListedGame>| game.is_hard.load(Ordering::Relaxed);
        let open = || {
            listing
                .summaries
                .values()
                .filter_map(|summary| summary.game.as_ref())
                .filter(|game| game.outcome.get().is_none())
        };
        if self.job.is_some() && !self.games.iter().any(is_hard) {
            return;
        }
        let new_games =
            Vec::from_iter(open().filter(|game| !is_hard(game)).take(MAPS_IN_A_JOB).cloned());
        if !new_games.is_empty() {
            self.start(new_games, FIRST_EFFORT, context);
        } else if self.job.is_none()
            && let Some(hard) = open().next()
        {
            // The effort of `play` and `solve`, so that all name the same par.
            self.start(vec![hard.clone()], DEFAULT_EFFORT, context);
        }
    }

    fn rate_levels(&mut self, listing: &MapListing, context: &Context) {
        let plays = Job::take_result(&mut self.rating).flatten();
        if self.rating.is_some() {
            return;
        }
        if let Some(game) = self.rated.take() {
            let _ = game.win_rate.set(plays.map(|plays| plays.win_rate()));
        }
        let mut games = listing.campaign.levels.iter().filter_map(|level| listing.game_of(level));
        if let Some(game) = games.find(|game| game.win_rate.get().is_none()) {
            self.rating = Some(platform::start_work(
                context,
                Simulate(Subject::of_valid(&game.map), game.settings),
            ));
            self.rated = Some(game.clone());
        }
    }

    fn start(&mut self, games: Vec<Arc<ListedGame>>, effort: u64, context: &Context) {
        let subjects =
            games.iter().map(|game| (Subject::of_valid(&game.map), game.settings)).collect();
        self.job = Some(platform::start_work(context, SolveList { games: subjects, effort }));
        self.games = games;
    }
}
