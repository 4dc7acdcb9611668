//! What one of a game's own letters is, and how it behaves.

use super::{Direction, Tile};
use crate::named::{InvalidSetting, names};

/// How an enemy chooses its next step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Movement {
    /// It goes straight on, and turns at random where it cannot.
    #[default]
    Roam,
    /// It walks along one row or column, and turns round at each end.
    Patrol,
    /// It takes each step at random.
    Random,
    /// It steps straight towards the player, and does not look for a way around a wall.
    Chase,
    /// It follows a shortest way to the player.
    Hunt,
}

names!(Movement, "movement", {
    Roam => "roam",
    Patrol => "patrol",
    Random => "random",
    Chase => "chase",
    Hunt => "hunt",
});

impl Movement {
    /// A sentence that explains it. The wording may change between releases.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Roam => "It goes straight on, and turns at random at a wall.",
            Self::Patrol => "It walks along one row or column, and turns round at each end.",
            Self::Random => "It takes each step at random.",
            Self::Chase => "It steps straight towards the player, and gets stuck behind walls.",
            Self::Hunt => "It follows a shortest way to the player, around walls.",
        }
    }

    /// Whether it draws random numbers, so that the game depends on its seed.
    pub fn uses_seed(self) -> bool {
        matches!(self, Self::Roam | Self::Random)
    }
}

/// What a letter stands for, and how it behaves: a table under `[legend]`, without its sprite.
///
/// ```
/// use so_long_core::{Definition, Direction, MapOptions, Movement, Tile};
///
/// let guard = Definition::new(Tile::Enemy)
///     .with_moves(Movement::Patrol)
///     .with_first(Direction::Down)
///     .with_stopped_by(Tile::Collectible, true);
/// let options = MapOptions::default().with_definition('G', guard)?;
/// assert_eq!(options.definition('G'), Some(guard));
/// # Ok::<(), so_long_core::InvalidSetting>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "StoredDefinition", from = "StoredDefinition"))]
pub struct Definition {
    tile: Tile,
    moves: Option<Movement>,
    first: Option<Direction>,
    /// A bit for each tile that stops the enemy, at `Tile as u8`.
    stopped_by: u8,
    blocks_path: bool,
    is_unknown: bool,
    is_inexact: bool,
}

impl Definition {
    /// The tiles that can stop an enemy, besides walls.
    pub const STOPPERS: &[Tile] = &[Tile::Collectible, Tile::Exit, Tile::Hazard, Tile::Enemy];

    /// A letter that behaves as its tile does by default.
    pub fn new(tile: Tile) -> Self {
        Self {
            tile,
            moves: None,
            first: None,
            stopped_by: 0,
            blocks_path: false,
            is_unknown: false,
            is_inexact: false,
        }
    }

    /// Creates a letter that the game takes, though nobody has said what it is. It counts as floor,
    /// and a map that holds it gets no verdict with its enemies alive.
    pub fn unknown() -> Self {
        Self { is_unknown: true, ..Self::new(Tile::Floor) }
    }

    /// Returns whether nobody has said what the letter is.
    pub fn is_unknown(self) -> bool {
        self.is_unknown
    }

