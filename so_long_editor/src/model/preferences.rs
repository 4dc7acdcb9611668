//! What the editor remembers between starts. Losing it loses no work, so failures are ignored.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use so_long_core::project;

const FILE_NAME: &str = "preferences.json";
const MAX_RECENT: usize = 10;

/// Where preferences and recovery files live.
pub(crate) fn state_folder() -> PathBuf {
    let own = directories::ProjectDirs::from("", "", "so_long");
    own.map_or_else(
        || std::env::temp_dir().join("so_long"),
        |own| own.state_dir().unwrap_or(own.data_local_dir()).to_owned(),
    )
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// The latest first.
    pub(crate) recent: Vec<PathBuf>,
    pub(crate) is_light: bool,
    /// The latest first.
    pub(crate) projects: Vec<Session>,
    /// What Generate was last set to.
    pub(crate) wish: Option<Wish>,
}

/// A project's folder, and the maps that were open in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Session {
    pub(crate) folder: PathBuf,
    pub(crate) tabs: Vec<PathBuf>,
    pub(crate) current: Option<PathBuf>,
}

/// The settings of Generate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wish {
    pub(crate) style: String,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) collectibles: usize,
    pub(crate) enemies: usize,
    pub(crate) seed: u32,
}

impl Preferences {
    pub(crate) fn read(folder: &Path) -> Self {
        fs::read(folder.join(FILE_NAME))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default()
    }

    /// Starts from the file, which another editor may have changed.
    pub(crate) fn update(&mut self, folder: &Path, change: impl FnOnce(&mut Self)) {
        if folder.join(FILE_NAME).exists() {
            *self = Self::read(folder);
        }
        change(self);
        if let (Ok(()), Ok(bytes)) = (fs::create_dir_all(folder), serde_json::to_vec(self)) {
            let _ = project::write_atomically(&folder.join(FILE_NAME), &bytes);
        }
    }

    pub(crate) fn remember_project(
        &mut self,
        folder: &Path,
        mut tabs: Vec<PathBuf>,
        current: Option<&Path>,
    ) {
        self.projects.retain(|known| known.folder != folder);
        tabs.retain(|path| path.to_str().is_some());
        let current = current.and_then(Path::to_str).map(PathBuf::from);
        self.projects.splice(
            0..0,
            folder.to_str().map(|folder| Session { folder: folder.into(), tabs, current }),
        );
        self.projects.truncate(MAX_RECENT);
    }

    pub(crate) fn remember(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        // JSON holds only Unicode names.
        self.recent.splice(0..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MAX_RECENT);
    }
}
