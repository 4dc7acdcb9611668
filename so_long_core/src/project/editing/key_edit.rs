//! An edit of one key, and how such a key is read from and written to TOML.

use toml_edit::{Array, InlineTable, Item, TableLike, Value};

use crate::grid::{Definition, Tile};

/// An edit of one key, which may stand at the top level or in any override.
pub(super) struct KeyEdit {
    /// The key is inside this table, such as `legend`, if there is one.
    pub(super) table: Option<&'static str>,
    pub(super) key: String,
    pub(super) action: Action,
}

pub(super) enum Action {
    /// The key gets this value. `None` takes the key out.
    Set(Option<KeyValue>),
    AddLetter(char),
    RemoveLetter(char),
    /// A letter's table stays if it is for this tile. Otherwise this works like `Set`.
    SetUnlessTable(Tile, Option<KeyValue>),
    /// A letter's table gets this definition, and keeps its sprite.
    Define(Definition),
    /// A letter's table gets this sprite, and keeps its definition. A new table is for this tile.
    SetSprite(Tile, Option<String>),
}

/// The value of a key that a change can edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum KeyValue {
    Text(String),
    Flag(bool),
    LetterTable(Definition, Option<String>),
}

impl KeyEdit {
    /// Returns the key's value after the edit, given its value before.
    pub(super) fn applied_to(&self, old: Option<&KeyValue>) -> Option<KeyValue> {
        use KeyValue::{LetterTable, Text};
        match (&self.action, old) {
            (Action::SetUnlessTable(tile, _), Some(LetterTable(definition, _)))
                if definition.tile() == *tile && !definition.is_unknown() =>
            {
                old.cloned()
            }
            (Action::SetUnlessTable(tile, _), Some(LetterTable(_, Some(sprite)))) => {
                Some(LetterTable(Definition::new(*tile), Some(sprite.clone())))
            }
            (Action::Set(value) | Action::SetUnlessTable(_, value), _) => value.clone(),
            (Action::AddLetter(letter), Some(Text(letters))) if letters.contains(*letter) => {
                old.cloned()
            }
            (Action::AddLetter(letter), Some(Text(letters))) => {
                Some(Text(format!("{letters}{letter}")))
            }
            (Action::AddLetter(letter), _) => Some(Text(letter.to_string())),
            (Action::RemoveLetter(letter), Some(Text(letters))) if !matches!(letter, ',' | ' ') => {
                Some(Text(letters.replace(*letter, "")))
            }
            (Action::Define(definition), Some(LetterTable(_, sprite))) => {
                Some(LetterTable(*definition, sprite.clone()))
            }
            (Action::Define(definition), _) if *definition == Definition::unknown() => {
                Some(Text(definition.name().to_owned()))
            }
            (Action::Define(definition), _) => Some(LetterTable(*definition, None)),
            (Action::SetSprite(_, sprite), Some(LetterTable(definition, _))) => {
                Some(LetterTable(*definition, sprite.clone()))
            }
            (Action::SetSprite(_, Some(sprite)), Some(Text(name)))
                if name == Definition::unknown().name() =>
            {
                Some(LetterTable(Definition::unknown(), Some(sprite.clone())))
            }
            (Action::SetSprite(tile, Some(sprite)), _) => {
                Some(LetterTable(Definition::new(*tile), Some(sprite.clone())))
            }
            (Action::RemoveLetter(_) | Action::SetSprite(_, None), _) => old.cloned(),
        }
    }
}

impl KeyValue {
    /// Reads a value of a config that is known to be right.
    pub(super) fn read(item: &Item) -> Option<Self> {
        if let Some(text) = item.as_str() {
            return Some(Self::Text(text.to_owned()));
        }
        if let Some(flag) = item.as_bool() {
            return Some(Self::Flag(flag));
        }
        let (definition, sprite) = Self::read_table(item.as_table_like()?)?;
        Some(Self::LetterTable(definition, sprite))
    }

