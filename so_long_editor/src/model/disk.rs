//! The file behind a map, which other programs may change too.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

use so_long_core::{Document, project};

use super::environment::Wake;

const WATCH_EVERY: Duration = Duration::from_millis(700);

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
        let (path, is_touched) = (
            std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            Arc::<AtomicBool>::default(),
        );
        let (watched, flag) = (path.clone(), Arc::downgrade(&is_touched));
        let stamp =
            move || fs::metadata(&watched).ok().map(|file| (file.len(), file.modified().ok()));
        let mut known = stamp();
        // A look at the file costs microseconds, works on network drives, and draws no frame.
        thread::spawn(move || {
            while let Some(flag) = {
                thread::sleep(WATCH_EVERY);
                flag.upgrade()
            } {
                let now = stamp();
                if std::mem::replace(&mut known, now) != now {
                    flag.store(true, Ordering::Relaxed);
                    wake();
                }
            }
        });
        Self { path, fingerprint, is_touched }
    }

    /// Whether the file may have changed since the last call.
    pub(super) fn take_touched(&self) -> bool {
        self.is_touched.swap(false, Ordering::Relaxed)
    }
}

/// Reads a file; `None` if there is none.
pub(super) fn read(path: &Path) -> Result<Option<Document>, String> {
    match project::read_document(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| error.to_string()),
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
    project::write_atomically(path, &document.to_bytes())
        .map_err(|error| SaveError::Failed(error.to_string()))
}

/// A hash of the bytes. It may differ between releases, which at worst makes the editor ask
/// once too often.
pub(super) fn fingerprint(document: &Document) -> u64 {
    let mut hasher = DefaultHasher::new();
    document.to_bytes().hash(&mut hasher);
    hasher.finish()
}
