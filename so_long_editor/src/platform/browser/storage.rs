//! The editor's own files, in `localStorage`. A key is a path, and a value its bytes in base64.

use std::io;
use std::path::{Path, PathBuf};

use base64::prelude::*;

use super::host;

/// A path in a recovery file.
pub(crate) type StoredPath = String;

pub(crate) fn stored_path(path: &Path) -> StoredPath {
    path.to_string_lossy().into()
}

/// Returns what all keys start with. The number is the version of their layout.
pub(crate) fn state_folder() -> PathBuf {
    "so_long/1".into()
}

/// Returns where the fewest moves of each map are kept.
pub(crate) fn records_file() -> Option<PathBuf> {
    Some(state_folder().join("best_moves.json"))
}

pub(crate) fn load(path: &Path) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(host::load(&stored_path(path))?).ok()
}

pub(crate) fn store(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match host::store(&stored_path(path), &BASE64_STANDARD.encode(bytes)) {
        Some(reason) => Err(io::Error::other(reason)),
        None => Ok(()),
    }
}

/// Returns every key below `folder`, in order.
pub(super) fn list(folder: &Path) -> Vec<PathBuf> {
    host::keys(&stored_path(&folder.join(""))).into_iter().map(PathBuf::from).collect()
}

pub(super) fn remove(path: &Path) {
    host::remove(&stored_path(path));
}

/// A recovery entry that no other open page will touch.
pub(crate) struct Slot {
    pub(crate) file: PathBuf,
}

impl Slot {
    pub(crate) fn create(folder: &Path) -> io::Result<Self> {
        Self::claim(folder.join(host::unique_name()))
            .ok_or_else(|| io::Error::other("another tab has its place"))
    }

    /// Claims the entries that no open page holds, with the newest first.
    pub(crate) fn claim_abandoned(folder: &Path) -> Vec<Self> {
        list(folder).into_iter().rev().filter_map(Self::claim).collect()
    }

    pub(crate) fn remove(self) {
        remove(&self.file);
    }

    fn claim(file: PathBuf) -> Option<Self> {
        host::claim(&stored_path(&file)).then_some(Self { file })
    }
}
