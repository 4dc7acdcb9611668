//! What a site that keeps scores does: it believes no score, and plays each claimed route itself.

#![allow(clippy::print_stdout, reason = "an example prints")]

use std::collections::HashMap;
use std::error::Error;

use so_long_core::game::{Game, Mode};
use so_long_core::route::{self, Route};
use so_long_core::{Map, MapOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let rows = "1111111111111\n1P0000M000CE1\n1101111111111\n1111111111111\n";
    let map = Map::read(&rows.into(), &MapOptions::default().with_enemies("M")?)?;
    let (mode, seed) = (Mode::RealTime, 0);
    let verdict = route::solve_alive(&map, mode, seed, route::DEFAULT_EFFORT);
    let par = verdict.route().ok_or("the level cannot be won")?;
    println!("par waits {} times", par.inputs().filter(Option::is_none).count());

    #[allow(clippy::mutable_key_type, reason = "a map's cache is no part of its hash")]
    let mut best_scores: HashMap<Map, usize> = HashMap::new();
    for claim in ["RRRRRRRRRR".to_owned(), par.to_string()] {
        match claim.parse::<Route>()?.moves_to_win(Game::new(map.clone(), mode, seed)) {
            Some(moves) => {
                let best = best_scores.entry(map.clone()).or_insert(moves);
                *best = moves.min(*best);
            }
            None => println!("{claim} does not win"),
        }
    }

    // The `serde` feature stores maps, routes and verdicts in any format.
    let stored = serde_json::to_string(&(&map, &verdict))?;
    let (map_again, _): (Map, route::Verdict) = serde_json::from_str(&stored)?;
    println!("{stored}\nthe best score is {}", best_scores[&map_again]);
    Ok(())
}
