//! `so_long solve`

mod advice;
mod json;
mod picture;
mod program;
mod table;
mod walkthrough;

use std::path::{Path, PathBuf};

use so_long_core::project::{Config, Flags, Kind, Project};
use so_long_core::route::{self, Solver};
use so_long_core::text::count;
use so_long_core::{Document, Map};

use crate::args::{AdventureArgs, EnemyArgs, MapArgs, any_seed, open_project};
use crate::content::{Content, Level, Levels, is_map_folder};
use crate::output::{self, BOLD, Failure, Outcome};
use crate::played::{Played, PlayedLevel};
use crate::solving::Solution;
use program::ProgramArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long solve
  so_long solve maps/orchard.ber
  so_long solve --avoid-enemies maps/bonus
  so_long solve --program ./so_long_bonus maps
  so_long solve --rate maps
  so_long solve --format json --locked-exit blocks maps/orchard.ber
  so_long solve stories/last_ferry.story.json
  so_long solve stories/mistvale --seed 7 --format inputs | so_long play stories/mistvale --seed 7 --terminal")]
pub(crate) struct Args {
    /// Maps or folders of them, a story, an adventure's folder, or - for a map on standard input [default: the campaign, or else every map below this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the solution
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// For a map: the most steps to spend on improving and proving the route
    #[arg(long, value_name = "STEPS", default_value_t = route::DEFAULT_EFFORT)]
    effort: u64,
    /// For a map: also say how hard it is, by how often a simulated player wins it
    #[arg(long, group = "with_enemies")]
    rate: bool,
    /// With --avoid-enemies: for a map that is not won, name the enemies to blame and up to three remedies
    #[arg(long, requires = "avoid_enemies", conflicts_with = "program")]
    suggest: bool,
    /// For a story: only the ending with this tag
    #[arg(long, value_name = "TAG")]
    ending: Option<u64>,
    #[command(flatten)]
    enemies: EnemyArgs,
    #[command(flatten)]
    played: ProgramArgs,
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

const ENEMY_NOTE: &str =
    "Moving enemies are ignored: one may cross the route. `--avoid-enemies` gets past them.\n";

impl Args {
    fn flags(&self) -> Flags {
        self.enemies.add_to(self.adventure.add_to(self.map.flags()))
    }

    fn keeps_enemies_alive(&self) -> bool {
        self.enemies.avoid_enemies || self.played.program.is_some()
    }

