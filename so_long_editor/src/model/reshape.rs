//! Changing the map's size.

use std::ops::Range;

use so_long_core::text::Symbol;
use so_long_core::{MapOptions, Tile};

use super::Sheet;
use super::draft::Draft;
use super::sheet::ink;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lines {
    Rows,
    Columns,
}

/// Moves the left, top, right and bottom wall outwards, or inwards if negative.
pub(crate) fn resize(
    draft: &mut Draft,
    sides: [isize; 4],
    options: &MapOptions,
) -> Result<(), String> {
    if let Some((width, height)) = resized(draft.sheet(), sides)
        && width.min(height) >= 3
    {
        move_sides(draft, sides, options)?;
        draft.commit();
        return Ok(());
    }
    Err("a map needs at least 3 columns and 3 rows".into())
}

pub(crate) fn resized(
    sheet: &Sheet,
    [left, top, right, bottom]: [isize; 4],
) -> Option<(usize, usize)> {
    sheet
        .width()
        .checked_add_signed(left + right)
        .zip(sheet.height().checked_add_signed(top + bottom))
}

/// Inserts one line before the line `at`.
pub(crate) fn insert(
    draft: &mut Draft,
    lines: Lines,
    at: usize,
    options: &MapOptions,
) -> Result<(), String> {
    let sheet = draft.sheet();
    Sheet::admit_size(
        sheet.width() + usize::from(lines == Lines::Columns),
        sheet.height() + usize::from(lines == Lines::Rows),
    )?;
    splice(draft, lines, at..at, 1, options);
    draft.commit();
    Ok(())
}

pub(crate) fn delete(draft: &mut Draft, lines: Lines, range: Range<usize>, options: &MapOptions) {
    splice(draft, lines, range, 0, options);
    draft.commit();
}

/// Lines come and go just inside the border, which so stays closed.
pub(super) fn move_sides(
    draft: &mut Draft,
    sides @ [left, top, right, bottom]: [isize; 4],
    options: &MapOptions,
) -> Result<(), String> {
    let (width, height) = resized(draft.sheet(), sides).unwrap_or_default();
    Sheet::admit_size(width, height)?;
    if draft.sheet().area().is_empty() {
        let rows = (0..height).map(|y| new_row(width, y == 0 || y + 1 == height, options));
        draft.apply(|sheet| sheet.replace_rows(0..sheet.height(), rows));
        return Ok(());
    }
    let mut moves = [
        (Lines::Columns, false, left),
        (Lines::Rows, false, top),
        (Lines::Columns, true, right),
        (Lines::Rows, true, bottom),
    ];
    // Growing first, so that there is always enough to take away.
    moves.sort_by_key(|&(_, _, by)| by < 0);
    for (lines, is_far, by) in moves.into_iter().filter(|&(_, _, by)| by != 0) {
        let (added, removed) = (by.max(0).unsigned_abs(), by.min(0).unsigned_abs());
        let start =
            if is_far { length(draft.sheet(), lines).saturating_sub(1 + removed) } else { 1 };
        splice(draft, lines, start..start + removed, added, options);
    }
    Ok(())
}

fn length(sheet: &Sheet, lines: Lines) -> usize {
    if lines == Lines::Rows { sheet.height() } else { sheet.width() }
}

fn splice(
    draft: &mut Draft,
    lines: Lines,
    range: Range<usize>,
    added: usize,
    options: &MapOptions,
) {
    draft.apply(|sheet| {
        let length = length(sheet, lines);
        let range = range.start.min(length)..range.end.min(length);
        let is_outside = range.start == 0 || range.start == length;
        match lines {
            Lines::Rows => sheet.replace_rows(
                range,
                std::iter::repeat_n(new_row(sheet.width(), is_outside, options), added),
            ),
            Lines::Columns => sheet.rewrite(0..sheet.height(), |y, cells| {
                let tile = if is_outside || y == 0 || y + 1 == sheet.height() {
                    Tile::Wall
                } else {
                    Tile::Floor
                };
                if !cells.is_empty() && range.start <= cells.len() {
                    cells.splice(
                        range.start..range.end.min(cells.len()),
                        std::iter::repeat_n(ink(tile, options), added),
                    );
                }
            }),
        }
    });
}

fn new_row(width: usize, is_border: bool, options: &MapOptions) -> Vec<Symbol> {
    (0..width)
        .map(|x| {
            ink(
                if is_border || x == 0 || x + 1 == width { Tile::Wall } else { Tile::Floor },
                options,
            )
        })
        .collect()
}
