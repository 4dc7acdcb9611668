//! `so_long generate`

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use so_long_core::game::Mode;
use so_long_core::generate::{Generator, Style};
use so_long_core::lint::{self, Level, Rule, Settings};
use so_long_core::project::Config;
use so_long_core::route::{NoSeed, SeedSearch};
use so_long_core::{InvalidSetting, Map, MapOptions, Tile};

use crate::args::{MapArgs, any_seed, one_of};
use crate::content::Content;
use crate::output::{self, Failure, Outcome};
use crate::solving::assumed_in_lines;
use crate::{files, progress};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long generate
  so_long generate --style maze --width 31 --height 15 --collectibles 6 --seed 7 -o maze.ber
  so_long generate --style caves --enemies M --enemy-count 4
  so_long generate --hazards T --hazard-count 3
  so_long generate --enemies M --par 40..60 --mode turn-based

The map has the letters of the nearest so_long.toml, and passes `lint` under it.")]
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
    /// [default: one for every 80 tiles, up to 50, if a character stands for them]
    #[arg(long, value_name = "N")]
    enemy_count: Option<usize>,
    /// How many hazards to place
    #[arg(long, value_name = "N", default_value_t = 0)]
    hazard_count: usize,
    /// Try seeds from --seed upwards until the best known win alive has this many moves, both ends included
    #[arg(long, value_name = "MIN..MAX", value_parser = range)]
    par: Option<RangeInclusive<usize>>,
    /// Try seeds from --seed upwards until a simulated player wins this share of its games, such as 0.4..0.7
    #[arg(long, value_name = "MIN..MAX", value_parser = range_of_shares)]
    win_rate: Option<RangeInclusive<f64>>,
    /// Try seeds from --seed upwards until the map is won alive, with the game's seed 0
    #[arg(long)]
    winnable: bool,
    /// The mode for --par, --win-rate and --winnable [default: real-time with enemies or the bonus dialect, else turn-based]
    #[arg(long, value_parser = one_of(Mode::ALL))]
    mode: Option<Mode>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    map: MapArgs,
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    let output = args.output.as_deref().filter(|&path| path != "-");
    let place = output.map_or_else(|| args.map.path_of_any_map(), PathBuf::from);
    let content = Content::open(&place, args.map.flags().with_mode(args.mode))?;
    let mut generator = Generator::new(args.style)
        .with_size(args.width, args.height)
        .with_hazards(args.hazard_count)
        .with_settings(settings_of(content.config())?);
    if let Some(collectibles) = args.collectibles {
        generator = generator.with_collectibles(collectibles);
    }
    if let Some(enemies) = args.enemy_count {
        generator = generator.with_enemies(enemies);
    }
    let search = SeedSearch::default()
        .with_par(args.par.clone())
        .with_win_rate(args.win_rate.clone())
        .with_win(args.winnable);
    let solver = content.config().solver();
    let first_seed = args.seed.unwrap_or_else(any_seed);
    let found = search.run(
        &generator,
        first_seed,
        &solver.clone().with_stop(progress::clock("Trying seeds".to_owned())),
    );
    let (seed, map) = match found {
        Ok(found) => found,
        Err(NoSeed::Refused(reason)) => return Err(reason.into()),
        Err(reason) => {
            output::eprint(&format!("No map was written: {reason}.\n"));
            return Ok(Outcome::Findings);
        }
    };
    match output {
        Some(path) => files::create(&[(path, map.to_string().as_bytes())], args.force)?,
        None => output::print_bytes(map.to_string().as_bytes())?,
    }
    let is_searched = search != SeedSearch::default();
    if is_searched && map.enemies().next().is_some() {
        let game = solver.mode_for(&map).game_in_words(&map, solver.seed());
        output::eprint(&format!(
            "It is won alive ({game}).\n{}",
            assumed_in_lines(&map.assumptions())
        ));
    } else {
        warn_of_enemies(&map);
    }
    if args.win_rate.is_some()
        && let Some(plays) = solver.simulate(&map)
    {
        output::eprint(&format!("win rate: {:.2}\n", plays.win_rate()));
    }
    if args.seed.is_none() || is_searched {
        output::eprint(&format!("seed: {seed}\n"));
    }
    Ok(Outcome::Fine)
}

/// Without a config, only the first letter of the enemies and of the hazards is used. That is part
/// of what a seed means.
fn settings_of(config: &Config) -> Result<Settings, InvalidSetting> {
    if config.file().is_some() {
        return Ok(config.settings().clone());
    }
    let given = config.options();
    let mut options = MapOptions::new(given.dialect()).with_locked_exit(given.locked_exit());
    for tile in [Tile::Enemy, Tile::Hazard] {
        if let Some(letter) = given.symbol(tile) {
            options = options.with_symbol(letter, tile)?;
        }
    }
    Ok(Settings::new(options))
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    ends_of(text).ok_or("expected two numbers with the smaller first, such as 40..60")
}

fn range_of_shares(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    ends_of(text)
        .filter(|range| *range.start() >= 0.0 && *range.end() <= 1.0)
        .ok_or("expected two numbers from 0 to 1 with the smaller first, such as 0.4..0.7")
}

fn ends_of<T: FromStr + PartialOrd>(text: &str) -> Option<RangeInclusive<T>> {
    let (least, most) = text.split_once("..")?;
    Some(least.parse().ok()?..=most.parse().ok()?).filter(|range| !range.is_empty())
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
            output::eprint(&assumed_in_lines(&map.assumptions()));
        }
    }
}
