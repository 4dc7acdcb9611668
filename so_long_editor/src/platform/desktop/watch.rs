//! The system's notifications of changed files.
//!
//! A user may have only about a hundred watchers in all, so one thread holds one for the whole editor,
//! and passes each event on to the watches that it concerns.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, LazyLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::platform::Watched;

/// A network drive sends no notifications, so a quiet watch still looks this often.
const LOOK_ANYWAY: Duration = Duration::from_secs(60);
/// How often a watch looks if the system refuses to notify, as it does past its limit of folders.
const LOOK_UNNOTIFIED: Duration = Duration::from_secs(1);
/// One save is several events, which should lead to one look.
const SETTLING: Duration = Duration::from_millis(50);

static HUB: LazyLock<Sender<Message>> = LazyLock::new(|| {
    let (sender, messages) = mpsc::channel();
    let hub = Hub {
        sender: sender.clone(),
        subscribers: Vec::new(),
        folders: BTreeMap::new(),
        watcher: None,
        is_complete: true,
    };
    thread::spawn(move || hub.run(&messages));
    sender
});

/// Looks at some files on a thread whenever they may have changed, until it is dropped.
pub(crate) struct Watch(Arc<Subscriber>);

struct Subscriber {
    watched: Watched,
    /// Where its files lie if their links are followed. A change is reported there.
    real_files: Vec<PathBuf>,
    signal: Sender<()>,
    is_notified: Arc<AtomicBool>,
}

impl Watch {
    /// Runs `look` at once, and then after each change.
    pub(crate) fn start(watched: Watched, mut look: impl FnMut() + Send + 'static) -> Self {
        let (signal, signals) = mpsc::channel();
        let is_notified = Arc::new(AtomicBool::new(true));
        let real_files = watched
            .files
            .iter()
            .filter_map(|file| super::files::storage().real_path(file))
            .collect();
        let subscriber =
            Arc::new(Subscriber { watched, real_files, signal, is_notified: is_notified.clone() });
        let _ = HUB.send(Message::Subscribe(Arc::downgrade(&subscriber)));
        thread::spawn(move || {
            loop {
                let start = Instant::now();
                look();
                // Slow looks get long pauses, so that a busy folder never takes more than a share of a core.
                let rest = (4 * start.elapsed()).min(Duration::from_secs(10));
                let patience = if is_notified.load(Ordering::Relaxed) {
                    LOOK_ANYWAY
                } else {
                    LOOK_UNNOTIFIED.max(rest)
                };
                if signals.recv_timeout(patience) == Err(RecvTimeoutError::Disconnected) {
                    return;
                }
                thread::sleep(
                    SETTLING.max((start + rest).saturating_duration_since(Instant::now())),
                );
                signals.try_iter().count();
            }
        });
        Self(subscriber)
    }

    /// Makes it look soon, whether or not anything has changed.
    pub(crate) fn hurry(&self) {
        self.0.hurry();
    }
}

impl Subscriber {
    fn hurry(&self) {
        let _ = self.signal.send(());
    }

    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.watched.files.iter().chain(&self.real_files)
    }

    /// Returns whether a change at `path` may be one of its own. That includes the folders above.
    fn cares_about(&self, path: &Path) -> bool {
        let is_in_folder = self
            .watched
            .folder
            .as_ref()
            .is_some_and(|folder| path.starts_with(folder) || folder.starts_with(path));
        is_in_folder || self.files().any(|file| file.starts_with(path))
    }
}

enum Message {
    Subscribe(Weak<Subscriber>),
    Changed(notify::Result<Event>),
}

struct Hub {
    sender: Sender<Message>,
    subscribers: Vec<Weak<Subscriber>>,
    /// The folders that `watcher` has been given.
    folders: BTreeMap<PathBuf, RecursiveMode>,
    watcher: Option<RecommendedWatcher>,
    /// Whether the system took them all.
    is_complete: bool,
}

impl Hub {
    fn run(mut self, messages: &Receiver<Message>) {
        while let Ok(message) = messages.recv() {
            match message {
                Message::Subscribe(subscriber) => {
                    self.subscribers.push(subscriber.clone());
                    self.update_watcher(false);
                    // A file may have changed before the watch was in place.
                    if let Some(subscriber) = subscriber.upgrade() {
                        subscriber.hurry();
                    }
                }
                Message::Changed(Ok(event)) if !event.need_rescan() => self.pass_on(&event),
                Message::Changed(_) => self.update_watcher(true),
            }
        }
    }

    fn pass_on(&mut self, event: &Event) {
        let mut has_lost_a_folder = false;
        let mut has_a_new_folder = false;
        for subscriber in self.subscribers.iter().filter_map(Weak::upgrade) {
            for path in event.paths.iter().filter(|path| subscriber.cares_about(path)) {
                subscriber.hurry();
                has_lost_a_folder |=
                    self.folders.contains_key(path) && (event.kind.is_remove() || !path.is_dir());
                has_a_new_folder |= path.is_dir();
            }
        }
        // The system's watch ends with its folder, even if one of that name is back already.
        if has_lost_a_folder || has_a_new_folder {
            self.update_watcher(has_lost_a_folder);
        }
    }

