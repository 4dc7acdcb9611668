//! The JSON of solved maps. Its keys are a contract: they may be added to, never changed.

use serde::Serialize;
use so_long_core::route::{self, Verdict};
use so_long_core::{Assumption, Document, Map, Movement, Tile};

use super::Row;
use crate::output::path_text;
use crate::played::{Played, PlayedLevel};
use crate::report::json::to_text;
use crate::solving::{Solution, location_of};

#[derive(Serialize)]
struct Solved {
    version: u32,
    #[serde(flatten)]
    game: Option<Game>,
    #[serde(flatten)]
    route: Option<Route>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
    #[serde(flatten)]
    rating: Option<Rating>,
    #[serde(flatten)]
    advice: Option<Advice>,
    /// Left out if the enemies were ignored.
    #[serde(skip_serializing_if = "Option::is_none")]
    enemies: Option<Vec<Enemy>>,
    /// The letters that stand in the way of a verdict or a rating.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown_letters: Vec<UnknownLetter>,
}

#[derive(Serialize)]
struct Advice {
    blamed: Vec<Place>,
    remedies: Vec<Remedy>,
}

#[derive(Serialize)]
struct Remedy {
    changes: Vec<Place>,
    route: String,
}

#[derive(Serialize)]
struct Place {
    line: usize,
    column: usize,
    /// The new letter, if this is a change.
    #[serde(skip_serializing_if = "Option::is_none")]
    symbol: Option<char>,
}

impl Advice {
    fn of(advice: &route::Advice, map: &Map, document: &Document) -> Self {
        let place = |position, symbol| {
            let location = location_of(position, document, map);
            Place { line: location.line(), column: location.column(), symbol }
        };
        let remedy = |remedy: &route::Remedy| Remedy {
            changes: remedy.changes().iter().map(|&(at, letter)| place(at, Some(letter))).collect(),
            route: remedy.route().to_string(),
        };
        Self {
            blamed: advice.blamed().iter().map(|&enemy| place(enemy, None)).collect(),
            remedies: advice.remedies().iter().map(remedy).collect(),
        }
    }
}

#[derive(Serialize)]
struct UnknownLetter {
    letter: char,
    help: String,
}

#[derive(Serialize)]
struct Rating {
    win_rate: f64,
    greedy: usize,
    risk: f64,
    seeds_won: u32,
    seeds_impossible: u32,
    seeds_unknown: u32,
}

#[derive(Serialize)]
struct Game {
    verdict: &'static str,
    mode: &'static str,
    seed: u64,
    /// False if no enemy moves at random, so that the verdict holds with every seed.
    uses_seed: bool,
}

/// How one letter was taken to move.
#[derive(Serialize)]
struct Enemy {
    letter: char,
    moves: &'static str,
    /// False if the movement is only the default.
    declared: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<String>,
    stopped_by: Vec<&'static str>,
    blocks_path: bool,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
}

impl Enemy {
    fn of(assumption: &Assumption) -> Self {
        let definition = assumption.definition();
        let is_patrol = definition.moves() == Movement::Patrol;
        Self {
            letter: assumption.letter(),
            moves: definition.moves().name(),
            declared: definition.declares_movement(),
            first: is_patrol.then(|| definition.first().to_string()),
            stopped_by: definition.stopped_by().map(Tile::name).collect(),
            blocks_path: definition.blocks_path(),
            exact: definition.is_exact(),
            help: assumption.advice(),
        }
    }
}

#[derive(Serialize)]
struct Route {
    moves: usize,
    lower_bound: usize,
    optimal: bool,
    route: String,
}

#[derive(Serialize)]
struct Cause {
    line: usize,
    column: usize,
    message: String,
}

#[derive(Serialize)]
struct Several {
    version: u32,
    maps: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    valid: bool,
    /// True for a map that fails as its config expects, and left out for any other.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    expected: bool,
    #[serde(flatten)]
    size: Option<Size>,
    #[serde(flatten)]
    solved: Option<Solved>,
    #[serde(flatten)]
    played: Option<Play>,
}

/// What came of `--program`.
#[derive(Serialize)]
struct Play {
    played: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    played_moves: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    played_collectibles: Option<usize>,
    played_message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    animation: Option<String>,
}

impl Play {
    fn of(level: &PlayedLevel, map: &Map) -> Self {
        let total = map.collectibles().count();
        let progress = match level.played {
            Played::Won { moves } => Some((moves, total)),
            Played::NotWon { moves, collected, .. } => Some((moves, collected)),
            Played::Refused(_) | Played::Unknown(_) => None,
        };
        let (played_moves, played_collectibles) = progress.unzip();
        Self {
            played: level.played.name(),
            played_moves,
            played_collectibles,
            played_message: level.played.in_words(total),
            picture: level.picture.as_deref().map(path_text),
            animation: level.animation.as_deref().map(path_text),
        }
    }
}

#[derive(Serialize)]
struct Size {
    width: usize,
    height: usize,
    collectibles: usize,
}

pub(super) fn of_one(map: &Map, document: &Document, solution: &Solution) -> String {
    to_text(&solved(map, document, solution))
}

pub(super) fn of_several(rows: &[Row]) -> String {
    let listed = |row: &Row| Listed {
        path: path_text(&row.path),
        title: row.title.clone(),
        valid: row.solved.is_some(),
        expected: row.fails_as_expected,
        size: row.solved.as_ref().map(|found| Size {
            width: found.map.width(),
            height: found.map.height(),
            collectibles: found.map.collectibles().count(),
        }),
        solved: row
            .solved
            .as_ref()
            .map(|found| solved(&found.map, &found.document, &found.solution)),
        played: row
            .solved
            .as_ref()
            .and_then(|found| Some(Play::of(found.played.as_ref()?, &found.map))),
    };
    to_text(&Several { version: 1, maps: rows.iter().map(listed).collect() })
}

fn solved(map: &Map, document: &Document, solution: &Solution) -> Solved {
    let cause = if let Verdict::Impossible(cause) = &solution.verdict { Some(cause) } else { None };
    let unknown = if solution.minds_letters() { map.unknown_letters() } else { Vec::new() };
    Solved {
        version: 1,
        game: solution.game.map(|(mode, seed)| Game {
            verdict: solution.verdict.name(),
            mode: mode.name(),
            seed,
            uses_seed: map.uses_seed(),
        }),
        enemies: solution
            .minds_letters()
            .then(|| map.assumptions().iter().map(Enemy::of).collect()),
        advice: solution.advice.as_ref().map(|advice| Advice::of(advice, map, document)),
        unknown_letters: unknown
            .iter()
            .map(|found| UnknownLetter { letter: found.letter(), help: found.to_string() })
            .collect(),
        rating: solution.rating().map(|(_, rating)| Rating {
            win_rate: rating.win_rate(),
            greedy: rating.greedy(),
            risk: rating.risk(),
            seeds_won: rating.seeds_won(),
            seeds_impossible: rating.seeds_impossible(),
            seeds_unknown: rating.seeds_unknown(),
        }),
        route: solution.route().map(|route| Route {
            moves: route.moves(),
            lower_bound: route.lower_bound(),
            optimal: route.is_optimal(),
            route: route.to_string(),
        }),
        cause: cause.map(|cause| {
            let location = location_of(cause.position(), document, map);
            Cause {
                line: location.line(),
                column: location.column(),
                message: cause.message().to_owned(),
            }
        }),
    }
}
