//! One open map, with its settings, its live verdict and its recovery file.

mod editing;
mod files;
mod gesture;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use gesture::Gesture;
use so_long_core::lint::Settings;
use so_long_core::project::{self, Config};
use so_long_core::{MapOptions, Position};

use super::checker::{Checker, LiveResult};
use super::disk::Disk;
use super::history::History;
use crate::model::painting::tools::Tools;
use crate::model::stored::recovery::{Draft, Header, Recovery, Slot};
use crate::model::{Place, PlaySettings, Project, TextGrid, rules_text};
use crate::platform::storage::stored_path;
use crate::platform::{ABILITIES, Wake};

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
    /// The game that is tried on this map alone: that of its link, or another than its campaign's.
    pub(crate) play_settings: Option<PlaySettings>,
    /// The tab is only there so that the editor shows something, and makes way for the next one.
    pub(crate) is_placeholder: bool,
    config: Config,
    /// Why `config` is not what the map's `so_long.toml` says now.
    config_fault: Option<project::Error>,
    origin: Origin,
    wake: Wake,
    checker: Checker,
    recovery: Recovery,
    /// What the checker and the recovery file were last told, beside the patches.
    announced: Option<Announced>,
}

enum Origin {
    File(Disk),
    /// A new map, a sample or a link, which has no file until it is saved. It has the rules of `folder`.
    Draft {
        name: String,
        folder: PathBuf,
    },
}

#[derive(PartialEq)]
struct Announced {
    settings: Settings,
    path: Option<PathBuf>,
    fingerprint: Option<u64>,
    play_settings: Option<PlaySettings>,
    is_modified: bool,
}

impl OpenMap {
    fn new(grid: TextGrid, origin: Origin, slot: Option<Slot>, project: &Project) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = MapId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        let config = project.config_of(&origin.place(id));
        let config_fault = config.as_ref().err().cloned();
        let config = config.unwrap_or_default();
        let environment = project.environment();
        let document = grid.document();
        let wake = &environment.wake;
        Self {
            id,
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
            play_settings: None,
            is_placeholder: false,
            config,
            config_fault,
            origin,
            wake: wake.clone(),
            announced: None,
        }
    }

    pub(crate) fn grid(&self) -> &TextGrid {
        self.history.grid()
    }

    fn disk(&self) -> Option<&Disk> {
        match &self.origin {
            Origin::File(disk) => Some(disk),
            Origin::Draft { .. } => None,
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        Some(&self.disk()?.path)
    }

    pub(crate) fn place(&self) -> Place {
        self.origin.place(self.id)
    }

    /// Returns whether its file existed when it was last read or written.
    pub(crate) fn has_file(&self) -> bool {
        self.fingerprint().is_some()
    }

    fn fingerprint(&self) -> Option<u64> {
        self.disk()?.fingerprint
    }

    pub(crate) fn name(&self) -> String {
        let name = match &self.origin {
            Origin::File(disk) => disk.path.file_name().unwrap_or_default().to_string_lossy(),
            Origin::Draft { name, .. } => name.into(),
        };
        so_long_core::text::printable(&name).into_owned()
    }

    /// Returns whether closing it would lose work. A draft's rules go with it, so they count too.
    pub(crate) fn is_modified(&self) -> bool {
        self.history.is_modified() || (self.path().is_none() && self.history.can_undo())
    }

    /// Returns whether it is a placeholder that nobody has touched.
    pub(crate) fn is_blank(&self) -> bool {
        self.is_placeholder
            && self.path().is_none()
            && self.history.revision() == 0
            && !self.is_modified()
    }

    pub(crate) fn config_fault(&self) -> Option<&project::Error> {
        self.config_fault.as_ref()
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    /// While its config is wrong, the map keeps the settings that it has.
    pub(crate) fn set_config(&mut self, config: Result<Config, project::Error>) {
        match config {
            Ok(config) => {
                self.config = config;
                self.config_fault = None;
            }
            Err(fault) => self.config_fault = Some(fault),
        }
    }

    pub(crate) fn options(&self) -> &MapOptions {
        self.config.settings().options()
    }

    pub(crate) fn has_check_failed(&self) -> bool {
        self.checker.has_failed
    }

    /// Returns the verdict on the text as it is now, if the check has finished.
    pub(crate) fn verdict(&self) -> Option<&LiveResult> {
        let settings = &self.announced.as_ref()?.settings;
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
        let now = Announced {
            settings: self.config.settings().clone(),
            path: self.path().map(Path::to_owned),
            fingerprint: self.fingerprint(),
            play_settings: self.play_settings,
            is_modified: self.is_modified(),
        };
        if !patches.is_empty() || self.announced.as_ref() != Some(&now) {
            self.recovery.keep(patches.clone(), now.is_modified.then(|| self.recovery_header()));
            self.checker.check(
                patches,
                self.history.grid().document(),
                now.path.clone(),
                now.settings.clone(),
            );
            self.announced = Some(now);
        }
        self.checker.poll();
    }

    fn recovery_header(&self) -> Header {
        let mut header = Header::new(self.path(), self.fingerprint());
        header.play_settings = self.play_settings;
        if let Origin::Draft { name, folder } = &self.origin {
            header.draft = Some(Draft {
                name: name.clone(),
                folder: stored_path(folder),
                rules: rules_text(self.config.settings()),
            });
        }
        header
    }

    /// Removes the recovery file, because the user has given the work up.
    pub(crate) fn forget_unsaved(&mut self) {
        self.history.forget();
        self.recovery.keep(Vec::new(), None);
    }
}

impl Origin {
    fn place(&self, id: MapId) -> Place {
        match self {
            Self::File(disk) => Place::of_file(&disk.path),
            Self::Draft { folder, .. } => Place::of_draft(folder, Some(id)),
        }
    }
}
