//! Writes that leave either the old file or the new one, never half of each.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Error;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Writes a temporary file beside `path`, then renames it. An existing file keeps its
/// permissions, and a symbolic link stays a link to the new contents.
///
/// # Errors
/// If the file or its folder is read-only, the disk is full, and so on. The old file is
/// then untouched.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|error| Error::io(path, "write", &error))
}

/// Like [`write_atomically`], but never replaces a file.
///
/// # Errors
/// With the kind `AlreadyExists` if there is one.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    staged(path, bytes, None)
        .and_then(|file| file.persist_noclobber(path).map(drop).map_err(|failed| failed.error))
        .map_err(|error| Error::io(path, "write", &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        // Renaming over a device such as /dev/null would destroy it.
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(old) => Some(old),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = follow_links(path);
    staged(&target, bytes, old.as_ref())?.persist(&target).map(drop).map_err(|failed| failed.error)
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

fn staged(target: &Path, bytes: &[u8], old: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut builder = tempfile::Builder::new();
    builder.prefix(".so_long-").suffix(".tmp");
    #[cfg(unix)]
    if old.is_none() {
        // What any new file gets, less the umask. A temporary file would be private.
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut file = builder.tempfile_in(folder.unwrap_or(Path::new(".")))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; for anyone else it is rightly theirs.
            let _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    Ok(file)
}
