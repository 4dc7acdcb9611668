//! The map that is known to be valid.

mod from_grid;
mod invalid;
#[cfg(feature = "serde")]
mod stored;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
pub use invalid::InvalidMap;

use crate::enemies::Mover;
use crate::enemies::Referee;
use crate::grid::{
    Assumption, Definition, Direction, Grid, MapOptions, Position, Tile, UnknownLetter,
};
use crate::lint::{self, FixSafety, Settings};
use crate::reach::{self, Distances, Reachability};
use crate::text::Document;

/// A map that can be won: a rectangle closed by walls, whose one player can reach every
/// collectible and an exit. Cloning is cheap.
///
/// `Display` writes it as `.ber` text, with each tile's own [`letter`](Self::letter).
#[derive(Clone, Debug)]
pub struct Map {
    grid: Arc<Grid>,
    options: MapOptions,
    player: usize,
    exit: usize,
    /// How each enemy behaves, in reading order.
    enemy_definitions: Arc<[Definition]>,
    reachability: Arc<OnceLock<Reachability>>,
}

impl Map {
    /// Reads a map by the strict rules of the format.
    ///
    /// # Errors
    /// With every fault, if the document breaks a rule whose default level is an error.
    pub fn read(document: &Document, options: &MapOptions) -> Result<Self, InvalidMap> {
        match lint::valid_grid(document, options) {
            Ok(grid) => Ok(Self::from_valid(grid, options.clone())),
            Err(diagnostics) => Err(InvalidMap { diagnostics }),
        }
    }

    /// Reads a map, and forgives every fault that has a safe fix, such as a byte-order
    /// mark or a blank last line.
    ///
    /// # Errors
    /// As for [`read`](Self::read), if any other fault is left.
    pub fn read_lenient(document: &Document, options: &MapOptions) -> Result<Self, InvalidMap> {
        Self::read(document, options).or_else(|invalid| {
            lint::fix(document, &Settings::new(options.clone()), FixSafety::Safe)
                .and_then(|fixed| Self::read(&fixed, options).ok())
                .ok_or(invalid)
        })
    }

    /// The caller has proved that `grid` is valid under `options`.
    pub(crate) fn from_valid(grid: Grid, options: MapOptions) -> Self {
        let first = |tile| grid.find(tile).next().expect("a valid map has a player and an exit");
        let (player, exit) = (first(Tile::Player), first(Tile::Exit));
        let enemy_definitions = grid.enemy_definitions(&options).into();
        let mut map = Self {
            grid: Arc::new(grid),
            options,
            player,
            exit,
            enemy_definitions,
            reachability: Arc::default(),
        };
        if map.has_several_exits() {
            let reachable =
                map.grid.find(Tile::Exit).find(|&exit| map.is_reachable(map.grid.position(exit)));
            map.exit = reachable.unwrap_or(exit);
        }
        map
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.grid.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.grid.height()
    }

    /// The options that the map was read with.
    pub fn options(&self) -> &MapOptions {
        &self.options
    }

    /// The tile at `position`; `None` outside the map.
    pub fn tile(&self, position: Position) -> Option<Tile> {
        self.grid.tile(position)
    }

    /// The letter that the tile at `position` is written with; `None` outside the map.
    pub fn letter(&self, position: Position) -> Option<char> {
        Some(self.grid.letter(self.grid.index(position)?, &self.options))
    }

