//! What a verdict about enemies takes for granted.

use std::collections::BTreeSet;
use std::fmt;

use super::{Definition, Grid, MapOptions, Tile};
use crate::text::Symbol;

/// How one letter of a map is taken to move, from [`Map::assumptions`](crate::Map::assumptions).
/// A verdict about the enemies is only true of a game that moves them so.
///
/// `Display` gives words such as `` `M` hunts the player ``. They may change between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assumption {
    letter: char,
    definition: Definition,
}

impl Assumption {
    pub(crate) fn new(letter: char, options: &MapOptions) -> Self {
        Self { letter, definition: options.enemy(letter) }
    }

    /// Returns one assumption for each letter of the grid's enemies, in the order of the letters.
    pub(crate) fn all_of(grid: &Grid, options: &MapOptions) -> Vec<Self> {
        let letters: BTreeSet<char> =
            grid.find(Tile::Enemy).map(|enemy| grid.letter(enemy, options)).collect();
        letters.into_iter().map(|letter| Self::new(letter, options)).collect()
    }

    /// The enemy's letter.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// How it behaves.
    pub fn definition(&self) -> Definition {
        self.definition
    }

    /// If the movement is only the default, or is not exact, words that lead the user to a surer verdict.
    pub fn advice(&self) -> Option<String> {
        if !self.definition.is_exact() {
            return Some("`so_long solve --program` plays the level in your own game".to_owned());
        } else if self.definition.declares_movement() {
            return None;
        }
        let key = toml_key(self.letter);
        Some(format!(
            "if {} moves differently in your game, give it a table `[legend.{key}]` with `moves` in so_long.toml",
            Symbol::Char(self.letter)
        ))
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Symbol::Char(self.letter), self.definition.movement_in_words())?;
        if !self.definition.declares_movement() {
            f.write_str(" (only the default)")?;
        }
        Ok(())
    }
}

/// A letter of a map that is [unknown](Definition::unknown), from
/// [`Map::unknown_letters`](crate::Map::unknown_letters).
///
/// `Display` names the letter, and the line of `so_long.toml` that says what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnknownLetter(char);

impl UnknownLetter {
    pub(crate) fn all_of(grid: &Grid, options: &MapOptions) -> Vec<Self> {
        let unknown = options.definitions().filter(|&(letter, definition)| {
            definition.is_unknown() && grid.has_unusual_letter(letter)
        });
        unknown.map(|(letter, _)| Self(letter)).collect()
    }

    /// Returns the character itself.
    pub fn letter(self) -> char {
        self.0
    }
}

impl fmt::Display for UnknownLetter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = toml_key(self.0);
        write!(
            f,
            "{} is unknown: under `[legend]` in so_long.toml, write `{key} = \"floor\"`, `\"wall\"` or `\"hazard\"`, \
             or for an enemy a line such as `{key} = {{ tile = \"enemy\", moves = \"patrol\" }}`",
            Symbol::Char(self.0)
        )
    }
}

fn toml_key(letter: char) -> String {
    match letter {
        letter if letter.is_ascii_alphanumeric() => letter.to_string(),
        '\'' => "\"'\"".to_owned(),
        letter => format!("'{letter}'"),
    }
}
