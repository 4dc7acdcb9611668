//! How often an enemy is on each tile.

use std::collections::{BTreeMap, BTreeSet};

use crate::enemies::Situation;
use crate::game::Mode;
use crate::grid::{Position, Tile};
use crate::map::Map;
use crate::random::Random;
use crate::route::Route;

const SEEDS: u64 = 100;
/// Fewer seeds are played if all of them would take more than this many steps of enemies.
const MOST_STRIDES: usize = 20_000_000;

/// Returns the share of the rounds in which an enemy is on each tile, while the player walks `route`.
pub(crate) fn danger_map(map: &Map, mode: Mode, route: &Route) -> Vec<(Position, f32)> {
    let grid = map.grid();
    // In real time, a player who walks takes two steps in each round.
    let steps_in_round = if mode == Mode::RealTime { 2 } else { 1 };
    let strides_in_game = (route.moves() * map.enemy_definitions().len()).max(1);
    let mut visits = BTreeMap::<u32, u32>::new();
    let mut rounds = 0;
    for seed in 0..SEEDS.min((MOST_STRIDES / strides_in_game).max(1) as u64) {
        let mut random = Random::new(seed);
        let mut referee = map.referee();
        let mut draw = |limit| random.below(limit);
        let mut strides = referee.start(&mut draw);
        let mut player = map.ends().0;
        let mut taken = BTreeSet::new();
        for steps in route.steps.chunks(steps_in_round) {
            for &step in steps {
                player = grid.around(player)[step as usize];
                if grid.at(player) == Tile::Collectible {
                    taken.insert(player);
                }
            }
            let is_taken = |tile| taken.contains(&tile);
            let situation =
                Situation { player, is_taken: &is_taken, taken_number: taken.len() as u32 };
            referee.play_round(&mut strides, &situation, &mut draw);
            for tile in BTreeSet::from_iter(strides.iter().map(|stride| stride.to)) {
                *visits.entry(tile).or_default() += 1;
            }
            rounds += 1;
        }
        if !map.enemy_definitions().iter().any(|enemy| enemy.moves().uses_seed()) {
            break;
        }
    }
    let share =
        |(tile, visits): (u32, u32)| (grid.position(tile as usize), visits as f32 / rounds as f32);
    visits.into_iter().map(share).collect()
}
