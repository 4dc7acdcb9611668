//! One open map, with its settings, its live verdict and its safety net.

mod editing;
mod files;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use so_long_core::lint::Settings;
use so_long_core::project::{Config, ConfigSource, Flags, Resolver};
use so_long_core::{MapOptions, Position};

use super::checker::Checker;
use super::disk::Disk;
use super::draft::Draft;
use super::recovery::{Header, Recovery, Slot};
use super::tools::Tools;
use super::{Sheet, Verdict};

const UNTITLED: &str = "untitled.ber";

/// Asks the window for a frame, from any thread.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// What stays the same from one map to the next.
#[derive(Clone)]
pub(crate) struct Surroundings {
    pub(crate) source: ConfigSource,
    pub(crate) flags: Flags,
    pub(crate) state_folder: PathBuf,
    pub(crate) wake: Wake,
}

impl Surroundings {
    pub(crate) fn recovery_folder(&self) -> PathBuf {
        self.state_folder.join("recovery")
    }

    fn config(&self, path: Option<&Path>, overrides: &Overrides) -> Result<Config, String> {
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
    pub(crate) locked_exit: Option<String>,
}

pub(crate) struct Desk {
    pub(crate) draft: Draft,
    pub(crate) tools: Tools,
    /// Where the keyboard paints.
    pub(crate) cursor: Position,
    /// The file has changed, and so has the map.
    pub(crate) is_in_conflict: bool,
    surroundings: Surroundings,
    config: Config,
    overrides: Overrides,
    disk: Option<Disk>,
    checker: Checker,
    recovery: Recovery,
    /// What the checker and the recovery file were last told, beside the patches.
    announced: Option<(Settings, Header, bool)>,
}

impl Desk {
    fn new(
        sheet: Sheet,
        disk: Option<Disk>,
        config: Config,
        slot: Option<Slot>,
        surroundings: &Surroundings,
    ) -> Self {
        let (document, wake) = (sheet.document(), &surroundings.wake);
        Self {
            checker: Checker::new(document.clone(), wake.clone()),
            recovery: Recovery::new(
                surroundings.recovery_folder(),
                slot,
                document.clone(),
                wake.clone(),
            ),
            draft: Draft::new(sheet),
            tools: Tools::new(config.settings().options()),
            cursor: Position::new(1, 1),
            is_in_conflict: false,
            surroundings: surroundings.clone(),
            config,
            overrides: Overrides::default(),
            disk,
            announced: None,
        }
    }

    pub(crate) fn sheet(&self) -> &Sheet {
        self.draft.sheet()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.disk.as_ref().map(|disk| disk.path.as_path())
    }

    pub(crate) fn name(&self) -> String {
        let name = self
            .path()
            .and_then(Path::file_name)
            .map_or(UNTITLED.into(), |name| name.to_string_lossy());
        so_long_core::text::printable(&name).into_owned()
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn options(&self) -> &MapOptions {
        self.config.settings().options()
    }

    /// Also reads `so_long.toml` anew. On an error the old settings stay.
    pub(crate) fn configure(&mut self, change: impl FnOnce(&mut Overrides)) -> Result<(), String> {
        let mut overrides = self.overrides.clone();
        change(&mut overrides);
        self.config = self.surroundings.config(self.path(), &overrides)?;
        self.overrides = overrides;
        Ok(())
    }

    /// The verdict on the text as it is now, if it is in.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        let is_announced = self
            .announced
            .as_ref()
            .is_some_and(|(settings, ..)| settings == self.config.settings());
        self.checker.verdict().filter(|_| is_announced && self.draft.journal.is_empty())
    }

    /// Follows the file on disk too. Returns what the user should be told.
    pub(crate) fn sync(&mut self) -> Option<String> {
        let news = self.follow_disk();
        self.check();
        news.or_else(|| {
            self.recovery
                .failures
                .try_iter()
                .last()
                .map(|why| format!("Unsaved work would not survive a crash: {why}"))
        })
    }

    /// Passes changes on to the checker and the recovery file, and takes the verdict in.
    pub(crate) fn check(&mut self) {
        self.keep_inside();
        let patches = std::mem::take(&mut self.draft.journal);
        let header = Header::new(
            self.path(),
            self.disk.as_ref().and_then(|disk| disk.fingerprint),
            self.overrides.clone(),
        );
        let now = (self.config.settings().clone(), header, self.draft.is_modified());
        if !patches.is_empty() || self.announced.as_ref() != Some(&now) {
            let (settings, header, is_modified) = now.clone();
            self.recovery.keep(patches.clone(), is_modified.then_some(header));
            self.checker.check(
                patches,
                self.draft.sheet().document(),
                self.path().map(Path::to_owned),
                settings,
            );
            self.announced = Some(now);
        }
        self.checker.poll();
    }

    /// The user has saved the work, or given it up.
    pub(crate) fn forget_unsaved(&mut self) {
        self.draft.set_saved(true);
        self.recovery.keep(Vec::new(), None);
    }
}