    /// Every tile with its position, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Position, Tile)> {
        (0..self.grid.len()).map(|index| (self.grid.position(index), self.grid.at(index)))
    }

    /// Where the player starts.
    pub fn player(&self) -> Position {
        self.grid.position(self.player)
    }

    /// Where the exit is. Of [several](MapOptions::with_several_exits), it is the first in reading
    /// order that the player can reach.
    pub fn exit(&self) -> Position {
        self.grid.position(self.exit)
    }

    /// Where all exits are, in reading order. The player may be unable to reach some of them.
    pub fn exits(&self) -> impl Iterator<Item = Position> {
        self.positions(Tile::Exit)
    }

    /// Where the collectibles are, in reading order. There is at least one.
    pub fn collectibles(&self) -> impl Iterator<Item = Position> {
        self.positions(Tile::Collectible)
    }

    /// Where the enemies start, in reading order.
    pub fn enemies(&self) -> impl Iterator<Item = Position> {
        self.positions(Tile::Enemy)
    }

    /// How each letter of the map's enemies is taken to move. It is empty if there is no enemy.
    pub fn assumptions(&self) -> Vec<Assumption> {
        Assumption::all_of(&self.grid, &self.options)
    }

    /// Returns the letters in the map that nobody has explained, in order.
    pub fn unknown_letters(&self) -> Vec<UnknownLetter> {
        UnknownLetter::all_of(&self.grid, &self.options)
    }

    /// Returns whether each enemy is taken to move [exactly](Definition::is_exact) as ours does.
    pub fn has_exact_enemies(&self) -> bool {
        self.enemy_definitions().iter().all(|enemy| enemy.is_exact())
    }

    /// Returns whether an enemy moves at random, so that a game depends on its seed.
    pub fn uses_seed(&self) -> bool {
        self.enemy_definitions.iter().any(|enemy| enemy.moves().uses_seed())
    }

    /// The tiles that the enemy which starts at `enemy` may come to, with any seed and whatever the
    /// player does. There are none if no enemy starts there.
    pub fn beat(&self, enemy: Position) -> impl Iterator<Item = Position> {
        let mut tiles = FixedBitSet::new();
        if let Some(start) = self.grid.index(enemy)
            && self.grid.at(start) == Tile::Enemy
        {
            let definition = self.options.enemy(self.grid.letter(start, &self.options));
            let is_alone = self.enemy_definitions.len() == 1;
            tiles = Mover::new(definition, is_alone).beat(&self.grid, start);
        }
        tiles.into_ones().map(|index| self.grid.position(index))
    }

    /// Whether the player can walk to `position`. The first call takes time in
    /// proportion to the map's size, and later calls are instant. No enemy is in the way here, not even
    /// one that [blocks the path rules](Definition::blocks_path).
    pub fn is_reachable(&self, position: Position) -> bool {
        let check = || Reachability::past_enemies(&self.grid, self.options.locked_exit());
        self.reachability.get_or_init(check).is_reachable(position)
    }

    /// The fewest steps from one tile to another; `None` if there is no way.
    ///
    /// Walls and hazards block. An exit that [blocks](crate::LockedExit::Blocks) can start or
    /// end a path, but is never crossed.
    pub fn shortest_path(&self, from: Position, to: Position) -> Option<Vec<Direction>> {
        reach::shortest_path(
            &self.grid,
            self.options.locked_exit(),
            self.grid.index(from)?,
            self.grid.index(to)?,
        )
    }

    /// The fewest steps from `from` to every tile, by the rules of
    /// [`shortest_path`](Self::shortest_path).
    pub fn distances(&self, from: Position) -> Distances {
        Distances::new(&self.grid, self.options.locked_exit(), self.grid.index(from), None)
    }

    /// Its tiles. Clone them to change the map.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns the indexes of the player and the exit.
    pub(crate) fn ends(&self) -> (usize, usize) {
        (self.player, self.exit)
    }

    pub(crate) fn has_several_exits(&self) -> bool {
        self.options.several_exits() && self.grid.find(Tile::Exit).nth(1).is_some()
    }

    pub(crate) fn referee(&self) -> Referee<'_> {
        Referee::new(self.grid(), &self.enemy_definitions)
    }

    pub(crate) fn enemy_definitions(&self) -> &[Definition] {
        &self.enemy_definitions
    }

    fn positions(&self, tile: Tile) -> impl Iterator<Item = Position> {
        self.grid.find(tile).map(|index| self.grid.position(index))
    }
}

/// Reads a map of the mandatory dialect, strictly.
impl FromStr for Map {
    type Err = InvalidMap;

    fn from_str(text: &str) -> Result<Self, InvalidMap> {
        Self::read(&text.into(), &MapOptions::default())
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&from_grid::text_with_letters(&self.grid, &self.options))
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
            && self.options == other.options
            && (0..self.grid.len()).all(|index| {
                self.grid.unusual_letter(index, &self.options)
                    == other.grid.unusual_letter(index, &other.options)
            })
    }
}

impl Eq for Map {}

impl Hash for Map {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.width(), self.grid.codes()).hash(state);
    }
}
