//! A simulated player, who is good but human.
//!
//! It heads for the nearest collectible, and then for the exit. Before each move it imagines the next
//! few, with the enemies moving by their rules, and takes the way that gets nearest to its goal alive.
//! It does not know the seed, so it guesses the random steps. While it is well on its way, it
//! sometimes sees a danger one move too late. Now and then its finger slips.

use crate::enemies::{Referee, Situation, Stride};
use crate::game::{Game, Mode, REACH, TILE};
use crate::grid::{Direction, Tile};
use crate::map::Map;
use crate::random::Random;
use crate::reach::Search;

/// It imagines this many moves.
const LOOKAHEAD: usize = 4;
/// After a step towards its goal, it takes the next without looking in this many cases of a hundred.
const LATE_PERCENT: usize = 25;
/// In this many moves of a hundred, it presses any key.
const SLIP_PERCENT: usize = 2;
/// After this many moves that bring it no nearer to its goal, it looks for another way.
const PATIENCE: usize = 12;
/// It knows the distances to its goal this far beyond its own.
const DETOUR: u32 = 2 * LOOKAHEAD as u32;
/// What a way costs more for each move that ends beside an enemy, if a step nearer to the goal is 2.
const FEAR_OF_KNOWN_STEPS: u32 = 1;
const FEAR_OF_RANDOM_STEPS: u32 = 5;
/// A death costs this for each move that it takes away, so a later death is the better one.
const DEATH: u32 = 1 << 24;
const FAR: u32 = 1 << 20;

/// A step, or `None` for standing still.
type Move = Option<Direction>;

pub(super) struct Player<'a> {
    map: &'a Map,
    is_real_time: bool,
    random: Random,
    /// Plays the imagined rounds.
    referee: Referee<'a>,
    search: Search,
    /// The steps from each tile near the goal to it, and `FAR` elsewhere.
    steps_to_goal: Vec<u32>,
    measured: Vec<usize>,
    goal: Option<usize>,
    /// The least distance that it has had to this goal, and its moves since then.
    nearest: u32,
    moves_without_progress: usize,
    /// Each goal has its own number, since other collectibles are gone by then.
    goal_number: u32,
    /// Its last move has brought it nearer to the goal than it has been before.
    is_on_its_way: bool,
    /// The enemies after each of the imagined moves. The first entry is what it sees.
    imagined: [Vec<Stride>; LOOKAHEAD + 1],
    work: usize,
}

/// The best way that the player has thought of so far.
struct Choice {
    cost: u32,
    first_move: Move,
}

/// One point of a way that the player imagines.
#[derive(Clone, Copy)]
struct Thought {
    tile: usize,
    depth: usize,
    fear: u32,
    first_move: Move,
}

impl<'a> Player<'a> {
    pub(super) fn new(map: &'a Map, mode: Mode) -> Self {
        Self {
            map,
            is_real_time: mode == Mode::RealTime,
            random: Random::new(0),
            referee: map.referee(),
            search: Search::new(map.grid()),
            steps_to_goal: vec![FAR; map.grid().len()],
            measured: Vec::new(),
            goal: None,
            nearest: FAR,
            moves_without_progress: 0,
            goal_number: 0,
            is_on_its_way: false,
            imagined: Default::default(),
            work: 0,
        }
    }

    /// Gets ready for a new game. Each number gives other slips and guesses.
    pub(super) fn start(&mut self, play_number: u64) {
        // The game draws from the plain number, and the player must not know its draws.
        self.random = Random::new(!play_number);
        self.goal = None;
    }

    /// Returns the steps of enemies and of searches that it has thought through.
    pub(super) fn work(&self) -> usize {
        self.work + self.referee.searched_tiles
    }

    /// Returns how near it has come to its present goal.
    pub(super) fn nearest(&self) -> u32 {
        self.nearest
    }

    pub(super) fn next_move(&mut self, game: &Game) -> Move {
        let here = self.map.grid().index(game.player().position())?;
        self.keep_or_choose_goal(game, here);
        if self.random.percent(SLIP_PERCENT) {
            return self.random.pick(&Direction::ALL);
        }
        let start = Thought { tile: here, depth: 0, fear: 0, first_move: None };
        if self.is_on_its_way && self.random.percent(LATE_PERCENT) {
            let (straight_on, _) = self.moves_from(game, start).into_iter().flatten().next()?;
            return straight_on;
        }
        self.look(game);
        let mut best = Choice { cost: u32::MAX, first_move: None };
        self.think(game, start, &mut best);
        best.first_move
    }

