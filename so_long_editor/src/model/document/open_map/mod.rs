//! One open map, with its settings, its live verdict and its recovery file.

mod editing;
mod files;
mod gesture;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use gesture::Gesture;
use so_long_core::lint::Settings;
use so_long_core::project::{Change, Config};
use so_long_core::{MapOptions, Position, Tile};

use super::checker::{Checker, LiveResult};
use super::disk::Disk;
use super::history::History;
use crate::model::painting::tools::Tools;
use crate::model::project::UNTITLED;
use crate::model::stored::old_rules::changes_for_list;
use crate::model::stored::recovery::{Header, Recovery, Slot};
use crate::model::{Environment, TextGrid};
use crate::platform::{ABILITIES, Wake};

/// A page keeps an unchanged map only up to this size, because a browser's storage is small.
const LARGEST_KEPT_BYTES: usize = 256 << 10;

/// Tells the open maps apart, whatever happens to their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MapId(u64);

pub(crate) struct OpenMap {
    pub(crate) id: MapId,
    pub(crate) history: History,
    pub(crate) tools: Tools,
    /// The keyboard paints at this tile.
    pub(crate) cursor: Position,
    /// The file has changed, and so has the map.
    pub(crate) is_in_conflict: bool,
    config: Config,
    disk: Option<Disk>,
    wake: Wake,
    checker: Checker,
    recovery: Recovery,
    /// The map has a recovery file even while it has no changes.
    is_always_kept: bool,
    /// What the checker and the recovery file were last told, beside the patches.
    announced: Option<(Settings, Header, bool)>,
}

impl OpenMap {
    fn new(
        grid: TextGrid,
        disk: Option<Disk>,
        config: Config,
        slot: Option<Slot>,
        environment: &Environment,
    ) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let document = grid.document();
        let wake = &environment.wake;
        Self {
            id: MapId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
            checker: Checker::new(document.clone(), wake.clone()),
            recovery: Recovery::new(
                environment.recovery_folder(),
                slot,
                document.clone(),
                wake.clone(),
            ),
            history: History::new(grid),
            tools: Tools::new(config.settings().options()),
            cursor: Position::new(1, 1),
            is_in_conflict: false,
            config,
            disk,
            wake: wake.clone(),
            is_always_kept: false,
            announced: None,
        }
    }

    pub(crate) fn grid(&self) -> &TextGrid {
        self.history.grid()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.disk.as_ref().map(|disk| disk.path.as_path())
    }

    /// Returns whether its file existed when it was last read or written.
    pub(crate) fn has_file(&self) -> bool {
        self.fingerprint().is_some()
    }

    fn fingerprint(&self) -> Option<u64> {
        self.disk.as_ref()?.fingerprint
    }

    pub(crate) fn name(&self) -> String {
        let name = self.path().and_then(Path::file_name);
        let name = name.map_or(UNTITLED.into(), |name| name.to_string_lossy());
        so_long_core::text::printable(&name).into_owned()
    }

    pub(crate) fn is_modified(&self) -> bool {
        self.history.is_modified()
    }

    /// Returns whether it is a new map that nobody has touched.
    pub(crate) fn is_blank(&self) -> bool {
        self.path().is_none() && self.history.revision() == 0 && !self.is_modified()
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn set_config(&mut self, config: Config) {
        self.config = config;
    }

    pub(crate) fn options(&self) -> &MapOptions {
        self.config.settings().options()
    }

    /// Returns the changes that make `letters` its list of enemies or of hazards.
    pub(crate) fn changes_for_list(&self, tile: Tile, letters: &str) -> Vec<Change> {
        changes_for_list(&self.config, tile, letters)
    }

    pub(crate) fn has_check_failed(&self) -> bool {
        self.checker.has_failed
    }

    /// Returns the verdict on the text as it is now, if the check has finished.
    pub(crate) fn verdict(&self) -> Option<&LiveResult> {
        let (settings, ..) = self.announced.as_ref()?;
        if settings != self.config.settings() || !self.history.journal.is_empty() {
            return None;
        }
        self.checker.verdict()
    }

    /// Follows the file on disk, and then checks. Returns what the user should be told.
    pub(crate) fn sync(&mut self) -> Option<String> {
        let message = self.follow_disk();
        self.check();
        message.or_else(|| {
            let reason = self.recovery.failures.try_iter().last()?;
            Some(format!("Unsaved work would not survive a {}: {reason}", ABILITIES.sudden_end))
        })
    }

    /// Passes changes on to the checker and the recovery file, and takes the verdict in.
    pub(crate) fn check(&mut self) {
        self.keep_inside();
        let patches = std::mem::take(&mut self.history.journal);
        let header = Header::new(self.path(), self.fingerprint(), !self.is_modified());
        let is_small = self.grid().document().text().len() <= LARGEST_KEPT_BYTES;
        let is_kept = self.is_modified() || (self.is_always_kept && is_small);
        let now = (self.config.settings().clone(), header, is_kept);
        if !patches.is_empty() || self.announced.as_ref() != Some(&now) {
            let (settings, header, _) = now.clone();
            self.recovery.keep(patches.clone(), is_kept.then_some(header));
            let path = self.path().map(Path::to_owned);
            self.checker.check(patches, self.history.grid().document(), path, settings);
            self.announced = Some(now);
        }
        self.checker.poll();
    }

    /// Makes the tab come back after a reload, with or without changes. A desktop needs none of
    /// this, because it can open the file again.
    pub(crate) fn keep_across_reloads(&mut self) {
        self.is_always_kept = !ABILITIES.has_folders;
    }

    /// Removes the recovery file, because the user has saved the work or given it up.
    pub(crate) fn forget_unsaved(&mut self) {
        self.is_always_kept = false;
        self.history.set_saved(true);
        self.recovery.keep(Vec::new(), None);
    }
}
