//! The editor's own files, in the user's state folder.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use so_long_core::project::Storage;

/// A path in a recovery file. A name need not be Unicode.
pub(crate) type StoredPath = OsString;

pub(crate) fn stored_path(path: &Path) -> StoredPath {
    path.into()
}

/// Returns where preferences and recovery files live.
pub(crate) fn state_folder() -> PathBuf {
    let folders = directories::ProjectDirs::from("", "", "so_long");
    folders.map_or_else(
        || std::env::temp_dir().join("so_long"),
        |folders| folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned(),
    )
}

/// Returns where the fewest moves of each map are kept.
pub(crate) fn records_file() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "so_long")?.data_dir().join("best_moves.json"))
}

pub(crate) fn load(path: &Path) -> Option<Vec<u8>> {
    fs::read(path).ok()
}

pub(crate) fn store(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let disk = Storage::default();
    disk.create_folder_for(path).and_then(|()| disk.write(path, bytes)).map_err(io::Error::other)
}

/// A recovery file that no other editor will touch. Its editor holds a lock on `NAME.lock`, which
/// the system lifts however that editor ends.
pub(crate) struct Slot {
    pub(crate) file: PathBuf,
    lock: File,
}

impl Slot {
    pub(crate) fn create(folder: &Path) -> io::Result<Self> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let file = folder.join(format!("{now}-{}.recovery", std::process::id()));
        fs::create_dir_all(folder)?;
        Self::claim(file)
    }

    /// Claims the files that no running editor holds, with the newest first.
    pub(crate) fn claim_abandoned(folder: &Path) -> Vec<Self> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "recovery"));
        files.sort();
        files.into_iter().rev().filter_map(|file| Self::claim(file).ok()).collect()
    }

    /// Removes the file. What cannot be removed is offered once more, which loses nothing.
    pub(crate) fn remove(self) {
        let _ = fs::remove_file(&self.file);
        drop(self.lock);
        let _ = fs::remove_file(self.file.with_extension("lock"));
    }

    fn claim(file: PathBuf) -> io::Result<Self> {
        let lock = File::create(file.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { file, lock })
    }
}
