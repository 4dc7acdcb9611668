//! `ber/stray-text`

use std::ops::Range;

use crate::ber::Side;
use crate::fault::{Fault, Faults, FixSafety, Rewrite};
use crate::grid::Tile;
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::parsed_map::{PIECES, ParsedMap};
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Mend, RuleFix, Stage, Streaming};
use crate::lint::table::level::Level;
use crate::text::lines_in;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A title, a comment or a second map stands above, below or beside the rows.",
    reason: "The format has no comments: a game reads every line as a row of the one map.",
    example: "# the first level\n11111\n1PCE1\n11111\n",
    mended: "11111\n1PCE1\n11111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(RuleFix {
            summary: "Unsafe: deletes the text, and the blank lines around it. It never deletes a second map, \
                      text with a piece that the map lacks, or text inside the map that may hold collectibles \
                      or letters of your own.",
            stage: Stage::StrayText,
            mend: Mend::Rows(fix),
        }),
        streaming: Streaming::Vouches,
    }),
};

struct Stray {
    text: Range<usize>,
    with_blanks: Range<usize>,
    /// The side of the map that the text is on. `None` for text beside a row.
    side: Option<Side>,
}

fn strays<'a>(map: &'a ParsedMap) -> impl Iterator<Item = Stray> + 'a {
    let lines = map.layout.gaps().filter_map(|gap| {
        Some(Stray { text: gap.text?, with_blanks: gap.bytes, side: Some(gap.side) })
    });
    let remarks = map.layout.suspect_rows().filter_map(|row| row.remark).map(|remark| {
        let words = map.document.text()[remark.clone()].trim_ascii_start();
        Stray { text: remark.end - words.len()..remark.end, with_blanks: remark, side: None }
    });
    lines.chain(remarks)
}

/// Returns whether it is a drawing, or `tiles` holds a piece that the map lacks.
fn is_needed(map: &ParsedMap, stray: &Stray, mut tiles: impl Iterator<Item = Tile>) -> bool {
    (stray.side.is_some() && map.layout.holds_drawing(stray.with_blanks.clone()))
        || tiles.any(|tile| PIECES.contains(&tile) && map.piece(tile).count == 0)
}

/// Returns whether a fix may delete the text. A letter inside a word counts too: a badly mistyped
/// row reads as text.
fn can_delete(map: &ParsedMap, stray: &Stray) -> bool {
    !is_needed(map, stray, map.layout.tiles_in(stray.text.clone()))
        && !may_be_part_of_map(map, stray)
}

/// Returns whether the text lies inside the map's walls, and holds something that a fix must keep.
fn may_be_part_of_map(map: &ParsedMap, stray: &Stray) -> bool {
    let mut lines = lines_in(map.document.text(), stray.text.clone()).map(|line| line.span());
    if !matches!(stray.side, Some(Side::Above | Side::Below)) {
        return lines.any(|line| map.may_hold_pieces(line));
    }
    // Text above or below is inside too if a row of walls lies beyond it.
    let lines: Vec<_> = lines.collect();
    let is_wall = |line: &Range<usize>| {
        let text = map.document.text()[line.clone()].trim_ascii();
        text.len() >= 3 && text.iter().all(|&byte| byte == b'1')
    };
    let inside = match stray.side {
        Some(Side::Above) => &lines[lines.iter().position(is_wall).unwrap_or(lines.len())..],
        _ => &lines[..lines.iter().rposition(is_wall).unwrap_or(0)],
    };
    inside.iter().any(|line| map.may_hold_pieces(line.clone()))
}

fn check(map: &ParsedMap, faults: &mut Faults) {
    for stray in strays(map) {
        faults.add(|| {
            let (message, help) = match stray.side {
                Some(Side::Below) if map.layout.has_second_map() => {
                    ("a second map follows the first", "move it to a file of its own")
                }
                _ if is_needed(map, &stray, map.layout.tiles_in_words(stray.text.clone())) => {
                    ("tiles outside the map", "move them into it, or to a file of their own")
                }
                _ if may_be_part_of_map(map, &stray) => (
                    "text inside the map",
                    "if it is meant as tiles, make it part of a row; if not, delete it",
                ),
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
            let lines = lines_in(map.document.text(), stray.text.clone()).map(|line| line.span());
            Fault::new(message)
                .at_each(lines.filter(|line| !line.is_empty()))
                .with_help(help)
                .with_fix(can_delete(map, &stray).then_some(FixSafety::Unsafe))
        });
    }
}

fn fix(map: &ParsedMap, choice: &Choice, rewrite: &mut Rewrite) {
    let mut chosen: Vec<_> = choice
        .among(strays(map), |_| FixSafety::Unsafe)
        .filter(|stray| can_delete(map, stray))
        .map(|stray| stray.with_blanks)
        .collect();
    chosen.sort_unstable_by_key(|bytes| bytes.start);
    for bytes in chosen {
        rewrite.delete(bytes);
    }
}
