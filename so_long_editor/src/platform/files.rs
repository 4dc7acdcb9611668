//! The user's files, through the library's one [`Storage`](so_long_core::project::Storage).

use std::path::{Path, PathBuf};

use so_long_core::Document;
use so_long_core::project::{Error, Overwrite};

pub(crate) use super::system::files::*;

/// Returns the one spelling of a path that the editor compares. It holds no `..`.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    storage().absolute(path)
}

/// Returns `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<Document>, Error> {
    storage().read_if_exists(path)
}

/// Writes a file, in place of any that is there.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    storage().write(path, bytes)
}

/// Writes a file that must not exist yet, and makes its folder.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    storage()
        .create_folder_for(path)
        .and_then(|()| storage().write_all(&[(path, bytes)], Overwrite::Refused))
}

/// Gives a file a name that no other has, and makes the new name's folder.
pub(crate) fn rename(old: &Path, new: &Path) -> Result<(), Error> {
    storage().create_folder_for(new).and_then(|()| storage().rename(old, new))
}

pub(crate) fn is_file(path: &Path) -> bool {
    storage().is_file(path)
}

pub(crate) fn is_folder(path: &Path) -> bool {
    storage().is_folder(path)
}
