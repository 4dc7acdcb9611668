//! What every open map of one editor shares.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use so_long_core::lint::{Level, Rule};
use so_long_core::project::{Config, ConfigSource, Flags};

use crate::platform::{Wake, files};

pub(super) const UNTITLED: &str = "untitled.ber";

/// Where settings come from, where state is kept, and how to wake the window.
#[derive(Clone)]
pub(crate) struct Environment {
    pub(crate) source: ConfigSource,
    pub(crate) flags: Flags,
    pub(crate) state_folder: PathBuf,
    pub(crate) wake: Wake,
    /// The project's folder, where a map without a name is taken to be.
    pub(crate) folder: Option<PathBuf>,
}

impl Environment {
    pub(crate) fn recovery_folder(&self) -> PathBuf {
        self.state_folder.join("recovery")
    }

    pub(super) fn or_untitled(&self, path: Option<&Path>) -> PathBuf {
        path.map_or_else(|| self.folder.clone().unwrap_or_default().join(UNTITLED), Path::to_owned)
    }

    pub(super) fn config(
        &self,
        path: Option<&Path>,
        overrides: &Overrides,
    ) -> Result<Config, String> {
        let mut flags = self.flags.clone();
        if let Some(dialect) = &overrides.dialect {
            flags = flags.with_dialect(dialect.parse().ok());
        }
        if let Some(rule) = &overrides.locked_exit {
            flags = flags.with_locked_exit(rule.parse().ok());
        }
        if overrides.enemies.is_some() {
            flags = flags.with_enemies(overrides.enemies.clone());
        }
        if overrides.hazards.is_some() {
            flags = flags.with_hazards(overrides.hazards.clone());
        }
        for (&symbol, tile) in &overrides.legend {
            flags = flags.with_symbol(symbol, tile.as_ref().and_then(|tile| tile.parse().ok()));
        }
        for (tile, file) in
            overrides.textures.iter().filter_map(|(tile, file)| Some((tile.parse().ok()?, file)))
        {
            flags = flags.with_texture(tile, file.into());
        }
        if overrides.warns_of_enemies {
            flags = flags.with_level(Rule::EnemyBlocks, Level::Warning);
        }
        files::config(&self.source, flags, &self.or_untitled(path))
    }
}

/// Settings chosen in the window and not yet saved, by their names in `so_long.toml`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Overrides {
    pub(crate) dialect: Option<String>,
    pub(crate) enemies: Option<String>,
    pub(crate) hazards: Option<String>,
    pub(crate) locked_exit: Option<String>,
    /// `None` takes a character out of the legend.
    pub(crate) legend: BTreeMap<char, Option<String>>,
    /// Each tile's file, by its absolute path.
    pub(crate) textures: BTreeMap<String, String>,
    pub(crate) warns_of_enemies: bool,
}
