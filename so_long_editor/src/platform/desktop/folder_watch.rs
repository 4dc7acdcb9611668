//! The system's notifications of changes below a folder.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

pub(crate) struct FolderWatch {
    is_touched: Arc<AtomicBool>,
    _watcher: RecommendedWatcher,
}

impl FolderWatch {
    /// Returns `None` if the system refuses, as it does past its limit of watched folders.
    pub(crate) fn start(folder: &Path) -> Option<Self> {
        // A file may have changed while the watch was being set up.
        let is_touched = Arc::new(AtomicBool::new(true));
        let flag = is_touched.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                flag.store(true, Ordering::Relaxed);
            }
        })
        .ok()?;
        watcher.watch(folder, RecursiveMode::Recursive).ok()?;
        Some(Self { is_touched, _watcher: watcher })
    }

    /// Returns a function that says, without forgetting it, whether something may have changed.
    pub(crate) fn peek(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let is_touched = self.is_touched.clone();
        move || is_touched.load(Ordering::Relaxed)
    }

    /// Returns whether something may have changed since the last call.
    pub(crate) fn take_touched(&self) -> bool {
        self.is_touched.swap(false, Ordering::Relaxed)
    }
}
