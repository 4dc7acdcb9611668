//! `ber/stray-text`

use std::ops::Range;

use crate::ber::Side;
use crate::fault::{Fault, Faults, FixSafety, Rewrite};
use crate::grid::Tile;
use crate::lint::choice::Choice;
use crate::lint::entry::{Check, Code, Entry, Fixer, MapRule, Mend, Stage, Streaming};
use crate::lint::level::Level;
use crate::lint::scan::{PIECES, Scan};
use crate::text::lines_in;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A title, a comment or a second map stands above, below or beside the rows.",
    reason: "The format has no comments: a game reads every line as a row of the one map.",
    example: "# the first level\n11111\n1PCE1\n11111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(Fixer {
            summary: "Unsafe: deletes the text, and the blank lines around it. A second map is never deleted, \
                      nor text with the letter of a piece that the map lacks.",
            stage: Stage::StrayText,
            mend: Mend::Rows(fix),
        }),
        streaming: Streaming::Vouches,
    }),
};

struct Stray {
    text: Range<usize>,
    with_blanks: Range<usize>,
    /// `None` beside a row.
    side: Option<Side>,
}

fn strays<'a>(scan: &'a Scan) -> impl Iterator<Item = Stray> + 'a {
    let lines = scan.layout.gaps().filter_map(|gap| {
        Some(Stray { text: gap.text?, with_blanks: gap.bytes, side: Some(gap.side) })
    });
    let remarks = scan.layout.suspect_rows().filter_map(|row| row.remark).map(|remark| {
        let words = scan.document.text()[remark.clone()].trim_ascii_start();
        Stray { text: remark.end - words.len()..remark.end, with_blanks: remark, side: None }
    });
    lines.chain(remarks)
}

/// Whether it is a drawing, or `tiles` holds a piece that the map lacks.
fn is_needed(scan: &Scan, stray: &Stray, mut tiles: impl Iterator<Item = Tile>) -> bool {
    (stray.side.is_some() && scan.layout.holds_drawing(stray.with_blanks.clone()))
        || tiles.any(|tile| PIECES.contains(&tile) && scan.piece(tile).count == 0)
}

/// A letter inside a word counts too: a badly mistyped row reads as text.
fn can_delete(scan: &Scan, stray: &Stray) -> bool {
    !is_needed(scan, stray, scan.layout.tiles_in(stray.text.clone()))
}

fn check(scan: &Scan, faults: &mut Faults) {
    for stray in strays(scan) {
        faults.add(|| {
            let (message, help) = match stray.side {
                Some(Side::Below) if scan.layout.has_second_map() => {
                    ("a second map follows the first", "move it to a file of its own")
                }
                _ if is_needed(scan, &stray, scan.layout.tiles_in_words(stray.text.clone())) => {
                    ("tiles outside the map", "move them into it, or to a file of their own")
                }
                Some(Side::Above) => {
                    ("text above the map", "delete it: a map has no titles or comments")
                }
                Some(Side::Below) => {
                    ("text below the map", "delete it: a map has no titles or comments")
                }
                Some(Side::Between) => {
                    ("text between two rows", "delete it: a map has no comments")
                }
                None => ("text after the end of a row", "delete it: a map has no comments"),
            };
            let lines = lines_in(scan.document.text(), stray.text.clone()).map(|line| line.span());
            Fault::new(message)
                .at_each(lines.filter(|line| !line.is_empty()))
                .with_help(help)
                .with_fix(can_delete(scan, &stray).then_some(FixSafety::Unsafe))
        });
    }
}

fn fix(scan: &Scan, choice: &Choice, rewrite: &mut Rewrite) {
    let mut chosen: Vec<_> = choice
        .among(strays(scan), |_| FixSafety::Unsafe)
        .filter(|stray| can_delete(scan, stray))
        .map(|stray| stray.with_blanks)
        .collect();
    chosen.sort_unstable_by_key(|bytes| bytes.start);
    chosen.into_iter().for_each(|bytes| rewrite.delete(bytes));
}
