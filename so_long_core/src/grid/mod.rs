//! Tiles, positions, the legend, the movement rule, and a rectangle of tiles.

mod assumption;
mod definition;
mod edge;
mod options;
mod position;
mod tile;

pub use assumption::{Assumption, UnknownLetter};
pub use definition::{Definition, Movement};
pub use edge::Edge;
pub use options::{Dialect, MapOptions};
pub use position::{Direction, Position};
pub use tile::{LockedExit, Tile};

use std::borrow::Cow;

use crate::named::InvalidSetting;

/// The largest map, in bytes: 256 MiB.
pub const MAX_MAP_BYTES: usize = 256 << 20;

/// A rectangle of tiles, which may break any other rule of a map. Build a level in it tile
/// by tile, then have [`to_map`](Self::to_map) prove it.
///
/// ```
/// use so_long_core::{Grid, MapOptions, Position, Tile};
///
/// let mut grid = Grid::new(5, 3)?;
/// grid.set(Position::new(1, 1), Tile::Player);
/// let faults = grid.to_map(&MapOptions::default()).unwrap_err();
/// assert_eq!(faults.diagnostics().len(), 2); // No exit, and no collectible.
///
/// grid.set(Position::new(2, 1), Tile::Collectible);
/// grid.set(Position::new(3, 1), Tile::Exit);
/// assert_eq!(grid.to_map(&MapOptions::default())?.to_string(), "11111\n1PCE1\n11111\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A grid that comes from a map also remembers which letter each tile was written with, until that
/// tile is set. `==` compares only the tiles.
#[derive(Clone, Debug)]
pub struct Grid {
    width: usize,
    /// Each byte is a `Tile as u8`, so that memchr and vector code can search them.
    codes: Vec<u8>,
    /// Each tile's letter, or [`USUAL_LETTER`]. Empty while all are usual.
    letters: Vec<char>,
}

/// Stands for the first letter that the options have for a tile.
const USUAL_LETTER: char = '\0';

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.codes == other.codes
    }
}

impl Eq for Grid {}

impl Grid {
    /// An empty room: floor, with walls all around.
    ///
    /// # Errors
    /// If a side is zero, or its text would be over [`MAX_MAP_BYTES`].
    pub fn new(width: usize, height: usize) -> Result<Self, InvalidSetting> {
        if width == 0 || !(1..=MAX_MAP_BYTES / width.saturating_add(1)).contains(&height) {
            return Err(InvalidSetting::GridSize { width, height });
        }
        let mut grid = Self::filled(width, height, Tile::Wall);
        for row in grid.inner_rows() {
            row.fill(Tile::Floor as u8);
        }
        Ok(grid)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.codes.len() / self.width
    }

    /// The tile at `position`; `None` outside the grid.
    pub fn tile(&self, position: Position) -> Option<Tile> {
        self.index(position).map(|index| self.at(index))
    }

    /// Puts `tile` at `position`, and returns the tile that was there. Outside the grid it
    /// changes nothing, and returns `None`.
    pub fn set(&mut self, position: Position, tile: Tile) -> Option<Tile> {
        let index = self.index(position)?;
        let old = self.at(index);
        self.set_at(index, tile);
        Some(old)
    }
}

/// Within the crate, tiles are addressed by their index in reading order.
impl Grid {
    pub(crate) fn filled(width: usize, height: usize, tile: Tile) -> Self {
        Self::from_codes(width, vec![tile as u8; width * height])
    }

    pub(crate) fn from_codes(width: usize, codes: Vec<u8>) -> Self {
        debug_assert!(width > 0 && codes.len().is_multiple_of(width));
        Self { width, codes, letters: Vec::new() }
    }

    /// Returns the codes inside the border, row by row.
    pub(crate) fn inner_rows(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let width = self.width;
        let rows = self.height().saturating_sub(2);
        self.codes
            .chunks_mut(width)
            .skip(1)
            .take(rows)
            .filter_map(move |row| row.get_mut(1..width - 1))
    }

