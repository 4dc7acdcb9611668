//! A folder that lives in memory.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{EntryKind, FileSystem, Metadata, Overwrite, from_root};

/// A [`FileSystem`] that keeps its files in memory. A folder exists while a file lies below it.
#[derive(Debug, Default)]
pub struct MemoryFolder(Mutex<Contents>);

#[derive(Debug, Default)]
struct Contents {
    /// Each file's bytes, and the number of the write that made them.
    files: BTreeMap<PathBuf, (Arc<[u8]>, u128)>,
    writes: u128,
}

impl Contents {
    /// Returns the paths of the files below `folder`, from that folder.
    fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        self.files
            .range(folder.to_owned()..)
            .map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let (kind, size, revision) = match self.files.get(path) {
            Some((bytes, revision)) => (EntryKind::File, bytes.len() as u64, *revision),
            None if path == "" || self.below(path).next().is_some() => (EntryKind::Folder, 0, 0),
            None => return Err(not_found()),
        };
        Ok(Metadata { kind, size, revision, has_other_links: false })
    }

    fn insert(&mut self, path: PathBuf, bytes: Arc<[u8]>, overwrite: Overwrite) -> io::Result<()> {
        match self.metadata(&path) {
            Ok(_) if overwrite == Overwrite::Refused => return Err(ErrorKind::AlreadyExists.into()),
            Ok(old) if old.kind == EntryKind::Folder => return Err(ErrorKind::IsADirectory.into()),
            _ => {}
        }
        if path.ancestors().skip(1).any(|folder| self.files.contains_key(folder)) {
            return Err(ErrorKind::NotADirectory.into());
        }
        self.writes += 1;
        self.files.insert(path, (bytes, self.writes));
        Ok(())
    }

    fn bytes(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        self.files.get(path).map(|(bytes, _)| bytes.clone()).ok_or_else(not_found)
    }
}

impl MemoryFolder {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FileSystem for MemoryFolder {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.contents().metadata(&from_root(path))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(Cursor::new(self.contents().bytes(&from_root(path))?)))
    }

    fn entries(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
        let contents = self.contents();
        let folder = from_root(folder);
        if contents.metadata(&folder)?.kind != EntryKind::Folder {
            return Err(ErrorKind::NotADirectory.into());
        }
        let mut entries = Vec::new();
        for path in contents.below(&folder) {
            let mut names = path.iter();
            let name = names.next().unwrap_or_default().to_owned();
            entries.push((
                name,
                if names.next().is_some() { EntryKind::Folder } else { EntryKind::File },
            ));
        }
        entries.dedup();
        Ok(entries)
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> io::Result<()> {
        self.contents().insert(from_root(path), bytes.into(), overwrite)
    }

    fn rename(&self, old: &Path, new: &Path) -> io::Result<()> {
        let mut contents = self.contents();
        let bytes = contents.bytes(&from_root(old))?;
        contents.insert(from_root(new), bytes, Overwrite::Refused)?;
        contents.files.remove(&from_root(old));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.contents().files.remove(&from_root(path)).map(drop).ok_or_else(not_found)
    }
}

fn not_found() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file")
}
