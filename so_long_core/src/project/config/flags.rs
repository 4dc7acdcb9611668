//! Settings that win over any config.

use std::path::PathBuf;

use super::layer::{Layer, Placed};
use crate::adventure::Limit;
use crate::game::Mode;
use crate::grid::{Dialect, LockedExit};
use crate::lint::{Expect, Level, Rule};

/// Which `so_long.toml` applies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConfigSource {
    /// The nearest one above each path, alone.
    #[default]
    Nearest,
    /// The given file, for every path.
    File(PathBuf),
    /// None.
    Isolated,
}

/// What a command line says: which config to read, and the settings that win over it. `None`
/// leaves a setting to the config.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    source: ConfigSource,
    pub(crate) layer: Layer,
}

impl Flags {
    /// Returns which config applies.
    pub fn source(&self) -> &ConfigSource {
        &self.source
    }

    /// Sets which config applies.
    #[must_use]
    pub fn with_source(mut self, source: ConfigSource) -> Self {
        self.source = source;
        self
    }

    /// Sets the dialect.
    #[must_use]
    pub fn with_dialect(mut self, dialect: Option<Dialect>) -> Self {
        self.layer.dialect = dialect;
        self
    }

    /// Sets the enemy letters, in place of the config's `enemies`.
    #[must_use]
    pub fn with_enemies(mut self, letters: Option<String>) -> Self {
        self.layer.enemies = letters.map(|value| Placed { value, offset: None });
        self
    }

    /// Sets the hazard letters, in place of the config's `hazards`.
    #[must_use]
    pub fn with_hazards(mut self, letters: Option<String>) -> Self {
        self.layer.hazards = letters.map(|value| Placed { value, offset: None });
        self
    }

    /// Sets what the exit does before it opens.
    #[must_use]
    pub fn with_locked_exit(mut self, locked_exit: Option<LockedExit>) -> Self {
        self.layer.locked_exit = locked_exit;
        self
    }

    /// Sets the mode of the game.
    #[must_use]
    pub fn with_mode(mut self, mode: Option<Mode>) -> Self {
        self.layer.mode = mode;
        self
    }

    /// Sets the seed of the game.
    #[must_use]
    pub fn with_seed(mut self, seed: Option<u64>) -> Self {
        self.layer.seed = seed;
        self
    }

    /// Sets a tile's side in pixels.
    #[must_use]
    pub fn with_tile_size(mut self, pixels: Option<u32>) -> Self {
        self.layer.tile_size = pixels;
        self
    }

    /// Sets a folder in which to look for sprites by their names.
    #[must_use]
    pub fn with_sprite_folder(mut self, folder: Option<PathBuf>) -> Self {
        self.layer.sprite_folder = folder;
        self
    }

    /// Sets one limit of adventures.
    #[must_use]
    pub fn with_limit(mut self, limit: Limit, value: Option<u32>) -> Self {
        self.layer.limits.retain(|&(other, _)| other != limit);
        self.layer.limits.extend(value.map(|value| (limit, value)));
        self
    }

    /// Sets one rule's level.
    #[must_use]
    pub fn with_level(mut self, rule: Rule, level: Level) -> Self {
        self.layer.levels.push((rule, level));
        self
    }

    /// Sets the expected verdict.
    #[must_use]
    pub fn with_expect(mut self, expect: Option<Expect>) -> Self {
        self.layer.expect = expect;
        self
    }
}