    /// Returns what the letter is called in `so_long.toml`: its tile's name, or `unknown`.
    pub fn name(self) -> &'static str {
        if self.is_unknown { "unknown" } else { self.tile.name() }
    }

    /// Returns the letter that a [`name`](Self::name) stands for.
    #[cfg(feature = "project")]
    pub(crate) fn from_name(name: &str) -> Result<Self, InvalidSetting> {
        let known =
            Vec::from_iter(Tile::ALL.iter().map(|&tile| Self::new(tile)).chain([Self::unknown()]));
        let found = known.iter().copied().find(|definition| definition.name() == name);
        found.ok_or_else(|| {
            InvalidSetting::unknown(
                "tile",
                name,
                &Vec::from_iter(known.into_iter().map(Self::name)),
            )
        })
    }

    /// Returns whether its [`name`](Self::name) says all there is to say.
    pub fn is_plain(self) -> bool {
        self == Self { is_unknown: self.is_unknown, ..Self::new(self.tile) }
    }

    /// Sets how an enemy moves. Any movement but a patrol forgets the first direction.
    #[must_use]
    pub fn with_moves(mut self, moves: Movement) -> Self {
        self.moves = Some(moves);
        if moves != Movement::Patrol {
            self.first = None;
        }
        self
    }

    /// Sets the direction in which a patrol starts.
    #[must_use]
    pub fn with_first(mut self, first: Direction) -> Self {
        self.first = Some(first);
        self
    }

    /// Sets whether one of the [`STOPPERS`](Self::STOPPERS) stops an enemy. A collectible does so
    /// only until it is taken.
    #[must_use]
    pub fn with_stopped_by(mut self, tile: Tile, stops: bool) -> Self {
        self.stopped_by &= !(1 << tile as u8);
        self.stopped_by |= u8::from(stops) << tile as u8;
        self
    }

    /// Sets whether the path rules take an enemy's start, or an unknown letter, for a wall. Many
    /// games' checks do.
    #[must_use]
    pub fn with_blocks_path(mut self, blocks_path: bool) -> Self {
        self.blocks_path = blocks_path;
        self
    }

    /// Sets whether the game's enemy takes exactly the steps that ours does. If it does not, nothing is
    /// called impossible because of it.
    #[must_use]
    pub fn with_exact(mut self, is_exact: bool) -> Self {
        self.is_inexact = !is_exact;
        self
    }

    /// Returns whether the game's enemy takes exactly the steps that ours does. That is the default.
    pub fn is_exact(self) -> bool {
        !self.is_inexact
    }

    /// The tile.
    pub fn tile(self) -> Tile {
        self.tile
    }

    /// How an enemy moves. If nobody has said so, it roams.
    pub fn moves(self) -> Movement {
        self.moves.unwrap_or_default()
    }

    /// Whether the movement was set, and is not just the default.
    pub fn declares_movement(self) -> bool {
        self.moves.is_some()
    }

    /// The direction in which a patrol starts. The default is right.
    pub fn first(self) -> Direction {
        self.first.unwrap_or(Direction::Right)
    }

    /// Whether `tile` stops an enemy. A wall always does.
    pub fn is_stopped_by(self, tile: Tile) -> bool {
        tile == Tile::Wall || self.stopped_by >> tile as u8 & 1 == 1
    }

    /// The [`STOPPERS`](Self::STOPPERS) that stop an enemy.
    pub fn stopped_by(self) -> impl Iterator<Item = Tile> {
        Self::STOPPERS.iter().copied().filter(move |&tile| self.is_stopped_by(tile))
    }

    /// Returns whether the path rules take the letter for a wall.
    pub fn blocks_path(self) -> bool {
        self.blocks_path
    }

    /// Says how an enemy moves, such as `chases the player (stopped by: exit)`. The wording may
    /// change between releases.
    pub fn movement_in_words(self) -> String {
        let mut words = match self.moves() {
            Movement::Roam => "roams".to_owned(),
            Movement::Patrol => format!("patrols, first {}", self.first()),
            Movement::Random => "steps at random".to_owned(),
            Movement::Chase => "chases the player".to_owned(),
            Movement::Hunt => "hunts the player".to_owned(),
        };
        let stoppers = Vec::from_iter(self.stopped_by().map(Tile::name));
        if !stoppers.is_empty() {
            words += &format!(" (stopped by: {})", stoppers.join(", "));
        }
        if self.is_inexact {
            words += ", but not exactly as ours does";
        }
        words
    }

    /// Returns the first direction only if it was set.
    #[cfg(feature = "project")]
    pub(crate) fn declared_first(self) -> Option<Direction> {
        self.first
    }

    /// Returns whether an enemy's steps depend on what the player does.
    pub(crate) fn reacts(self) -> bool {
        matches!(self.moves(), Movement::Chase | Movement::Hunt)
            || self.is_stopped_by(Tile::Collectible)
    }

    /// Fails if a setting does not apply to the tile or to the movement.
    pub(crate) fn check(self) -> Result<(), InvalidSetting> {
        let is_unknown_blocker = self == Self::unknown().with_blocks_path(true);
        if self.tile != Tile::Enemy && !self.is_plain() && !is_unknown_blocker {
            Err(InvalidSetting::NotAnEnemy { tile: self.tile.name() })
        } else if self.first.is_some() && self.moves() != Movement::Patrol {
            Err(InvalidSetting::FirstWithoutPatrol)
        } else if self.stopped_by.count_ones() as usize != self.stopped_by().count() {
            Err(InvalidSetting::NotAStopper)
        } else {
            Ok(())
        }
    }
}

/// A definition as serde stores it.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct StoredDefinition {
    tile: Tile,
    moves: Option<Movement>,
    first: Option<Direction>,
    stopped_by: Vec<Tile>,
    blocks_path: bool,
    #[serde(default)]
    is_unknown: bool,
    #[serde(default)]
    is_inexact: bool,
}

#[cfg(feature = "serde")]
impl From<Definition> for StoredDefinition {
    fn from(definition: Definition) -> Self {
        let Definition { tile, moves, first, blocks_path, is_unknown, is_inexact, .. } = definition;
        Self {
            tile,
            moves,
            first,
            stopped_by: definition.stopped_by().collect(),
            blocks_path,
            is_unknown,
            is_inexact,
        }
    }
}

#[cfg(feature = "serde")]
impl From<StoredDefinition> for Definition {
    fn from(stored: StoredDefinition) -> Self {
        let StoredDefinition {
            tile,
            moves,
            first,
            stopped_by,
            blocks_path,
            is_unknown,
            is_inexact,
        } = stored;
        let tile = if is_unknown { Tile::Floor } else { tile };
        let unstopped =
            Self { tile, moves, first, stopped_by: 0, blocks_path, is_unknown, is_inexact };
        stopped_by.into_iter().fold(unstopped, |all, tile| all.with_stopped_by(tile, true))
    }
}
