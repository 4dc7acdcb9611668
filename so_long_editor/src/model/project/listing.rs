//! The maps of a folder, and how each does. A thread keeps the list current.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::time::Duration;

use so_long_core::project::{Config, FileWatch, Kind, natural_order};
use so_long_core::route::{DEFAULT_EFFORT, Verdict};
use so_long_core::{Map, Stop, lint};

use super::{MapStatus, Outcome, Thumbnail};
use crate::model::{Environment, TextGrid};
use crate::platform::{FolderWatch, Instant, Repeater, files};

const MOST_MAPS: usize = 10_000;
const TOO_LARGE: &str = "This folder is too large to list in full. Open a folder inside it.";
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A network drive and a linked file send no notifications, so a quiet folder is still looked at this often.
const LOOK_ANYWAY: Duration = Duration::from_secs(60);
/// The list solves only small maps, since it solves them all unasked.
const MOST_SOLVED_BYTES: usize = 16 << 10;
/// Each map first gets this much effort, so that a hard one holds up no other.
const FIRST_EFFORT: u64 = 200_000_000;

/// A listing has the maps that `lint` would check: none that is ignored or excluded.
pub(crate) struct MapListing {
    pub(crate) folder: PathBuf,
    /// Each folder's own maps come first, in natural order, and then those of its subfolders.
    pub(crate) maps: Vec<PathBuf>,
    /// Why maps may be missing from the list, as a sentence.
    pub(crate) gap: Option<&'static str>,
    pub(crate) summaries: BTreeMap<PathBuf, (MapStatus, Thumbnail)>,
    /// For each level's own mode and seed.
    pub(crate) outcomes: BTreeMap<PathBuf, Outcome>,
    listed_at: Instant,
    updates: Receiver<Update>,
    repeater: Repeater,
    /// The solver stops when this is dropped.
    _is_open: Arc<()>,
}

enum Update {
    /// The search that began at this time has found these maps.
    Listed(Instant, Vec<PathBuf>, Option<&'static str>),
    Checked(PathBuf, (MapStatus, Thumbnail)),
    Solved(PathBuf, Outcome),
}

impl MapListing {
    /// `folder` is absolute.
    pub(super) fn open(folder: &Path, environment: &Environment) -> Self {
        let (sender, updates) = mpsc::channel();
        let is_open = Arc::new(());
        let mut watcher = Watcher {
            is_open: Arc::downgrade(&is_open),
            hard_maps: BTreeMap::new(),
            folder: folder.to_owned(),
            environment: environment.clone(),
            updates: sender,
            listed: Vec::new(),
            known: BTreeMap::new(),
            changes: None,
            configs: environment.files.watch_configs_of(folder.join("map.ber")),
            looked_at: None,
        };
        let mut listing = Self {
            folder: folder.to_owned(),
            maps: Vec::new(),
            gap: None,
            summaries: BTreeMap::new(),
            outcomes: BTreeMap::new(),
            listed_at: Instant::now(),
            updates,
            repeater: Repeater::spawn(LOOK_EVERY, move || {
                watcher.look();
                watcher.solve_hard_maps();
            }),
            _is_open: is_open,
        };
        listing.refresh(environment);
        listing
    }

    pub(super) fn refresh(&mut self, environment: &Environment) {
        self.listed_at = Instant::now();
        let (found, gap) = find_maps(&self.folder, environment);
        self.maps = found.into_iter().map(|(path, _)| path).collect();
        self.gap = gap;
        self.repeater.hurry();
    }

    pub(super) fn poll(&mut self) {
        for update in self.updates.try_iter() {
            match update {
                Update::Listed(began, ..) if began < self.listed_at => {}
                Update::Listed(_, maps, gap) => (self.maps, self.gap) = (maps, gap),
                Update::Checked(path, summary) => {
                    self.outcomes.remove(&path);
                    self.summaries.insert(path, summary);
                }
                Update::Solved(path, outcome) => {
                    self.outcomes.insert(path, outcome);
                }
            }
        }
    }