    /// Starts a new watcher if other folders are needed now, or if `is_stale`.
    fn update_watcher(&mut self, is_stale: bool) {
        self.subscribers.retain(|subscriber| subscriber.strong_count() > 0);
        let subscribers = Vec::from_iter(self.subscribers.iter().filter_map(Weak::upgrade));
        let folders = folders_for(&subscribers);
        let is_new = is_stale || folders != self.folders;
        if is_new {
            let sender = self.sender.clone();
            let config =
                Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
            self.watcher = RecommendedWatcher::new(
                move |event| _ = sender.send(Message::Changed(event)),
                config,
            )
            .ok();
            self.is_complete = self.watcher.is_some();
            if let Some(watcher) = &mut self.watcher {
                for (folder, &mode) in &folders {
                    // A folder above may be unreadable, and is then unlikely to get a config either.
                    let is_refused = watcher.watch(folder, mode).is_err();
                    self.is_complete &= !is_refused || folder.read_dir().is_err();
                }
            }
            self.folders = folders;
        }
        for subscriber in subscribers {
            subscriber.is_notified.store(self.is_complete, Ordering::Relaxed);
            if is_new {
                subscriber.hurry();
            }
        }
    }
}

/// Returns the folders to watch. The one above a watched path shows when that goes or comes back.
fn folders_for(subscribers: &[Arc<Subscriber>]) -> BTreeMap<PathBuf, RecursiveMode> {
    let mut trees = BTreeSet::new();
    let mut above = BTreeSet::new();
    for subscriber in subscribers {
        trees.extend(subscriber.watched.folder.iter().filter(|folder| folder.is_dir()));
        for path in subscriber.files().chain(&subscriber.watched.folder) {
            above.extend(path.ancestors().skip(1).find(|folder| folder.is_dir()));
        }
    }
    let mut folders = BTreeMap::new();
    for folder in above {
        // A tree has its subfolders already, except those behind a link.
        let is_in_a_tree = trees.iter().any(|tree| {
            folder.starts_with(tree)
                && !folder.ancestors().take_while(|inner| inner != tree).any(Path::is_symlink)
        });
        if !is_in_a_tree {
            folders.insert(folder.to_owned(), RecursiveMode::NonRecursive);
        }
    }
    folders.extend(trees.into_iter().map(|tree| (tree.clone(), RecursiveMode::Recursive)));
    folders
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Far less than `LOOK_ANYWAY`, so only a notification comes in time.
    const PATIENCE: Duration = Duration::from_secs(30);

    /// Returns a watch, and what `file` holds at each of its looks.
    fn watch(watched: Watched, file: PathBuf) -> (Watch, Receiver<String>) {
        let (sender, seen) = mpsc::channel();
        let look = move || _ = sender.send(fs::read_to_string(&file).unwrap_or_default());
        (Watch::start(watched, look), seen)
    }

    fn write_and_wait(file: &Path, text: &str, seen: &Receiver<String>) {
        fs::write(file, text).unwrap();
        while seen.recv_timeout(PATIENCE).expect("the change is noticed") != text {}
    }

    #[test]
    fn a_folder_that_is_made_again_is_watched_again() {
        let top = tempfile::tempdir().unwrap();
        let folder = super::super::files::storage().real_path(top.path()).unwrap().join("maps");
        let file = folder.join("deep/a.ber");
        let (_watch, seen) =
            watch(Watched { files: Vec::new(), folder: Some(folder.clone()) }, file.clone());
        for round in ["first", "second", "third"] {
            fs::create_dir_all(folder.join("deep")).unwrap();
            write_and_wait(&file, round, &seen);
            write_and_wait(&file, "again", &seen);
            fs::remove_dir_all(&folder).unwrap();
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_linked_file_is_watched_and_a_linked_folder_is_not_entered() {
        let top = tempfile::tempdir().unwrap();
        let [project, outside] = ["project", "outside"].map(|name| top.path().join(name));
        fs::create_dir(&project).unwrap();
        fs::create_dir_all(outside.join("far")).unwrap();
        fs::write(outside.join("real.ber"), "").unwrap();
        std::os::unix::fs::symlink(&outside, project.join("link")).unwrap();
        std::os::unix::fs::symlink(outside.join("real.ber"), project.join("a.ber")).unwrap();
        let file = project.join("a.ber");
        let (_watch, seen) =
            watch(Watched { files: vec![file.clone()], folder: Some(project) }, file);
        for text in ["first", "second"] {
            write_and_wait(&outside.join("real.ber"), text, &seen);
        }

        let inode =
            std::os::unix::fs::MetadataExt::ino(&fs::metadata(outside.join("far")).unwrap());
        for entry in fs::read_dir("/proc/self/fdinfo").unwrap() {
            let watches = fs::read_to_string(entry.unwrap().path()).unwrap_or_default();
            assert!(!watches.contains(&format!(" ino:{inode:x} ")), "{watches}");
        }
    }
}
