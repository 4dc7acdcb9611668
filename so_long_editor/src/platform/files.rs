//! The user's files, through the library's one [`Storage`](so_long_core::project::Storage).

use std::path::{Path, PathBuf};

use so_long_core::Document;
use so_long_core::project::Overwrite;

pub(crate) use super::system::files::*;

/// Returns the one spelling of a path that the editor compares. It holds no `..`.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    storage().absolute(path)
}

/// Returns `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<Document>, String> {
    storage().read_if_exists(path).map_err(|error| error.to_string())
}

/// Saves a file for the user.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    save(&[(path, bytes)]).map_err(|error| error.to_string())
}

/// Writes a file that must not exist yet, and makes its folder.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> Result<(), String> {
    storage()
        .create_folder_for(path)
        .and_then(|()| storage().write_all(&[(path, bytes)], Overwrite::Refused))
        .map_err(|error| error.to_string())
}

/// Makes a file that came from outside readable at `path`. Unlike [`write`], it never downloads.
pub(crate) fn keep(path: &Path, bytes: &[u8]) -> Result<(), String> {
    storage()
        .create_folder_for(path)
        .and_then(|()| storage().write(path, bytes))
        .map_err(|error| error.to_string())
}

/// Gives a file a name that no other has, and makes the new name's folder.
pub(crate) fn rename(old: &Path, new: &Path) -> Result<(), String> {
    storage()
        .create_folder_for(new)
        .and_then(|()| storage().rename(old, new))
        .map_err(|error| error.to_string())
}

pub(crate) fn is_file(path: &Path) -> bool {
    storage().is_file(path)
}

pub(crate) fn is_folder(path: &Path) -> bool {
    storage().is_folder(path)
}
