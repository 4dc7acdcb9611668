//! The cells that each tool covers.

use so_long_core::Position;

use crate::model::{Area, TextGrid};

/// Returns the cells of a line. They touch along their sides, so a line of floor can be walked and
/// a line of wall has no gap.
pub(crate) fn line(from: Position, to: Position) -> Vec<Area> {
    let (across, down) = (from.x.abs_diff(to.x) as u64, from.y.abs_diff(to.y) as u64);
    let towards = |at: usize, goal: usize| if goal > at { at + 1 } else { at - 1 };
    let mut here = from;
    let mut cells = vec![Area::cell(from)];
    while here != to {
        let (gone_across, gone_down) =
            (here.x.abs_diff(from.x) as u64, here.y.abs_diff(from.y) as u64);
        if (2 * gone_across + 1) * down < (2 * gone_down + 1) * across {
            here.x = towards(here.x, to.x);
        } else {
            here.y = towards(here.y, to.y);
        }
        cells.push(Area::cell(here));
    }
    cells
}

pub(crate) fn outline(Area { x, y }: Area) -> Vec<Area> {
    let rows = [y.start, y.end - 1].map(|row| Area { x: x.clone(), y: row..row + 1 });
    let columns = [x.start, x.end - 1].map(|column| Area { x: column..column + 1, y: y.clone() });
    [rows, columns].concat()
}

/// Returns the cells that hold the same character as `start`, and touch it.
pub(crate) fn flood(grid: &TextGrid, start: Position) -> Vec<Area> {
    let target = grid.cell(start);
    let width = grid.width();
    let mut is_taken = vec![false; width * grid.height()];
    let mut seeds = vec![start];
    let mut runs = Vec::new();
    while let Some(seed @ Position { x, y }) = seeds.pop() {
        if !grid.area().contains(seed) || is_taken[y * width + x] {
            continue;
        }
        let matches = |x: usize, y: usize| grid.cell(Position::new(x, y)) == target;
        let left = (0..x).rfind(|&x| !matches(x, y)).map_or(0, |x| x + 1);
        let right = (x..width).find(|&x| !matches(x, y)).unwrap_or(width);
        is_taken[y * width + left..y * width + right].fill(true);
        for beside in y.checked_sub(1).into_iter().chain([y + 1]) {
            let starts = (left..right)
                .filter(|&x| matches(x, beside) && (x == left || !matches(x - 1, beside)));
            seeds.extend(starts.map(|x| Position::new(x, beside)));
        }
        runs.push(Area { x: left..right, y: y..y + 1 });
    }
    runs
}

/// Returns the areas, and their mirror images left to right and top to bottom.
pub(crate) fn mirrored(
    areas: Vec<Area>,
    grid: &TextGrid,
    [left_right, top_bottom]: [bool; 2],
) -> Vec<Area> {
    let (width, height) = (grid.width(), grid.height());
    let mut all: Vec<Area> = areas
        .iter()
        .map(|area| area.within(&grid.area()))
        .filter(|area| !area.is_empty())
        .collect();
    if left_right {
        all.extend(
            all.clone()
                .into_iter()
                .map(|Area { x, y }| Area { x: width - x.end..width - x.start, y }),
        );
    }
    if top_bottom {
        all.extend(
            all.clone()
                .into_iter()
                .map(|Area { x, y }| Area { x, y: height - y.end..height - y.start }),
        );
    }
    all
}
