//! `so_long solve`

mod picture;
mod walkthrough;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;
use so_long_core::Map;
use so_long_core::project::Kind;
use so_long_core::route::{self, Route};
use so_long_core::text::count;

use crate::args::{AdventureArgs, MapArgs, any_seed};
use crate::content::Content;
use crate::output::{self, BOLD, Failure, Outcome};
use crate::progress;
use crate::report::json;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long solve maps/orchard.ber
  so_long solve --format json --locked-exit blocks maps/orchard.ber
  so_long solve stories/last_ferry.story.json
  so_long solve stories/mistvale --seed 7 --format inputs | so_long play stories/mistvale --seed 7 --terminal")]
pub(crate) struct Args {
    /// A map, a story, an adventure's folder, or - for a map on standard input
    path: PathBuf,
    /// How to print the solution
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// For a map: the most steps to spend on improving and proving the route
    #[arg(long, value_name = "STEPS", default_value_t = route::DEFAULT_EFFORT)]
    effort: u64,
    /// For a story: only the ending with this tag
    #[arg(long, value_name = "TAG")]
    ending: Option<u64>,
    /// For an adventure: the world to solve [default: any]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    adventure: AdventureArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// For scripts
    Json,
    /// Only what to type: a route's letters, or the lines for `play`
    Inputs,
}

#[derive(Serialize)]
struct RouteJson {
    version: u32,
    moves: usize,
    lower_bound: usize,
    optimal: bool,
    route: String,
}

const ENEMY_NOTE: &str = "Moving enemies are ignored: one may cross this route.\n";

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    let content = Content::open(&args.path, &args.map, args.adventure.add_to(args.map.flags()))?;
    let text = match content.kind {
        Kind::Story => {
            content.story()?.map(|story| walkthrough::of_story(&story, args.ending, args.format))
        }
        Kind::Adventure => content
            .adventure(args.seed.unwrap_or_else(any_seed))?
            .map(|(_, game)| walkthrough::of_adventure(game, args.format)),
        _ => content.map()?.map(|map| Ok(solve_map(&map, args))),
    };
    let Some(text) = text else { return Ok(Outcome::Findings) };
    output::print(&text.map_err(|reason| Failure::at(&args.path, reason))?)?;
    Ok(Outcome::Fine)
}

/// Shows a progress bar once the work proves long.
pub(super) fn find_route(map: &Map, effort: u64) -> Route {
    let (start, mut bar) = (Instant::now(), None);
    route::solve_watched(map, effort, |spent| {
        if start.elapsed() > Duration::from_millis(300) {
            bar.get_or_insert_with(|| progress::bar("Solving", effort)).set_position(spent);
        }
        ControlFlow::Continue(())
    })
}

fn solve_map(map: &Map, args: &Args) -> String {
    let route = find_route(map, args.effort);
    let (moves, lower_bound, optimal) = (route.moves(), route.lower_bound(), route.is_optimal());
    let note = if map.enemies().next().is_some() { ENEMY_NOTE } else { "" };
    if args.format != Format::Text {
        output::eprint(note);
    }
    match args.format {
        Format::Json => json::to_text(&RouteJson {
            version: 1,
            moves,
            lower_bound,
            optimal,
            route: route.to_string(),
        }),
        Format::Inputs => format!("{route}\n"),
        Format::Text => {
            let proof = if optimal {
                "proved optimal"
            } else {
                "not proved optimal; more `--effort` may close the gap"
            };
            format!(
                "{}\n{BOLD}{}{BOLD:#}, lower bound {lower_bound}: {proof}.\nRoute: {route}\n{note}",
                picture::draw(map, &route),
                count(moves, "move")
            )
        }
    }
}
