//! Keeps unsaved work where the next start finds it.
//!
//! `NAME.recovery` is one line of JSON, and then the map's own bytes. Its editor holds a
//! lock on `NAME.lock`, which the system lifts however that editor ends.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use so_long_core::{Document, project};

use super::environment::{Overrides, Wake};
use super::patch::Patch;
use super::worker::Worker;

const VERSION: u32 = 1;
const WRITE_AFTER: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    version: u32,
    /// The map's file, if it has one. It is an `OsString`, since a name need not be Unicode.
    path: Option<OsString>,
    pub(super) fingerprint: Option<u64>,
    pub(super) overrides: Overrides,
}

impl Header {
    pub(super) fn new(path: Option<&Path>, fingerprint: Option<u64>, overrides: Overrides) -> Self {
        Self { version: VERSION, path: path.map(Into::into), fingerprint, overrides }
    }
}

/// A recovery file that no other editor will touch.
pub(super) struct Slot {
    file: PathBuf,
    lock: File,
}

impl Slot {
    fn claim(file: PathBuf) -> std::io::Result<Self> {
        let lock = File::create(file.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { file, lock })
    }

    fn create(folder: &Path) -> std::io::Result<Self> {
        fs::create_dir_all(folder)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Self::claim(folder.join(format!("{now}-{}.recovery", std::process::id())))
    }

    /// What cannot be removed is offered once more, which loses nothing.
    fn remove(self) {
        let _ = fs::remove_file(&self.file);
        drop(self.lock);
        let _ = fs::remove_file(self.file.with_extension("lock"));
    }
}

/// The work of an editor that ended without saving.
pub(crate) struct Recovered {
    pub(super) slot: Slot,
    pub(super) header: Header,
    pub(crate) document: Document,
}

impl Recovered {
    /// The newest first. Files of running editors and of later releases are left alone.
    pub(crate) fn find(folder: &Path) -> Vec<Self> {
        let mut files: Vec<PathBuf> = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "recovery"));
        files.sort();
        files.into_iter().rev().filter_map(Self::read).collect()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.header.path.as_deref().map(Path::new)
    }

    pub(crate) fn discard(self) {
        self.slot.remove();
    }

    fn read(file: PathBuf) -> Option<Self> {
        let slot = Slot::claim(file).ok()?;
        let mut bytes = fs::read(&slot.file).ok()?;
        let map = bytes.split_off(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let header = serde_json::from_slice::<Header>(&bytes)
            .ok()
            .filter(|header| header.version == VERSION)?;
        Some(Self { slot, header, document: Document::from_bytes(map) })
    }
}

/// Writes a second after each change. Dropping it keeps the file, as a crash does.
pub(super) struct Recovery {
    /// The thread that writes. A request of `None` says that nothing is unsaved.
    worker: Option<Worker<Option<Header>>>,
    pub(super) failures: Receiver<String>,
}

impl Recovery {
    pub(super) fn new(
        folder: PathBuf,
        mut slot: Option<Slot>,
        document: Document,
        wake: Wake,
    ) -> Self {
        let (sender, failures) = mpsc::channel();
        let worker =
            Worker::spawn(document, WRITE_AFTER, move |document, header: Option<Header>| {
                match header {
                    None => slot.take().into_iter().for_each(Slot::remove),
                    Some(header) => {
                        if let Err(error) = write(&folder, &mut slot, &header, document)
                            && sender.send(error.to_string()).is_ok()
                        {
                            wake();
                        }
                    }
                }
            });
        Self { worker: Some(worker), failures }
    }

    pub(super) fn keep(&self, patches: Vec<Arc<Patch>>, unsaved: Option<Header>) {
        self.worker.iter().for_each(|worker| worker.send(patches.clone(), Some(unsaved.clone())));
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.worker.take().into_iter().for_each(Worker::finish);
    }
}

fn write(
    folder: &Path,
    slot: &mut Option<Slot>,
    header: &Header,
    document: &Document,
) -> Result<(), Box<dyn std::error::Error>> {
    let slot = match slot {
        Some(slot) => slot,
        None => slot.insert(Slot::create(folder)?),
    };
    let bytes = [serde_json::to_vec(header)?, b"\n".to_vec(), document.to_bytes()].concat();
    Ok(project::write_atomically(&slot.file, &bytes)?)
}
