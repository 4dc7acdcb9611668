//! A project as a zip file.

use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// The most that is unpacked from one zip. It is also the most that the page takes at a time.
const MAX_UNPACKED_BYTES: u64 = 64 << 20;

pub(crate) fn pack(files: &[(PathBuf, Vec<u8>)]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file_from_path(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Returns the wanted files. None has a path that leads out of the zip.
pub(crate) fn unpack(
    bytes: &[u8],
    is_wanted: fn(&Path) -> bool,
) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    let mut files = Vec::new();
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index)?;
        let Some(path) = file.enclosed_name().filter(|path| file.is_file() && is_wanted(path))
        else {
            continue;
        };
        drop(file);
        let mut contents = Vec::new();
        let size = zip.by_index(index)?.take(room + 1).read_to_end(&mut contents)?;
        room = room.checked_sub(size as u64).ok_or_else(|| {
            io::Error::other(format!("it holds more than {} MiB", MAX_UNPACKED_BYTES >> 20))
        })?;
        files.push((path, contents));
    }
    Ok(files)
}
