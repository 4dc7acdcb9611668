//! `ber/blank-line`

use crate::ber::{Gap, Side};
use crate::fault::{Fault, Faults, FixSafety, Rewrite};
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::parsed_map::ParsedMap;
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Mend, RuleFix, Stage, Streaming};
use crate::lint::table::level::Level;
use crate::text::lines_in;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "An empty line stands before, inside or after the rows.",
    reason: "To a game, an empty line is a row with no tiles. One newline at the very end is fine.",
    example: "11111\n1PCE1\n\n11111\n",
    mended: "11111\n1PCE1\n11111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(RuleFix {
            summary: "Deletes the line. Safe outside the rows; unsafe between them, where a row may be missing.",
            stage: Stage::Layout,
            mend: Mend::Rows(fix),
        }),
        streaming: Streaming::Vouches,
    }),
};

/// Returns the runs of blank lines. One beside stray text belongs to that text.
fn gaps<'a>(map: &'a ParsedMap) -> impl Iterator<Item = Gap> + 'a {
    map.layout.gaps().filter(|gap| gap.text.is_none())
}

/// Returns whether every row is followed by a blank line. They then have one cause, and are one
/// fault.
fn is_double_spaced(map: &ParsedMap) -> bool {
    let height = map.layout.height();
    height > 2 && gaps(map).filter(|gap| gap.side == Side::Between).count() == height - 1
}

fn safety(gap: &Gap) -> FixSafety {
    if gap.side == Side::Between { FixSafety::Unsafe } else { FixSafety::Safe }
}

fn check(map: &ParsedMap, faults: &mut Faults) {
    let lines =
        |gap: &Gap| lines_in(map.document.text(), gap.bytes.clone()).map(|line| line.span());
    if is_double_spaced(map) {
        return faults.add(|| {
            Fault::new("there are blank lines between all the rows")
                .at_each(gaps(map).flat_map(|gap| lines(&gap)))
                .with_help("delete them")
                .with_fix(FixSafety::Unsafe)
        });
    }
    for gap in gaps(map) {
        faults.add(|| {
            let place = match gap.side {
                Side::Above => "before the first row",
                Side::Between => "between two rows",
                Side::Below => "after the last row",
            };
            let (message, help) = match lines(&gap).count() {
                1 => (format!("a blank line {place}"), "delete it"),
                many => (format!("{many} blank lines {place}"), "delete them"),
            };
            Fault::new(message).at_each(lines(&gap)).with_help(help).with_fix(safety(&gap))
        });
    }
}

fn fix(map: &ParsedMap, choice: &Choice, rewrite: &mut Rewrite) {
    let every_gap = is_double_spaced(map) && choice.takes_unsafe(0);
    let choice = if every_gap { &Choice::all(FixSafety::Unsafe) } else { choice };
    for gap in choice.among(gaps(map), safety) {
        rewrite.delete(gap.bytes);
    }
}
