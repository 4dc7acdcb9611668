//! Levels that are played one after the other.
//!
//! A campaign shows either its list or one level. Choosing a level in the list starts it. Escape leads
//! back to the list, and Enter after a win starts the next level. After the last one the list comes
//! again, under a closing heading. A single level has no list: it starts at once, and Escape closes it.
//!
//! While the list is shown, the solver works out each level's par in the background.

use egui::{Context, Ui};
use so_long_core::game::{Event, Game};
use so_long_core::text::{count, printable};

use super::level_list::{self, Choice, LevelList};
use super::records::{self, Records};
use super::view::{Driver, GameView, Request};
use crate::model::{Outcome, Thumbnail};
use crate::platform::{self, Job};
use crate::scene::Atlas;
use crate::work::{Solve, Solved, Subject};

pub(super) struct Level {
    pub(super) name: String,
    /// The game at its start.
    pub(super) game: Game,
    pub(super) thumbnail: Thumbnail,
    /// `None` until the solver has answered.
    pub(super) outcome: Option<Outcome>,
    /// The record for this game's seed.
    pub(super) best: Option<usize>,
    /// Whether it has ever been won, with any seed.
    pub(super) is_won: bool,
    record_key: records::Key,
    /// The moves of its latest win since the window opened.
    won_in: Option<usize>,
}

impl Level {
    fn new(name: &str, game: Game, records: &Records) -> Self {
        let record_key = records::Key::of(&game);
        Self {
            name: printable(name).into(),
            thumbnail: Thumbnail::of_map(game.map()),
            outcome: None,
            best: records.best(&record_key),
            is_won: records.is_won(&record_key),
            record_key,
            game,
            won_in: None,
        }
    }

    fn record_win(&mut self, moves: usize, records: &mut Records) {
        records.add(&self.record_key, moves);
        self.best = records.best(&self.record_key);
        self.won_in = Some(moves);
        self.is_won = true;
    }
}

enum Screen {
    List,
    Playing {
        view: Box<GameView>,
        /// The sprites with this level's own letters, if it has any. They are made on its first frame.
        own_atlas: Option<Box<Atlas>>,
    },
    /// The list, after the last level has been won.
    End,
}

/// The solver's work on one level.
struct Solving {
    index: usize,
    job: Option<Job<Option<Solved>>>,
}

pub(crate) struct Campaign {
    name: String,
    levels: Vec<Level>,
    /// It also knows which level is being played.
    list: LevelList,
    screen: Screen,
    tile_size: u32,
    records: Records,
    solving: Option<Solving>,
    pub(crate) is_closed: bool,
}

impl Campaign {
    pub(crate) fn new(
        name: &str,
        levels: Vec<(String, Game)>,
        tile_size: u32,
        records: Records,
    ) -> Self {
        let levels = Vec::from_iter(
            levels.into_iter().map(|(name, game)| Level::new(&name, game, &records)),
        );
        let first_unwon = levels.iter().position(|level| !level.is_won).unwrap_or(0);
        let mut campaign = Self {
            name: printable(name).into(),
            is_closed: levels.is_empty(),
            levels,
            list: LevelList::at(first_unwon),
            screen: Screen::List,
            tile_size,
            records,
            solving: None,
        };
        if campaign.levels.len() == 1 {
            campaign.start(0);
        }
        campaign
    }

    /// Draws one frame, and returns what happened in the game.
    pub(crate) fn show(&mut self, ui: &mut Ui, atlas: &Atlas) -> Vec<Event> {
        let Screen::Playing { view, own_atlas } = &mut self.screen else {
            self.show_list(ui, atlas);
            return Vec::new();
        };
        let level = &mut self.levels[self.list.current];
        let options = level.game.map().options();
        if own_atlas.is_none() && options.definitions().next().is_some() {
            *own_atlas = Some(Box::new(atlas.with_letters(ui.ctx(), options)));
        }
        let events = view.show(ui, own_atlas.as_deref().unwrap_or(atlas));
        // The moves are counted from the events, because a restart in the same frame resets the
        // game's own count.
        for pair in events.windows(2) {
            if let [Event::Moved(moves), Event::Won] = *pair {
                level.record_win(moves, &mut self.records);
            }
        }
        if let Some(request) = view.request {
            self.leave_level(request);
            ui.ctx().request_repaint();
        }
        events
    }

    pub(crate) fn start(&mut self, index: usize) {
        let Some(level) = self.levels.get(index) else { return };
        let is_alone = self.levels.len() == 1;
        let escape = if is_alone { "quit" } else { "levels" };
        let mut view = GameView::new(Driver::Person(level.game.clone()), self.tile_size, escape);
        view.best = self.records.best(&level.record_key);
        if !is_alone {
            view.title = format!("{}. {}", index + 1, level.name);
            view.keys.enter =
                Some(if index + 1 == self.levels.len() { "finish" } else { "next level" });
        }
        // The level needs the processor more than the list does.
        self.solving = None;
        self.list.current = index;
        self.screen = Screen::Playing { view: Box::new(view), own_atlas: None };
    }

    fn leave_level(&mut self, request: Request) {
        let next = self.list.current + 1;
        match request {
            Request::Leave if self.levels.len() == 1 => self.is_closed = true,
            Request::Leave => self.screen = Screen::List,
            Request::GoOn if next == self.levels.len() => self.screen = Screen::End,
            Request::GoOn => self.start(next),
        }
    }

    fn show_list(&mut self, ui: &mut Ui, atlas: &Atlas) {
        self.take_solver_result();
        if self.solving.is_none() {
            self.solve_next_level(ui.ctx());
        }
        let (heading, note) = self.heading();
        match self.list.show(ui, heading, &note, &self.levels, atlas) {
            Some(Choice::Play(index)) => self.start(index),
            Some(Choice::Leave) => self.is_closed = true,
            None => return,
        }
        ui.ctx().request_repaint();
    }

    fn take_solver_result(&mut self) {
        let Some(Solving { index, job }) = &mut self.solving else { return };
        let solved = Job::take_result(job).flatten();
        if job.is_none() {
            self.levels[*index].outcome =
                Some(solved.map_or(Outcome::Unknown, |solved| Outcome::of(&solved.verdict)));
            self.solving = None;
        }
    }

    /// Starts on the first unsolved level among those that the list may be showing.
    fn solve_next_level(&mut self, context: &Context) {
        let first = self.list.current.saturating_sub(level_list::MOST_ROWS);
        let end = self.levels.len().min(self.list.current + level_list::MOST_ROWS);
        let Some(index) = (first..end).find(|&index| self.levels[index].outcome.is_none()) else {
            return;
        };
        let game = &self.levels[index].game;
        let solve = Solve {
            subject: Subject::of_valid(game.map()),
            mode: Some(game.mode()),
            seed: game.seed(),
        };
        self.solving = Some(Solving { index, job: Some(platform::start_work(context, solve)) });
    }

    /// Returns the list's heading, and the line below it.
    fn heading(&self) -> (&'static str, String) {
        let all = count(self.levels.len(), "level");
        let wins = Vec::from_iter(self.levels.iter().filter_map(|level| level.won_in));
        match self.screen {
            Screen::End if wins.len() == self.levels.len() => {
                ("All levels won!", format!("{all} in {}", count(wins.iter().sum(), "move")))
            }
            Screen::End => ("The end", format!("{} of {all} won this time", wins.len())),
            _ => ("Levels", format!("{}: {all}", self.name)),
        }
    }
}
