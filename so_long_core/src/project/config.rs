//! Merges the defaults, a config file, its overrides and the flags.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Error;
use crate::adventure::{Limit, Limits};
use crate::fault::Location;
use crate::grid::{Dialect, LockedExit, MapOptions, Tile};
use crate::lint::{Expect, Level, Rule, Settings};

/// A value that can only be judged after merging, and where the config file gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Placed<T> {
    pub(super) value: T,
    pub(super) location: Option<Location>,
}

/// The settings that one source gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Layer {
    pub(super) dialect: Option<Dialect>,
    pub(super) enemies: Option<Placed<String>>,
    pub(super) locked_exit: Option<LockedExit>,
    pub(super) screen: Option<(u32, u32)>,
    pub(super) tile_size: Option<u32>,
    pub(super) expect: Option<Expect>,
    pub(super) legend: Vec<(char, Placed<Tile>)>,
    pub(super) levels: Vec<(Rule, Level)>,
    pub(super) limits: Vec<(Limit, u32)>,
    /// The tile, the config's folder and the file's name.
    pub(super) textures: Vec<(Tile, PathBuf, PathBuf)>,
}

/// Settings that win over any config file, as those of a command line do.
/// `None` leaves a setting to the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags(pub(super) Layer);

impl Flags {
    /// Sets the dialect.
    #[must_use]
    pub fn with_dialect(mut self, dialect: Option<Dialect>) -> Self {
        self.0.dialect = dialect;
        self
    }

    /// Sets the enemy letters, in place of the file's `enemies`.
    #[must_use]
    pub fn with_enemies(mut self, letters: Option<String>) -> Self {
        self.0.enemies = letters.map(|value| Placed { value, location: None });
        self
    }

    /// Sets what the exit does before it opens.
    #[must_use]
    pub fn with_locked_exit(mut self, locked_exit: Option<LockedExit>) -> Self {
        self.0.locked_exit = locked_exit;
        self
    }

    /// Sets one limit of adventures.
    #[must_use]
    pub fn with_limit(mut self, limit: Limit, value: Option<u32>) -> Self {
        self.0.limits.retain(|&(other, _)| other != limit);
        self.0.limits.extend(value.map(|value| (limit, value)));
        self
    }

    /// Sets the expected verdict.
    #[must_use]
    pub fn with_expect(mut self, expect: Option<Expect>) -> Self {
        self.0.expect = expect;
        self
    }
}

/// Everything that applies to one path, from [`Resolver::resolve`](super::Resolver::resolve).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    settings: Settings,
    enemies: String,
    limits: Limits,
    pub(super) is_excluded: bool,
    pub(super) textures: Vec<(Tile, PathBuf, PathBuf)>,
}

impl Config {
    /// The settings for the linter, with the options for reading a map.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The letters of `enemies` or of its flag.
    pub fn enemies(&self) -> &str {
        &self.enemies
    }

    /// The limits of an adventure.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Whether `exclude` matches the path.
    pub fn is_excluded(&self) -> bool {
        self.is_excluded
    }

    /// Later layers win. `file` is where the placed values come from.
    pub(super) fn merge(layers: &[&Layer], file: Option<&Path>) -> Result<Self, Error> {
        let mut settings = Settings::new(merge_options(layers, file)?);
        for layer in layers {
            settings = layer
                .levels
                .iter()
                .fold(settings, |all, &(rule, level)| all.with_level(rule, level));
            if let Some((width, height)) = layer.screen {
                settings = settings.with_screen(width, height);
            }
            if let Some(pixels) = layer.tile_size {
                settings = settings.with_tile_size(pixels);
            }
            if let Some(expect) = layer.expect {
                settings = settings.with_expect(expect);
            }
        }
        let enemies = layers.iter().rev().find_map(|layer| layer.enemies.as_ref());
        Ok(Self {
            settings,
            enemies: enemies.map(|letters| letters.value.clone()).unwrap_or_default(),
            limits: layers
                .iter()
                .flat_map(|layer| &layer.limits)
                .fold(Limits::default(), |all, &(limit, value)| all.with(limit, value)),
            is_excluded: false,
            textures: layers.iter().flat_map(|layer| layer.textures.iter().cloned()).collect(),
        })
    }
}

/// The legends merge by key, but only the last `enemies` counts.
fn merge_options(layers: &[&Layer], file: Option<&Path>) -> Result<MapOptions, Error> {
    let last_enemies = layers.iter().rposition(|layer| layer.enemies.is_some());
    let mut legend = BTreeMap::new();
    for (index, layer) in layers.iter().enumerate() {
        if let Some(letters) = layer.enemies.as_ref().filter(|_| Some(index) == last_enemies) {
            let enemy = Placed { value: Tile::Enemy, location: letters.location };
            legend.extend(
                MapOptions::enemy_letters(&letters.value).map(|letter| (letter, enemy.clone())),
            );
        }
        legend.extend(layer.legend.iter().cloned());
    }
    let dialect = layers.iter().rev().find_map(|layer| layer.dialect).unwrap_or_default();
    let locked_exit = layers.iter().rev().find_map(|layer| layer.locked_exit).unwrap_or_default();
    let options = MapOptions::new(dialect).with_locked_exit(locked_exit);
    legend.into_iter().try_fold(options, |options, (symbol, tile)| {
        options
            .with_symbol(symbol, tile.value)
            .map_err(|reason| Error::invalid(tile.location.and(file), tile.location, reason))
    })
}
