//! Reads that end, whatever the path names, and writes that lose nothing.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::{EntryKind, FileSystem, Metadata, Overwrite};
use crate::lint::MAX_MAP_BYTES;
use crate::project::Error;
use crate::text::Document;

/// How long a pipe or a device may take. It may have no writer, or never end.
const PATIENCE: Duration = Duration::from_secs(3);
pub(crate) const MAX_PICTURE_BYTES: usize = 64 << 20;

/// The files of a [`FileSystem`]. The default is the disk. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Storage(pub(in crate::project) Arc<dyn FileSystem>);

impl Default for Storage {
    #[cfg(not(target_family = "wasm"))]
    fn default() -> Self {
        Self::new(super::disk::Disk)
    }

    /// A browser has no disk, so there it is an empty folder in memory.
    #[cfg(target_family = "wasm")]
    fn default() -> Self {
        Self::new(super::MemoryFolder::default())
    }
}

impl Storage {
    /// Wraps a file system.
    pub fn new(files: impl FileSystem + 'static) -> Self {
        Self(Arc::new(files))
    }

    /// Reads a file, such as a map.
    ///
    /// # Errors
    /// If it cannot be read, is a folder, is over [`MAX_MAP_BYTES`], or is a pipe or device that does
    /// not end within three seconds.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Document, Error> {
        self.read_at_most(path.as_ref(), MAX_MAP_BYTES).map(Document::from_bytes)
    }

    /// Reads a file that need not exist.
    ///
    /// # Errors
    /// As for [`read`](Self::read), for any other reason.
    pub fn read_if_exists(&self, path: impl AsRef<Path>) -> Result<Option<Document>, Error> {
        match self.read(path) {
            Err(error) if error.io_kind() == Some(ErrorKind::NotFound) => Ok(None),
            read => read.map(Some),
        }
    }

    /// Writes a file, in place of any that is there. On the disk, the file keeps its permissions and
    /// its group, and a symbolic link stays a link to the new contents.
    ///
    /// # Errors
    /// If the file or its folder is read-only, the disk is full, and so on. The old file is then
    /// untouched.
    pub fn write(&self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
        self.write_all(&[(path.as_ref(), bytes)], Overwrite::Allowed)
    }

    /// Writes all of these files, or none.
    ///
    /// # Errors
    /// As for [`write`](Self::write). The files that were written by then are put back as they were.
    pub fn write_all(&self, files: &[(&Path, &[u8])], overwrite: Overwrite) -> Result<(), Error> {
        let mut old_contents = Vec::new();
        for (path, _) in &files[..files.len().saturating_sub(1)] {
            old_contents.push(self.read_if_exists(path)?);
        }
        for (index, &(path, bytes)) in files.iter().enumerate() {
            let Err(error) = self.0.write(path, bytes, overwrite) else { continue };
            for (&(written, _), old) in files[..index].iter().zip(&old_contents) {
                match old {
                    Some(old) => self.write(written, &old.to_bytes())?,
                    None => self.remove(written)?,
                }
            }
            return Err(Error::write(path, error));
        }
        Ok(())
    }

    /// Gives a file a path that no other has.
    ///
    /// # Errors
    /// With the kind `AlreadyExists` if the path is taken, or if the file cannot be moved.
    pub fn rename(&self, old: impl AsRef<Path>, new: impl AsRef<Path>) -> Result<(), Error> {
        let old = old.as_ref();
        let new = new.as_ref();
        if self.exists(new) && self.is_other_spelling(old, new) {
            // Some such disks take this for a rename to the same name, and do nothing.
            let mut between = new.as_os_str().to_owned();
            between.push(".renamed");
            self.rename(old, &between)?;
            return self
                .rename(&between, new)
                .inspect_err(|_| drop(self.0.rename(between.as_ref(), old)));
        }
        if self.exists(new) {
            return Err(Error::write(
                new,
                io::Error::new(ErrorKind::AlreadyExists, "a file of this name exists already"),
            ));
        }
        self.0.rename(old, new).map_err(|error| Error::write(new, error))
    }

    /// Whether `other` differs from a file's path only in the case of its name, and no file is
    /// called exactly so. On a disk that ignores case, it then names that very file.
    pub fn is_other_spelling(&self, file: impl AsRef<Path>, other: impl AsRef<Path>) -> bool {
        let file = file.as_ref();
        let other = other.as_ref();
        let folded = |path: &Path| Some(path.file_name()?.to_str()?.to_lowercase());
        let is_listed = |entries: Vec<(OsString, _)>| {
            entries.iter().any(|(name, _)| Some(name.as_os_str()) == other.file_name())
        };
        file.parent() == other.parent()
            && folded(file).is_some_and(|name| Some(name) == folded(other))
            && self.entries(other.with_file_name(".")).is_ok_and(|entries| !is_listed(entries))
    }

    /// Deletes a file.
    ///
    /// # Errors
    /// If there is none, or its folder is read-only.
    pub fn remove(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.0.remove(path.as_ref()).map_err(|error| Error::write(path.as_ref(), error))
    }

    /// Creates the folders that `file` is to lie in.
    ///
    /// # Errors
    /// If one of them cannot be made.
    pub fn create_folder_for(&self, file: impl AsRef<Path>) -> Result<(), Error> {
        let Some(folder) = file.as_ref().parent() else { return Ok(()) };
        self.0.create_folder(folder).map_err(|error| Error::write(folder, error))
    }

    /// Lists a folder, in any order. A link is [special](EntryKind::Special) here.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn entries(&self, folder: impl AsRef<Path>) -> Result<Vec<(OsString, EntryKind)>, Error> {
        self.0.entries(folder.as_ref()).map_err(|error| Error::read(folder.as_ref(), error))
    }

    /// Describes a file or a folder, following links. Returns `None` if there is none.
    pub fn metadata(&self, path: impl AsRef<Path>) -> Option<Metadata> {
        self.0.metadata(path.as_ref()).ok()
    }

    /// Returns whether anything has this name, so that a write would replace it.
    pub fn exists(&self, path: impl AsRef<Path>) -> bool {
        self.0.exists(path.as_ref())
    }

    /// Returns whether the path leads to a regular file.
    pub fn is_file(&self, path: impl AsRef<Path>) -> bool {
        self.metadata(path).is_some_and(|found| found.kind == EntryKind::File)
    }

    /// Returns whether the path leads to a folder.
    pub fn is_folder(&self, path: impl AsRef<Path>) -> bool {
        self.metadata(path).is_some_and(|found| found.kind == EntryKind::Folder)
    }

    /// Spells a path from the root, as configs are looked up for it. The file need not exist.
    pub fn absolute(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = path.as_ref();
        match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) => self.0.absolute(folder).join(name),
            _ => self.0.absolute(path),
        }
    }

    /// Spells a path from the root, with every link followed. Returns `None` if it leads nowhere.
    pub fn real_path(&self, path: impl AsRef<Path>) -> Option<PathBuf> {
        self.0.real_path(path.as_ref()).ok()
    }

    pub(in crate::project) fn read_at_most(
        &self,
        path: &Path,
        limit: usize,
    ) -> Result<Vec<u8>, Error> {
        self.try_to_read(path, limit).map_err(|error| Error::read(path, error))
    }

    fn try_to_read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let metadata = self.0.metadata(path)?;
        match metadata.kind {
            EntryKind::Folder => {
                Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder, not a file"))
            }
            _ if metadata.size > limit as u64 => Err(too_large(limit)),
            EntryKind::File => read_bounded(self.0.open(path)?, metadata.size as usize, limit),
            EntryKind::Special => {
                let files = self.0.clone();
                let path = path.to_owned();
                with_patience("it is a pipe or device that does not end", move || {
                    read_bounded(files.open(&path)?, 0, limit)
                })
            }
        }
    }
}

/// Reads a map from a stream such as standard input.
///
/// # Errors
/// If reading fails, or the stream is over [`MAX_MAP_BYTES`].
pub fn read_stream(reader: impl Read) -> Result<Document, Error> {
    let bytes = read_bounded(reader, 0, MAX_MAP_BYTES);
    bytes.map(Document::from_bytes).map_err(|error| Error::read(Path::new("-"), error))
}

/// Gives up on `work` after a while. A blocked call cannot be cancelled, so its thread is left behind.
pub(super) fn with_patience<T: Send + 'static>(
    complaint: &str,
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    receiver
        .recv_timeout(PATIENCE)
        .unwrap_or_else(|_| Err(io::Error::new(ErrorKind::TimedOut, complaint)))
}

fn read_bounded(mut reader: impl Read, expected: usize, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected)?;
    reader.by_ref().take(limit as u64).read_to_end(&mut bytes)?;
    if bytes.len() == limit && reader.read(&mut [0])? > 0 {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

pub(crate) fn too_large(limit: usize) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {} MiB", limit >> 20))
}
