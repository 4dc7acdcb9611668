//! Notices that files have changed, by their size and their time.
//!
//! Looking at a file costs microseconds, and unlike the system's notifications it also works on
//! a network drive.

use std::path::PathBuf;

use super::{Metadata, Storage};

/// What some files looked like at the last look. They need not exist.
#[derive(Clone, Debug, Default)]
pub struct FileWatch {
    storage: Storage,
    files: Vec<(PathBuf, Option<Metadata>)>,
}

impl FileWatch {
    /// Starts to watch these files.
    pub fn new(storage: &Storage, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut watch = Self {
            storage: storage.clone(),
            files: paths.into_iter().map(|path| (path, None)).collect(),
        };
        watch.has_changed();
        watch
    }

    /// Returns whether a file has changed, come or gone since the last call.
    pub fn has_changed(&mut self) -> bool {
        let mut has_changed = false;
        for (path, known) in &mut self.files {
            let now = self.storage.metadata(&path);
            has_changed |= now != *known;
            *known = now;
        }
        has_changed
    }
}
