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

    pub(crate) fn remember(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        // JSON holds only Unicode names.
        self.recent.splice(0..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MAX_RECENT);
    }
}
