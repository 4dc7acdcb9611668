//! Where a map's tiles lie in a window that may also hold a margin or a status bar.

use std::ops::Range;

use so_long_core::Position;

/// No game's tiles are smaller than this many pixels.
const SMALLEST_SIDE: usize = 8;

/// Where the map lies along one side of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Alignment {
    #[default]
    Start,
    Centre,
    End,
    Stretched,
}

/// How a game puts any map into its window. By default, the map fills it from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fit {
    /// A tile's side in pixels. `None` is the largest with which the map fits.
    side: Option<usize>,
    across: Alignment,
    down: Alignment,
}

impl Fit {
    /// Returns each way in which so many columns and rows may lie in a window, the likeliest first.
    pub(crate) fn candidates(window: (usize, usize), tiles: (usize, usize)) -> Vec<Self> {
        use Alignment::{Centre, End, Start, Stretched};
        let mut fits = Vec::new();
        for alignment in [Start, End, Centre, Stretched] {
            fits.push(Self { side: None, across: alignment, down: alignment });
        }
        let mut sides = Vec::from_iter(SMALLEST_SIDE..(window.0 / tiles.0).min(window.1 / tiles.1));
        let has_even_margin = |side| window.0 - side * tiles.0 == window.1 - side * tiles.1;
        sides.sort_by_key(|&side| (!has_even_margin(side), side % 8 != 0));
        for side in sides {
            for across in [Centre, Start, End] {
                fits.extend([Centre, Start, End].map(|down| Self {
                    side: Some(side),
                    across,
                    down,
                }));
            }
        }
        fits
    }
}

/// The columns and rows of the map on show, and where they lie.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) size: (usize, usize),
    pub(crate) fit: Fit,
}

impl Layout {
    /// Returns the columns and rows of pixels of one tile, in a window of this width and height.
    pub(crate) fn area(self, (width, height): (usize, usize), tile: Position) -> [Range<usize>; 2] {
        let (columns, rows) = self.size;
        let side = self.fit.side.unwrap_or((width / columns).min(height / rows));
        let span = |alignment, length: usize, tiles: usize, index: usize| {
            let spare = length.saturating_sub(side * tiles);
            let (start, side) = match alignment {
                Alignment::Start => (0, side),
                Alignment::Centre => (spare / 2, side),
                Alignment::End => (spare, side),
                Alignment::Stretched => (0, length / tiles),
            };
            start + index * side..start + (index + 1) * side
        };
        [span(self.fit.across, width, columns, tile.x), span(self.fit.down, height, rows, tile.y)]
    }
}
