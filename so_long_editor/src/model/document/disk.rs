//! The file behind a map, which other programs may change too.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use so_long_core::Document;
use so_long_core::project::{self, FileWatch};

use crate::platform::files::{self, read};
use crate::platform::{Wake, Watch, Watched};

#[derive(Debug)]
pub(crate) enum SaveError {
    /// The file holds something that this editor has not seen.
    WouldOverwrite,
    Failed(project::Error),
}

pub(crate) struct Disk {
    pub(crate) path: PathBuf,
    /// A hash of what the file held when it was last read or written. `None` if there was none.
    pub(crate) fingerprint: Option<u64>,
    pub(crate) watch: BackgroundWatch,
}

impl Disk {
    pub(crate) fn new(path: &Path, fingerprint: Option<u64>, wake: Wake) -> Self {
        let path = files::absolute(path);
        let watch = BackgroundWatch::new(FileWatch::new(&files::storage(), [path.clone()]), wake);
        Self { path, fingerprint, watch }
    }
}

/// Looks at files in the background, so that the window draws no frame until one changes.
pub(crate) struct BackgroundWatch {
    is_touched: Arc<AtomicBool>,
    watch: Watch,
}

impl BackgroundWatch {
    pub(crate) fn new(mut files: FileWatch, wake: Wake) -> Self {
        let is_touched = Arc::<AtomicBool>::default();
        let flag = is_touched.clone();
        let watched = Watched { files: files.paths().map(files::absolute).collect(), folder: None };
        let watch = Watch::start(watched, move || {
            if files.has_changed() {
                flag.store(true, Ordering::Relaxed);
                wake();
            }
        });
        Self { is_touched, watch }
    }

    /// Makes it look soon. On a network drive, nothing else would.
    pub(crate) fn hurry(&self) {
        self.watch.hurry();
    }

    /// Returns whether a file may have changed since the last call.
    pub(crate) fn take_touched(&self) -> bool {
        self.is_touched.swap(false, Ordering::Relaxed)
    }
}

/// Saves a document. `expected` is the fingerprint of what may be replaced without `force`.
pub(crate) fn write(
    path: &Path,
    document: &Document,
    expected: Option<u64>,
    force: bool,
) -> Result<(), SaveError> {
    let is_foreign = || {
        read(path)
            .map_or(true, |found| found.is_some_and(|found| Some(fingerprint(&found)) != expected))
    };
    if !force && files::is_file(path) && is_foreign() {
        return Err(SaveError::WouldOverwrite);
    }
    files::write(path, &document.to_bytes()).map_err(SaveError::Failed)
}

/// Returns a hash of the bytes. It may differ between releases, which at worst makes the editor ask
/// once too often.
pub(crate) fn fingerprint(document: &Document) -> u64 {
    let mut hasher = DefaultHasher::new();
    document.to_bytes().hash(&mut hasher);
    hasher.finish()
}
