//! The page's `localStorage`, in which a key is a path.
//!
//! A value is `SIZE HASH MARK DATA`. `DATA` is the bytes, deflated and in base64. `SIZE` and `HASH`
//! describe them without reading them. `MARK` is `d` if the user has these bytes on their disk too,
//! and else `-`. Under `so_long/1`, which release 0.1 wrote, a value is only base64.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::io;
use std::path::{Path, PathBuf};

use base64::prelude::*;

use super::host;

const FIRST_LAYOUT: &str = "so_long/1";

/// A path in a recovery file.
pub(crate) type StoredPath = String;

pub(crate) fn stored_path(path: &Path) -> StoredPath {
    path.to_string_lossy().into()
}

/// Returns what all keys start with. The number is the version of their layout.
pub(crate) fn state_folder() -> PathBuf {
    "so_long/2".into()
}

/// Returns where the fewest moves of each map are kept.
pub(crate) fn records_file() -> Option<PathBuf> {
    Some(state_folder().join("best_moves.json"))
}

pub(crate) fn load(path: &Path) -> Option<Vec<u8>> {
    let value = host::load(&stored_path(path))?;
    let packed = BASE64_STANDARD.decode(value.splitn(4, ' ').nth(3)?).ok()?;
    miniz_oxide::inflate::decompress_to_vec(&packed).ok()
}

/// Never fails. What the browser refuses lasts as long as this tab, and the page itself says so.
pub(crate) fn store(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut hash = fnv::FnvHasher::default();
    hash.write(bytes);
    // A large map is stored again each second while it is painted.
    let level = if bytes.len() > 1 << 20 { 1 } else { 6 };
    let data = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec(bytes, level));
    host::store(&stored_path(path), &format!("{} {} - {data}", bytes.len(), hash.finish()));
    Ok(())
}

/// What the start of a value says.
pub(super) struct Description {
    pub(super) size: u64,
    pub(super) hash: u64,
    pub(super) is_downloaded: bool,
}

pub(super) fn describe(path: &Path) -> Option<Description> {
    let start = host::load_start(&stored_path(path), 48)?;
    let mut words = start.split(' ');
    Some(Description {
        size: words.next()?.parse().ok()?,
        hash: words.next()?.parse().ok()?,
        is_downloaded: words.next()? == "d",
    })
}

pub(super) fn mark_downloaded(path: &Path) {
    let key = stored_path(path);
    if let Some(value) = host::load(&key) {
        host::store(&key, &value.replacen(" - ", " d ", 1));
    }
}

/// Returns the path of every key below `folder`, from that folder and in order.
pub(super) fn list(folder: &Path) -> Vec<PathBuf> {
    let prefix = stored_path(&folder.join(""));
    host::keys(&prefix).iter().map(|key| key[prefix.len()..].into()).collect()
}

pub(super) fn remove(path: &Path) {
    host::remove(&stored_path(path));
}

/// Returns all that release 0.1 has stored, by its path in that layout.
pub(crate) fn first_layout() -> BTreeMap<PathBuf, Vec<u8>> {
    let mut entries = BTreeMap::new();
    for path in list(FIRST_LAYOUT.as_ref()) {
        let value = host::load(&stored_path(&Path::new(FIRST_LAYOUT).join(&path)));
        if let Some(Ok(bytes)) = value.map(|value| BASE64_STANDARD.decode(value)) {
            entries.insert(path, bytes);
        }
    }
    entries
}

pub(crate) fn remove_from_first_layout(path: &Path) {
    remove(&Path::new(FIRST_LAYOUT).join(path));
}

/// A recovery entry that no other open tab will touch. Its name says whose it is, and that tab holds
/// a Web Lock, which the browser lifts however the tab ends.
pub(crate) struct Slot {
    pub(crate) file: PathBuf,
}

impl Slot {
    pub(crate) fn create(folder: &Path) -> io::Result<Self> {
        Self::claim(folder.join(host::unique_name()))
            .ok_or_else(|| io::ErrorKind::AlreadyExists.into())
    }

    /// Claims the entries that this tab has taken over from closed ones, with the newest first.
    pub(crate) fn claim_abandoned(folder: &Path) -> Vec<Self> {
        list(folder).into_iter().rev().filter_map(|name| Self::claim(folder.join(name))).collect()
    }

    pub(crate) fn remove(self) {
        remove(&self.file);
    }

    fn claim(file: PathBuf) -> Option<Self> {
        host::claim(&stored_path(&file)).then_some(Self { file })
    }
}
