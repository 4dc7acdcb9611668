//! A change to the settings, as a value.

use std::path::{Path, PathBuf};

use super::key_edit::{Action, KeyEdit, KeyValue};
use crate::game::Mode;
use crate::grid::{Definition, Dialect, LockedExit, MapOptions, Tile};
use crate::lint::{Level, Rule};
use crate::project::TextureKey;
use crate::project::sprites::TRANSPARENT;

/// The keys that list the letters of a tile.
const LISTS: [(&str, Tile); 2] = [("enemies", Tile::Enemy), ("hazards", Tile::Hazard)];

/// One change to the settings, such as "`M` is an enemy". It names no more than it changes, so it
/// can be applied to a config that somebody else has edited in the meantime.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Sets `dialect`.
    Dialect(Dialect),
    /// Sets `locked-exit`.
    LockedExit(LockedExit),
    /// Sets `several-exits`.
    SeveralExits(bool),
    /// Sets `mode`.
    Mode(Mode),
    /// Gives a character a tile, in `enemies`, `hazards` or `[legend]`. `None` takes it out of them.
    /// If the character has a table for the same tile, that stays, and so does its sprite.
    Letter(char, Option<Tile>),
    /// Writes a character's table in `[legend]`. The table keeps its sprite.
    Definition(char, Definition),
    /// Names the file of a sprite, in `[textures]` or in a letter's table. `None` takes the name out.
    Texture(TextureKey, Option<PathBuf>),
    /// Sets `transparent` in `[textures]`. `None` takes it out.
    Transparent(Option<[u8; 3]>),
    /// Sets the level of a rule in `[rules]`.
    Level(Rule, Level),
}

impl Change {
    /// Whether both change the same setting, so that the later one replaces the earlier.
    pub fn replaces(&self, other: &Self) -> bool {
        if let Some(((letter, tile), (other_letter, other_tile))) =
            self.letter().zip(other.letter())
            && letter == other_letter
            && tile != other_tile
        {
            return true;
        }
        match (self, other) {
            (Self::SeveralExits(_), Self::SeveralExits(_)) => true,
            (Self::Definition(a, _), Self::Definition(b, _)) => a == b,
            (Self::Dialect(_), Self::Dialect(_)) => true,
            (Self::Mode(_), Self::Mode(_)) => true,
            (Self::Transparent(_), Self::Transparent(_)) => true,
            (Self::LockedExit(_), Self::LockedExit(_)) => true,
            (Self::Letter(a, _), Self::Letter(b, _)) => a == b,
            (Self::Texture(a, _), Self::Texture(b, _)) => a == b,
            (Self::Level(a, _), Self::Level(b, _)) => a == b,
            _ => false,
        }
    }

    /// Returns the letter that the change is about, and the tile that it takes it for.
    fn letter(&self) -> Option<(char, Option<Tile>)> {
        match *self {
            Self::Letter(letter, tile) => Some((letter, tile)),
            Self::Definition(letter, definition) => Some((letter, Some(definition.tile()))),
            Self::Texture(TextureKey::Letter(letter, tile), _) => Some((letter, Some(tile))),
            _ => None,
        }
    }

    /// The changes that lead from one way of reading maps to another.
    pub fn between(old: &MapOptions, new: &MapOptions) -> Vec<Self> {
        let mut changes = Vec::new();
        if old.dialect() != new.dialect() {
            changes.push(Self::Dialect(new.dialect()));
        }
        if old.locked_exit() != new.locked_exit() {
            changes.push(Self::LockedExit(new.locked_exit()));
        }
        if old.several_exits() != new.several_exits() {
            changes.push(Self::SeveralExits(new.several_exits()));
        }
        for (letter, _) in old.definitions() {
            match new.definition(letter) {
                None => changes.push(Self::Letter(letter, None)),
                Some(own) if new.definitions().all(|(other, _)| other != letter) => {
                    // The letter is now the dialect's own.
                    changes.push(if own.tile() == Tile::Enemy && old.dialect() == new.dialect() {
                        Self::Definition(letter, own)
                    } else {
                        Self::Letter(letter, None)
                    });
                }
                Some(_) => {}
            }
        }
        for (letter, definition) in new.definitions() {
            let earlier =
                old.definitions().find(|&(other, _)| other == letter).map(|(_, earlier)| earlier);
            if earlier == Some(definition) {
                continue;
            }
            let has_short_spelling = definition == Definition::new(definition.tile())
                && earlier.is_none_or(Definition::is_plain);
            changes.push(if has_short_spelling {
                Self::Letter(letter, Some(definition.tile()))
            } else {
                Self::Definition(letter, definition)
            });
        }
        changes
    }

    /// Spells the change as edits of single keys. A sprite's path is written from `config_folder`.
    pub(super) fn key_edits(&self, config_folder: &Path) -> Vec<KeyEdit> {
        let text = |value: Option<&str>| value.map(|text| KeyValue::Text(text.to_owned()));
        let set = |table, key: &str, value| KeyEdit {
            table,
            key: key.to_owned(),
            action: Action::Set(text(value)),
        };
        let in_legend =
            |letter: char, action| KeyEdit { table: Some("legend"), key: letter.into(), action };
        match self {
            &Self::SeveralExits(is_allowed) => {
                let action = Action::Set(Some(KeyValue::Flag(is_allowed)));
                vec![KeyEdit { table: None, key: "several-exits".to_owned(), action }]
            }
            &Self::Definition(letter, definition) => {
                // The table would win over a list, but the list would mislead its readers.
                let mut edits = vec![in_legend(letter, Action::Define(definition))];
                for (key, listed) in LISTS {
                    if listed != definition.tile() {
                        let action = Action::RemoveLetter(letter);
                        edits.push(KeyEdit { table: None, key: key.to_owned(), action });
                    }
                }
                edits
            }
            Self::Dialect(dialect) => vec![set(None, "dialect", Some(dialect.name()))],
            Self::LockedExit(rule) => vec![set(None, "locked-exit", Some(rule.name()))],
            Self::Mode(mode) => vec![set(None, "mode", Some(mode.name()))],
            Self::Level(rule, level) => vec![set(Some("rules"), rule.name(), Some(level.name()))],
            Self::Transparent(colour) => {
                let colour =
                    colour.map(|[red, green, blue]| format!("#{red:02X}{green:02X}{blue:02X}"));
                vec![set(Some("textures"), TRANSPARENT, colour.as_deref())]
            }
            Self::Texture(key, file) => {
                let file = file.as_ref().map(|file| {
                    let relative = file.strip_prefix(config_folder).unwrap_or(file);
                    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
                });
                if let &TextureKey::Letter(letter, tile) = key {
                    return vec![in_legend(letter, Action::SetSprite(tile, file))];
                }
                vec![set(Some("textures"), &key.to_string(), file.as_deref())]
            }
            &Self::Letter(letter, tile) => {
                // A list skips commas and spaces, so those characters need the legend.
                let fits_list = MapOptions::letters_in(&letter.to_string()).count() == 1;
                let mut legend_value = text(tile.map(Tile::name));
                let mut edits = Vec::new();
                for (key, listed) in LISTS {
                    let action = if fits_list && tile == Some(listed) {
                        legend_value = None;
                        Action::AddLetter(letter)
                    } else {
                        Action::RemoveLetter(letter)
                    };
                    edits.push(KeyEdit { table: None, key: key.to_owned(), action });
                }
                let action = match tile {
                    Some(tile) => Action::SetUnlessTable(tile, legend_value),
                    None => Action::Set(None),
                };
                edits.push(in_legend(letter, action));
                edits
            }
        }
    }
}
