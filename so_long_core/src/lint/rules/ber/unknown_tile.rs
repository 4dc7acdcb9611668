//! `ber/unknown-tile`

use std::collections::BTreeMap;
use std::ops::Range;

use crate::fault::{Fault, Faults, FixSafety, MAX_LABELS, MAX_PER_RULE, Rewrite};
use crate::grid::{Dialect, MapOptions, Tile};
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::parsed_map::{PIECES, ParsedMap, Unknown};
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Mend, RuleFix, Stage, Streaming};
use crate::lint::table::level::Level;
use crate::text::Symbol;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A character is not in the legend, or a byte is not UTF-8.",
    reason: "A game must refuse a character that it does not know. Most are typos, such as the letter \
             `O` for zero. If it is your own enemy or tile, name it in the setting `enemies`, \
             `hazards` or `legend`.",
    example: "111111\n1POCE1\n111111\n",
    mended: "111111\n1P0CE1\n111111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(RuleFix {
            summary: "Unsafe: writes the tile that the character looks like; otherwise floor, or wall on \
                      the border. A character that only makes its row too long is deleted. Between the first \
                      and the last row, capitals, digits and signs are left alone, because they may be your \
                      own enemies or walls.",
            stage: Stage::Tiles,
            mend: Mend::Rows(fix),
        }),
        streaming: Streaming::Vouches,
    }),
};

/// Outside the walls of a row, these come from pasted code, `cat -e` or a shell, and are no tiles.
const PASTE_MARKS: &str = "\"'`$%";

const DECLARE: &str = "declare it in the setting `enemies`, `hazards` or `legend`";

/// Returns each unknown character in the order of first use, with the number of its diagnostic.
fn numbered<'a>(map: &'a ParsedMap) -> impl Iterator<Item = (usize, Unknown)> + 'a {
    let mut ordinals = BTreeMap::new();
    map.unknown_cells().map(move |found| {
        let next = ordinals.len() as u32;
        (*ordinals.entry(found.cell.symbol).or_insert(next) as usize, found)
    })
}

/// Returns the characters that the author seems to build the border of: each that is on it three
/// times, or all that are on it if they make up half of it.
fn own_walls(map: &ParsedMap) -> BTreeMap<Symbol, usize> {
    let mut uses = BTreeMap::new();
    for found in map.unknown_cells().filter(|found| found.is_on_border) {
        *uses.entry(found.cell.symbol).or_default() += 1;
    }
    let is_half = uses.values().sum::<usize>() + 2 >= map.layout.width() + map.layout.height();
    uses.retain(|&symbol, &mut count| map.options.may_be_meant(symbol) && (count >= 3 || is_half));
    uses
}

/// What a fix does with an unknown character.
enum Mending {
    Keep,
    Delete,
    Write(Tile),
}

/// Decides what a fix does with an unknown character. It never opens the border, makes a second
/// player or exit, or erases a tile of the author's own.
fn mending(map: &ParsedMap, found: &Unknown, is_own_wall: bool) -> Mending {
    let symbol = found.cell.symbol;
    let stands_in = |piece: &Tile| map.piece(*piece).stand_in() == Some(found.place);
    let is_paste_mark = found.is_surplus
        && found.is_at_row_end
        && matches!(symbol, Symbol::Char(mark) if PASTE_MARKS.contains(mark));
    if map.options.may_be_meant(symbol) && !found.is_in_outer_row && !is_paste_mark {
        Mending::Keep
    } else if found.is_surplus {
        Mending::Delete
    } else if let Some(piece) = PIECES.into_iter().find(stands_in) {
        Mending::Write(piece)
    } else if is_own_wall || (found.is_on_border && dialect_with_exit(map, symbol).is_some()) {
        Mending::Keep
    } else if found.is_on_border {
        Mending::Write(Tile::Wall)
    } else {
        let meant = map
            .options
            .look_alike(symbol)
            .filter(|tile| !matches!(tile, Tile::Player | Tile::Exit));
        Mending::Write(meant.unwrap_or(Tile::Floor))
    }
}

