//! The tile game as a state machine, with no window or clock.
//!
//! A front end passes on key presses and elapsed time, and draws what it reads back.
//!
//! ```
//! use so_long_core::game::{Game, Mode, Status};
//! use so_long_core::{Direction, Map};
//!
//! let map: Map = "11111\n1PCE1\n11111\n".parse()?;
//! let mut game = Game::new(map, Mode::TurnBased, 0);
//! game.press(Direction::Right);
//! let lines: Vec<String> = game.press(Direction::Right).iter().map(|e| e.to_string()).collect();
//! assert_eq!(lines, ["Moves: 2", "You win!"]);
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), so_long_core::InvalidMap>(())
//! ```

mod actor;
mod keys;
mod recording;
mod replay;

use std::fmt;
use std::time::Duration;

use fixedbitset::FixedBitSet;

pub use actor::Actor;
pub(crate) use actor::{REACH, TILE};
pub use recording::{Happening, Moment, Recording};
pub use replay::Replay;

use crate::enemies::{Situation, Stride, track};
use crate::grid::{Dialect, Direction, Position, Tile};
use crate::map::Map;
use crate::named::names;
use crate::random::Random;
use keys::Keys;

const TICKS_PER_SECOND: u128 = 60;
/// Spare time is counted in billionths of a tick.
const ONE_TICK: u128 = 1_000_000_000;
/// Speeds are in parts of a [`TILE`] for each tick. Walking is 3.75 tiles a second.
pub(crate) const ENEMY_SPEED: u8 = 1;
pub(crate) const WALKING_SPEED: u8 = 2;
pub(crate) const SPRINTING_SPEED: u8 = 4;

/// How time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// One tile for each key press. Enemies take one step after each move.
    TurnBased,
    /// The player glides while a key is held, and enemies move whether the player does or not.
    RealTime,
}

names!(Mode, "mode", { TurnBased => "turn-based", RealTime => "real-time" });

impl Mode {
    /// Real-time for the bonus dialect or a map with enemies, else turn-based.
    pub fn for_map(map: &Map) -> Self {
        let is_lively = map.options().dialect() == Dialect::Bonus || map.enemies().next().is_some();
        if is_lively { Self::RealTime } else { Self::TurnBased }
    }

    /// Names a game, such as `real-time, with seed 0`. The seed is left out if no enemy of the map
    /// uses it.
    pub fn game_in_words(self, map: &Map, seed: u64) -> String {
        if map.uses_seed() { format!("{self}, with seed {seed}") } else { self.to_string() }
    }
}

/// Whether the game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It does.
    Playing,
    /// The player stepped on the open exit.
    Won,
    /// The player touched an enemy or a hazard.
    Lost,
}

/// Something that happened. `Display` gives the line that the game prints for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The player arrived on a tile, with this move.
    Moved(usize),
    /// The player took a collectible: this many so far, and this many in all.
    Collected(usize, usize),
    /// The game is won.
    Won,
    /// The game is lost.
    Lost,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moved(moves) => write!(f, "Moves: {moves}"),
            Self::Collected(taken, total) => write!(f, "Collected: {taken}/{total}"),
            Self::Won => f.write_str("You win!"),
            Self::Lost => f.write_str("Game over!"),
        }
    }
}

/// One game on one map. The same seed and inputs give the same game at any frame rate.
#[derive(Clone, Debug)]
pub struct Game {
    map: Map,
    mode: Mode,
    seed: u64,
    random: Random,
    status: Status,
    player: Actor,
    enemies: Vec<Actor>,
    /// How far the enemies' round has come, in parts of a [`TILE`].
    round_progress: u8,
    taken: FixedBitSet,
    taken_in_order: Vec<Position>,
    total: usize,
    moves: usize,
    keys: Keys,
    /// Time that is not yet a whole tick, in billionths of one.
    spare_time: u128,
}

impl Game {
    /// Starts a game. The seed decides the steps of the enemies that [use it](crate::Movement::uses_seed).
    pub fn new(map: Map, mode: Mode, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let starts = map.referee().start(&mut |limit| random.below(limit));
        let enemies = starts
            .iter()
            .map(|start| Actor::facing_to(map.grid().position(start.to as usize), start.facing))
            .collect();
        Self {
            mode,
            seed,
            random,
            status: Status::Playing,
            player: Actor::new(map.player()),
            enemies,
            round_progress: 0,
            taken: FixedBitSet::with_capacity(map.grid().len()),
            taken_in_order: Vec::new(),
            total: map.collectibles().count(),
            moves: 0,
            keys: Keys::default(),
            spare_time: 0,
            map,
        }
    }

