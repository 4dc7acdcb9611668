//! The enemy-aware solver and the rating on generated maps of the usual size, for each movement and mode.

#![allow(clippy::unwrap_used, clippy::print_stdout, missing_docs, reason = "it prints a table")]

use std::time::{Duration, Instant};

use so_long_core::game::{Game, Mode};
use so_long_core::generate::{Generator, Style};
use so_long_core::lint::Settings;
use so_long_core::route::{DEFAULT_EFFORT, Solver, Verdict, solve_alive};
use so_long_core::{Definition, Map, MapOptions, Movement, Tile};

/// Each of these is a width, a height, a number of collectibles and a number of enemies.
const SHAPES: [(usize, usize, usize, usize); 3] = [(13, 7, 3, 1), (19, 9, 5, 2), (27, 13, 8, 4)];

fn usual_maps(movement: Movement) -> Vec<Map> {
    let mut maps = Vec::new();
    for is_stopped in [false, true] {
        let enemy = Definition::new(Tile::Enemy)
            .with_moves(movement)
            .with_stopped_by(Tile::Collectible, is_stopped)
            .with_stopped_by(Tile::Enemy, is_stopped);
        let options = MapOptions::default().with_definition('M', enemy).unwrap();
        for &style in Style::ALL {
            for (seed, (width, height, collectibles, enemies)) in (0..).zip(SHAPES) {
                let generator = Generator::new(style)
                    .with_size(width, height)
                    .with_collectibles(collectibles)
                    .with_enemies(enemies)
                    .with_settings(Settings::new(options.clone()));
                maps.push(generator.generate(seed).unwrap());
            }
        }
    }
    maps
}

fn print_row(name: &str, results: &mut [(Duration, bool)]) {
    results.sort();
    let unknown = results.iter().filter(|(_, is_unknown)| *is_unknown).count();
    let median = results[results.len() / 2].0;
    let slowest = results[results.len() - 1].0;
    println!(
        "{name:20} median {median:>8.1?}  slowest {slowest:>8.1?}  unknown {unknown} of {}",
        results.len()
    );
}

fn main() {
    let mut all = Vec::new();
    for &movement in Movement::ALL {
        for &mode in Mode::ALL {
            let mut results = Vec::new();
            for map in usual_maps(movement) {
                let start = Instant::now();
                let verdict = solve_alive(&map, mode, 0, DEFAULT_EFFORT);
                results.push((start.elapsed(), verdict == Verdict::Unknown));
                if let Some(route) = verdict.route() {
                    let moves = route.moves_to_win(Game::new(map.clone(), mode, 0));
                    assert_eq!(moves, Some(route.moves()), "{map}");
                }
            }
            print_row(&format!("{movement}, {mode}"), &mut results);
            all.extend(results);
        }
    }
    print_row("all", &mut all);

    let mut ratings = Vec::new();
    for map in Movement::ALL.iter().flat_map(|&movement| usual_maps(movement)) {
        let start = Instant::now();
        let rating = Solver::new().rate(&map).unwrap();
        ratings.push((start.elapsed(), rating.seeds_unknown() > 0));
        assert!(rating.risk() > 0.0 || rating.seeds_won() == 20, "{map}");
    }
    print_row("rating", &mut ratings);
    time_explanations();
}

/// Times the win rate of each game, and the remedies of each that is lost. Here "unknown" is no remedy.
fn time_explanations() {
    let mut win_rates = Vec::new();
    let mut remedies = Vec::new();
    for map in Movement::ALL.iter().flat_map(|&movement| usual_maps(movement)) {
        for &mode in Mode::ALL {
            let solver = Solver::new().with_mode(mode);
            let start = Instant::now();
            let plays = solver.simulate(&map).unwrap();
            win_rates.push((start.elapsed(), false));
            if let Verdict::Impossible(_) = solver.alive(&map) {
                assert!(map.uses_seed() || plays.win_rate() == 0.0, "{map}");
                let start = Instant::now();
                let advice = solver.advise(&map);
                remedies.push((start.elapsed(), advice.remedies().is_empty()));
            }
        }
    }
    print_row("win rate", &mut win_rates);
    print_row("remedies", &mut remedies);
}
