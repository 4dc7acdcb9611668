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
    /// After a margin of this many pixels. With a negative one, the window cuts the outer wall off.
    After(isize),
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

    /// Returns the fit of a game whose window grows with its map, from the window and the tiles of two maps.
    /// Its margins are found by `score`, which is highest for the right ones.
    pub(crate) fn of_growing_window(
        [small, large]: [((usize, usize), (usize, usize)); 2],
        score: impl Fn(Self) -> usize,
    ) -> Option<Self> {
        let (window, tiles) = large;
        let side = window.0.checked_sub(small.0.0)? / (tiles.0 - small.1.0);
        if side < SMALLEST_SIDE || window.1 != small.0.1 + side * (tiles.1 - small.1.1) {
            return None;
        }
        // The usual margins come last, and so win a tie.
        let margins = |length: usize, tiles: usize| {
            let spare = length as isize - (side * tiles) as isize;
            let usual = [spare, spare / 2, 0].map(|margin| (margin, 11));
            (spare.min(0)..=spare.max(0)).step_by(4).map(|margin| (margin, 10)).chain(usual)
        };
        let mut best = None;
        for (left, across_weight) in margins(window.0, tiles.0) {
            for (top, down_weight) in margins(window.1, tiles.1) {
                let fit = Self {
                    side: Some(side),
                    across: Alignment::After(left),
                    down: Alignment::After(top),
                };
                let points = score(fit) * across_weight * down_weight;
                if best.is_none_or(|(most, _)| points >= most) {
                    best = Some((points, fit));
                }
            }
        }
        best.map(|(_, fit)| fit)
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
            let spare = length.saturating_sub(side * tiles) as isize;
            let (start, side) = match alignment {
                Alignment::Start => (0, side),
                Alignment::Centre => (spare / 2, side),
                Alignment::End => (spare, side),
                Alignment::After(margin) => (margin, side),
                Alignment::Stretched => (0, length / tiles),
            };
            let edge = |index: usize| (index * side).saturating_add_signed(start);
            edge(index)..edge(index + 1)
        };
        [span(self.fit.across, width, columns, tile.x), span(self.fit.down, height, rows, tile.y)]
    }
}

/// Returns the places of the wanted letters in the rows of a map.
pub(super) fn places(rows: &[impl AsRef<[u8]>], is_wanted: impl Fn(u8) -> bool) -> Vec<Position> {
    let mut places = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, &letter) in row.as_ref().iter().enumerate() {
            if is_wanted(letter) {
                places.push(Position::new(x, y));
            }
        }
    }
    places
}
