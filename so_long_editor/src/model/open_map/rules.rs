//! The settings of an open map: those of its file, and those chosen in the window.

use std::path::{Path, PathBuf};

use so_long_core::Tile;
use so_long_core::project::ConfigSource;

use super::super::environment::Overrides;
use super::super::rules_file;
use super::OpenMap;
use crate::model::CONFIG_NAME;
use crate::platform::files::absolute;

impl OpenMap {
    /// Changes the settings chosen in the window, and reads `so_long.toml` anew. On an error
    /// the old settings stay.
    pub(crate) fn configure(&mut self, change: impl FnOnce(&mut Overrides)) -> Result<(), String> {
        let mut overrides = self.overrides.clone();
        change(&mut overrides);
        self.config = self.environment.config(self.path(), &overrides)?;
        self.overrides = overrides;
        Ok(())
    }

    /// Gives a character a meaning, or takes it away. Enemies and hazards go to their own lists.
    pub(crate) fn declare(&mut self, symbol: char, tile: Option<Tile>) -> Result<(), String> {
        let list = |letters: &str, kind| {
            let mut new = letters.replace(symbol, "");
            new.extend((tile == Some(kind)).then_some(symbol));
            (new != letters).then_some(new)
        };
        let (enemies, hazards) =
            (list(self.config.enemies(), Tile::Enemy), list(self.config.hazards(), Tile::Hazard));
        let in_legend = tile.filter(|tile| !matches!(tile, Tile::Enemy | Tile::Hazard));
        let was_known = self.options().tile(symbol).is_some();
        self.configure(|chosen| {
            chosen.enemies = enemies.or(chosen.enemies.take());
            chosen.hazards = hazards.or(chosen.hazards.take());
            if in_legend.is_some() || was_known {
                chosen.legend.insert(symbol, in_legend.map(|tile| tile.to_string()));
            }
        })
    }

    pub(crate) fn has_unsaved_rules(&self) -> bool {
        self.overrides != Overrides::default()
    }

    /// The config that applies, or else where a new one belongs: in the project's folder, or
    /// beside the map. `None` if the editor was told to use none.
    pub(crate) fn config_file(&self) -> Option<PathBuf> {
        let map = absolute(&self.environment.or_untitled(self.path()));
        let folder = self.environment.folder.as_deref().map(absolute);
        let folder = folder.as_deref().filter(|folder| map.starts_with(folder));
        let file = self
            .config
            .file()
            .map(Path::to_owned)
            .or_else(|| Some(folder.or(map.parent())?.join(CONFIG_NAME)));
        Some(absolute(&file?)).filter(|_| self.environment.source != ConfigSource::Isolated)
    }

    pub(crate) fn save_rules(&mut self) -> Result<(), String> {
        let file = self.config_file().ok_or("the editor was started with --isolated")?;
        let map = absolute(&self.environment.or_untitled(self.path()));
        rules_file::save(&file, &map, &self.overrides, &self.config)?;
        // A flag would win over the file again, so what the window chose replaces it.
        let Overrides { dialect, enemies, hazards, locked_exit, .. } = self.overrides.clone();
        let mut flags = self.environment.flags.clone();
        flags = if dialect.is_some() { flags.with_dialect(None) } else { flags };
        flags = if enemies.is_some() { flags.with_enemies(None) } else { flags };
        flags = if hazards.is_some() { flags.with_hazards(None) } else { flags };
        self.environment.flags =
            if locked_exit.is_some() { flags.with_locked_exit(None) } else { flags };
        self.configure(|chosen| *chosen = Overrides::default())
    }

    /// Reads the config again once it has changed on disk. Returns what the user should be told.
    pub(super) fn follow_config(&mut self) -> Option<String> {
        let file = self.config_file()?;
        if self.config_watch.as_ref().is_none_or(|watch| watch.path != file) {
            self.config_watch = Some(super::Disk::new(&file, None, self.environment.wake.clone()));
        }
        self.config_watch.as_ref().filter(|watch| watch.take_touched())?;
        self.configure(|_| {}).err().map(|why| format!("The settings stay as they were: {why}"))
    }
}
