//! Which cells an object takes.

use std::ops::Range;

use super::Error;
use super::element::Element;
use super::tilesets::{Label, SetTile};

/// Pixels to the right and down.
pub(super) type Point = (f32, f32);

/// A rectangle of cells in Tiled's own numbers, which start anywhere in an infinite map.
#[derive(Clone)]
pub(super) struct Area {
    pub(super) columns: Range<i64>,
    pub(super) rows: Range<i64>,
}

impl Area {
    pub(super) fn cells(&self) -> u64 {
        let side = |range: &Range<i64>| range.end.saturating_sub(range.start).max(0) as u64;
        side(&self.columns).saturating_mul(side(&self.rows))
    }

    pub(super) fn of_cell(x: i64, y: i64) -> Self {
        Self { columns: x..x + 1, rows: y..y + 1 }
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        let meet = |a: &Range<i64>, b: &Range<i64>| a.start < b.end && b.start < a.end;
        meet(&self.columns, &other.columns) && meet(&self.rows, &other.rows)
    }

    pub(super) fn joined(self, other: Self) -> Self {
        let join = |a: Range<i64>, b: Range<i64>| a.start.min(b.start)..a.end.max(b.end);
        Self { columns: join(self.columns, other.columns), rows: join(self.rows, other.rows) }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Shape {
    #[default]
    Rectangle,
    /// A point, an ellipse, a capsule or a text.
    Mark,
    /// A polygon or a line, with its middle as seen from the object's position.
    Outline(Point),
}

/// Everything that an object can take from a template.
#[derive(Clone, Default)]
pub(super) struct Traits {
    pub(super) label: Label,
    pub(super) tile: Option<SetTile>,
    pub(super) is_hidden: bool,
    size: Point,
    degrees: f32,
    shape: Shape,
}

impl Traits {
    pub(super) fn new(
        object: &Element,
        tile: Option<SetTile>,
        template: &Self,
    ) -> Result<Self, Error> {
        let mut shape = template.shape;
        for child in &object.children {
            match child.name.as_str() {
                "point" | "ellipse" | "capsule" | "text" => shape = Shape::Mark,
                "polygon" | "polyline" => {
                    shape = Shape::Outline(middle_of(child.get("points").unwrap_or_default()))
                }
                _ => {}
            }
        }
        Ok(Self {
            label: Label::of(object).or(&template.label),
            tile: tile.or_else(|| template.tile.clone()),
            is_hidden: object.is_invisible()?.unwrap_or(template.is_hidden),
            size: (
                object.number("width")?.unwrap_or(template.size.0),
                object.number("height")?.unwrap_or(template.size.1),
            ),
            degrees: object.number("rotation")?.unwrap_or(template.degrees),
            shape,
        })
    }

    /// A plain rectangle, and a tile that is stretched, take each cell whose middle they cover. Anything
    /// else takes the cell under its own middle, so that a large sprite is still one piece.
    pub(super) fn area(&self, position: Point, cell: Point, is_single: bool) -> Area {
        let mut size = self.size;
        let mut anchor = (0.0, 0.0);
        let mut fills = self.shape == Shape::Rectangle && !is_single;
        if let Some(tile) = &self.tile {
            let natural = tile.size();
            if size.0 == 0.0 || size.1 == 0.0 {
                size = natural;
            }
            let (wider, higher) = (size.0 / natural.0, size.1 / natural.1);
            fills = !is_single && (wider.max(higher) > 1.01 || (wider / higher - 1.0).abs() > 0.01);
            // A tileset's offset is stretched with the tile.
            let share = |pixels: f32, side: f32| if side > 0.0 { pixels / side } else { 0.0 };
            anchor = (
                tile.set.anchor.0 - share(tile.set.offset.0, natural.0),
                tile.set.anchor.1 - share(tile.set.offset.1, natural.1),
            );
        }
        let (dx, dy) = match self.shape {
            Shape::Outline(middle) => middle,
            _ => ((0.5 - anchor.0) * size.0, (0.5 - anchor.1) * size.1),
        };
        let (sine, cosine) = self.degrees.to_radians().sin_cos();
        let middle = (position.0 + dx * cosine - dy * sine, position.1 + dx * sine + dy * cosine);
        let (sine, cosine) = if fills { (sine.abs(), cosine.abs()) } else { (0.0, 0.0) };
        Area {
            columns: covered(middle.0 / cell.0, (size.0 * cosine + size.1 * sine) / cell.0),
            rows: covered(middle.1 / cell.1, (size.0 * sine + size.1 * cosine) / cell.1),
        }
    }
}

/// Returns by how many cells a tile of a tile layer lies to the right of its own and below it.
///
/// Tiled draws it from the bottom left corner of its cell, moved by the layer's and the tileset's
/// offsets. It keeps its cell as long as it covers that, and else takes the nearest that it covers.
pub(super) fn shift_of(tile: &SetTile, layer_offset: Point, cell: Point) -> (i64, i64) {
    let (width, height) = tile.size();
    let (right, down) = tile.set.offset;
    let nearest = |cells: Range<i64>| 0.clamp(cells.start, cells.end - 1);
    let mut shift =
        (whole((layer_offset.0 / cell.0).round()), whole((layer_offset.1 / cell.1).round()));
    if (right, down) != (0.0, 0.0) {
        shift.0 += nearest(covered((right + width / 2.0) / cell.0, width / cell.0));
        shift.1 += nearest(covered(1.0 + (down - height / 2.0) / cell.1, height / cell.1));
    }
    shift
}

/// Returns the middle of the smallest rectangle around points that are written as `x,y x,y`.
fn middle_of(points: &str) -> Point {
    let middle = |axis: usize| {
        let values = || {
            points
                .split_whitespace()
                .filter_map(|point| point.split(',').nth(axis)?.parse::<f32>().ok())
        };
        values()
            .reduce(f32::min)
            .zip(values().reduce(f32::max))
            .map_or(0.0, |(least, most)| least.midpoint(most))
    };
    (middle(0), middle(1))
}

fn covered(middle: f32, size: f32) -> Range<i64> {
    let cells = whole((middle - size / 2.0).round())..whole((middle + size / 2.0).round());
    if cells.is_empty() { whole(middle)..whole(middle) + 1 } else { cells }
}

/// Rounds a number of cells down, and keeps it small enough to add without overflow.
fn whole(cells: f32) -> i64 {
    i64::from(cells.floor() as i32)
}
