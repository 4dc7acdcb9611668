//! The maps of a folder, and how each does. A thread keeps the list current.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use so_long_core::game::Mode;
use so_long_core::project::{self, Config, FileWatch, Kind};

use so_long_core::{Map, lint, route};

use super::{MapStatus, Outcome, Thumbnail};
use crate::model::{Environment, TextGrid};
use crate::platform::{FolderWatch, Instant, Repeater, files};

const MOST_MAPS: usize = 10_000;
const TOO_LARGE: &str = "This folder is too large to list in full. Open a folder inside it.";
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A network drive and a linked file send no notifications, so a quiet folder is still looked at this often.
const LOOK_ANYWAY: Duration = Duration::from_secs(60);
/// The list solves only small maps, and with little effort, since it solves them all unasked.
const MOST_SOLVED_BYTES: usize = 16 << 10;
const SOLVING_EFFORT: u64 = 200_000_000;

/// A listing has the maps that `lint` would check: none that is ignored or excluded.
pub(crate) struct MapListing {
    pub(crate) folder: PathBuf,
    /// Each folder's own maps come first, in natural order, and then those of its subfolders.
    pub(crate) maps: Vec<PathBuf>,
    /// This sentence says why maps may be missing from the list.
    pub(crate) gap: Option<&'static str>,
    pub(crate) summaries: BTreeMap<PathBuf, (MapStatus, Thumbnail)>,
    /// These are for each map's default mode, with seed 0.
    pub(crate) outcomes: BTreeMap<PathBuf, Outcome>,
    listed_at: Instant,
    updates: Receiver<Update>,
    repeater: Repeater,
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
        let mut watcher = Watcher {
            folder: folder.to_owned(),
            environment: environment.clone(),
            updates: sender,
            listed: Vec::new(),
            known: BTreeMap::new(),
            changes: None,
            configs: FileWatch::for_configs_of(&folder.join("map.ber"), &environment.source),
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
            repeater: Repeater::spawn(LOOK_EVERY, move || watcher.look()),
        };
        listing.refresh(environment);
        listing
    }

    pub(super) fn refresh(&mut self, environment: &Environment) {
        self.listed_at = Instant::now();
        let (found, gap) = find_maps(&self.folder, environment);
        (self.maps, self.gap) = (found.into_iter().map(|(path, _)| path).collect(), gap);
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
    let contents = files::contents_of(folder);
    let project = project::Project::new(environment.source.clone(), environment.flags.clone());
    let (mut maps, mut has_excluded) = (Vec::new(), false);
    for path in contents.paths.into_iter().filter(|path| Kind::in_search(path) == Some(Kind::Map)) {
        let member = project.as_ref().ok().and_then(|project| project.member(&path).ok());
        let config = member.map(|member| member.config().clone());
        if config.as_ref().is_some_and(Config::is_excluded) {
            has_excluded = true;
        } else {
            maps.push((path, config));
        }
    }
    let gap = if contents.is_cut_short || maps.len() > MOST_MAPS {
        Some(TOO_LARGE)
    } else if maps.is_empty() && (has_excluded || contents.has_ignored_files) {
        Some("Files that are ignored or excluded are not listed.")
    } else {
        None
    };
    maps.truncate(MOST_MAPS);
    (maps, gap)
}

/// The watcher is the thread's side of a listing.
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
            let watch = FileWatch::new([path.clone()]);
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
            if let Some(outcome) = solve(&path, &config) {
                if self.updates.send(Update::Solved(path, outcome)).is_err() {
                    return;
                }
                (self.environment.wake)();
            }
        }
    }
}

fn solve(path: &Path, config: &Config) -> Option<Outcome> {
    let document = if files::is_file(path) { files::read(path).ok()?? } else { return None };
    if document.text().len() > MOST_SOLVED_BYTES {
        return None;
    }
    let map = Map::read(&document, config.settings().options()).ok()?;
    let verdict = route::solve_alive(&map, Mode::for_map(&map), 0, SOLVING_EFFORT);
    // With more effort, the solver may well decide what it cannot here.
    Some(Outcome::of(&verdict)).filter(|&outcome| outcome != Outcome::Unknown)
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
