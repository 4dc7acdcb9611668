//! Writes the files that commands make.

use std::io::ErrorKind;
use std::path::Path;

use so_long_core::project::{self, Overwrite, Storage};

use crate::output::{self, Failure, shown};

/// Replaces a file atomically, which parts it from its other hard links.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), project::Error> {
    write_all(&[(path, bytes)], Overwrite::Allowed)
}

/// Writes new files, all of them or none. Only with `force` may it replace one.
pub(crate) fn create(files: &[(&Path, &[u8])], force: bool) -> Result<(), Failure> {
    let written = write_all(files, if force { Overwrite::Allowed } else { Overwrite::Refused });
    written.map_err(|error| match (error.io_kind(), error.path()) {
        (Some(ErrorKind::AlreadyExists), Some(path)) => {
            Failure::at(path, "the file exists; `--force` replaces it")
        }
        _ => error.into(),
    })
}

fn write_all(files: &[(&Path, &[u8])], overwrite: Overwrite) -> Result<(), project::Error> {
    let disk = Storage::default();
    let linked = Vec::from_iter(
        files
            .iter()
            .filter(|(path, _)| disk.metadata(path).is_some_and(|file| file.has_other_links)),
    );
    disk.write_all(files, overwrite)?;
    for (path, _) in linked {
        output::warn(&format!("{}: its other hard links keep the old text", shown(path)));
    }
    Ok(())
}

/// Returns a path's extension in lower case, or nothing if it has none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
