//! `so_long generate`

use std::path::PathBuf;

use so_long_core::generate::{Generator, Style};
use so_long_core::lint::{self, Level, Rule, Settings};
use so_long_core::{Dialect, Map, MapOptions};

use crate::args::{any_seed, one_of};
use crate::files;
use crate::output::{self, Failure, Outcome};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long generate
  so_long generate --style maze --width 31 --height 15 --collectibles 6 --seed 7 -o maze.ber
  so_long generate --style caves --enemies M --enemy-count 4")]
pub(crate) struct Args {
    /// What the map looks like
    #[arg(long, default_value_t, value_parser = one_of(Style::ALL))]
    style: Style,
    /// Columns, the border included
    #[arg(long, default_value_t = 25)]
    width: usize,
    /// Rows, the border included
    #[arg(long, default_value_t = 13)]
    height: usize,
    /// [default: one for every 40 tiles, from 1 to 50]
    #[arg(long, value_name = "N")]
    collectibles: Option<usize>,
    /// The same seed and options always give the same map [default: any]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// mandatory: E is the exit; bonus: X is the exit and E an enemy
    #[arg(long, default_value_t, value_parser = one_of(Dialect::ALL))]
    dialect: Dialect,
    /// Characters for enemies, such as M
    #[arg(long, value_name = "LETTERS")]
    enemies: Option<String>,
    /// [default: one for every 80 tiles, up to 50, if a character stands for them]
    #[arg(long, value_name = "N")]
    enemy_count: Option<usize>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    let options =
        MapOptions::new(args.dialect).with_enemies(args.enemies.as_deref().unwrap_or_default())?;
    let generator =
        Generator::new(args.style).with_size(args.width, args.height).with_options(options);
    let generator = args.collectibles.into_iter().fold(generator, Generator::with_collectibles);
    let generator = args.enemy_count.into_iter().fold(generator, Generator::with_enemies);
    let seed = args.seed.unwrap_or_else(any_seed);
    let map = generator.generate(seed)?;
    warn_of_enemies(&map);
    let map = map.to_string();
    match args.output.as_deref().filter(|&path| path != "-") {
        Some(path) => files::create(path, map.as_bytes(), args.force)?,
        None => output::print_bytes(map.as_bytes())?,
    }
    if args.seed.is_none() {
        output::eprint(&format!("seed: {seed}\n"));
    }
    Ok(Outcome::Fine)
}

fn warn_of_enemies(map: &Map) {
    if map.enemies().next().is_some() {
        let settings =
            Settings::new(map.options().clone()).with_level(Rule::EnemyBlocks, Level::Warning);
        let report = lint::check(&map.to_string().as_str().into(), &settings);
        if let Some(found) =
            report.diagnostics().iter().find(|found| found.rule() == Rule::EnemyBlocks)
        {
            output::warn(&format!(
                "this map cannot be won: {} [{}]; try another `--seed`",
                found.message(),
                found.rule()
            ));
        }
    }
}
