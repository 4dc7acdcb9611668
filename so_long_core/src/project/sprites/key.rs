//! What a config can name a picture for.

use std::fmt;

use crate::grid::{Direction, Edge, Tile};
use crate::named::InvalidSetting;
#[cfg(feature = "render")]
use crate::render::Sprite;

/// The one key of `[textures]` that names a colour, and no file.
pub(crate) const TRANSPARENT: &str = "transparent";

/// What a picture is for: a key of `[textures]`, or the `sprite` of a letter's table.
///
/// `Display` gives the key as it is written, such as `player-up`, or the letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum TextureKey {
    /// A tile. Its picture also serves for each facing that has none.
    Tile(Tile),
    /// The player, facing one way.
    Player(Direction),
    /// An enemy, facing one way.
    Enemy(Direction),
    /// The exit, once it has opened.
    OpenExit,
    /// One letter, with the tile that it stands for.
    Letter(char, Tile),
    /// The wall on one side or corner of the border.
    Wall(Edge),
}

impl TextureKey {
    /// The tile that the picture shows.
    pub fn tile(self) -> Tile {
        match self {
            Self::Tile(tile) | Self::Letter(_, tile) => tile,
            Self::Player(_) => Tile::Player,
            Self::Enemy(_) => Tile::Enemy,
            Self::OpenExit => Tile::Exit,
            Self::Wall(_) => Tile::Wall,
        }
    }

    /// Returns whether it can have several frames. The ground and the closed exit stand still.
    pub fn can_move(self) -> bool {
        self == Self::OpenExit || !matches!(self.tile(), Tile::Floor | Tile::Wall | Tile::Exit)
    }

    /// The sprite that the picture replaces.
    #[cfg(feature = "render")]
    pub fn sprite(self) -> Sprite {
        match self {
            Self::Tile(tile) => Sprite::Tile(tile),
            Self::Player(facing) => Sprite::Player(facing, 0),
            Self::Enemy(facing) => Sprite::Enemy(facing, 0),
            Self::OpenExit => Sprite::OpenExit(0),
            Self::Wall(edge) => Sprite::Wall(edge),
            Self::Letter(letter, _) => Sprite::Letter(letter, Direction::Down, 0),
        }
    }

    /// Returns the keys of `[textures]` that belong to a tile, with the tile's own key first.
    pub fn all_of(tile: Tile) -> Vec<Self> {
        let mut keys = vec![Self::Tile(tile)];
        match tile {
            Tile::Player => keys.extend(Direction::ALL.map(Self::Player)),
            Tile::Enemy => keys.extend(Direction::ALL.map(Self::Enemy)),
            Tile::Exit => keys.push(Self::OpenExit),
            Tile::Wall => keys.extend(Edge::ALL.iter().copied().map(Self::Wall)),
            _ => {}
        }
        keys
    }

    /// Reads a key of `[textures]`.
    pub(crate) fn from_name(name: &str) -> Result<Self, InvalidSetting> {
        let keys = Vec::from_iter(Tile::ALL.iter().flat_map(|&tile| Self::all_of(tile)));
        let names = Vec::from_iter(keys.iter().map(Self::to_string));
        if let Some(index) = names.iter().position(|known| known == name) {
            return Ok(keys[index]);
        }
        let known = Vec::from_iter(names.iter().map(String::as_str).chain([TRANSPARENT]));
        Err(InvalidSetting::unknown("tile", name, &known))
    }
}

impl fmt::Display for TextureKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tile(tile) => write!(f, "{tile}"),
            Self::Player(facing) => write!(f, "player-{facing}"),
            Self::Enemy(facing) => write!(f, "enemy-{facing}"),
            Self::OpenExit => f.write_str("exit-open"),
            Self::Wall(edge) => write!(f, "wall-{edge}"),
            Self::Letter(letter, _) => write!(f, "{letter}"),
        }
    }
}
