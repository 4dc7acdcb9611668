//! Many games of the simulated player, and what came of them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::greedy_moves;
use super::player::Player;
use crate::game::{Game, Mode, Recording, Status};
use crate::grid::{Movement, Position, Tile};
use crate::map::Map;
use crate::route::Solver;

const PLAYS: u32 = 100;
/// No further game starts after this much work, in steps of enemies and of searches.
const MOST_WORK: usize = 10_000_000;
/// The player gives up after this many times the moves of the greedy walk, and this many more.
const MOVES_FACTOR: usize = 4;
const SPARE_MOVES: usize = 120;

/// How a simulated player did in a level, from [`Solver::simulate`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Plays {
    pub(super) played: u32,
    pub(super) won: u32,
    deaths: Vec<(Position, u32)>,
}

impl Plays {
    /// Returns the share of the games that were won, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        f64::from(self.won) / f64::from(self.played)
    }

    /// Returns how many games were played: 100, or fewer in a level that takes long.
    pub fn played(&self) -> u32 {
        self.played
    }

    /// Returns each tile on which the player died, with the number of those games.
    pub fn deaths(&self) -> &[(Position, u32)] {
        &self.deaths
    }
}

/// Plays the seeds from 0 upwards.
pub(crate) fn simulate(map: &Map, solver: &Solver) -> Plays {
    if map.enemies().next().is_none() && map.grid().find(Tile::Hazard).next().is_none() {
        return Plays { played: PLAYS, won: PLAYS, deaths: Vec::new() };
    }
    let mut session = Session::new(map, solver);
    let mut played = 0;
    let mut won = 0;
    let mut deaths = BTreeMap::new();
    while played == 0 || session.may_play(played) {
        let game = session.play(played, played.into(), &mut |_| {});
        played += 1;
        match game.status() {
            Status::Won => won += 1,
            Status::Lost => *deaths.entry(place_of_death(&game)).or_default() += 1,
            Status::Playing => {}
        }
    }
    Plays { played, won, deaths: deaths.into_iter().collect() }
}

/// Plays the solver's own seed many times, and records the game that came farthest.
pub(crate) fn farthest_attempt(map: &Map, solver: &Solver) -> Recording {
    let mut session = Session::new(map, solver);
    let mut attempts = Vec::new();
    while attempts.is_empty() || session.may_play(attempts.len() as u32) {
        let number = attempts.len() as u32;
        let game = session.play(number, solver.seed(), &mut |_| {});
        let is_won = game.status() == Status::Won;
        // A death shows what is in the way, and a walk that goes on for ever does not.
        let has_ended = game.status() != Status::Playing;
        let distance = session.player.nearest();
        attempts.push((
            is_won,
            game.collected(),
            has_ended,
            Reverse((distance, game.moves())),
            number,
        ));
    }
    let best = attempts.into_iter().max().map_or(0, |(.., number)| number);
    let mut recording = Recording::new(&solver.game(map));
    session.play(best, solver.seed(), &mut |game| recording.follow(game));
    recording
}

/// Returns the tile that the player was nearest to.
fn place_of_death(game: &Game) -> Position {
    let player = game.player();
    let is_nearly_there = player.progress() >= 0.5 || game.killer() == Some(Tile::Hazard);
    match player.position().step(player.facing()) {
        Some(ahead) if player.progress() > 0.0 && is_nearly_there => ahead,
        _ => player.position(),
    }
}

struct Session<'a> {
    map: &'a Map,
    solver: &'a Solver,
    mode: Mode,
    player: Player<'a>,
    most_moves: usize,
    /// The work of the game itself in one move, and in all so far.
    work_of_move: usize,
    work_of_games: usize,
}

impl<'a> Session<'a> {
    fn new(map: &'a Map, solver: &'a Solver) -> Self {
        let mode = solver.mode_for(map);
        let enemies = map.enemy_definitions();
        let has_hunter = enemies.iter().any(|enemy| enemy.moves() == Movement::Hunt);
        let looks_in_move = if mode == Mode::RealTime { 4 } else { 1 };
        Self {
            map,
            solver,
            mode,
            player: Player::new(map, mode),
            most_moves: MOVES_FACTOR * greedy_moves(map) + SPARE_MOVES,
            work_of_move: looks_in_move * (enemies.len() + 2)
                + if has_hunter { map.grid().len() / 2 } else { 0 },
            work_of_games: 0,
        }
    }

    fn may_play(&self, played: u32) -> bool {
        played < PLAYS
            && self.player.work() + self.work_of_games < MOST_WORK
            && !self.solver.stop.is_requested()
    }

    /// Plays one game to its end, and shows it to `watcher` after each move.
    fn play(&mut self, number: u32, seed: u64, watcher: &mut dyn FnMut(&Game)) -> Game {
        let mut game = Game::new(self.map.clone(), self.mode, seed);
        self.player.start(number.into());
        for _ in 0..self.most_moves {
            if game.status() != Status::Playing || self.solver.stop.is_requested() {
                break;
            }
            game.walk(self.player.next_move(&game));
            watcher(&game);
            self.work_of_games += self.work_of_move;
        }
        game
    }
}
