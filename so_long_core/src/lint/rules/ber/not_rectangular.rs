//! `ber/not-rectangular`

use std::ops::Range;

use crate::ber::RowBytes;
use crate::fault::{Fault, Faults, FixSafety, Rewrite};
use crate::grid::Tile;
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::parsed_map::ParsedMap;
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Mend, RuleFix, Stage, Streaming};
use crate::lint::table::level::Level;
use crate::text::count;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A row differs from the most common width, or no two rows are equally wide.",
    reason: "A game indexes tiles by row and column, and reads past the end of a short row. Paths \
             are checked once the map is a rectangle.",
    example: "111111\n1PCE1\n111111\n",
    mended: "11111\n1PCE1\n11111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(RuleFix {
            summary: "Unsafe: adds or removes floor and walls just inside the row's right end. Rows that \
                      all differ grow to the widest. It never removes a piece.",
            stage: Stage::Tiles,
            mend: Mend::Rows(fix),
        }),
        streaming: Streaming::Vouches,
    }),
};

/// Neighbouring rows of the same wrong width.
struct Group {
    rows: Range<usize>,
    width: usize,
}

fn groups<'a>(map: &'a ParsedMap) -> impl Iterator<Item = Group> + 'a {
    let widths = map.layout.suspect_rows().map(|row| row.width).enumerate();
    let mut wrong = widths.filter(|&(_, width)| width != map.layout.width()).peekable();
    std::iter::from_fn(move || {
        let (first, width) = wrong.next()?;
        let mut end = first + 1;
        while wrong.next_if_eq(&(end, width)).is_some() {
            end += 1;
        }
        Some(Group { rows: first..end, width })
    })
}

fn check(map: &ParsedMap, faults: &mut Faults) {
    let width = map.layout.width();
    let can_pad = std::cell::LazyCell::new(|| can_pad(map));
    if map.layout.has_no_common_width() {
        let is_paddable = |row: RowBytes| row.width < width && !goes_on_in_remark(map, &row);
        let is_fixable = *can_pad && map.layout.rows().any(is_paddable);
        return faults
            .add(|| describe_all_different(map).with_fix(is_fixable.then_some(FixSafety::Unsafe)));
    }
    for group in groups(map) {
        faults.add(|| {
            let rows = || group.rows.clone().map(|y| map.layout.row(y));
            let (subject, each) = match group.rows.len() {
                1 => ("a row has".to_owned(), ""),
                many => (format!("{many} rows have"), " each"),
            };
            let message =
                format!("{subject} {}, but the map is {width} wide", count(group.width, "tile"));
            let (verb, is_fixable) = if group.width < width {
                ("add", *can_pad && !rows().any(|row| goes_on_in_remark(map, &row)))
            } else {
                ("remove", rows().all(|row| cuts(map, &row).is_some()))
            };
            Fault::new(message)
                .at_each(rows().map(|row| row.content))
                .with_help(format!("{verb} {}{each}", count(group.width.abs_diff(width), "tile")))
                .with_fix(is_fixable.then_some(FixSafety::Unsafe))
        });
    }
}

fn describe_all_different(map: &ParsedMap) -> Fault {
    let narrowest = map.layout.rows().map(|row| row.width).min().unwrap_or_default();
    Fault::new(format!(
        "no two rows are equally wide: they have from {narrowest} to {} tiles",
        map.layout.width()
    ))
    .at_each(map.layout.rows().map(|row| row.content))
    .with_help("give every row the same number of tiles")
}

fn fix(map: &ParsedMap, choice: &Choice, rewrite: &mut Rewrite) {
    let every_row = map.layout.has_no_common_width() && choice.takes_unsafe(0);
    let choice = if every_row { &Choice::all(FixSafety::Unsafe) } else { choice };
    let width = map.layout.width();
    let can_pad = can_pad(map);
    for group in choice.among(groups(map), |_| FixSafety::Unsafe) {
        for y in group.rows {
            let row = map.layout.row(y);
            if row.width > width {
                for bytes in cuts(map, &row).into_iter().flatten() {
                    rewrite.delete(bytes);
                }
            } else if can_pad && !goes_on_in_remark(map, &row) {
                pad(map, y, &row, rewrite);
            }
        }
    }
}

/// Returns whether the text after a short row may be the rest of that row, as in `1001 CMC01`.
/// Padding would then push those tiles out of the map.
fn goes_on_in_remark(map: &ParsedMap, row: &RowBytes) -> bool {
    row.remark.clone().is_some_and(|remark| map.may_hold_pieces(remark))
}

/// Returns whether padding every short row would at most double the file.
fn can_pad(map: &ParsedMap) -> bool {
    let missing = groups(map).map(|group| {
        group.rows.len().saturating_mul(map.layout.width().saturating_sub(group.width))
    });
    missing.fold(0, usize::saturating_add) <= map.document.text().len()
}

fn pad(map: &ParsedMap, y: usize, row: &RowBytes, rewrite: &mut Rewrite) {
    let missing = map.layout.width() - row.width;
    let is_outer = y == 0 || y + 1 == map.layout.height();
    let filler = if is_outer { '1' } else { '0' };
    match map.layout.cells(row).last() {
        // An unknown character at the end may be a wall of the author's own.
        Some(wall) if matches!(wall.tile(), Some(Tile::Wall) | None) && row.width > 1 => {
            rewrite.replace(wall.offset..wall.offset, std::iter::repeat_n(filler, missing));
        }
        _ => {
            let end = row.content.end;
            rewrite.replace(end..end, std::iter::repeat_n(filler, missing - 1).chain(['1']));
        }
    }
}

/// Returns the rightmost floor and wall tiles to remove from a long row, floor first. The first
/// tile stays, and so does a closing wall. `None` if there are too few.
fn cuts<'a>(
    map: &ParsedMap<'a>,
    row: &RowBytes,
) -> Option<impl Iterator<Item = Range<usize>> + use<'a>> {
    let last = row.width - 1;
    let keeps_last = map.layout.width() > 1;
    let spare = || {
        let cells = map.layout.cells(row).skip(1);
        cells.filter(move |cell| !(keeps_last && cell.x == last && cell.tile() == Some(Tile::Wall)))
    };
    let surplus = row.width - map.layout.width();
    let [floors, walls] =
        [Tile::Floor, Tile::Wall].map(|tile| spare().filter(|c| c.tile() == Some(tile)).count());
    let mut kept =
        [floors.saturating_sub(surplus), walls.checked_sub(surplus.saturating_sub(floors))?];
    Some(spare().filter_map(move |cell| {
        let kind = [Tile::Floor, Tile::Wall].iter().position(|&tile| Some(tile) == cell.tile())?;
        let is_cut = kept[kind] == 0;
        kept[kind] = kept[kind].saturating_sub(1);
        is_cut.then(|| cell.span())
    }))
}
