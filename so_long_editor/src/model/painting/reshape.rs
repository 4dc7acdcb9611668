//! Changing the map's size.

use std::ops::Range;

use so_long_core::text::{Symbol, count};
use so_long_core::{MapOptions, Tile};

use crate::error::Failure;
use crate::model::TextGrid;
use crate::model::document::history::History;
use crate::model::document::text_grid::ink;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lines {
    Rows,
    Columns,
}

/// How far each wall moves outwards, or inwards if negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Margins {
    pub(crate) left: isize,
    pub(crate) top: isize,
    pub(crate) right: isize,
    pub(crate) bottom: isize,
}

/// Returns the pieces that a resize would cut off, such as `1 exit, 2 enemies`. Empty if there are none.
pub(crate) fn pieces_cut_off(grid: &TextGrid, margins: Margins, options: &MapOptions) -> String {
    // Lines go from just inside the border.
    let is_cut = |at: usize, length: usize, near: isize, far: isize| {
        let (at, last) = (at as isize, length as isize - 1);
        0 < at && at < last && (at <= -near || at >= last + far)
    };
    let mut counts = Vec::new();
    for &tile in Tile::ALL.iter().filter(|tile| !matches!(tile, Tile::Floor | Tile::Wall)) {
        let mut places = grid.find(tile, options);
        places.retain(|place| {
            is_cut(place.x, grid.width(), margins.left, margins.right)
                || is_cut(place.y, grid.height(), margins.top, margins.bottom)
        });
        if !places.is_empty() {
            counts.push(count(places.len(), tile.name()));
        }
    }
    counts.join(", ")
}

/// Moves the walls, as one step of the history.
pub(crate) fn resize(
    history: &mut History,
    margins: Margins,
    options: &MapOptions,
) -> Result<(), Failure> {
    if let Some((width, height)) = resized(history.grid(), margins)
        && width.min(height) >= 3
    {
        move_sides(history, margins, options)?;
        history.commit();
        return Ok(());
    }
    Err(Failure::TooSmall)
}

pub(crate) fn resized(
    grid: &TextGrid,
    Margins { left, top, right, bottom }: Margins,
) -> Option<(usize, usize)> {
    grid.width()
        .checked_add_signed(left + right)
        .zip(grid.height().checked_add_signed(top + bottom))
}

/// Inserts one line before the line `at`.
pub(crate) fn insert(
    history: &mut History,
    lines: Lines,
    at: usize,
    options: &MapOptions,
) -> Result<(), Failure> {
    let grid = history.grid();
    TextGrid::admit_size(
        grid.width() + usize::from(lines == Lines::Columns),
        grid.height() + usize::from(lines == Lines::Rows),
    )?;
    splice(history, lines, at..at, 1, options);
    history.commit();
    Ok(())
}

pub(crate) fn delete(
    history: &mut History,
    lines: Lines,
    range: Range<usize>,
    options: &MapOptions,
) {
    splice(history, lines, range, 0, options);
    history.commit();
}

/// Lines come and go just inside the border, which so stays closed.
pub(crate) fn move_sides(
    history: &mut History,
    margins @ Margins { left, top, right, bottom }: Margins,
    options: &MapOptions,
) -> Result<(), Failure> {
    let (width, height) = resized(history.grid(), margins).unwrap_or_default();
    TextGrid::admit_size(width, height)?;
    if history.grid().area().is_empty() {
        let rows = (0..height).map(|y| new_row(width, y == 0 || y + 1 == height, options));
        history.apply(|grid| grid.replace_rows(0..grid.height(), rows));
        return Ok(());
    }
    let mut moves = [
        (Lines::Columns, false, left),
        (Lines::Rows, false, top),
        (Lines::Columns, true, right),
        (Lines::Rows, true, bottom),
    ];
    // The map grows first, so that there is always enough to take away.
    moves.sort_by_key(|&(_, _, by)| by < 0);
    for (lines, is_far, by) in moves.into_iter().filter(|&(_, _, by)| by != 0) {
        let (added, removed) = (by.max(0).unsigned_abs(), by.min(0).unsigned_abs());
        let start =
            if is_far { length(history.grid(), lines).saturating_sub(1 + removed) } else { 1 };
        splice(history, lines, start..start + removed, added, options);
    }
    Ok(())
}

fn length(grid: &TextGrid, lines: Lines) -> usize {
    if lines == Lines::Rows { grid.height() } else { grid.width() }
}

fn splice(
    history: &mut History,
    lines: Lines,
    range: Range<usize>,
    added: usize,
    options: &MapOptions,
) {
    history.apply(|grid| {
        let length = length(grid, lines);
        let range = range.start.min(length)..range.end.min(length);
        let is_outside = range.start == 0 || range.start == length;
        match lines {
            Lines::Rows => grid.replace_rows(
                range,
                std::iter::repeat_n(new_row(grid.width(), is_outside, options), added),
            ),
            Lines::Columns => grid.rewrite(0..grid.height(), |y, cells| {
                let tile = if is_outside || y == 0 || y + 1 == grid.height() {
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
