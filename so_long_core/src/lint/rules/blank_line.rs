//! `ber/blank-line`

use crate::ber::{Gap, Rewrite, Side};
use crate::diagnostic::Findings;
use crate::lint::fixing::Choice;
use crate::lint::rule::About;
use crate::lint::scan::Scan;
use crate::lint::{Diagnostic, FixSafety, Level, Rule};
use crate::text::{Document, lines_in};

pub(in crate::lint) const ABOUT: About = About {
    name: "ber/blank-line",
    level: Level::Error,
    summary: "An empty line stands before, inside or after the rows.",
    reason: "To a game, an empty line is a row with no tiles. One newline at the very end is fine.",
    example: "11111\n1PCE1\n\n11111\n",
    fix: Some(
        "Deletes the line. Safe outside the rows; unsafe between them, where a row may be missing.",
    ),
};

/// A blank line beside stray text belongs to that text.
fn gaps<'a>(scan: &'a Scan) -> impl Iterator<Item = Gap> + 'a {
    scan.layout.gaps().filter(|gap| gap.text.is_none())
}

/// Then the blank lines have one cause, and are one fault.
fn is_double_spaced(scan: &Scan) -> bool {
    let height = scan.layout.height();
    height > 2 && gaps(scan).filter(|gap| gap.side == Side::Between).count() == height - 1
}

fn safety(gap: &Gap) -> FixSafety {
    if gap.side == Side::Between { FixSafety::Unsafe } else { FixSafety::Safe }
}

pub(super) fn check(scan: &Scan, findings: &mut Findings) {
    let lines =
        |gap: &Gap| lines_in(scan.document.text(), gap.bytes.clone()).map(|line| line.span());
    if is_double_spaced(scan) {
        return findings.add(Rule::BlankLine, |rule| {
            Diagnostic::new(rule, "there are blank lines between all the rows")
                .at_each(gaps(scan).flat_map(|gap| lines(&gap)))
                .with_help("delete them")
                .with_fix(FixSafety::Unsafe)
        });
    }
    for gap in gaps(scan) {
        findings.add(Rule::BlankLine, |rule| {
            let place = match gap.side {
                Side::Above => "before the first row",
                Side::Between => "between two rows",
                Side::Below => "after the last row",
            };
            let (message, help) = match lines(&gap).count() {
                1 => (format!("a blank line {place}"), "delete it"),
                many => (format!("{many} blank lines {place}"), "delete them"),
            };
            Diagnostic::new(rule, message)
                .at_each(lines(&gap))
                .with_help(help)
                .with_fix(safety(&gap))
        });
    }
}

pub(super) fn fix(scan: &Scan, choice: &Choice) -> Option<Document> {
    let every_gap = is_double_spaced(scan) && choice.takes_unsafe(0);
    let choice = if every_gap { &Choice::all(FixSafety::Unsafe) } else { choice };
    let mut rewrite = Rewrite::new(scan.document);
    choice.among(gaps(scan), safety).for_each(|gap| rewrite.delete(gap.bytes));
    rewrite.finish()
}
