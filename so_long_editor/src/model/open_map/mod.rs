//! One open map, with its settings, its live verdict and its recovery file.

mod editing;
mod files;
mod rules;

use std::path::Path;

use so_long_core::lint::Settings;
use so_long_core::project::Config;
use so_long_core::{MapOptions, Position};

use super::checker::Checker;
use super::disk::Disk;
use super::environment::{Environment, Overrides, UNTITLED};
use super::history::History;
use super::recovery::{Header, Recovery, Slot};
use super::tools::Tools;
use super::{TextGrid, Verdict};

pub(crate) struct OpenMap {
    pub(crate) history: History,
    pub(crate) tools: Tools,
    /// Where the keyboard paints.
    pub(crate) cursor: Position,
    /// The file has changed, and so has the map.
    pub(crate) is_in_conflict: bool,
    environment: Environment,
    config: Config,
    overrides: Overrides,
    disk: Option<Disk>,
    config_watch: Option<Disk>,
    checker: Checker,
    recovery: Recovery,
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
        let (document, wake) = (grid.document(), &environment.wake);
        Self {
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
            environment: environment.clone(),
            config,
            overrides: Overrides::default(),
            disk,
            config_watch: None,
            announced: None,
        }
    }

    pub(crate) fn grid(&self) -> &TextGrid {
        self.history.grid()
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

    pub(crate) fn has_check_failed(&self) -> bool {
        self.checker.has_failed
    }

    /// The verdict on the text as it is now, if it is in.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        let is_announced = self
            .announced
            .as_ref()
            .is_some_and(|(settings, ..)| settings == self.config.settings());
        self.checker.verdict().filter(|_| is_announced && self.history.journal.is_empty())
    }

    /// Follows the file on disk too. Returns what the user should be told.
    pub(crate) fn sync(&mut self) -> Option<String> {
        let news = [self.follow_config(), self.follow_disk()].into_iter().flatten().next();
        self.check();
        news.or_else(|| {
            self.recovery.failures.try_iter().last().map(|why| {
                let end = if crate::platform::IS_BROWSER { "reload" } else { "crash" };
                format!("Unsaved work would not survive a {end}: {why}")
            })
        })
    }

    /// Passes changes on to the checker and the recovery file, and takes the verdict in.
    pub(crate) fn check(&mut self) {
        self.keep_inside();
        let patches = std::mem::take(&mut self.history.journal);
        let header = Header::new(
            self.path(),
            self.disk.as_ref().and_then(|disk| disk.fingerprint),
            self.overrides.clone(),
        );
        let now = (self.config.settings().clone(), header, self.history.is_modified());
        if !patches.is_empty() || self.announced.as_ref() != Some(&now) {
            let (settings, header, is_modified) = now.clone();
            self.recovery.keep(patches.clone(), is_modified.then_some(header));
            self.checker.check(
                patches,
                self.history.grid().document(),
                self.path().map(Path::to_owned),
                settings,
            );
            self.announced = Some(now);
        }
        self.checker.poll();
    }

    /// The user has saved the work, or given it up.
    pub(crate) fn forget_unsaved(&mut self) {
        self.history.set_saved(true);
        self.recovery.keep(Vec::new(), None);
    }
}
