//! `ber/whitespace`

use std::collections::BTreeMap;
use std::ops::Range;

use crate::ber::{Reading, RowBytes};
use crate::fault::{Fault, Faults, FixSafety, Rewrite};
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::parsed_map::ParsedMap;
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Mend, RuleFix, Stage, Streaming};
use crate::lint::table::level::Level;
use crate::text::count;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "Spaces or tabs surround a row, or its tiles are split by spaces, commas, semicolons or tabs.",
    reason: "A game takes every character for a tile. Padding comes from pasted code, and separators \
             from spreadsheets. A space that stands in for a tile is `ber/unknown-tile` instead.",
    example: "1,1,1,1,1\n1,P,C,E,1\n1,1,1,1,1\n",
    mended: "11111\n1PCE1\n11111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(RuleFix {
            summary: "Deletes them. Safe, unless the row is then too short: a deleted character may have been a tile.",
            stage: Stage::Layout,
            mend: Mend::Rows(fix),
        }),
        streaming: Streaming::Vouches,
    }),
};

/// One way in which rows are spaced. All rows that are spaced alike are one fault.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spacing {
    is_split: bool,
    safety: FixSafety,
}

fn spacing_of(map: &ParsedMap, row: &RowBytes) -> Option<Spacing> {
    let is_split = row.reading == Reading::WithoutSeparators;
    let safety = if row.width < map.layout.width() { FixSafety::Unsafe } else { FixSafety::Safe };
    (is_split || row.padding().next().is_some()).then_some(Spacing { is_split, safety })
}

/// Returns each spacing with the number of its rows.
fn spacings(map: &ParsedMap) -> BTreeMap<Spacing, usize> {
    let mut spacings = BTreeMap::new();
    for spacing in map.layout.suspect_rows().filter_map(|row| spacing_of(map, &row)) {
        *spacings.entry(spacing).or_default() += 1;
    }
    spacings
}

/// Returns what to delete from a row, in the order of the text.
fn surplus<'a>(
    map: &ParsedMap<'a>,
    row: &RowBytes,
) -> impl Iterator<Item = Range<usize>> + use<'a> {
    let start = row.content.start;
    let cells = (row.reading == Reading::WithoutSeparators)
        .then(|| map.layout.special_cells(row, Reading::Everything));
    let separators =
        cells.into_iter().flatten().filter(|cell| cell.is_separator()).map(|cell| cell.span());
    let before = row.padding().filter(move |padding| padding.end <= start);
    before.chain(separators).chain(row.padding().filter(move |padding| padding.end > start))
}

fn check(map: &ParsedMap, faults: &mut Faults) {
    for (spacing, rows) in spacings(map) {
        faults.add(|| {
            let affected = map.layout.rows().filter(|row| spacing_of(map, row) == Some(spacing));
            let (message, help) = if spacing.is_split {
                (
                    format!("separators between the tiles of {}", count(rows, "row")),
                    "write the tiles side by side",
                )
            } else {
                (format!("spaces or tabs around {}", count(rows, "row")), "delete them")
            };
            let places = affected.flat_map(|row| surplus(map, &row));
            Fault::new(message).at_each(places).with_help(help).with_fix(spacing.safety)
        });
    }
}

fn fix(map: &ParsedMap, choice: &Choice, rewrite: &mut Rewrite) {
    let chosen: Vec<Spacing> =
        choice.among(spacings(map).into_keys(), |spacing| spacing.safety).collect();
    for row in map.layout.suspect_rows() {
        if spacing_of(map, &row).is_some_and(|spacing| chosen.contains(&spacing)) {
            for bytes in surplus(map, &row) {
                rewrite.delete(bytes);
            }
        }
    }
}
