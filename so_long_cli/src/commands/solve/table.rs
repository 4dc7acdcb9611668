//! Several maps, a line each.

use std::collections::BTreeSet;

use so_long_core::Assumption;
use so_long_core::route::{Route, Verdict};
use unicode_width::UnicodeWidthStr;

use super::{Row, Solved, advice};
use crate::output::{BOLD, DIM, GREEN, RED, YELLOW, shown};
use crate::solving::{Solution, assumed_in_lines, location_of, unknown_in_lines};

/// The length of the bar of the longest par.
const BAR: usize = 16;

impl Solved {
    /// Returns the answer with the enemies alive. With no enemy, the shortest route is that too.
    fn alive(&self) -> &Solution {
        self.other.as_ref().filter(|other| other.game.is_some()).unwrap_or(&self.solution)
    }

    fn shortest(&self) -> &Solution {
        self.other.as_ref().filter(|other| other.game.is_none()).unwrap_or(&self.solution)
    }
}

pub(super) fn draw(rows: &[Row], is_rated: bool) -> String {
    let solved = || rows.iter().flat_map(|row| &row.solved);
    let longest =
        solved().filter_map(|solved| solved.alive().route()).map(Route::moves).max().unwrap_or(1);
    let width = rows.iter().map(|row| shown(&row.path).width()).max().unwrap_or(0).max(3);
    let has_shortest = solved().any(|solved| solved.other.is_some());
    let has_chance = solved().any(|solved| solved.map.uses_seed());
    let heading = format!(
        "{:width$}  {:>9}  collectibles  {}{:>6}  {}{:BAR$}  {}",
        "map",
        "size",
        if has_shortest { "shortest route  " } else { "" },
        "par",
        match (is_rated, has_chance) {
            (true, true) => "win rate  greedy  risk  won/impossible/unknown  ",
            (true, false) => "win rate  greedy  ",
            (false, _) => "",
        },
        "",
        if solved().any(|solved| solved.alive().game.is_some()) { "verdict" } else { "" }
    );

    let mut text = format!("{BOLD}{}{BOLD:#}\n", heading.trim_end());
    for row in rows {
        let name = shown(&row.path);
        text += &format!("{name}{}  ", " ".repeat(width - name.width()));
        let Some(solved) = &row.solved else {
            text += &if row.fails_as_expected {
                format!("{DIM}invalid, as expected{DIM:#}\n")
            } else {
                format!("{RED}invalid{RED:#}: `so_long lint` says why\n")
            };
            continue;
        };
        let size = format!("{}×{}", solved.map.width(), solved.map.height());
        text += &format!("{size:>9}  {:>12}  ", solved.map.collectibles().count());
        if has_shortest {
            text += &format!("{:>14}  ", moves_of(solved.shortest()));
        }
        text += &format!("{:>6}  ", moves_of(solved.alive()));
        if is_rated {
            text += &rating_of(solved, has_chance);
        }
        let bar_length =
            solved.alive().route().map_or(0, |route| (BAR * route.moves()).div_ceil(longest));
        text += &format!("{DIM}{}{DIM:#}", "▪".repeat(bar_length));
        if let Some(verdict) = verdict_of(solved) {
            text += &format!("{}  {verdict}", " ".repeat(BAR - bar_length));
        }
        text.push('\n');
        if let Some(found) = &solved.solution.advice {
            text +=
                &textwrap::indent(&advice::in_lines(found, &solved.map, &solved.document), "  ");
        }
    }
    if has_shortest {
        text += "The shortest route ignores moving enemies. Par is the best known win with them alive.\n";
    }
    let mut routes =
        solved().flat_map(|solved| [solved.alive().route(), solved.shortest().route()]).flatten();
    if routes.any(|route| !route.is_optimal()) {
        text += "A number with ≤ can be reached, but is not proved the least.\n";
    }
    if solved().any(|solved| matches!(solved.alive().verdict, Verdict::Impossible(_))) {
        text += "`impossible` is proved of enemies that move exactly as ours do.\n";
    }
    let unknown = BTreeSet::from_iter(solved().flat_map(|solved| solved.map.unknown_letters()));
    text + &assumed(rows) + &unknown_in_lines(&Vec::from_iter(unknown))
}

fn moves_of(solution: &Solution) -> String {
    match solution.route() {
        Some(route) if route.is_optimal() => route.moves().to_string(),
        Some(route) => format!("≤{}", route.moves()),
        None => "-".to_owned(),
    }
}

/// With `has_chance`, the table has the columns that only random enemies give a meaning.
fn rating_of(solved: &Solved, has_chance: bool) -> String {
    let rating = solved.solution.rating().map(|(_, rating)| rating);
    let mut text = match rating {
        Some(rating) => format!("{:>8.2}  {:>6}  ", rating.win_rate(), rating.greedy()),
        None => format!("{:>8}  {:>6}  ", "-", "-"),
    };
    if let Some(rating) = rating
        && solved.map.uses_seed()
    {
        let seeds = format!(
            "{}/{}/{}",
            rating.seeds_won(),
            rating.seeds_impossible(),
            rating.seeds_unknown()
        );
        text += &format!("{:.2}  {seeds:>22}  ", rating.risk());
    } else if has_chance {
        text += &format!("{:>4}  {:>22}  ", "-", "-");
    }
    text
}

fn verdict_of(solved: &Solved) -> Option<String> {
    let alive = solved.alive();
    let game = alive.game_name(&solved.map)?;
    let (style, cause) = match &alive.verdict {
        Verdict::Won(_) => (GREEN, String::new()),
        Verdict::Impossible(cause) => {
            let location = location_of(cause.position(), &solved.document, &solved.map);
            (RED, format!(": at {location}, {}", cause.message()))
        }
        Verdict::Unknown if !solved.map.unknown_letters().is_empty() => {
            return Some(format!("{YELLOW}unknown{YELLOW:#}: it has an unknown letter"));
        }
        Verdict::Unknown => (YELLOW, String::new()),
    };
    Some(format!("{style}{}{style:#} ({game}){cause}", alive.verdict.name()))
}

/// Returns each assumption once. If a letter moves in several ways, each way names its maps.
fn assumed(rows: &[Row]) -> String {
    let mut groups: Vec<(Assumption, Vec<String>)> = Vec::new();
    for row in rows {
        for assumption in row.solved.iter().flat_map(|solved| solved.map.assumptions()) {
            match groups.iter_mut().find(|(known, _)| *known == assumption) {
                Some((_, maps)) => maps.push(shown(&row.path)),
                None => groups.push((assumption, vec![shown(&row.path)])),
            }
        }
    }
    let mut text = String::new();
    for (assumption, maps) in &groups {
        text += &assumed_in_lines(&[*assumption]);
        if groups.iter().filter(|(other, _)| other.letter() == assumption.letter()).count() > 1 {
            text += &format!("  That is in {}.\n", maps.join(", "));
        }
    }
    text
}