    pub(crate) fn len(&self) -> usize {
        self.codes.len()
    }

    pub(crate) fn codes(&self) -> &[u8] {
        &self.codes
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> Tile {
        Tile::ALL[usize::from(self.codes[index])]
    }

    pub(crate) fn set_at(&mut self, index: usize, tile: Tile) {
        self.codes[index] = tile as u8;
        if let Some(letter) = self.letters.get_mut(index) {
            *letter = USUAL_LETTER;
        }
    }

    /// Remembers that a tile is written with another letter than the usual one.
    pub(crate) fn set_letter(&mut self, index: usize, letter: char) {
        self.letters.resize(self.codes.len(), USUAL_LETTER);
        self.letters[index] = letter;
    }

    /// Returns the letter that a tile was written with, if that is not the usual one and still means
    /// this tile under `options`.
    #[inline]
    pub(crate) fn unusual_letter(&self, index: usize, options: &MapOptions) -> Option<char> {
        let &letter = self.letters.get(index)?;
        (options.tile(letter) == Some(self.at(index))).then_some(letter)
    }

    pub(crate) fn letter(&self, index: usize, options: &MapOptions) -> char {
        self.unusual_letter(index, options).unwrap_or_else(|| options.letter(self.at(index)))
    }

    pub(crate) fn has_unusual_letter(&self, letter: char) -> bool {
        self.letters.contains(&letter)
    }

    /// Returns how each enemy behaves, in reading order.
    pub(crate) fn enemy_definitions(&self, options: &MapOptions) -> Vec<Definition> {
        let usual = options.letter(Tile::Enemy);
        let letter = |index| self.unusual_letter(index, options).unwrap_or(usual);
        self.find(Tile::Enemy).map(|index| options.enemy(letter(index))).collect()
    }

    /// Returns the grid as the path rules see it. A letter that blocks their check is a hazard in it,
    /// because no path leads over either, and wall repair removes neither.
    pub(crate) fn for_path_rules(&self, options: &MapOptions) -> Cow<'_, Self> {
        let mut grid = Cow::Borrowed(self);
        if options.has_path_blockers() {
            for index in self.find(Tile::Enemy).chain(0..self.letters.len()) {
                if options.tile_for_path_rules(self.letter(index, options)) == Some(Tile::Hazard) {
                    grid.to_mut().set_at(index, Tile::Hazard);
                }
            }
        }
        grid
    }

    pub(crate) fn index(&self, at: Position) -> Option<usize> {
        (at.x < self.width && at.y < self.height()).then(|| at.y * self.width + at.x)
    }

    #[inline]
    pub(crate) fn position(&self, index: usize) -> Position {
        Position::new(index % self.width, index / self.width)
    }

    /// Returns the indexes of every `tile`, in reading order.
    pub(crate) fn find(&self, tile: Tile) -> impl Iterator<Item = usize> {
        memchr::memchr_iter(tile as u8, &self.codes)
    }

    pub(crate) fn is_border(&self, index: usize) -> bool {
        let x = index % self.width;
        x == 0 || x + 1 == self.width || index < self.width || index + self.width >= self.len()
    }

    /// Returns the neighbours of any tile, also one on the border.
    pub(crate) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        let at = self.position(index);
        Direction::ALL.into_iter().filter_map(move |direction| self.index(at.step(direction)?))
    }

    /// Returns whether the whole border is walls.
    pub(crate) fn is_closed(&self) -> bool {
        let wall = Tile::Wall as u8;
        let last = self.height() - 1;
        self.codes.chunks(self.width).enumerate().all(|(y, row)| {
            let is_outer = y == 0 || y == last;
            if is_outer {
                row.iter().all(|&code| code == wall)
            } else {
                row[0] == wall && row[self.width - 1] == wall
            }
        })
    }

    /// Returns the neighbours of a tile inside the border, in the order of [`Direction::ALL`].
    #[inline]
    pub(crate) fn around(&self, index: usize) -> [usize; 4] {
        [index - self.width, index + self.width, index - 1, index + 1]
    }
}