    fn read_table(item: &dyn TableLike) -> Option<(Definition, Option<String>)> {
        let text = |key: &str| item.get(key)?.as_str();
        let mut definition = Definition::from_name(text("tile")?).ok()?;
        if let Some(moves) = text("moves") {
            definition = definition.with_moves(moves.parse().ok()?);
        }
        if let Some(first) = text("first") {
            definition = definition.with_first(first.parse().ok()?);
        }
        for name in item.get("stopped-by").and_then(Item::as_array).into_iter().flatten() {
            definition = definition.with_stopped_by(name.as_str()?.parse().ok()?, true);
        }
        let blocks_path = item.get("blocks-path").and_then(Item::as_bool) == Some(true);
        let is_exact = item.get("exact").and_then(Item::as_bool) != Some(false);
        let sprite = text("sprite").map(str::to_owned);
        Some((definition.with_blocks_path(blocks_path).with_exact(is_exact), sprite))
    }

    /// Gives `key` this value. A new letter's table stands on one line if `is_inline`.
    pub(super) fn write(&self, table: &mut dyn TableLike, key: &str, is_inline: bool) {
        match self {
            Self::Text(text) => set_key(table, key, text.into()),
            Self::Flag(flag) => set_key(table, key, (*flag).into()),
            Self::LetterTable(definition, sprite) => {
                if !table.get(key).is_some_and(Item::is_table_like) {
                    // A letter that has a line keeps it, and so keeps the comments around it.
                    if is_inline || table.contains_key(key) {
                        set_key(table, key, InlineTable::new().into());
                    } else {
                        table.insert(key, toml_edit::table());
                    }
                }
                if let Some(keys) = table.get_mut(key).and_then(Item::as_table_like_mut) {
                    write_letter(keys, *definition, sprite.as_deref());
                }
            }
        }
    }
}

fn write_letter(keys: &mut dyn TableLike, definition: Definition, sprite: Option<&str>) {
    let old = KeyValue::read_table(keys);
    let old = old.as_ref().map(|(definition, sprite)| (*definition, sprite.as_deref()));
    let old_values = old.map(|(definition, sprite)| values_of(definition, sprite));
    let is_enemy = definition.tile() == Tile::Enemy;
    for (index, (key, value)) in values_of(definition, sprite).into_iter().enumerate() {
        // A key that already says the right thing stays as it was written, even if that is its default.
        let text_of = |value: &Option<Value>| value.as_ref().map(Value::to_string);
        let is_unchanged =
            old_values.as_ref().is_some_and(|old| text_of(&old[index].1) == text_of(&value));
        match value {
            Some(_) if is_unchanged => {}
            Some(value) => set_key(keys, key, value),
            None if is_unchanged && is_enemy => {}
            None if is_enemy && key == "blocks-path" && keys.contains_key(key) => {
                set_key(keys, key, false.into())
            }
            None => drop(keys.remove(key)),
        }
    }
}

/// Returns the keys of a letter's table. A key that has its default is `None`.
fn values_of(definition: Definition, sprite: Option<&str>) -> [(&'static str, Option<Value>); 7] {
    let stoppers = Array::from_iter(definition.stopped_by().map(Tile::name));
    [
        ("tile", Some(definition.name().into())),
        ("moves", definition.declares_movement().then(|| definition.moves().name().into())),
        ("first", definition.declared_first().map(|first| first.name().into())),
        ("stopped-by", (!stoppers.is_empty()).then(|| stoppers.into())),
        ("exact", (!definition.is_exact()).then(|| false.into())),
        ("blocks-path", definition.blocks_path().then(|| true.into())),
        ("sprite", sprite.map(Value::from)),
    ]
}

/// Sets a key. A comment beside its old value stays.
pub(super) fn set_key(table: &mut dyn TableLike, key: &str, mut value: Value) {
    if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
    } else {
        table.remove(key);
        table.insert(key, Item::Value(value));
    }
}
