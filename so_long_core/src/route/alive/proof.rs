//! Proves that one game cannot be won, and finds what is to blame.

use super::{Cause, Question};
use crate::enemies::{Blockade, Mover, Pace, Patrol, Stride, blockade};
use crate::game::{Game, Mode};
use crate::grid::Tile;
use crate::map::Map;
use crate::route::budget::Budget;

/// How many rounds are taken from the seed. After them, the proof lets the enemies do anything.
const KNOWN_ROUNDS: usize = 64;
/// One stride of one enemy is taken from the seed for each this many steps of the budget.
const STEPS_PER_KNOWN_STRIDE: u64 = 1024;
/// The most effort for one group of enemies, which also bounds the memory.
const STEPS_PER_GROUP: u64 = 100_000_000;

/// Tries each enemy alone. If none reacts to the player, it then tries all together, and each pair.
pub(super) fn find(question: &Question, budget: &mut Budget) -> Option<Cause> {
    let &Question { map, mode, seed, .. } = question;
    let grid = map.grid();
    let starts = Vec::from_iter(map.enemies());
    let definitions = map.enemy_definitions();
    let mover = |enemy: usize| Mover::new(definitions[enemy], starts.len() == 1);
    // The seed tells nothing about the steps of enemies that react.
    let mut known: Vec<Vec<Stride>> = Vec::new();
    if !definitions.iter().any(|enemy| enemy.reacts()) {
        let rounds = (budget.left() / starts.len().max(1) as u64 / STEPS_PER_KNOWN_STRIDE)
            .clamp(1, KNOWN_ROUNDS as u64);
        known.extend(Game::enemy_rounds(map, seed).take(rounds as usize));
    }
    let pace = if mode == Mode::RealTime { Pace::Free } else { Pace::InTurns };
    let barred = |patrol, budget: &mut Budget| {
        let granted = budget.left().min(STEPS_PER_GROUP);
        let mut steps = granted;
        let found = blockade(grid, map.options().locked_exit(), pace, patrol, &mut steps);
        budget.spend((granted - steps) as usize + grid.len());
        found
    };
    for (enemy, &position) in starts.iter().enumerate() {
        let patrol = if known.is_empty() {
            Patrol::of_enemy(grid, grid.index(position)?, mover(enemy))
        } else {
            let alone = known.iter().map(|round| vec![round[enemy]]).collect();
            Patrol::after(grid, alone, vec![(0, mover(enemy))])
        };
        if let Some(found) = barred(patrol, budget) {
            return Some(Cause {
                position,
                message: format!("this enemy bars the way {}", describe_target(map, &found, true)),
            });
        }
        if budget.left() == 0 {
            return None;
        }
    }
    if known.is_empty() {
        return None;
    }
    // With one or two enemies, a pair is nothing new.
    let paired = if starts.len() > 2 { starts.len() } else { 0 };
    let pairs = (0..paired).flat_map(|second| (0..second).map(move |first| vec![first, second]));
    // If no enemy is followed further, the known rounds must decide by themselves.
    for followed in [Vec::new(), (0..starts.len()).collect()].into_iter().chain(pairs) {
        let followed = followed.into_iter().map(|enemy| (enemy, mover(enemy))).collect();
        if let Some(found) = barred(Patrol::after(grid, known.clone(), followed), budget) {
            let message =
                format!("the enemies together bar the way {}", describe_target(map, &found, false));
            return Some(Cause { position: grid.position(found.targets[0]), message });
        }
        if !budget.spend(known.len() * starts.len()) {
            return None;
        }
    }
    None
}

fn describe_target(map: &Map, found: &Blockade, is_elsewhere: bool) -> String {
    let target = match (map.grid().at(found.targets[0]), is_elsewhere) {
        (Tile::Exit, _) => "the exit",
        (_, true) => "a collectible",
        (_, false) => "this collectible",
    };
    format!("{} {target}", if found.is_trap { "back from" } else { "to" })
}
