//! Playing a game that is not ours, one key at a time.
//!
//! Our rules of movement only forecast what the real enemies do. So the pilot keeps its distance
//! where it can, takes each new look for the truth, and plans again when the forecast was wrong.

mod plan;
mod tracking;

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use crate::game::Mode;
use crate::grid::{Direction, Position, Tile};
use crate::map::Map;
use crate::random::Random;
use plan::Step;
use tracking::Tracker;

/// What it costs to stand where an enemy could step, in moves. Each seed takes one of these.
const CAUTIONS: [u32; 3] = [16, 60, 4];

/// How many moves fit between the enemies' steps in a real-time game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tempo {
    /// The moves for each step of the enemies.
    pub moves_per_round: u32,
    /// The moves that surely fit before their next step.
    pub moves_left: u32,
}

impl Default for Tempo {
    /// The enemies may step after every move.
    fn default() -> Self {
        Self { moves_per_round: 1, moves_left: 0 }
    }
}

/// Chooses each key for another program's game of a map, from where the player and the enemies were seen.
///
/// ```
/// use so_long_core::game::{Game, Mode, Status};
/// use so_long_core::route::{Pilot, Tempo};
/// use so_long_core::{Map, MapOptions};
///
/// let options = MapOptions::default().with_enemies("M")?;
/// let map = Map::read(&"1111111\n1P000C1\n100M001\n1E00001\n1111111\n".into(), &options)?;
/// let mut pilot = Pilot::new(map.clone(), Mode::TurnBased, 0);
/// let mut game = Game::new(map, Mode::TurnBased, 7);
/// while game.status() == Status::Playing {
///     game.press(pilot.choose(Tempo::default()).ok_or("no way")?);
///     let enemies = Vec::from_iter(game.enemies().iter().map(|enemy| enemy.position()));
///     pilot.see(game.player().position(), &enemies, true);
/// }
/// assert_eq!(game.status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pilot {
    map: Map,
    mode: Mode,
    random: Random,
    caution: u32,
    player: usize,
    /// The collectibles that are not taken yet.
    left: FixedBitSet,
    tracker: Tracker,
    /// How often each tile was entered since the last collectible. It keeps the pilot from dithering.
    visits: Vec<u16>,
    /// The moves and rounds since the last collectible. The pilot grows bolder with them.
    stalled: u32,
    plan: VecDeque<Step>,
}

impl Pilot {
    /// Starts at the map's start. Another seed plays in another way.
    pub fn new(map: Map, mode: Mode, seed: u64) -> Self {
        let grid = map.grid();
        let mut left = FixedBitSet::with_capacity(grid.len());
        left.extend(grid.find(Tile::Collectible));
        Self {
            mode,
            random: Random::new(seed),
            caution: CAUTIONS[(seed % CAUTIONS.len() as u64) as usize],
            player: map.ends().0,
            left,
            tracker: Tracker::new(&map),
            visits: vec![0; grid.len()],
            stalled: 0,
            plan: VecDeque::new(),
            map,
        }
    }

    /// Takes in one look at the game. `is_new_round` says that the enemies have had their turn since the
    /// last look. Places outside the map, and walls, are ignored.
    pub fn see(&mut self, player: Position, enemies: &[Position], is_new_round: bool) {
        let grid = self.map.grid();
        let open_tile = |place| grid.index(place).filter(|&tile| grid.at(tile) != Tile::Wall);
        let player = open_tile(player).unwrap_or(self.player);
        let has_moved = player != self.player;
        self.player = player;
        self.stalled += u32::from(has_moved || is_new_round);
        self.visits[player] = self.visits[player].saturating_add(has_moved.into());
        if self.left.contains(player) {
            self.left.remove(player);
            self.visits.fill(0);
            self.stalled = 0;
        }
        let seen = Vec::from_iter(enemies.iter().copied().filter_map(open_tile));
        self.tracker.see(grid, &seen, is_new_round, self.mode);

        let is_as_planned = self.plan.pop_front().is_some_and(|step| {
            self.mode == Mode::TurnBased
                && step.player == player
                && self.tracker.is_at(&step.enemies)
        });
        if !is_as_planned {
            self.plan.clear();
        }
    }

    /// Returns the next move. `None` is a pause in real time. In a turn-based game it means that the
    /// player cannot move at all.
    pub fn choose(&mut self, tempo: Tempo) -> Option<Direction> {
        if self.plan.is_empty() {
            let tempo = if self.mode == Mode::TurnBased { Tempo::default() } else { tempo };
            let seed = self.random.raw().into();
            self.plan = plan::find(self, tempo, seed);
        }
        self.plan.front()?.input
    }

    /// Returns how many collectibles are not taken yet.
    pub fn collectibles_left(&self) -> usize {
        self.left.count_ones(..)
    }

    /// Returns the enemies' least distance from a place, in steps that ignore walls.
    pub fn clearance(&self, place: Position) -> usize {
        let places = self.tracker.present().map(|enemy| self.map.grid().position(enemy.tile));
        places.map(|enemy| enemy.steps_to(place)).min().unwrap_or(usize::MAX)
    }
}