    /// Starts again, with the same map, mode and seed.
    pub fn restart(&mut self) {
        *self = Self::new(self.map.clone(), self.mode, self.seed);
    }

    /// A direction key goes down. Turn-based, that is one move. In real time the key
    /// counts as held until [`release`](Self::release); a short tap moves one tile, and a
    /// turn pressed a little early is taken at the next opening.
    pub fn press(&mut self, direction: Direction) -> Vec<Event> {
        let mut events = Vec::new();
        match (self.status, self.mode) {
            (Status::Playing, Mode::TurnBased) => self.take_turn(direction, &mut events),
            (Status::Playing, Mode::RealTime) => self.keys.press(direction),
            _ => {}
        }
        events
    }

    /// A direction key goes up.
    pub fn release(&mut self, direction: Direction) {
        self.keys.release(direction);
    }

    /// Whether the player glides at twice the speed.
    pub fn set_sprinting(&mut self, is_sprinting: bool) {
        self.keys.is_sprinting = is_sprinting;
    }

    /// Lets time pass in a real-time game, which runs in 60 fixed ticks a second.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<Event> {
        let mut events = Vec::new();
        if self.mode == Mode::RealTime {
            self.spare_time += elapsed.as_nanos() * TICKS_PER_SECOND;
        }
        while self.spare_time >= ONE_TICK && self.status == Status::Playing {
            self.spare_time -= ONE_TICK;
            self.tick(&mut events);
        }
        events
    }

    /// The map, as it was at the start.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// How time passes.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The seed that decides where enemies turn.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// What the player ran into, once the game is lost: [`Tile::Enemy`] or [`Tile::Hazard`].
    pub fn killer(&self) -> Option<Tile> {
        (self.status == Status::Lost)
            .then(|| if self.touches_hazard() { Tile::Hazard } else { Tile::Enemy })
    }

    /// Whether the game goes on.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The tiles walked so far. A bump into a wall is not a move.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The collectibles taken so far.
    pub fn collected(&self) -> usize {
        self.taken_in_order.len()
    }

    /// The collectibles that the map has.
    pub fn total(&self) -> usize {
        self.total
    }

    /// Whether stepping on the exit wins.
    pub fn is_exit_open(&self) -> bool {
        self.collected() == self.total
    }

    /// The player.
    pub fn player(&self) -> &Actor {
        &self.player
    }

    /// The enemies, in the order of [`Map::enemies`].
    pub fn enemies(&self) -> &[Actor] {
        &self.enemies
    }

    /// The ground at `position` now: floor where an actor started or a collectible was.
    pub fn ground(&self, position: Position) -> Option<Tile> {
        let index = self.map.grid().index(position)?;
        Some(match self.map.grid().at(index) {
            Tile::Player | Tile::Enemy => Tile::Floor,
            Tile::Collectible if self.taken[index] => Tile::Floor,
            tile => tile,
        })
    }

    /// Returns whether the map's only enemy can walk this track from its start, with some seed. Each entry
    /// is where the player is, and then the enemy. In real time, a track has the enemy's steps, and in
    /// a turn-based game it has every turn. No collectible is taken.
    pub fn could_show(&self, track: &[(Position, Position)]) -> bool {
        let grid = self.map.grid();
        let tiles = track.iter().map(|&(player, enemy)| grid.index(player).zip(grid.index(enemy)));
        let hides_rests = self.mode == Mode::RealTime;
        self.enemies.len() == 1
            && Option::<Vec<_>>::from_iter(tiles)
                .is_some_and(|tiles| track::explains(&mut self.map.referee(), &tiles, hides_rests))
    }

    /// Returns the enemies' steps from the start, round after round. No enemy of the map may react to
    /// the player. The steps are then the same in both modes.
    pub(crate) fn enemy_rounds(map: &Map, seed: u64) -> impl Iterator<Item = Vec<Stride>> {
        let mut random = Random::new(seed);
        let mut referee = map.referee();
        let mut strides = map.referee().start(&mut |limit| random.below(limit));
        std::iter::repeat_with(move || {
            let situation =
                Situation { player: map.ends().0, is_taken: &|_| false, taken_number: 0 };
            referee.play_round(&mut strides, &situation, &mut |limit| random.below(limit));
            strides.clone()
        })
    }

    /// Takes one step, or with `None` stands still for as long. In real time the player walks, so
    /// this is half a round of the enemies.
    pub(crate) fn walk(&mut self, step: Option<Direction>) {
        if let Some(direction) = step {
            self.press(direction);
            self.release(direction);
        }
        if self.mode == Mode::RealTime {
            let mut events = Vec::new();
            for _ in 0..TILE / WALKING_SPEED {
                if self.status == Status::Playing {
                    self.tick(&mut events);
                }
            }
        }
    }

    /// Returns whether the enemies are between two tiles.
    pub(crate) fn is_within_round(&self) -> bool {
        self.round_progress > 0
    }

    pub(crate) fn is_taken(&self, tile: usize) -> bool {
        self.taken[tile]
    }

    /// Returns whether the player can step that way. What blocks a path also blocks the player,
    /// except hazards, which can be walked into.
    fn can_step(&self, direction: Direction) -> bool {
        match self.ground(self.player.ahead(direction)) {
            Some(Tile::Hazard) => true,
            Some(Tile::Exit) if self.is_exit_open() => true,
            tile => tile.is_some_and(|tile| self.map.options().locked_exit().crosses(tile)),
        }
    }

    fn take_turn(&mut self, direction: Direction, events: &mut Vec<Event>) {
        self.player.facing = direction;
        if self.can_step(direction) {
            self.player.glide(TILE);
            self.arrive(events);
            // Contact is checked before the enemies move as well as after, or a player and an enemy
            // could swap places.
            self.check_contact(events);
            self.move_enemies(TILE, events);
        }
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        if self.player.is_moving() || self.set_off() {
            let speed = if self.keys.is_sprinting { SPRINTING_SPEED } else { WALKING_SPEED };
            if self.player.glide(speed) {
                self.arrive(events);
            }
        }
        self.keys.tick();
        if self.moves > 0 || self.player.is_moving() {
            self.move_enemies(ENEMY_SPEED, events);
        }
    }

    /// Faces the way that the keys ask for, and tells whether it is open.
    fn set_off(&mut self) -> bool {
        let open = self.keys.wishes().find(|&direction| self.can_step(direction));
        self.player.facing = open.or(self.keys.wishes().next()).unwrap_or(self.player.facing);
        self.keys.settle(open);
        open.is_some()
    }

    fn arrive(&mut self, events: &mut Vec<Event>) {
        let here = self.player.position();
        self.moves += 1;
        events.push(Event::Moved(self.moves));
        match self.ground(here) {
            Some(Tile::Collectible) => {
                self.taken.extend(self.map.grid().index(here));
                self.taken_in_order.push(here);
                events.push(Event::Collected(self.collected(), self.total));
            }
            Some(Tile::Exit) if self.is_exit_open() => {
                self.status = Status::Won;
                events.push(Event::Won);
            }
            _ => {}
        }
    }

    fn move_enemies(&mut self, speed: u8, events: &mut Vec<Event>) {
        if self.status != Status::Playing {
            return;
        }
        if self.round_progress == 0 {
            self.start_round(speed);
        } else {
            for enemy in self.enemies.iter_mut().filter(|enemy| enemy.is_moving()) {
                enemy.glide(speed);
            }
        }
        self.round_progress = (self.round_progress + speed) % TILE;
        self.check_contact(events);
    }

    /// Lets the enemies decide, and moves those that step by the first part of their way.
    fn start_round(&mut self, speed: u8) {
        let tile_of = |actor: &Actor| actor.position().y * self.map.width() + actor.position().x;
        let mut strides: Vec<Stride> = self
            .enemies
            .iter()
            .map(|enemy| Stride::staying(tile_of(enemy), enemy.facing))
            .collect();
        let situation = Situation {
            player: tile_of(&self.player),
            is_taken: &|tile| self.taken[tile],
            taken_number: 0,
        };
        self.map
            .referee()
            .play_round(&mut strides, &situation, &mut |limit| self.random.below(limit));
        for (enemy, stride) in self.enemies.iter_mut().zip(strides) {
            enemy.facing = stride.facing;
            if stride.is_step() {
                enemy.glide(speed);
            }
        }
    }

    fn touches_hazard(&self) -> bool {
        let near = [self.player.position(), self.player.ahead(self.player.facing)];
        near.into_iter().any(|tile| {
            self.ground(tile) == Some(Tile::Hazard) && self.player.touches(&Actor::new(tile))
        })
    }

    fn check_contact(&mut self, events: &mut Vec<Event>) {
        let is_caught =
            self.touches_hazard() || self.enemies.iter().any(|enemy| self.player.touches(enemy));
        if is_caught && self.status == Status::Playing {
            self.status = Status::Lost;
            events.push(Event::Lost);
        }
    }
}