    /// Returns a map's path from the project's folder.
    pub(crate) fn name_of(&self, path: &Path) -> String {
        let relative = path.strip_prefix(&self.folder).unwrap_or(path);
        so_long_core::text::printable(&relative.to_string_lossy()).into()
    }
}

/// Returns each map with its settings, or with `None` if its config is wrong. The sentence says why
/// maps may be missing.
fn find_maps(
    folder: &Path,
    environment: &Environment,
) -> (Vec<(PathBuf, Option<Config>)>, Option<&'static str>) {
    let contents = environment.files().list(folder);
    let mut maps = Vec::from_iter(
        contents
            .members
            .iter()
            .map(|member| (member.path().to_owned(), Some(member.config().clone()))),
    );
    maps.extend(contents.failures.into_iter().map(|(path, _)| (path, None)));
    maps.retain(|(path, _)| Kind::in_search(environment.files.storage(), path) == Some(Kind::Map));
    maps.sort_by(|(a, _), (b, _)| natural_order(a, b));
    let gap = if contents.is_cut_short || maps.len() > MOST_MAPS {
        Some(TOO_LARGE)
    } else if maps.is_empty() && !(contents.excluded.is_empty() && contents.ignored.is_empty()) {
        Some("Files that are ignored or excluded are not listed.")
    } else {
        None
    };
    maps.truncate(MOST_MAPS);
    (maps, gap)
}

/// The thread's side of a listing.
struct Watcher {
    folder: PathBuf,
    environment: Environment,
    updates: Sender<Update>,
    listed: Vec<PathBuf>,
    /// Each map has a watch on its file, and the settings that it was last checked with.
    known: BTreeMap<PathBuf, (FileWatch, Option<Config>)>,
    changes: Option<FolderWatch>,
    /// A config above the folder applies too.
    configs: FileWatch,
    looked_at: Option<Instant>,
    /// The maps whose par the first effort has not proved.
    hard_maps: BTreeMap<PathBuf, Config>,
    is_open: Weak<()>,
}

impl Watcher {
    fn is_quiet(&mut self) -> bool {
        let has_new_config = self.configs.has_changed();
        let is_untouched = self.changes.as_ref().is_some_and(|changes| !changes.take_touched());
        is_untouched
            && !has_new_config
            && self.looked_at.is_some_and(|time| time.elapsed() < LOOK_ANYWAY)
    }
    /// Lists the folder, and checks each map whose file or settings have changed.
    fn look(&mut self) {
        if self.is_quiet() {
            return;
        }
        let began = Instant::now();
        let (maps, gap) = find_maps(&self.folder, &self.environment);
        // A folder that is too large to list would be too large to watch.
        if self.looked_at.replace(began).is_none() && gap != Some(TOO_LARGE) {
            self.changes = FolderWatch::start(&self.folder);
        }
        let paths: Vec<PathBuf> = maps.iter().map(|(path, _)| path.clone()).collect();
        let mut has_updates = paths != self.listed;
        self.listed.clone_from(&paths);
        if self.updates.send(Update::Listed(began, paths, gap)).is_err() {
            return;
        }
        let mut changed = Vec::new();
        for (path, config) in maps {
            if let Some((watch, known_config)) = self.known.get_mut(&path)
                && !watch.has_changed()
                && *known_config == config
            {
                continue;
            }
            let watch = FileWatch::new(self.environment.files.storage(), [path.clone()]);
            self.hard_maps.remove(&path);
            let summary = config.as_ref().and_then(|config| summarise(&path, config));
            let summary = summary.unwrap_or((MapStatus::Unreadable, Thumbnail::default()));
            if self.updates.send(Update::Checked(path.clone(), summary)).is_err() {
                return;
            }
            changed.extend(config.clone().map(|config| (path.clone(), config)));
            self.known.insert(path, (watch, config));
            if !has_updates {
                (self.environment.wake)();
            }
            has_updates = true;
        }
        if has_updates {
            (self.environment.wake)();
        }
        for (path, config) in changed {
            match solve(&path, &config, FIRST_EFFORT, Stop::default()) {
                None => {}
                Some(Verdict::Unknown) => _ = self.hard_maps.insert(path, config),
                Some(Verdict::Won(route)) if !route.is_optimal() => {
                    _ = self.hard_maps.insert(path, config)
                }
                Some(verdict) => self.announce(path, &verdict),
            }
            if self.is_open.strong_count() == 0 {
                return;
            }
        }
    }

    /// Gives the hard maps the effort that `play` and `solve` do, so that all name the same par. A change
    /// in the folder comes first.
    fn solve_hard_maps(&mut self) {
        let is_open = self.is_open.clone();
        let is_touched = self.changes.as_ref().map(FolderWatch::peek);
        let stop = Stop::when(move || {
            is_open.strong_count() == 0
                || is_touched.as_ref().is_some_and(|is_touched| is_touched())
        });
        while let Some((path, config)) = self.hard_maps.pop_first() {
            let verdict = solve(&path, &config, DEFAULT_EFFORT, stop.clone());
            if stop.is_requested() {
                self.hard_maps.insert(path, config);
                return;
            }
            if let Some(verdict) = verdict {
                self.announce(path, &verdict);
            }
        }
    }

    fn announce(&self, path: PathBuf, verdict: &Verdict) {
        if self.updates.send(Update::Solved(path, Outcome::of(verdict))).is_ok() {
            (self.environment.wake)();
        }
    }
}

/// Returns `None` for a map that is invalid or large, or has an unknown letter.
fn solve(path: &Path, config: &Config, effort: u64, stop: Stop) -> Option<Verdict> {
    let document = if files::is_file(path) { files::read(path).ok()?? } else { return None };
    if document.text().len() > MOST_SOLVED_BYTES {
        return None;
    }
    let map = Map::read(&document, config.options())
        .ok()
        .filter(|map| map.unknown_letters().is_empty())?;
    Some(config.solver().with_effort(effort).with_stop(stop).alive(&map))
}

fn summarise(path: &Path, config: &Config) -> Option<(MapStatus, Thumbnail)> {
    // Reading a named pipe would hold up every other map.
    if !files::is_file(path) {
        return None;
    }
    let grid = TextGrid::new(files::read(path).ok()??).ok()?;
    let report = lint::check_named(path, grid.document(), config.settings());
    Some((MapStatus::of(&report), Thumbnail::of(&grid, config.settings().options())))
}
