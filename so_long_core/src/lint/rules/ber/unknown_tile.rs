//! `ber/unknown-tile`

use std::collections::BTreeMap;
use std::ops::Range;

use crate::ber::{Cell, Reading, Row};
use crate::fault::{Fault, Faults, FixSafety, MAX_LABELS, MAX_PER_RULE, Rewrite};
use crate::grid::{Dialect, MapOptions, Position, Tile};
use crate::lint::choice::Choice;
use crate::lint::entry::{Check, Code, Entry, Fixer, MapRule, Mend, Stage, Streaming};
use crate::lint::level::Level;
use crate::lint::scan::Scan;
use crate::text::Symbol;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A character is not in the legend, or a byte is not UTF-8.",
    reason: "A game must refuse a character that it does not know. Most are typos, such as the letter \
             `O` for zero. If it is your own enemy or tile, name it in the setting `enemies` or \
             `legend`.",
    example: "111111\n1POCE1\n111111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(Fixer {
            summary: "Unsafe: writes the tile that the character looks like; otherwise floor, or wall on the \
         border. A character that only makes its row too long is deleted.",
            stage: Stage::Tiles,
            mend: Mend::Rows(fix),
        }),
        streaming: Streaming::Vouches,
    }),
};

const DECLARE: &str = "declare it in the setting `enemies` or `legend`";

/// Visits each unknown character with its row and the number of its diagnostic, and
/// returns how many different ones there are.
fn for_each_unknown(scan: &Scan, mut visit: impl FnMut(usize, usize, &Row, Cell)) -> usize {
    let mut ordinals = BTreeMap::new();
    for (y, row) in scan.layout.suspect_rows().enumerate() {
        let reading =
            if row.reading == Reading::WithoutUnknown { Reading::Everything } else { row.reading };
        for cell in scan.layout.special_cells(&row, reading).filter(|cell| cell.tile().is_none()) {
            let next = ordinals.len() as u32;
            visit(*ordinals.entry(cell.symbol).or_insert(next) as usize, y, &row, cell);
        }
    }
    ordinals.len()
}

struct Uses {
    symbol: Symbol,
    count: usize,
    is_surplus: bool,
    places: Vec<Range<usize>>,
}

fn check(scan: &Scan, faults: &mut Faults) {
    let (mut all_uses, mut labels) = (Vec::<Uses>::new(), 0);
    let different = for_each_unknown(scan, |ordinal, _, row, cell| {
        if ordinal == all_uses.len() && ordinal < MAX_PER_RULE {
            all_uses.push(Uses {
                symbol: cell.symbol,
                count: 0,
                is_surplus: true,
                places: Vec::new(),
            });
        }
        let Some(uses) = all_uses.get_mut(ordinal) else { return };
        uses.count += 1;
        uses.is_surplus &= row.reading == Reading::WithoutUnknown;
        match uses.places.last_mut() {
            Some(run) if run.end == cell.offset => run.end = cell.span().end,
            Some(_) if labels >= MAX_LABELS => {}
            _ => {
                uses.places.push(cell.span());
                labels += 1;
            }
        }
    });
    let unlisted = different - all_uses.len();
    for uses in all_uses {
        faults.add(|| describe(uses, scan.options));
    }
    faults.unlisted += unlisted;
}

fn describe(uses: Uses, options: &MapOptions) -> Fault {
    let times =
        if uses.count > 1 { format!(" (used {} times)", uses.count) } else { String::new() };
    let help = match (options.look_alike(uses.symbol), uses.symbol) {
        _ if uses.is_surplus => "delete it: the row is complete without it".to_owned(),
        (Some(tile), _) => format!("did you mean `{}`, the {tile}?", options.letter(tile)),
        (None, Symbol::Byte(_)) => "it is not UTF-8 text: write a tile in its place".to_owned(),
        (None, Symbol::Char(c)) => {
            let known: Vec<String> =
                options.symbols().map(|(c, _)| Symbol::Char(c).to_string()).collect();
            match Dialect::ALL
                .iter()
                .find(|&&other| MapOptions::new(other).tile(c) == Some(Tile::Exit))
            {
                Some(other) => format!(
                    "if it is the exit, the map is in the {other} dialect; if not, {DECLARE}"
                ),
                None => format!("use one of {}, or {DECLARE}", known.join(" ")),
            }
        }
    };
    Fault::new(format!("{} is not a tile{times}", uses.symbol))
        .at_each(uses.places)
        .with_help(help)
        .with_fix(FixSafety::Unsafe)
}

fn fix(scan: &Scan, choice: &Choice, rewrite: &mut Rewrite) {
    for_each_unknown(scan, |ordinal, y, row, cell| {
        if choice.takes_unsafe(ordinal) {
            let tile =
                (row.reading != Reading::WithoutUnknown).then(|| replacement(scan, y, row, cell));
            rewrite.replace(cell.span(), tile.map(|tile| scan.options.letter(tile)));
        }
    });
}

/// The tile for an unknown character. It never opens the border or makes a second player or exit.
fn replacement(scan: &Scan, y: usize, row: &Row, cell: Cell) -> Tile {
    let is_border =
        y == 0 || y + 1 == scan.layout.height() || cell.x == 0 || cell.x + 1 == row.width;
    match scan.options.look_alike(cell.symbol) {
        _ if is_border => Tile::Wall,
        Some(piece @ (Tile::Player | Tile::Exit)) => {
            if scan.piece(piece).stand_in() == Some(Position::new(cell.x, y)) {
                piece
            } else {
                Tile::Floor
            }
        }
        meant => meant.unwrap_or(Tile::Floor),
    }
}