/// Returns the dialect whose exit `symbol` is, unless the map has its one exit already.
fn dialect_with_exit(map: &ParsedMap, symbol: Symbol) -> Option<Dialect> {
    if map.has_right_exits() {
        return None;
    }
    let has_as_exit =
        |&dialect: &Dialect| MapOptions::new(dialect).tile(symbol) == Some(Tile::Exit);
    Dialect::ALL.iter().copied().find(has_as_exit)
}

struct Uses {
    symbol: Symbol,
    count: usize,
    is_surplus: bool,
    is_own_wall: bool,
    has_fix: bool,
    places: Vec<Range<usize>>,
}

fn check(map: &ParsedMap, faults: &mut Faults) {
    let mut all_uses = Vec::<Uses>::new();
    let mut labels = 0;
    let mut different = 0;
    let walls = own_walls(map);
    for (ordinal, found) in numbered(map) {
        let symbol = found.cell.symbol;
        let span = found.cell.span();
        different = different.max(ordinal + 1);
        if ordinal == all_uses.len() && ordinal < MAX_PER_RULE {
            let is_own_wall = walls.contains_key(&symbol);
            let places = Vec::new();
            all_uses.push(Uses {
                symbol,
                count: 0,
                is_surplus: true,
                is_own_wall,
                has_fix: false,
                places,
            });
        }
        let Some(uses) = all_uses.get_mut(ordinal) else { continue };
        uses.count += 1;
        uses.is_surplus &= found.is_surplus;
        uses.has_fix =
            uses.has_fix || !matches!(mending(map, &found, uses.is_own_wall), Mending::Keep);
        match uses.places.last_mut() {
            Some(run) if run.end == span.start => run.end = span.end,
            Some(_) if labels >= MAX_LABELS => {}
            _ => {
                uses.places.push(span);
                labels += 1;
            }
        }
    }
    faults.unlisted += different - all_uses.len();
    for uses in all_uses {
        let times =
            if uses.count > 1 { format!(" (used {} times)", uses.count) } else { String::new() };
        faults.add(|| {
            Fault::new(format!("{} is not a tile{times}", uses.symbol))
                .with_help(help(map, &uses))
                .at_each(uses.places)
                .with_fix(uses.has_fix.then_some(FixSafety::Unsafe))
        });
    }
}

fn help(map: &ParsedMap, uses: &Uses) -> String {
    match (map.probably_meant(uses.symbol), uses.symbol) {
        _ if uses.is_surplus => "delete it: the row is complete without it".to_owned(),
        (Some(tile), _) => format!("did you mean `{}`, the {tile}?", map.options.letter(tile)),
        (None, Symbol::Byte(_)) => "it is not UTF-8 text: write a tile in its place".to_owned(),
        (None, Symbol::Char(c)) if uses.is_own_wall => {
            let key = if matches!(c, '"' | '\\') { format!("'{c}'") } else { format!("\"{c}\"") };
            format!(
                "it runs along the border; if it is a wall of your own, add `{key} = \"wall\"` under `[legend]` in so_long.toml"
            )
        }
        (None, symbol) => match dialect_with_exit(map, symbol) {
            Some(other) => {
                format!("if it is the exit, the map is in the {other} dialect; if not, {DECLARE}")
            }
            None => {
                let known: Vec<_> =
                    map.options.symbols().map(|(c, _)| Symbol::Char(c).to_string()).collect();
                format!("use one of {}, or {DECLARE}", known.join(" "))
            }
        },
    }
}

fn fix(map: &ParsedMap, choice: &Choice, rewrite: &mut Rewrite) {
    let walls = own_walls(map);
    for (_, found) in numbered(map).filter(|&(ordinal, _)| choice.takes_unsafe(ordinal)) {
        match mending(map, &found, walls.contains_key(&found.cell.symbol)) {
            Mending::Keep => {}
            Mending::Delete => rewrite.delete(found.cell.span()),
            Mending::Write(tile) => rewrite.replace(found.cell.span(), [map.options.letter(tile)]),
        }
    }
}
