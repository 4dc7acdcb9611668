//! What every open map of one editor shares.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use so_long_core::project::{Config, ConfigSource, Flags, Resolver};

pub(super) const UNTITLED: &str = "untitled.ber";

/// Asks the window for a frame, from any thread.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// Where settings come from, where state is kept, and how to wake the window.
#[derive(Clone)]
pub(crate) struct Environment {
    pub(crate) source: ConfigSource,
    pub(crate) flags: Flags,
    pub(crate) state_folder: PathBuf,
    pub(crate) wake: Wake,
}

impl Environment {
    pub(crate) fn recovery_folder(&self) -> PathBuf {
        self.state_folder.join("recovery")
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
        let resolver = Resolver::new(self.source.clone(), flags);
        resolver
            .and_then(|resolver| resolver.resolve(path.unwrap_or(Path::new(UNTITLED))))
            .map_err(|error| error.to_string())
    }
}

/// Settings chosen in the window, by their names in `so_long.toml`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Overrides {
    pub(crate) dialect: Option<String>,
    pub(crate) enemies: Option<String>,
    pub(crate) hazards: Option<String>,
    pub(crate) locked_exit: Option<String>,
}
