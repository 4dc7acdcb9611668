//! The user's projects, as folders in the browser's storage.
//!
//! Each folder at the top is a project. All tabs share the storage, and every read goes to it, so that
//! no tab works from a copy that another has replaced.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use so_long_core::Document;
use so_long_core::project::{self, EntryKind, FileSystem, Metadata, Overwrite, Storage};

use super::{host, jobs, storage};

thread_local! {
/// Files that were handed over only for an import from Tiled, by their names.
static LENT: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
/// The answer of [`at_risk`] since the last change.
static AT_RISK: RefCell<Option<Rc<BTreeSet<PathBuf>>>> = RefCell::default();
}

pub(crate) fn storage() -> Storage {
    Storage::new(StoredFiles)
}

/// A folder exists while a file lies below it.
#[derive(Debug)]
struct StoredFiles;

fn key_of(path: &Path) -> PathBuf {
    storage::state_folder().join("files").join(StoredFiles.absolute(path))
}

/// Returns the paths of all files below `folder`, from that folder.
pub(crate) fn all_below(folder: &Path) -> Vec<PathBuf> {
    storage::list(&key_of(folder))
}

/// Returns the folders of all projects, in order.
pub(crate) fn projects() -> Vec<PathBuf> {
    StoredFiles
        .entries(Path::new(""))
        .unwrap_or_default()
        .into_iter()
        .map(|(name, _)| name.into())
        .collect()
}

fn not_found() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file")
}

impl FileSystem for StoredFiles {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let (kind, size, revision) = match storage::describe(&key_of(path)) {
            Some(file) => (EntryKind::File, file.size, file.hash.into()),
            None if !all_below(path).is_empty() => (EntryKind::Folder, 0, 0),
            None => return Err(not_found()),
        };
        Ok(Metadata { kind, size, revision, has_other_links: false })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(Cursor::new(storage::load(&key_of(path)).ok_or_else(not_found)?)))
    }

    fn entries(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
        let mut entries = BTreeMap::new();
        for path in all_below(folder) {
            let mut names = path.iter();
            let name = names.next().unwrap_or_default().to_owned();
            entries.insert(
                name,
                if names.next().is_some() { EntryKind::Folder } else { EntryKind::File },
            );
        }
        Ok(entries.into_iter().collect())
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> io::Result<()> {
        let path = self.absolute(path);
        match self.metadata(&path) {
            Ok(_) if overwrite == Overwrite::Refused => return Err(ErrorKind::AlreadyExists.into()),
            Ok(old) if old.kind == EntryKind::Folder => return Err(ErrorKind::IsADirectory.into()),
            _ if path.iter().count() < 2 => {
                return Err(io::Error::other("a file must lie inside a project"));
            }
            _ if path
                .ancestors()
                .skip(1)
                .any(|folder| storage::describe(&key_of(folder)).is_some()) =>
            {
                return Err(ErrorKind::NotADirectory.into());
            }
            _ => {}
        }
        storage::store(&key_of(&path), bytes)?;
        // A browser may put the question to the user, so it waits until there is something to keep.
        if !bytes.is_empty() {
            host::ask_to_keep_storage();
        }
        note_change();
        Ok(())
    }

    fn rename(&self, old: &Path, new: &Path) -> io::Result<()> {
        self.write(new, &storage::load(&key_of(old)).ok_or_else(not_found)?, Overwrite::Refused)?;
        self.remove(old)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        storage::describe(&key_of(path)).ok_or_else(not_found)?;
        storage::remove(&key_of(path));
        note_change();
        Ok(())
    }
}

pub(super) fn note_change() {
    AT_RISK.take();
    jobs::hurry_watches();
}

/// Takes note that the user has a file on their disk too, as it is now.
pub(crate) fn mark_downloaded(path: &Path) {
    storage::mark_downloaded(&key_of(path));
    AT_RISK.take();
}

/// Returns the files that may be lost unless the user downloads them, since the browser has not
/// promised to keep its storage.
pub(crate) fn at_risk() -> Rc<BTreeSet<PathBuf>> {
    let find = || {
        let mut paths = BTreeSet::new();
        if !host::is_storage_kept() || trouble().is_some() {
            paths.extend(all_below(Path::new("")));
            paths.retain(|path| {
                storage::describe(&key_of(path))
                    .is_some_and(|file| file.size > 0 && !file.is_downloaded)
            });
        }
        Rc::new(paths)
    };
    AT_RISK.with_borrow_mut(|known| known.get_or_insert_with(find).clone())
}

/// Returns why something that was written lasts only as long as this tab.
pub(crate) fn trouble() -> Option<String> {
    host::storage_trouble()
}

/// Holds a file for imports from Tiled, without adding it to a project.
pub(crate) fn lend(name: PathBuf, bytes: Vec<u8>) {
    LENT.with_borrow_mut(|files| files.insert(name, bytes));
}

/// The files that an import may read, since a Web Worker has none of its own.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Carried(BTreeMap<PathBuf, Vec<u8>>);

impl Carried {
    /// Takes the files of the map's project, or else those that were lent.
    pub(crate) fn for_tiled_map(map: &Path) -> Self {
        let Some(project) = map.iter().next().filter(|_| storage().is_file(map)).map(Path::new)
        else {
            return Self(LENT.with_borrow(Clone::clone));
        };
        let paths = all_below(project).into_iter().map(|path| project.join(path));
        Self(
            paths.filter_map(|path| Some((path.clone(), storage::load(&key_of(&path))?))).collect(),
        )
    }

    /// Lent files came without their folders, so only their names count.
    pub(crate) fn read(&self, path: &Path) -> Result<Document, project::Error> {
        let name = Path::new(path.file_name().unwrap_or_default());
        match self.0.get(&StoredFiles.absolute(path)).or(self.0.get(name)) {
            Some(bytes) => Ok(Document::from_bytes(bytes.clone())),
            None => Err(project::Error::Read(
                name.to_owned(),
                io::Error::new(
                    ErrorKind::NotFound,
                    "it is missing; hand it over together with the map",
                )
                .into(),
            )),
        }
    }
}

/// Hands exported files to the user, as downloads.
pub(crate) fn export(files: &[(&Path, &[u8])]) -> Result<(), project::Error> {
    for &(path, bytes) in files {
        host::download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
    }
    Ok(())
}
