//! A rectangle of tiles as bit masks, with what its players reach. Lint's streaming pass, its
//! rules, wall repair and live validation all ask this.

mod builder;
mod editing;

pub(crate) use builder::TerrainBuilder;

use super::flood::Flood;
use super::frame::{align, split};
use super::marks::Marks;
use crate::grid::{LockedExit, Position, Tile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Terrain {
    /// What the players reach without stepping on an exit.
    inner: Flood,
    /// By `Tile as usize`. Floor and walls have none.
    marks: [Marks; Tile::ALL.len()],
}

impl Terrain {
    pub(crate) fn width(&self) -> usize {
        self.inner.frame.width
    }

    pub(crate) fn height(&self) -> usize {
        self.inner.frame.height
    }

    /// `tile` is neither floor nor wall.
    pub(crate) fn marks(&self, tile: Tile) -> &Marks {
        &self.marks[tile as usize]
    }

    /// In reading order.
    pub(crate) fn places<'a>(&self, tiles: &'a Marks) -> impl Iterator<Item = Position> + use<'a> {
        let frame = self.inner.frame;
        tiles.bits().map(move |bit| frame.place(bit))
    }

    pub(crate) fn find(&self, tile: Tile) -> impl Iterator<Item = Position> {
        self.places(self.marks(tile))
    }

    /// `places` are in reading order.
    pub(crate) fn marks_at(&self, places: impl Iterator<Item = Position>) -> Marks {
        let mut marks = Marks::default();
        places
            .map(|place| split(self.inner.frame.bit(place)))
            .for_each(|(word, bit)| marks.push(word, bit));
        marks
    }

    /// Whether a path may lead through a tile, if that is no exit.
    pub(crate) fn is_open(&self, place: Position) -> bool {
        self.inner.is_open(self.inner.frame.bit(place))
    }

    /// Whether a tile is one of the four corners. A piece there is cut off by the walls beside
    /// it, which is the border's fault and not one of the paths as well.
    pub(crate) fn is_corner(&self, Position { x, y }: Position) -> bool {
        let (width, height) = (self.width(), self.height());
        width > 2 && height > 2 && (x == 0 || x + 1 == width) && (y == 0 || y + 1 == height)
    }

    pub(crate) fn is_inside(&self, Position { x, y }: Position) -> bool {
        x > 0 && y > 0 && x + 1 < self.width() && y + 1 < self.height()
    }

    /// The collectibles that no player gets to without crossing an exit.
    pub(crate) fn behind_exits(&self) -> Marks {
        self.inner.missed(self.marks(Tile::Collectible))
    }

    /// Whether a player gets beside every exit without crossing one.
    pub(crate) fn reaches_exits(&self) -> bool {
        self.marks(Tile::Exit).bits().all(|exit| self.inner.touches(exit))
    }

    /// The tiles that a player can step on, exits included.
    pub(crate) fn reach(&self, rule: LockedExit) -> Flood {
        with_exits(self.inner.clone(), self.marks(Tile::Exit), rule)
    }

    pub(crate) fn into_reach(self, rule: LockedExit) -> Flood {
        with_exits(self.inner, &self.marks[Tile::Exit as usize], rule)
    }

    /// What a player would reach if every wall inside the border were open.
    pub(crate) fn reach_without_walls(&self, rule: LockedExit) -> Flood {
        let (mut opened, frame) = (self.inner.clone(), self.inner.frame);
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
        with_exits(opened, self.marks(Tile::Exit), rule)
    }
}

fn with_exits(mut flood: Flood, exits: &Marks, rule: LockedExit) -> Flood {
    let mut entered = Marks::default();
    exits
        .bits()
        .filter(|&exit| flood.touches(exit))
        .map(split)
        .for_each(|(word, bit)| entered.push(word, bit));
    if rule.crosses(Tile::Exit) {
        exits.0.iter().for_each(|&(word, bits)| flood.words[word].sealed |= bits);
        flood.fill_from(&entered);
    } else {
        entered.0.iter().for_each(|&(word, bits)| flood.words[word].reached |= bits);
    }
    flood
}
