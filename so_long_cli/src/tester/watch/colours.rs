//! How much of each colour a tile has. That stays much the same while a sprite turns or is animated.

use std::collections::HashMap;
use std::ops::Range;

use super::picture::Picture;

/// A tile is read at this many points along each side, whatever its size.
const POINTS: usize = 20;

/// The colours at the points of one tile, with five bits for each of red, green and blue.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sample(Vec<u16>);

impl Sample {
    /// Reads the inner three quarters of an area, since sprites may overlap their neighbours.
    pub(crate) fn of(picture: &Picture, [columns, rows]: [Range<usize>; 2]) -> Self {
        let point = |span: &Range<usize>, index: usize| {
            span.start + span.len() * (POINTS + 6 * index + 3) / (8 * POINTS)
        };
        let mut colours = Vec::with_capacity(POINTS * POINTS);
        for row in 0..POINTS {
            for column in 0..POINTS {
                let index = point(&rows, row) * picture.width + point(&columns, column);
                let pixel = picture.pixels.get(index).copied().unwrap_or_default();
                colours.push((pixel >> 9 & 0x7C00 | pixel >> 6 & 0x3E0 | pixel >> 3 & 0x1F) as u16);
            }
        }
        Self(colours)
    }

    /// Returns how many points have another colour in the other sample.
    pub(crate) fn difference(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).filter(|(own, other)| own != other).count()
    }

    fn counts(&self) -> Vec<(u16, usize)> {
        let mut colours = self.0.clone();
        colours.sort_unstable();
        colours.chunk_by(u16::eq).map(|same| (same[0], same.len())).collect()
    }
}

/// The most points of each colour that one kind of thing was seen to have.
#[derive(Clone, Default)]
pub(crate) struct Colours(HashMap<u16, usize>);

impl Colours {
    pub(crate) fn add(&mut self, sample: &Sample) {
        self.add_counts(sample.counts());
    }

    /// Adds what a sample has beyond the ground on which the thing stands.
    pub(crate) fn add_beyond(&mut self, sample: &Sample, ground: &Self) {
        self.add_counts(ground.excess(sample));
    }

    /// Returns the colours of a sample that this kind of thing does not explain, with their points.
    pub(crate) fn excess(&self, sample: &Sample) -> Vec<(u16, usize)> {
        let mut counts = sample.counts();
        for (colour, count) in &mut counts {
            *count = count.saturating_sub(self.most(*colour));
        }
        counts
    }

    /// Returns how many of these points this kind of thing explains.
    pub(crate) fn explained(&self, counts: &[(u16, usize)]) -> usize {
        counts.iter().map(|&(colour, count)| count.min(self.most(colour))).sum()
    }

    fn most(&self, colour: u16) -> usize {
        self.0.get(&colour).copied().unwrap_or_default()
    }

    fn add_counts(&mut self, counts: Vec<(u16, usize)>) {
        for (colour, count) in counts {
            let most = self.0.entry(colour).or_default();
            *most = count.max(*most);
        }
    }
}
