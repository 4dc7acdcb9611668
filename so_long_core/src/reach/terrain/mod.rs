//! A rectangle of tiles as bit masks. It knows the area that the players start in, and the area
//! graph works out the rest from it.

mod builder;
mod editing;

pub(crate) use builder::TerrainBuilder;

use super::flood::Flood;
use super::frame::{align, split};
use super::marks::Marks;
use crate::grid::{LockedExit, Position, Tile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Terrain {
    /// The start area is what the players reach without stepping on an exit or a hazard.
    start_area: Flood,
    /// The places of each kind of tile, indexed by `Tile as usize`. Floor and walls have none.
    marks: [Marks; Tile::ALL.len()],
}

impl Terrain {
    pub(crate) fn width(&self) -> usize {
        self.start_area.frame.width
    }

    pub(crate) fn height(&self) -> usize {
        self.start_area.frame.height
    }

    /// Returns the places of a tile that is neither floor nor wall.
    pub(crate) fn marks(&self, tile: Tile) -> &Marks {
        &self.marks[tile as usize]
    }

    /// Returns the places of marked tiles, in reading order.
    pub(crate) fn places<'a>(&self, tiles: &'a Marks) -> impl Iterator<Item = Position> + use<'a> {
        let frame = self.start_area.frame;
        tiles.bits().map(move |bit| frame.place(bit))
    }

    pub(crate) fn find(&self, tile: Tile) -> impl Iterator<Item = Position> {
        self.places(self.marks(tile))
    }

    /// Marks the given places, which must be in reading order.
    pub(crate) fn marks_at(&self, places: impl Iterator<Item = Position>) -> Marks {
        let mut marks = Marks::default();
        for (word, bit) in places.map(|place| split(self.start_area.frame.bit(place))) {
            marks.push(word, bit);
        }
        marks
    }

    /// Returns whether a path may lead through a tile, if that is no exit.
    pub(crate) fn is_open(&self, place: Position) -> bool {
        self.start_area.is_open(self.start_area.frame.bit(place))
    }

    /// Returns whether a tile is one of the four corners. A piece there is cut off by the walls
    /// beside it, which is the border's fault and not one of the paths as well.
    pub(crate) fn is_corner(&self, Position { x, y }: Position) -> bool {
        let (width, height) = (self.width(), self.height());
        width > 2 && height > 2 && (x == 0 || x + 1 == width) && (y == 0 || y + 1 == height)
    }

    pub(crate) fn is_inside(&self, Position { x, y }: Position) -> bool {
        x > 0 && y > 0 && x + 1 < self.width() && y + 1 < self.height()
    }

    pub(super) fn start_area(&self) -> &Flood {
        &self.start_area
    }

    pub(super) fn into_start_area(self) -> Flood {
        self.start_area
    }

    /// Whether the start area holds every collectible, and touches every exit.
    pub(crate) fn start_area_holds_a_win(&self) -> bool {
        self.start_area.missed(self.marks(Tile::Collectible)).is_empty()
            && self.marks(Tile::Exit).bits().all(|exit| self.start_area.touches(exit))
    }

    /// Returns a copy in which every exit is floor.
    pub(super) fn with_exits_as_floor(&self) -> Self {
        let mut copy = self.clone();
        copy.start_area.seal_all();
        for (word, bits) in std::mem::take(&mut copy.marks[Tile::Exit as usize]).0 {
            copy.start_area.words[word].sealed |= bits;
        }
        copy.start_area.fill_from(self.marks(Tile::Player));
        copy
    }

    /// Returns what a player would reach if every wall inside the border were open.
    pub(crate) fn reach_without_walls(&self, rule: LockedExit) -> Flood {
        let mut opened = self.start_area.clone();
        let frame = self.start_area.frame;
        opened.seal_all();
        for y in 1..frame.height.saturating_sub(1) {
            for x in (1..frame.width.saturating_sub(1)).step_by(64) {
                let inside = u64::MAX >> 64usize.saturating_sub(frame.width - 1 - x);
                align(frame.bit(Position::new(x, y)), inside, |word, bits| {
                    opened.words[word].sealed |= bits
                });
            }
        }
        for &(word, bits) in self.marks(Tile::Hazard).0.iter().chain(&self.marks(Tile::Exit).0) {
            opened.words[word].sealed &= !bits;
        }
        opened.fill_from(self.marks(Tile::Player));
        Self { start_area: opened, marks: self.marks.clone() }.into_reached(rule)
    }
}
