//! The file behind a map, which other programs may change too.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use so_long_core::Document;

pub(super) use crate::platform::files::read;
use crate::platform::{Wake, files};

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum SaveError {
    /// The file holds something that this editor has not seen.
    WouldOverwrite,
    Failed(String),
}

pub(super) struct Disk {
    pub(super) path: PathBuf,
    /// A hash of what the file held when it was last read or written. `None` if there was none.
    pub(super) fingerprint: Option<u64>,
    is_touched: Arc<AtomicBool>,
}

impl Disk {
    pub(super) fn new(path: &Path, fingerprint: Option<u64>, wake: Wake) -> Self {
        let (path, is_touched) = (files::absolute(path), Arc::<AtomicBool>::default());
        files::watch(path.clone(), Arc::downgrade(&is_touched), wake);
        Self { path, fingerprint, is_touched }
    }

    /// Whether the file may have changed since the last call.
    pub(super) fn take_touched(&self) -> bool {
        self.is_touched.swap(false, Ordering::Relaxed)
    }
}

/// Saves a document. `expected` is the fingerprint of what may be replaced without `force`.
pub(super) fn write(
    path: &Path,
    document: &Document,
    expected: Option<u64>,
    force: bool,
) -> Result<(), SaveError> {
    let is_foreign = || {
        read(path)
            .map_or(true, |found| found.is_some_and(|found| Some(fingerprint(&found)) != expected))
    };
    if !force && path.is_file() && is_foreign() {
        return Err(SaveError::WouldOverwrite);
    }
    files::write(path, &document.to_bytes()).map_err(SaveError::Failed)
}

/// A hash of the bytes. It may differ between releases, which at worst makes the editor ask
/// once too often.
pub(super) fn fingerprint(document: &Document) -> u64 {
    let mut hasher = DefaultHasher::new();
    document.to_bytes().hash(&mut hasher);
    hasher.finish()
}
