//! The one seam between the library and the place where files are kept.

#[cfg(not(target_family = "wasm"))]
mod disk;
mod memory;
mod storage;
mod watch;

use std::ffi::OsString;
use std::fmt::Debug;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

pub use memory::MemoryFolder;
pub(super) use storage::{MAX_PICTURE_BYTES, too_large};
pub use storage::{Storage, read_stream};
pub use watch::FileWatch;

/// A place that keeps files. Implement it to give a [`Storage`] something other than the disk.
///
/// The provided methods suit a place that has no links, no current folder and no git.
pub trait FileSystem: Debug + Send + Sync {
    /// Describes a file or a folder, following links.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    /// Opens a file for reading. This may block if the file is [special](EntryKind::Special).
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>>;

    /// Lists a folder, in any order. A link is [special](EntryKind::Special) here.
    fn entries(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>>;

    /// Writes a whole file, or changes nothing.
    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> io::Result<()>;

    /// Gives a file another path, at which there is none yet.
    fn rename(&self, old: &Path, new: &Path) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Creates a folder, and those above it.
    fn create_folder(&self, _folder: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Returns whether anything has this name, even a link that leads nowhere.
    fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_ok()
    }

    /// Spells a folder from the root, without `.` or `..`, following as few links as it can.
    fn absolute(&self, folder: &Path) -> PathBuf {
        from_root(folder)
    }

    /// Spells an existing path from the root, with every link followed.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.metadata(path).map(|_| self.absolute(path))
    }

    /// Returns the paths in one of git's index files, or none if it cannot be read.
    fn tracked_files(&self, _index: &Path) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// What a name in a folder stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// A regular file.
    File,
    /// A folder.
    Folder,
    /// Anything else, such as a pipe or a device.
    Special,
}

/// What a [`FileSystem`] knows of a file without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    /// Whether it is a file.
    pub kind: EntryKind,
    /// Its length in bytes.
    pub size: u64,
    /// A number that changes when the file does, such as the time of the last write.
    pub revision: u128,
    /// Whether it has other hard links. A write leaves those with the old contents.
    pub has_other_links: bool,
}

/// Whether a write may replace a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// The new contents replace the old.
    Allowed,
    /// The write fails with the kind `AlreadyExists`.
    Refused,
}

/// Resolves `.` and `..` by their spelling alone. The root is the empty path.
fn from_root(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => resolved.push(name),
            Component::ParentDir => _ = resolved.pop(),
            Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
        }
    }
    resolved
}