    fn keep_or_choose_goal(&mut self, game: &Game, here: usize) {
        let steps = self.steps_to_goal[here];
        self.is_on_its_way = self.goal.is_some() && steps < self.nearest;
        self.moves_without_progress =
            if self.is_on_its_way { 0 } else { self.moves_without_progress + 1 };
        self.nearest = self.nearest.min(steps);
        let is_stuck = self.goal.is_some() && self.moves_without_progress >= PATIENCE;
        let has_arrived = self.goal.is_none_or(|goal| goal == here || game.is_taken(goal));
        if !is_stuck && !has_arrived && steps < FAR {
            return;
        }
        let grid = self.map.grid();
        let rule = self.map.options().locked_exit();
        let can_step = |from, to| rule.crosses(grid.at(from)) && rule.enters(grid.at(to));
        let wanted = if game.is_exit_open() { Tile::Exit } else { Tile::Collectible };
        // A player who is stuck walks somewhere else, to come back from another side.
        let mut tiles_to_pass =
            if is_stuck { 1 + self.random.below(8 * PATIENCE) } else { usize::MAX };
        self.search.restart([here]);
        while let Some((tile, _)) = self.search.next(grid, &can_step) {
            let is_wanted = grid.at(tile) == wanted && !game.is_taken(tile);
            if is_wanted || grid.at(tile) != Tile::Exit {
                self.goal = Some(tile);
            }
            if (is_wanted && !is_stuck) || tiles_to_pass == 0 {
                break;
            }
            tiles_to_pass -= 1;
        }
        self.work += self.search.tiles_found();
        self.measure_from_goal(here);
        self.nearest = self.steps_to_goal[here];
        self.moves_without_progress = 0;
        self.goal_number += 1;
    }

    fn measure_from_goal(&mut self, here: usize) {
        for tile in self.measured.drain(..) {
            self.steps_to_goal[tile] = FAR;
        }
        let grid = self.map.grid();
        let rule = self.map.options().locked_exit();
        let can_step = |_, to| rule.crosses(grid.at(to));
        self.search.restart(self.goal);
        while let Some((tile, steps)) = self.search.next(grid, &can_step)
            && steps <= self.steps_to_goal[here] + DETOUR
        {
            self.steps_to_goal[tile] = steps;
            self.measured.push(tile);
        }
        self.work += self.measured.len();
    }

    /// Takes in where the enemies are.
    fn look(&mut self, game: &Game) {
        let grid = self.map.grid();
        let seen = &mut self.imagined[0];
        seen.clear();
        for enemy in game.enemies() {
            let tile = enemy.position().y * grid.width() + enemy.position().x;
            seen.push(if enemy.progress() > 0.0 {
                Stride::towards(grid, tile, enemy.facing())
            } else {
                Stride::staying(tile, enemy.facing())
            });
        }
    }

    /// Tries the ways on from `thought`, the most direct first, and keeps the best in `best`.
    fn think(&mut self, game: &Game, thought: Thought, best: &mut Choice) {
        let moves_left = (LOOKAHEAD - thought.depth) as u32;
        let steps = self.steps_to_goal[thought.tile];
        // Counting the moves that are used makes it better to arrive early.
        let least_cost = thought.fear + 2 * (steps + thought.depth as u32);
        if least_cost >= best.cost {
            return;
        }
        let has_won = steps == 0 && self.map.grid().at(thought.tile) == Tile::Exit;
        if moves_left == 0 || has_won {
            *best = Choice { cost: least_cost, first_move: thought.first_move };
            return;
        }
        for (step, tile) in self.moves_from(game, thought).into_iter().flatten() {
            let first_move = if thought.depth == 0 { step } else { thought.first_move };
            let next = Thought { tile, depth: thought.depth + 1, first_move, ..thought };
            let is_goal = self.steps_to_goal[tile] == 0;
            let wins = is_goal && game.is_exit_open() && !self.is_real_time;
            let Some(fear) = self.imagine(game, thought, tile).or(wins.then_some(0)) else {
                if DEATH * moves_left < best.cost {
                    *best = Choice { cost: DEATH * moves_left, first_move };
                }
                continue;
            };
            let next = Thought { fear: thought.fear + fear, ..next };
            if steps == 0 || is_goal && self.map.grid().at(tile) != Tile::Exit {
                self.think_of_escape(game, next, least_cost + fear, best);
            } else {
                self.think(game, next, best);
            }
        }
    }

