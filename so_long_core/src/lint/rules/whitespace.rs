//! `ber/whitespace`

use std::collections::BTreeMap;
use std::ops::Range;

use crate::ber::{Reading, Rewrite, Row};
use crate::diagnostic::Findings;
use crate::lint::fixing::Choice;
use crate::lint::rule::About;
use crate::lint::scan::Scan;
use crate::lint::{Diagnostic, FixSafety, Level, Rule};
use crate::text::{Document, count};

pub(in crate::lint) const ABOUT: About = About {
    name: "ber/whitespace",
    level: Level::Error,
    summary: "Spaces or tabs surround a row, or its tiles are split by spaces, commas, semicolons or tabs.",
    reason: "A game takes every character for a tile. Padding comes from pasted code, and separators \
             from spreadsheets. A space that stands in for a tile is `ber/unknown-tile` instead.",
    example: "1,1,1,1,1\n1,P,C,E,1\n1,1,1,1,1\n",
    fix: Some(
        "Deletes them. Safe, unless the row is then too short: a deleted character may have been a tile.",
    ),
};

/// All rows with the same habit are one fault.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Habit {
    is_split: bool,
    safety: FixSafety,
}

fn habit_of(scan: &Scan, row: &Row) -> Option<Habit> {
    let is_split = row.reading == Reading::WithoutSeparators;
    let safety = if row.width < scan.layout.width() { FixSafety::Unsafe } else { FixSafety::Safe };
    (is_split || row.padding().next().is_some()).then_some(Habit { is_split, safety })
}

/// Each habit with the number of its rows.
fn habits(scan: &Scan) -> BTreeMap<Habit, usize> {
    let mut habits = BTreeMap::new();
    for habit in scan.layout.suspect_rows().filter_map(|row| habit_of(scan, &row)) {
        *habits.entry(habit).or_default() += 1;
    }
    habits
}

/// What to delete from a row, in the order of the text.
fn surplus<'a>(scan: &Scan<'a>, row: &Row) -> impl Iterator<Item = Range<usize>> + use<'a> {
    let start = row.content.start;
    let cells = (row.reading == Reading::WithoutSeparators)
        .then(|| scan.layout.special_cells(row, Reading::Everything));
    let separators =
        cells.into_iter().flatten().filter(|cell| cell.is_separator()).map(|cell| cell.span());
    let before = row.padding().filter(move |padding| padding.end <= start);
    before.chain(separators).chain(row.padding().filter(move |padding| padding.end > start))
}

pub(super) fn check(scan: &Scan, findings: &mut Findings) {
    for (habit, rows) in habits(scan) {
        findings.add(Rule::Whitespace, |rule| {
            let affected = scan.layout.rows().filter(|row| habit_of(scan, row) == Some(habit));
            let (message, help) = if habit.is_split {
                (
                    format!("separators between the tiles of {}", count(rows, "row")),
                    "write the tiles side by side",
                )
            } else {
                (format!("spaces or tabs around {}", count(rows, "row")), "delete them")
            };
            let places = affected.flat_map(|row| surplus(scan, &row));
            Diagnostic::new(rule, message).at_each(places).with_help(help).with_fix(habit.safety)
        });
    }
}

pub(super) fn fix(scan: &Scan, choice: &Choice) -> Option<Document> {
    let chosen: Vec<Habit> = choice.among(habits(scan).into_keys(), |habit| habit.safety).collect();
    let mut rewrite = Rewrite::new(scan.document);
    for row in scan.layout.suspect_rows() {
        if habit_of(scan, &row).is_some_and(|habit| chosen.contains(&habit)) {
            surplus(scan, &row).for_each(|bytes| rewrite.delete(bytes));
        }
    }
    rewrite.finish()
}
