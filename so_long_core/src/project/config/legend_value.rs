//! Reads one value of `[legend]`: the name of a tile, or a letter's table.

use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, MapAccess, Visitor};
use toml::Spanned;

use crate::grid::{Definition, Direction, Movement, Tile};
use crate::named::InvalidSetting;

/// A value of `[legend]` as it is written.
pub(crate) enum LegendValue {
    TileName(String),
    Table(Box<LetterKeys>),
}

/// The keys of a letter's table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct LetterKeys {
    tile: Spanned<String>,
    moves: Option<Spanned<String>>,
    first: Option<Spanned<String>>,
    stopped_by: Option<Spanned<Vec<Spanned<String>>>>,
    blocks_path: Option<Spanned<bool>>,
    exact: Option<Spanned<bool>>,
    pub(crate) sprite: Option<String>,
}

/// Which bytes of the config are wrong, and why.
pub(crate) type Mistake = (Range<usize>, String);

impl LetterKeys {
    pub(crate) fn definition(&self) -> Result<Definition, Mistake> {
        let mut definition = Definition::from_name(self.tile.get_ref())
            .map_err(|reason| (self.tile.span(), reason.to_string()))?;
        if definition.tile() != Tile::Enemy {
            self.refuse_keys_of_enemies(definition)?;
        }
        if let Some(moves) = &self.moves {
            let moves = one_of(moves, "movement", Movement::ALL, Movement::name)?;
            definition = definition.with_moves(moves);
        }
        if let Some(first) = &self.first {
            if definition.moves() != Movement::Patrol {
                let reason = "`first` is only for an enemy with `moves = \"patrol\"`";
                return Err((first.span(), reason.to_owned()));
            }
            let first = one_of(first, "direction", &Direction::ALL, Direction::name)?;
            definition = definition.with_first(first);
        }
        for name in self.stopped_by.iter().flat_map(Spanned::get_ref) {
            if name.get_ref() == Tile::Wall.name() {
                let reason = "a wall stops every enemy; leave it out of `stopped-by`";
                return Err((name.span(), reason.to_owned()));
            }
            let stopper = one_of(name, "value of `stopped-by`", Definition::STOPPERS, Tile::name)?;
            definition = definition.with_stopped_by(stopper, true);
        }
        if let Some(blocks_path) = &self.blocks_path {
            definition = definition.with_blocks_path(*blocks_path.get_ref());
        }
        if let Some(exact) = &self.exact {
            definition = definition.with_exact(*exact.get_ref());
        }
        Ok(definition)
    }

    fn refuse_keys_of_enemies(&self, letter: Definition) -> Result<(), Mistake> {
        let tile = letter.name();
        // A program's path check can be observed without learning what the letter is.
        let blocks_path = if letter.is_unknown() { None } else { self.blocks_path.as_ref() };
        for (key, span, purpose) in [
            ("moves", self.moves.as_ref().map(Spanned::span), "an enemy"),
            ("first", self.first.as_ref().map(Spanned::span), "an enemy that is a `patrol`"),
            ("stopped-by", self.stopped_by.as_ref().map(Spanned::span), "an enemy"),
            ("exact", self.exact.as_ref().map(Spanned::span), "an enemy"),
            ("blocks-path", blocks_path.map(Spanned::span), "an enemy"),
        ] {
            if let Some(span) = span {
                let reason = format!("`{key}` is only for {purpose}, but this `tile` is `{tile}`");
                return Err((span, reason));
            }
        }
        Ok(())
    }
}

/// Returns the one of `values` that `text` names.
fn one_of<T: Copy>(
    text: &Spanned<String>,
    kind: &'static str,
    values: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, Mistake> {
    if let Some(&value) = values.iter().find(|&&value| name_of(value) == text.get_ref()) {
        return Ok(value);
    }
    let names = Vec::from_iter(values.iter().map(|&value| name_of(value)));
    Err((text.span(), InvalidSetting::unknown(kind, text.get_ref(), &names).to_string()))
}

/// An untagged enum would lose the places of the keys, and the reason of each error.
impl<'de> Deserialize<'de> for LegendValue {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(NameOrTable)
    }
}

struct NameOrTable;

impl<'de> Visitor<'de> for NameOrTable {
    type Value = LegendValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes that names a tile, or a table")
    }

    fn visit_str<E>(self, name: &str) -> Result<LegendValue, E> {
        Ok(LegendValue::TileName(name.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<LegendValue, A::Error> {
        Box::deserialize(MapAccessDeserializer::new(keys)).map(LegendValue::Table)
    }
}
