//! What the window shows, tile by tile.

use std::collections::HashMap;
use std::ops::Range;

use so_long_core::Position;

use super::layout::Layout;

/// A tile has changed if more than one in this many of its middle pixels has changed.
const CHANGE: usize = 25;
/// Two tiles look the same if at most one in this many of their pixels differs.
const SAME: usize = 400;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Picture {
    pub(crate) width: usize,
    /// Each pixel is `0xRRGGBB`, row by row.
    pub(crate) pixels: Vec<u32>,
}

impl Picture {
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width)
    }

    /// Returns the pixels in these columns and rows, as far as the window has them.
    pub(crate) fn part(&self, [columns, rows]: [Range<usize>; 2]) -> Self {
        let columns = columns.start.min(self.width - 1)..columns.end.min(self.width);
        let mut pixels = Vec::new();
        for row in self.pixels.chunks(self.width).take(rows.end).skip(rows.start) {
            pixels.extend(&row[columns.clone()]);
        }
        Self { width: columns.len().max(1), pixels }
    }

    pub(crate) fn tile(&self, layout: Layout, tile: Position) -> Self {
        self.part(layout.area(self.size(), tile))
    }

    /// Returns the middle of a tile. Sprites may overlap their neighbours, but not that far.
    pub(crate) fn middle(&self, layout: Layout, tile: Position) -> Self {
        let middle = |span: Range<usize>| span.start + span.len() / 4..span.end - span.len() / 4;
        self.part(layout.area(self.size(), tile).map(middle))
    }

    /// Returns the indexes of the pixels that differ in the other picture.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        (0..self.pixels.len()).filter(|&index| self.pixels.get(index) != other.pixels.get(index))
    }

    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        self.differences(other).count() * SAME <= self.pixels.len()
    }

    /// Returns whether a tile differs in the two pictures.
    pub(crate) fn differs_at(&self, other: &Self, layout: Layout, tile: Position) -> bool {
        let own = self.middle(layout, tile);
        let others = other.middle(layout, tile);
        own.differences(&others).count() * CHANGE > own.pixels.len()
    }

    /// Returns the pixels that differ on or beyond the outer walls, where games draw their counters.
    pub(crate) fn differences_in_frame(&self, other: &Self, layout: Layout) -> Vec<usize> {
        let first = layout.area(self.size(), Position::new(1, 1));
        let last = layout.area(self.size(), Position::new(layout.size.0 - 2, layout.size.1 - 2));
        let is_inside = |index: usize| {
            (first[0].start..last[0].end).contains(&(index % self.width))
                && (first[1].start..last[1].end).contains(&(index / self.width))
        };
        self.differences(other).filter(|&index| !is_inside(index)).collect()
    }

    /// Returns whether most of what `before` showed has given way to one colour. `None` if it
    /// showed nothing else.
    pub(crate) fn has_lost(&self, before: &Self) -> Option<bool> {
        let mut counts = HashMap::new();
        for pixel in self.pixels.iter().step_by(7) {
            *counts.entry(*pixel).or_insert(0_usize) += 1;
        }
        let (blank, _) = counts.into_iter().max_by_key(|&(pixel, count)| (count, pixel))?;
        let drawn = || before.pixels.iter().zip(&self.pixels).filter(|(old, _)| **old != blank);
        let all = drawn().count();
        (all > 0).then(|| 2 * drawn().filter(|(_, new)| **new == blank).count() > all)
    }

    pub(crate) fn to_image(&self) -> image::RgbImage {
        let (width, height) = self.size();
        image::RgbImage::from_fn(width as u32, height as u32, |x, y| {
            let [_, red, green, blue] = self.pixels[y as usize * width + x as usize].to_be_bytes();
            image::Rgb([red, green, blue])
        })
    }
}
