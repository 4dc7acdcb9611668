//! Merges what the layers of a config say about letters and exits.

use std::collections::BTreeMap;

use super::file::ConfigFile;
use super::layer::{Layer, Letter, NamedFile, Placed, Spelling};
use crate::grid::{Definition, Dialect, MapOptions, Tile};
use crate::named::InvalidSetting;
use crate::project::{Error, TextureKey};

/// How to read a map, and which letters have a picture of their own.
pub(super) struct Legend {
    pub(super) options: MapOptions,
    pub(super) sprites: Vec<(TextureKey, NamedFile)>,
}

/// Why layers do not merge.
type Clash = Placed<InvalidSetting>;

impl Legend {
    /// Merges layers, of which the later win. `file` is the config that their places point into.
    pub(super) fn merge(layers: &[&Layer], file: Option<&ConfigFile>) -> Result<Self, Error> {
        Self::merge_or_clash(layers).map_err(|clash| match file.zip(clash.offset) {
            Some((file, offset)) => file.error_at(offset, clash.value),
            None => Error::Flags(clash.value),
        })
    }

    fn merge_or_clash(layers: &[&Layer]) -> Result<Self, Clash> {
        let last_first = || layers.iter().rev();
        let dialect = last_first().find_map(|layer| layer.dialect).unwrap_or_default();
        let mut options = MapOptions::new(dialect)
            .with_locked_exit(last_first().find_map(|layer| layer.locked_exit).unwrap_or_default())
            .with_several_exits(last_first().find_map(|layer| layer.several_exits) == Some(true));
        let mut sprites = Vec::new();
        for (symbol, Placed { value: letter, offset }) in merge_letters(layers)? {
            let Some(definition) = letter.definition else { continue };
            if let Some(file) = letter.sprite {
                sprites.push((TextureKey::Letter(symbol, definition.tile()), file));
            }
            options = options
                .with_definition(symbol, definition)
                .map_err(|value| Clash { value, offset })?;
        }
        Ok(Self { options, sprites })
    }
}

/// The legends merge by key, but only the last `enemies` and the last `hazards` count.
fn merge_letters(layers: &[&Layer]) -> Result<BTreeMap<char, Placed<Letter>>, Clash> {
    let last_dialect = layers.iter().rposition(|layer| layer.dialect.is_some());
    let mut letters = BTreeMap::<char, Placed<Letter>>::new();
    for (index, layer) in layers.iter().enumerate() {
        if last_dialect == Some(index) {
            // A dialect that is set for some maps gives its own letters back to them, so that a
            // legend's `X` or `E` can serve the other maps.
            let dialect = layer.dialect.unwrap_or_default();
            letters.retain(|&symbol, letter| {
                letter.value.spelling == Spelling::List || fits(dialect, symbol, &letter.value)
            });
        }
        for (symbol, listed) in listed_letters(layers, index)? {
            if letters.get(&symbol).is_none_or(|earlier| !wins_over_list(&earlier.value, &listed)) {
                let value = Letter {
                    definition: Some(Definition::new(listed.value)),
                    sprite: None,
                    spelling: Spelling::List,
                };
                letters.insert(symbol, Placed { value, offset: listed.offset });
            }
        }
        for (symbol, letter) in &layer.legend {
            let is_listed =
                letters.get(symbol).is_some_and(|earlier| earlier.value.spelling == Spelling::List);
            if !(is_listed && letter.value.definition.is_some_and(Definition::is_unknown)) {
                letters.insert(*symbol, letter.clone());
            }
        }
    }
    Ok(letters)
}

fn fits(dialect: Dialect, symbol: char, letter: &Letter) -> bool {
    match dialect.tile(symbol) {
        None => true,
        Some(own) => own == Tile::Enemy && letter.definition.map(Definition::tile) == Some(own),
    }
}

/// Returns whether a letter stays as it is when a later list names it. A table says more than a
/// list, unless it leaves the letter unknown or a flag names another tile.
fn wins_over_list(earlier: &Letter, listed: &Placed<Tile>) -> bool {
    let Some(definition) = earlier.definition else { return false };
    let is_flag = listed.offset.is_none();
    earlier.spelling == Spelling::Table
        && !definition.is_unknown()
        && (!is_flag || definition.tile() == listed.value)
}

/// Returns the letters in a layer's `enemies` and `hazards`, unless a later layer has that list too.
fn listed_letters(layers: &[&Layer], index: usize) -> Result<BTreeMap<char, Placed<Tile>>, Clash> {
    let mut listed = BTreeMap::new();
    for tile in [Tile::Enemy, Tile::Hazard] {
        let Some(&Placed { ref value, offset }) = layers[index].letters(tile) else { continue };
        if layers[index + 1..].iter().any(|later| later.letters(tile).is_some()) {
            continue;
        }
        for letter in MapOptions::letters_in(value) {
            let earlier = listed.insert(letter, Placed { value: tile, offset });
            if earlier.is_some_and(|earlier| earlier.value != tile) {
                return Err(Clash { value: InvalidSetting::EnemyAndHazard { letter }, offset });
            }
        }
    }
    Ok(listed)
}
