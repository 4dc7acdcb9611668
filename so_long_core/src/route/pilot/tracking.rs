//! Tells which enemy is which from one look to the next, and so where each is heading.

use crate::game::Mode;
use crate::grid::{Definition, Direction, Grid, Movement, Position, Tile};
use crate::map::Map;

/// An enemy that is missing in this many looks is gone. In fewer, the window may have been half drawn.
const LOOKS_UNTIL_GONE: u32 = 8;
/// An enemy that stays for this many rounds is expected to go on staying.
const ROUNDS_UNTIL_STUCK: u32 = 3;

#[derive(Clone, Debug)]
pub(super) struct Enemy {
    pub(super) definition: Definition,
    pub(super) tile: usize,
    /// The direction of its last step, if one was seen.
    pub(super) heading: Option<Direction>,
    idle_rounds: u32,
    missed_looks: u32,
    /// The map does not have it: the game has added it, or it is no enemy at all.
    is_stray: bool,
}

impl Enemy {
    fn new(definition: Definition, tile: usize, is_stray: bool) -> Self {
        Self { definition, tile, heading: None, idle_rounds: 0, missed_looks: 0, is_stray }
    }

    pub(super) fn is_stuck(&self) -> bool {
        self.idle_rounds >= ROUNDS_UNTIL_STUCK
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tracker {
    enemies: Vec<Enemy>,
    /// Whether an enemy was seen to go farther than one tile in one turn.
    pub(super) has_seen_leap: bool,
}

impl Tracker {
    pub(super) fn new(map: &Map) -> Self {
        let starts = map.grid().find(Tile::Enemy).zip(map.enemy_definitions());
        let enemies = starts.map(|(tile, &definition)| Enemy::new(definition, tile, false));
        Self { enemies: enemies.collect(), has_seen_leap: false }
    }

    pub(super) fn present(&self) -> impl Iterator<Item = &Enemy> {
        self.enemies.iter().filter(|enemy| enemy.missed_looks < LOOKS_UNTIL_GONE)
    }

    /// Returns whether the enemies stand on these tiles, which are sorted.
    pub(super) fn is_at(&self, tiles: &[u32]) -> bool {
        let mut own = Vec::from_iter(self.present().map(|enemy| enemy.tile as u32));
        own.sort_unstable();
        own == tiles
    }

    pub(super) fn see(&mut self, grid: &Grid, seen: &[usize], is_new_round: bool, mode: Mode) {
        let matches = self.matches(grid, seen, is_new_round);
        for (enemy, found) in self.enemies.iter_mut().zip(&matches) {
            let from = grid.position(enemy.tile);
            let distance = |tile: usize| from.steps_to(grid.position(tile));
            // Two enemies on one tile look like one.
            let shared = seen.iter().copied().filter(|&tile| distance(tile) <= 1);
            let Some(tile) = found.or_else(|| shared.min_by_key(|&tile| distance(tile))) else {
                enemy.missed_looks += 1;
                continue;
            };
            self.has_seen_leap |= mode == Mode::TurnBased && distance(tile) == 2;
            enemy.missed_looks = 0;
            if tile == enemy.tile {
                enemy.idle_rounds += u32::from(is_new_round);
            } else {
                enemy.idle_rounds = 0;
                enemy.heading = heading(from, grid.position(tile));
                enemy.tile = tile;
            }
        }
        let mut matched = matches.iter();
        self.enemies.retain(|enemy| matched.next().is_some_and(Option::is_some) || !enemy.is_stray);
        for &tile in seen {
            if !matches.contains(&Some(tile)) && !may_change_its_look(grid.at(tile)) {
                let stray = Definition::new(Tile::Enemy).with_moves(Movement::Random);
                self.enemies.push(Enemy::new(stray, tile, true));
            }
        }
    }

    /// Gives each enemy one of the seen tiles. The likeliest pairs are made first.
    fn matches(&self, grid: &Grid, seen: &[usize], is_new_round: bool) -> Vec<Option<usize>> {
        let mut pairs = Vec::new();
        for (index, enemy) in self.enemies.iter().enumerate() {
            let here = grid.position(enemy.tile);
            let ahead = enemy.heading.map(|heading| grid.around(enemy.tile)[heading as usize]);
            for &tile in seen {
                let distance = here.steps_to(grid.position(tile));
                let is_doubtful = may_change_its_look(grid.at(tile));
                let is_expected = is_new_round && ahead == Some(tile);
                let cost = 4 * distance + 5 * usize::from(is_doubtful) - usize::from(is_expected);
                if !is_doubtful || distance <= 2 {
                    pairs.push((cost, enemy.is_stray, index, tile));
                }
            }
        }
        pairs.sort_unstable();
        let mut matches = vec![None; self.enemies.len()];
        for (_, _, index, tile) in pairs {
            if matches[index].is_none() && !matches.contains(&Some(tile)) {
                matches[index] = Some(tile);
            }
        }
        matches
    }
}

/// Returns whether a tile may look new with no enemy on it, as an exit does that opens.
fn may_change_its_look(tile: Tile) -> bool {
    matches!(tile, Tile::Collectible | Tile::Exit | Tile::Hazard)
}

fn heading(from: Position, to: Position) -> Option<Direction> {
    if from.y == to.y {
        Some(if to.x < from.x { Direction::Left } else { Direction::Right })
    } else if from.x == to.x {
        Some(if to.y < from.y { Direction::Up } else { Direction::Down })
    } else {
        None
    }
}