    fn solver(&self, config: &Config) -> Solver {
        config.solver().with_effort(self.effort)
    }
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    let project = open_project(args.flags())?;
    match args.paths.as_slice() {
        [path] if !is_map_folder(path, &project) && args.played.program.is_none() => {
            solve_file(path, args)
        }
        _ => solve_several(&project, args),
    }
}

fn solve_file(path: &Path, args: &Args) -> Result<Outcome, Failure> {
    let content = Content::open(path, args.flags())?;
    if args.rate && content.kind() != Kind::Map {
        return Err(Failure::at(path, "`--rate` is for maps"));
    }
    let text = match content.kind() {
        Kind::Story => {
            content.story()?.map(|story| walkthrough::of_story(&story, args.ending, args.format))
        }
        Kind::Adventure => {
            let seed = content.config().seed().unwrap_or_else(any_seed);
            content.adventure(seed)?.map(|(_, game)| walkthrough::of_adventure(game, args.format))
        }
        _ => {
            let document = content.document()?;
            let Some(map) = content.map_of(&document)? else { return Ok(Outcome::Findings) };
            return solve_one(&map, &document, &args.solver(content.config()), args);
        }
    };
    let Some(text) = text else { return Ok(Outcome::Findings) };
    output::print(&text.map_err(|reason| Failure::at(path, reason))?)?;
    Ok(Outcome::Fine)
}

fn ignores_enemies(map: &Map, args: &Args) -> bool {
    !args.keeps_enemies_alive() && map.enemies().next().is_some()
}

fn solution_of(map: &Map, solver: &Solver, args: &Args) -> Solution {
    let solution = Solution::find(map, solver, args.keeps_enemies_alive());
    let solution = if args.suggest { solution.with_advice(map, solver) } else { solution };
    if args.rate { solution.with_rating(map, solver) } else { solution }
}

/// Returns a rating as whole lines, if there is one.
fn rating_in_lines(solution: &Solution, map: &Map) -> String {
    let Some((mode, rating)) = solution.rating() else { return String::new() };
    let mut text = format!(
        "Win rate: {:.2}, the share of games that a simulated player wins ({mode}).\n\
         Greedy: {}, for a player who always walks to the nearest collectible.\n",
        rating.win_rate(),
        count(rating.greedy(), "move"),
    );
    if map.uses_seed() {
        text += &format!(
            "Risk: {:.2}, the share of 100 seeds in which the shortest route dies.\n\
             Seeds: {} won, {} impossible and {} unknown, of 20.\n",
            rating.risk(),
            rating.seeds_won(),
            rating.seeds_impossible(),
            rating.seeds_unknown(),
        );
    }
    text
}

fn solve_one(
    map: &Map,
    document: &Document,
    solver: &Solver,
    args: &Args,
) -> Result<Outcome, Failure> {
    let solution = solution_of(map, solver, args);
    let rating = rating_in_lines(&solution, map);
    let mut why_not = solution.why_not(map, document).unwrap_or_default();
    why_not.extend(solution.advice.iter().map(|found| advice::in_lines(found, map, document)));
    let assumed = solution.grounds(map);
    let note = if ignores_enemies(map, args) { ENEMY_NOTE } else { "" };
    if args.format != Format::Text {
        output::eprint(note);
    }
    match (args.format, solution.route()) {
        (Format::Json, _) => output::print(&json::of_one(map, document, &solution))?,
        (Format::Inputs, Some(route)) => {
            output::eprint(&(rating + &assumed));
            output::print(&format!("{route}\n"))?;
        }
        (Format::Inputs, None) => output::eprint(&(why_not + &rating + &assumed)),
        (Format::Text, None) => output::print(&(why_not + &rating + &assumed))?,
        (Format::Text, Some(route)) => {
            let proof = match (route.is_optimal(), solution.game) {
                (true, _) => "proved optimal",
                (false, Some(_)) => "not proved optimal",
                (false, None) => "not proved optimal; more `--effort` may close the gap",
            };
            let alive = solution
                .game_name(map)
                .map(|game| format!("It wins alive ({game}).\n"))
                .unwrap_or_default();
            let dots = if route.to_string().contains('.') {
                "A letter sprints one tile, and a dot stands still as long.\n"
            } else {
                ""
            };
            output::print(&format!(
                "{}\n{BOLD}{}{BOLD:#}, lower bound {}: {proof}.\nRoute: {route}\n{alive}{dots}{rating}{assumed}{note}",
                picture::draw(map, route),
                count(route.moves(), "move"),
                route.lower_bound(),
            ))?;
        }
    }
    Ok(if solution.route().is_some() { Outcome::Fine } else { Outcome::Findings })
}

/// One of several maps that are solved together.
struct Row {
    path: PathBuf,
    title: Option<String>,
    /// `None` if the map is invalid.
    solved: Option<Solved>,
    /// The map is invalid, and its config says that it should be.
    fails_as_expected: bool,
}

struct Solved {
    map: Map,
    document: Document,
    /// The answer that the flags ask for.
    solution: Solution,
    /// The other answer, for the table of a map with enemies: the shortest route or the win alive.
    other: Option<Solution>,
    played: Option<PlayedLevel>,
}

impl Solved {
    fn is_won(&self) -> bool {
        match &self.played {
            Some(level) => matches!(level.played, Played::Won { .. }),
            None => self.solution.route().is_some(),
        }
    }
}

fn solve_several(project: &Project, args: &Args) -> Result<Outcome, Failure> {
    if args.format == Format::Inputs {
        return Err(Failure("`--format inputs` takes one map only, and no `--program`".into()));
    }
    let mut lists = Vec::new();
    for path in &args.paths {
        if is_map_folder(path, project) {
            lists.push(Levels::of_folder(path, project).map(|levels| levels.maps));
        } else {
            lists.push(Ok(vec![project.member(path).map(Level::untitled)]));
        }
    }
    if args.paths.is_empty() {
        lists.push(Levels::of_project(project).map(|levels| levels.maps));
    }

    let mut rows = Vec::new();
    let mut failures = Vec::new();
    for list in lists {
        for level in list.unwrap_or_else(|failure| {
            failures.push(failure);
            Vec::new()
        }) {
            match level.map_err(Failure::from).and_then(|level| solve_level(level, args)) {
                Ok(row) => rows.push(row),
                Err(failure) => failures.push(failure),
            }
        }
    }
    // One bad config is the failure of every map below it.
    failures.dedup();
    let outcome = failures.iter().map(Failure::print).fold(Outcome::Fine, Outcome::max);
    if let Some(program) = &args.played.program
        && !rows.is_empty()
    {
        program::play(program, &args.played, &mut rows, args.format == Format::Text)?;
    }
    if args.format == Format::Json {
        output::print(&json::of_several(&rows))?;
        if rows.iter().flat_map(|row| &row.solved).any(|solved| ignores_enemies(&solved.map, args))
        {
            output::eprint(ENEMY_NOTE);
        }
    } else if !rows.is_empty() && args.played.program.is_none() {
        output::print(&table::draw(&rows, args.rate))?;
    }
    let is_fine = |row: &Row| row.solved.as_ref().map_or(row.fails_as_expected, Solved::is_won);
    Ok(outcome.max(if rows.iter().all(is_fine) { Outcome::Fine } else { Outcome::Findings }))
}

fn solve_level(level: Level, args: &Args) -> Result<Row, Failure> {
    let path = level.member.path().to_owned();
    if level.member.kind() != Kind::Map {
        return Err(Failure::at(&path, "a story or an adventure is solved by itself"));
    }
    let mut row = Row {
        path,
        fails_as_expected: level.fails_as_expected(),
        title: level.title,
        solved: None,
    };
    if row.fails_as_expected {
        return Ok(row);
    }
    let content = Content::of(level.member);
    let document = content.document()?;
    if let Ok(map) = Map::read_lenient(&document, content.config().options()) {
        let solver = args.solver(content.config());
        let answers_differ = map.enemies().next().is_some() || !map.unknown_letters().is_empty();
        let wants_other =
            answers_differ && args.format == Format::Text && args.played.program.is_none();
        let other = wants_other.then(|| Solution::find(&map, &solver, !args.enemies.avoid_enemies));
        row.solved = Some(Solved {
            solution: solution_of(&map, &solver, args),
            other,
            map,
            document,
            played: None,
        });
    }
    Ok(row)
}