    /// Keeps a way that has reached the goal for `cost`, if the player can then stay alive.
    fn think_of_escape(&mut self, game: &Game, thought: Thought, cost: u32, best: &mut Choice) {
        if cost >= best.cost {
            return;
        }
        if thought.depth == LOOKAHEAD {
            *best = Choice { cost, first_move: thought.first_move };
            return;
        }
        for (_, tile) in self.moves_from(game, thought).into_iter().flatten() {
            if cost < best.cost && self.imagine(game, thought, tile).is_some() {
                let next = Thought { tile, depth: thought.depth + 1, ..thought };
                self.think_of_escape(game, next, cost, best);
            }
        }
    }

    /// Returns each move that is open, with its tile, the nearest to the goal first.
    fn moves_from(&mut self, game: &Game, thought: Thought) -> [Option<(Move, usize)>; 5] {
        let grid = self.map.grid();
        let rule = self.map.options().locked_exit();
        let mut moves = [None; 5];
        // Of equally good moves, each is as likely to come first.
        let turn = self.random.below(4);
        for (direction, tile) in Direction::ALL.into_iter().zip(grid.around(thought.tile)) {
            let is_open_exit = grid.at(tile) == Tile::Exit && game.is_exit_open();
            if is_open_exit || rule.crosses(grid.at(tile)) {
                moves[(direction as usize + turn) % 4] = Some((Some(direction), tile));
            }
        }
        // The enemies wait for the first move.
        if self.is_real_time && (game.moves() > 0 || thought.depth > 0) {
            moves[4] = Some((None, thought.tile));
        }
        moves.sort_by_key(|open| open.map(|(_, tile)| self.steps_to_goal[tile]));
        moves
    }

    /// Imagines the move from `thought` to `tile`. Returns the fear that it causes, or `None` if it kills.
    fn imagine(&mut self, game: &Game, thought: Thought, tile: usize) -> Option<u32> {
        let grid = self.map.grid();
        let (earlier, later) = self.imagined.split_at_mut(thought.depth + 1);
        let strides = &mut later[0];
        strides.clone_from(&earlier[thought.depth]);
        self.work += 1 + strides.len();
        let is_second_half =
            self.is_real_time && game.is_within_round() == thought.depth.is_multiple_of(2);
        if !is_second_half {
            let situation = Situation {
                player: if self.is_real_time { thought.tile } else { tile },
                is_taken: &|tile| game.is_taken(tile),
                taken_number: self.goal_number,
            };
            self.referee.play_round(strides, &situation, &mut |limit| self.random.below(limit));
        }
        // Each pair is how far the player and the enemies have come, in quarters of a tile.
        let instants = match (self.is_real_time, is_second_half) {
            (false, _) => [(4, 0), (4, 4)],
            (true, false) => [(2, 1), (4, 2)],
            (true, true) => [(2, 3), (4, 4)],
        };
        let place = |from: usize, to: usize, quarters: usize| {
            let from = grid.position(from);
            let to = grid.position(to);
            [from.x * (4 - quarters) + to.x * quarters, from.y * (4 - quarters) + to.y * quarters]
        };
        let mut fear = 0;
        for (players_part, enemies_part) in instants {
            let [x, y] = place(thought.tile, tile, players_part);
            for (stride, enemy) in strides.iter().zip(self.map.enemy_definitions()) {
                let [enemy_x, enemy_y] =
                    place(stride.from as usize, stride.to as usize, enemies_part);
                let quarters = x.abs_diff(enemy_x) + y.abs_diff(enemy_y);
                if quarters * usize::from(TILE / 4) < REACH as usize {
                    return None;
                }
                if quarters <= 4 {
                    let is_random = enemy.moves().uses_seed();
                    fear = fear.max(if is_random {
                        FEAR_OF_RANDOM_STEPS
                    } else {
                        FEAR_OF_KNOWN_STEPS
                    });
                }
            }
        }
        Some(fear)
    }
}
