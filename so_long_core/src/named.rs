//! Enums that users spell out in flags and config files.

use std::fmt;

use crate::text::{Symbol, quoted};

/// A value that a setting cannot take. `Display` says what would do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InvalidSetting {
    /// A word names none of the values of its setting.
    UnknownName {
        /// What was to be named, such as `dialect`.
        kind: &'static str,
        /// The word.
        found: String,
        /// The words that would do.
        known: Vec<String>,
    },
    /// A word names no rule.
    UnknownRule {
        /// The word.
        found: String,
        /// The rule that was probably meant.
        nearest: Option<&'static str>,
    },
    /// A word names neither a verdict nor a rule. The source is the failure to read it as a rule.
    UnknownVerdict(Box<Self>),
    /// A control character cannot be a tile.
    Unprintable {
        /// The character.
        letter: char,
    },
    /// The dialect uses a character for something else.
    Taken {
        /// The character.
        letter: char,
        /// The name of its tile in the dialect.
        tile: &'static str,
        /// The name of the dialect.
        dialect: &'static str,
    },
    /// A letter is listed both as an enemy and as a hazard.
    EnemyAndHazard {
        /// The character.
        letter: char,
    },
    /// A letter that is no enemy was given an enemy's behaviour.
    NotAnEnemy {
        /// The name of the letter's tile.
        tile: &'static str,
    },
    /// An enemy that does not patrol was given a first direction.
    FirstWithoutPatrol,
    /// An enemy was said to be stopped by a tile that cannot stop one.
    NotAStopper,
    /// A grid would be empty or too large.
    GridSize {
        /// Its columns.
        width: usize,
        /// Its rows.
        height: usize,
    },
}

impl InvalidSetting {
    pub(crate) fn unknown(kind: &'static str, found: &str, known: &[&str]) -> Self {
        Self::UnknownName {
            kind,
            found: found.to_owned(),
            known: known.iter().map(|&name| name.to_owned()).collect(),
        }
    }
}

impl fmt::Display for InvalidSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName { kind, found, known } => {
                write!(f, "unknown {kind} {}; expected one of: {}", quoted(found), known.join(", "))
            }
            Self::UnknownRule { found, nearest: Some(rule) } => {
                write!(f, "unknown rule {}; did you mean `{rule}`?", quoted(found))
            }
            Self::UnknownRule { found, nearest: None } => {
                write!(f, "unknown rule {}; `so_long rules` lists them", quoted(found))
            }
            Self::UnknownVerdict(as_rule) => {
                write!(f, "expected `valid`, `invalid` or a rule: {as_rule}")
            }
            Self::Unprintable { letter } => write!(f, "{} cannot be a tile", Symbol::Char(*letter)),
            Self::Taken { letter, tile, dialect } => write!(
                f,
                "{} is already the {tile} of the {dialect} dialect; choose another character",
                Symbol::Char(*letter)
            ),
            Self::EnemyAndHazard { letter } => {
                write!(f, "{} cannot be both an enemy and a hazard", Symbol::Char(*letter))
            }
            Self::NotAnEnemy { tile } => {
                write!(f, "only an enemy moves or blocks the path check, and this is the {tile}")
            }
            Self::FirstWithoutPatrol => {
                f.write_str("a first direction is only for the movement `patrol`")
            }
            Self::NotAStopper => f.write_str(
                "only a collectible, an exit, a hazard or an enemy can be said to stop an enemy",
            ),
            Self::GridSize { width, height } => write!(
                f,
                "a grid cannot be {width}×{height}: it needs a tile, and must fit in 256 MiB"
            ),
        }
    }
}

impl std::error::Error for InvalidSetting {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::UnknownVerdict(as_rule) => Some(as_rule),
            _ => None,
        }
    }
}

/// The `version` of a stored value. It is 1, and reading refuses any other.
#[cfg(feature = "serde")]
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub(crate) struct FirstVersion;

#[cfg(feature = "serde")]
impl From<FirstVersion> for u32 {
    fn from(_: FirstVersion) -> Self {
        1
    }
}

#[cfg(feature = "serde")]
impl TryFrom<u32> for FirstVersion {
    type Error = &'static str;

    fn try_from(version: u32) -> Result<Self, Self::Error> {
        if version == 1 { Ok(Self) } else { Err("this was stored by a later release of so_long") }
    }
}

/// Serializes a type as its `Display` text, and reads it back with `FromStr`.
macro_rules! serde_as_name {
    ($type:ident) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Gives an enum `ALL`, `name`, `Display`, `FromStr` and serde from one list of names.
macro_rules! names {
    ($type:ident, $kind:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            /// Every value. Later releases may add more.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name used in flags and in `so_long.toml`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::named::InvalidSetting;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(Self::Err::unknown($kind, name, &[$($name),+])),
                }
            }
        }

        $crate::named::serde_as_name!($type);
    };
}

pub(crate) use {names, serde_as_name};
