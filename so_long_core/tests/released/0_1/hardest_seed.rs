//! Finds the maze with the longest shortest route among a hundred seeds.
//!
//! `cargo run -p so_long_core --example hardest_seed`

use std::error::Error;
use std::io::{self, Write};

use so_long_core::generate::{Generator, Style};
use so_long_core::route::{DEFAULT_EFFORT, solve};

fn main() -> Result<(), Box<dyn Error>> {
    let generator = Generator::new(Style::Maze).with_size(21, 11).with_collectibles(5);
    let mut hardest = (0, 0);
    for seed in 0..100 {
        hardest = hardest.max((solve(&generator.generate(seed)?, DEFAULT_EFFORT).moves(), seed));
    }
    let (moves, seed) = hardest;
    Ok(writeln!(io::stdout(), "{}Seed {seed} takes {moves} moves.", generator.generate(seed)?)?)
}
