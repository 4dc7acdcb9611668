//! The disk. A write goes to a temporary file that is then renamed, so it leaves either the old
//! file or the new one, and never half of each.

use std::ffi::OsString;
use std::fs::{self, File, FileType};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::UNIX_EPOCH;

use gix_index::hash::Kind as HashKind;
use tempfile::NamedTempFile;

use super::storage::with_patience;
use super::{EntryKind, FileSystem, Metadata, Overwrite};

/// The most links that are followed, as on Linux.
const MAX_LINKS: usize = 40;

#[derive(Debug)]
pub(super) struct Disk;

impl FileSystem for Disk {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let found = fs::metadata(path)?;
        #[cfg(unix)]
        let links = std::os::unix::fs::MetadataExt::nlink(&found);
        #[cfg(not(unix))]
        let links = 1;
        let age = found.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Ok(Metadata {
            kind: kind_of(found.file_type()),
            size: found.len(),
            revision: age.unwrap_or_default().as_nanos(),
            has_other_links: found.is_file() && links > 1,
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(File::open(path)?))
    }

    fn entries(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            entries
                .push((entry.file_name(), entry.file_type().map_or(EntryKind::Special, kind_of)));
        }
        Ok(entries)
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> io::Result<()> {
        if overwrite == Overwrite::Allowed {
            return replace(path, bytes);
        }
        staged(path, bytes, None)?.persist_noclobber(path).map_err(|failed| failed.error)?;
        sync_folder(path);
        Ok(())
    }

    fn rename(&self, old: &Path, new: &Path) -> io::Result<()> {
        fs::rename(old, new)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn exists(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    /// Follows links only where `..` makes it necessary, so that a linked folder of maps keeps the
    /// config of the project that it is linked into.
    fn absolute(&self, folder: &Path) -> PathBuf {
        let folder = Path::new(".").join(folder);
        let climbs = folder.components().any(|part| part == Component::ParentDir);
        if climbs && let Ok(real) = dunce::canonicalize(&folder) {
            return real;
        }
        std::path::absolute(&folder).unwrap_or(folder).components().collect()
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        dunce::canonicalize(path)
    }

    fn tracked_files(&self, index: &Path) -> Vec<PathBuf> {
        // An index does not name its hash function, but only one of them gives its checksum.
        for hash in [HashKind::Sha1, HashKind::Sha256] {
            if let Ok(index) = gix_index::File::at(index, hash, false, Default::default()) {
                let names = index.entries().iter().map(|entry| entry.path(&index));
                return names.filter_map(|name| path_of(name)).collect();
            }
        }
        Vec::new()
    }
}

#[cfg(unix)]
fn path_of(name: &[u8]) -> Option<PathBuf> {
    Some(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into())
}

#[cfg(not(unix))]
fn path_of(name: &[u8]) -> Option<PathBuf> {
    Some(str::from_utf8(name).ok()?.into())
}

fn kind_of(file_type: FileType) -> EntryKind {
    if file_type.is_file() {
        EntryKind::File
    } else if file_type.is_dir() {
        EntryKind::Folder
    } else {
        EntryKind::Special
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        // Renaming over a device such as /dev/null would destroy it.
        Ok(old) if !old.is_file() => {
            let path = path.to_owned();
            return with_patience("it is a pipe that nobody reads", || File::create(path))?
                .write_all(bytes);
        }
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(old) => Some(old),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = follow_links(path);
    staged(&target, bytes, old.as_ref())?.persist(&target).map_err(|failed| failed.error)?;
    sync_folder(&target);
    Ok(())
}

/// Makes a rename survive a power cut. Some systems cannot sync a folder, and the file is in
/// place either way, so a failure is no error.
fn sync_folder(file: &Path) {
    let _ = File::open(folder_of(file)).and_then(|folder| folder.sync_all());
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

fn staged(target: &Path, bytes: &[u8], old: Option<&fs::Metadata>) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".so_long-").suffix(".tmp");
    #[cfg(unix)]
    if old.is_none() {
        // A new file gets the usual permissions, less the umask. A temporary file would be private.
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut file = builder.tempfile_in(folder_of(target))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Any member may set the group, but only root may give the file away. So each is a
            // call of its own, and what is refused stays the writer's.
            let _ = fchown(file.as_file(), None, Some(old.gid()));
            let _ = fchown(file.as_file(), Some(old.uid()), None);
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    Ok(file)
}
