//! What the editor remembers between starts. Losing it loses no work, so failures are ignored.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use so_long_core::Map;
use so_long_core::game::Mode;
use so_long_core::project::Config;

use crate::platform::storage;

const FILE_NAME: &str = "preferences.json";
const MAX_RECENT: usize = 10;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// The files that were opened lately, with the latest first.
    pub(crate) recent: Vec<PathBuf>,
    pub(crate) is_light: bool,
    /// The projects that were opened lately, with the latest first.
    pub(crate) projects: Vec<RememberedProject>,
    /// The user's own game for each project's folder. It is never part of a project, since a
    /// stranger's project must not be able to name a program.
    programs: BTreeMap<String, String>,
    pub(crate) play_settings: PlaySettings,
    /// What Generate was last set to.
    #[serde(rename = "wish")]
    pub(crate) generator: Option<GeneratorSettings>,
}

/// A project's folder, and the maps that were open in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RememberedProject {
    pub(crate) folder: PathBuf,
    pub(crate) tabs: Vec<PathBuf>,
    pub(crate) current: Option<PathBuf>,
    /// The tabs that try a game of their own.
    #[serde(default)]
    pub(crate) play_settings: Vec<(PathBuf, PlaySettings)>,
}

/// The game that is solved and play-tested.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlaySettings {
    /// `None` leaves the mode to the map.
    pub(crate) mode: Option<Mode>,
    pub(crate) seed: u64,
}

impl PlaySettings {
    /// Returns the level's own game, in which its par is counted.
    pub(crate) fn of_level(config: &Config) -> Self {
        Self { mode: config.mode(), seed: config.seed().unwrap_or(0) }
    }

    pub(crate) fn mode_for(self, map: &Map) -> Mode {
        self.mode.unwrap_or_else(|| Mode::for_map(map))
    }
}

/// What the Generate dialog is set to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GeneratorSettings {
    pub(crate) style: String,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) collectibles: usize,
    pub(crate) enemies: usize,
    #[serde(default)]
    pub(crate) hazards: usize,
    pub(crate) seed: u32,
    /// The least and the most par, if that matters.
    #[serde(default)]
    pub(crate) par: Option<(usize, usize)>,
    /// The least and the most win rate in percent, if that matters.
    #[serde(default)]
    pub(crate) win_rate: Option<(u8, u8)>,
    #[serde(default)]
    pub(crate) must_be_won: bool,
}

impl Preferences {
    pub(crate) fn read(folder: &Path) -> Self {
        storage::load(&folder.join(FILE_NAME))
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default()
    }

    /// Changes the preferences and stores them. It starts from the file, which another editor may
    /// have changed.
    pub(crate) fn update(&mut self, folder: &Path, change: impl FnOnce(&mut Self)) {
        if storage::load(&folder.join(FILE_NAME)).is_some() {
            *self = Self::read(folder);
        }
        change(self);
        if let Ok(bytes) = serde_json::to_vec(self) {
            let _ = storage::store(&folder.join(FILE_NAME), &bytes);
        }
    }

    pub(crate) fn program_for(&self, folder: &Path) -> Option<&Path> {
        self.programs.get(folder.to_string_lossy().as_ref()).map(Path::new)
    }

    pub(crate) fn remember_program(&mut self, folder: &Path, program: &Path) {
        self.programs.insert(folder.to_string_lossy().into(), program.to_string_lossy().into());
    }

    pub(crate) fn has_recents(&self) -> bool {
        !self.projects.is_empty() || !self.recent.is_empty()
    }

    pub(crate) fn remember_project(&mut self, mut project: RememberedProject) {
        // JSON holds only Unicode names.
        let is_unicode = |path: &Path| path.to_str().is_some();
        project.tabs.retain(|path| is_unicode(path));
        project.current.take_if(|path| !is_unicode(path));
        project.play_settings.retain(|(path, _)| is_unicode(path));
        self.projects.retain(|known| known.folder != project.folder);
        if is_unicode(&project.folder) {
            self.projects.insert(0, project);
        }
        self.projects.truncate(MAX_RECENT);
    }

    pub(crate) fn remember(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        // JSON holds only Unicode names.
        self.recent.splice(0..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MAX_RECENT);
    }
}
