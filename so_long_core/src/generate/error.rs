//! Why a map cannot be generated.

use std::fmt;

use super::MAX_TILES;
use crate::grid::Tile;
use crate::lint::Diagnostic;
use crate::text::count;

/// Why a [`Generator`](super::Generator) has no map. `Display` says what to change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A map of these columns and rows has more than [`MAX_TILES`].
    TooLarge(usize, usize),
    /// A map of these columns and rows has no room for a player, a collectible and an exit.
    TooSmall(usize, usize),
    /// No collectible was asked for.
    NoCollectible,
    /// Enemies or hazards were asked for, and no character stands for that tile.
    NoLetter(Tile),
    /// More pieces were asked for than there are tiles.
    Crowded {
        /// The columns and rows.
        size: (usize, usize),
        /// The collectibles asked for.
        collectibles: usize,
        /// The enemies asked for.
        enemies: usize,
        /// The hazards asked for.
        hazards: usize,
    },
    /// Each layout that was tried has a way cut off by a hazard, or by an enemy that blocks the path.
    CutOff,
    /// Each layout that was tried breaks a rule. This is the first such fault.
    BreaksRule(Box<Diagnostic>),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
Self::TooLarge(width, height) => write!(f, "{width}×{height} is more than the {MAX_TILES} tiles (4096×4096) that can be generated"),
Self::TooSmall(width, height) => write!(f, "{width}×{height} has no room for a player, a collectible and an exit inside its walls; the smallest maps are 5×3 and 3×5"),
Self::NoCollectible => f.write_str("a map needs at least one collectible"),
Self::NoLetter(Tile::Enemy) => f.write_str("no character stands for an enemy; choose the bonus dialect or an enemy letter"),
Self::NoLetter(tile) => write!(f, "no character stands for a {tile}; choose a {tile} letter"),
Self::Crowded { size: (width, height), collectibles, enemies, hazards } => {
write!(f, "{} and {}", count(collectibles, "collectible"), count(enemies, "enemy"))?;
if hazards > 0 { write!(f, ", with {},", count(hazards, "hazard"))?; }
let room = (width.saturating_sub(2) * height.saturating_sub(2)).saturating_sub(2);
write!(f, " do not fit: {width}×{height} has {} beside the player and the exit", count(room, "tile"))
}
Self::CutOff => f.write_str("the hazards, and the enemies that block the path, do not fit without cutting a way off; ask for fewer, or for a larger map"),
Self::BreaksRule(ref fault) => write!(f, "no map was found that passes the project's rules: {} [{}]; ask for another size or other counts", fault.message(), fault.rule()),
}
    }
}

impl std::error::Error for Error {}
