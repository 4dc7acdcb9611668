//! Tells whether files have changed, by their size and their time. A notification of the system's only
//! says when it is worth asking.

use std::path::{Path, PathBuf};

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

    /// Returns the files that are watched.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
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
