//! Keeps unsaved work where the next start finds it.
//!
//! A recovery file is one line of JSON, and then the map's own bytes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use so_long_core::Document;

use super::old_rules::OldRules;
use crate::model::PlaySettings;
use crate::model::document::patch::Patch;
pub(crate) use crate::platform::storage::Slot;
use crate::platform::storage::{self, StoredPath};
use crate::platform::{Wake, Worker};

const VERSION: u32 = 1;
const WRITE_AFTER: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    version: u32,
    /// The map's file, if it has one.
    path: Option<StoredPath>,
    pub(crate) fingerprint: Option<u64>,
    /// The key is `overrides`, as in the first release.
    #[serde(rename = "overrides")]
    pub(crate) old_rules: OldRules,
    #[serde(default)]
    pub(crate) draft: Option<Draft>,
    #[serde(default)]
    pub(crate) play_settings: Option<PlaySettings>,
}

/// What a map without a file has in place of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub(crate) name: String,
    pub(crate) folder: StoredPath,
    /// Its settings, as the text of a `so_long.toml`.
    pub(crate) rules: String,
}

impl Header {
    pub(crate) fn new(path: Option<&Path>, fingerprint: Option<u64>) -> Self {
        let path = path.map(storage::stored_path);
        Self {
            version: VERSION,
            path,
            fingerprint,
            old_rules: OldRules::default(),
            draft: None,
            play_settings: None,
        }
    }

    /// Splits a recovery file into its header and its map. Returns `None` for one of a later release.
    pub(crate) fn split(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let (line, map) = bytes.split_at(memchr::memchr(b'\n', bytes)? + 1);
        let header =
            serde_json::from_slice::<Self>(line).ok().filter(|header| header.version == VERSION)?;
        Some((header, map))
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref().map(Path::new)
    }
}

/// The work of an editor that ended without saving.
pub(crate) struct RecoveredMap {
    pub(crate) slot: Slot,
    pub(crate) header: Header,
    pub(crate) document: Document,
}

impl RecoveredMap {
    /// Returns the work that can be recovered, with the newest first. Files of running editors and
    /// of later releases are left alone.
    pub(crate) fn find(folder: &Path) -> Vec<Self> {
        Slot::claim_abandoned(folder).into_iter().filter_map(Self::read).collect()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.header.path()
    }

    pub(crate) fn discard(self) {
        self.slot.remove();
    }

    fn read(slot: Slot) -> Option<Self> {
        let bytes = storage::load(&slot.file)?;
        let (header, map) = Header::split(&bytes)?;
        Some(Self { slot, header, document: Document::from_bytes(map.to_vec()) })
    }
}

/// Some patches, and the header if the map must then be kept.
type Change = (Vec<Arc<Patch>>, Option<Header>);

/// Writes a map's recovery file a second after each change. Dropping it keeps the file, as a crash
/// does.
pub(crate) struct Recovery {
    /// The worker has its own copy of the document, so that the window never copies a large map.
    worker: Option<Worker<Change>>,
    pub(crate) failures: Receiver<String>,
}

impl Recovery {
    pub(crate) fn new(
        folder: PathBuf,
        mut slot: Option<Slot>,
        mut document: Document,
        wake: Wake,
    ) -> Self {
        let (sender, failures) = mpsc::channel();
        let worker = Worker::spawn(WRITE_AFTER, move |mut batch: Vec<Change>| {
            for patch in batch.iter().flat_map(|(patches, _)| patches) {
                patch.apply(&mut document);
            }
            let Some((_, header)) = batch.pop() else { return };
            match header {
                None => {
                    if let Some(slot) = slot.take() {
                        slot.remove();
                    }
                }
                Some(header) => {
                    if let Err(error) = write(&folder, &mut slot, &header, &document)
                        && sender.send(error.to_string()).is_ok()
                    {
                        wake();
                    }
                }
            }
        });
        Self { worker: Some(worker), failures }
    }

    pub(crate) fn keep(&self, patches: Vec<Arc<Patch>>, unsaved: Option<Header>) {
        if let Some(worker) = &self.worker {
            worker.send((patches, unsaved));
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some(worker) = self.worker.take() {
            worker.finish();
        }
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
    Ok(storage::store(&slot.file, &bytes)?)
}
