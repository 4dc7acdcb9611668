//! How often an enemy is on each tile.

use std::collections::{BTreeMap, BTreeSet};

use super::Route;
use crate::game::{Mode, Referee, Situation};
use crate::grid::{Position, Tile};
use crate::map::Map;
use crate::random::Random;

const SEEDS: u64 = 100;
/// Fewer seeds are played if all of them would take more than this many steps of enemies.
const MOST_STRIDES: usize = 20_000_000;

/// Returns the share of the rounds in which an enemy is on each tile, while the player walks `route`.
pub(super) fn danger_map(map: &Map, mode: Mode, route: &Route) -> Vec<(Position, f32)> {
    let grid = map.grid();
    // In real time, a player who walks takes two steps in each round.
    let steps_in_round = if mode == Mode::RealTime { 2 } else { 1 };
    let strides_in_game = (route.moves() * map.enemy_definitions().len()).max(1);
    let (mut visits, mut rounds) = (BTreeMap::<u32, u32>::new(), 0);
    for seed in 0..SEEDS.min((MOST_STRIDES / strides_in_game).max(1) as u64) {
        let (mut random, mut referee) = (Random::new(seed), Referee::new(map));
        let mut draw = |limit| random.below(limit);
        let (mut strides, mut player, mut taken) =
            (Referee::start(map, &mut draw), map.ends().0, BTreeSet::new());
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
