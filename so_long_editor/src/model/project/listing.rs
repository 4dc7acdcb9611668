//! The maps of a folder, and how each does. A watch keeps the list current.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use so_long_core::project::{Config, FileWatch, Kind, natural_order};
use so_long_core::{Map, lint};

use super::summary::Summary;
use super::{ListedGame, MapStatus, Place, Rules, Thumbnail};
use crate::model::{Environment, PlaySettings, TextGrid};
use crate::platform::{Instant, Watch, Watched, files};

const MOST_MAPS: usize = 10_000;
const TOO_LARGE: &str = "This folder is too large to list in full. Open a folder inside it.";
/// The list solves only small maps, since it solves them all unasked.
const MOST_SOLVED_BYTES: usize = 16 << 10;

/// The maps that `lint` would check: none that is ignored or excluded.
pub(crate) struct MapListing {
    pub(crate) folder: PathBuf,
    /// Each folder's own maps come first, in natural order, and then those of its subfolders.
    pub(crate) maps: Vec<PathBuf>,
    /// Why maps may be missing from the list, as a sentence.
    pub(crate) gap: Option<&'static str>,
    pub(crate) summaries: BTreeMap<PathBuf, Summary>,
    listed_at: Instant,
    updates: Receiver<Update>,
    new_rules: Sender<Rules>,
    watch: Watch,
}

enum Update {
    /// The search that began at this time has found these maps.
    Listed(Instant, Vec<PathBuf>, Option<&'static str>),
    Checked(PathBuf, Summary),
}

impl MapListing {
    /// `folder` is absolute.
    pub(super) fn open(folder: &Path, rules: &Rules) -> Self {
        let listed_at = Instant::now();
        let (maps, gap) = find_maps(folder, &rules.environment);
        let (sender, updates) = mpsc::channel();
        let (new_rules, rules_to_take) = mpsc::channel();
        let mut watcher = Watcher {
            folder: folder.to_owned(),
            rules: rules.clone(),
            new_rules: rules_to_take,
            updates: sender,
            listed: Vec::new(),
            known: BTreeMap::new(),
        };
        let configs = rules.environment.files.watch_configs_of(folder.join("map.ber"));
        let watched = Watched {
            files: configs.paths().map(files::absolute).collect(),
            // A folder that is too large to list would be too large to watch.
            folder: (gap != Some(TOO_LARGE)).then(|| folder.to_owned()),
        };
        Self {
            folder: folder.to_owned(),
            maps: maps.into_iter().map(|(path, _)| path).collect(),
            gap,
            summaries: BTreeMap::new(),
            listed_at,
            updates,
            new_rules,
            watch: Watch::start(watched, move || watcher.look()),
        }
    }

    pub(super) fn refresh(&mut self, environment: &Environment) {
        self.listed_at = Instant::now();
        let (found, gap) = find_maps(&self.folder, environment);
        self.maps = found.into_iter().map(|(path, _)| path).collect();
        self.gap = gap;
        self.hurry();
    }

    /// Looks at the folder soon.
    pub(crate) fn hurry(&self) {
        self.watch.hurry();
    }

    pub(super) fn set_rules(&self, rules: &Rules) {
        let _ = self.new_rules.send(rules.clone());
        self.hurry();
    }

    pub(super) fn poll(&mut self) {
        for update in self.updates.try_iter() {
            match update {
                Update::Listed(began, ..) if began < self.listed_at => {}
                Update::Listed(_, maps, gap) => {
                    self.maps = maps;
                    self.gap = gap;
                }
                Update::Checked(path, summary) => {
                    self.summaries.insert(path, summary);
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

/// The watch's side of a listing.
struct Watcher {
    folder: PathBuf,
    rules: Rules,
    new_rules: Receiver<Rules>,
    updates: Sender<Update>,
    listed: Vec<PathBuf>,
    /// Each map's file and settings, as they were at its last check.
    known: BTreeMap<PathBuf, (FileWatch, Option<Config>)>,
}

impl Watcher {
    /// Lists the folder, and checks each map whose file or settings have changed.
    fn look(&mut self) {
        if let Some(rules) = self.new_rules.try_iter().last() {
            self.rules = rules;
        }
        let environment = &self.rules.environment;
        let began = Instant::now();
        let (maps, gap) = find_maps(&self.folder, environment);
        let paths: Vec<PathBuf> = maps.iter().map(|(path, _)| path.clone()).collect();
        let mut has_updates = paths != self.listed;
        self.listed.clone_from(&paths);
        if self.updates.send(Update::Listed(began, paths, gap)).is_err() {
            return;
        }

        let has_edits = self.rules.unsaved_edits.iter().any(|edit| !edit.belongs_to_draft());
        for (path, saved_config) in maps {
            let config = if has_edits {
                self.rules.config_of(&Place::of_file(&path)).ok()
            } else {
                saved_config
            };
            if let Some((watch, known_config)) = self.known.get_mut(&path)
                && !watch.has_changed()
                && *known_config == config
            {
                continue;
            }
            let watch = FileWatch::new(environment.files.storage(), [path.clone()]);
            if self
                .updates
                .send(Update::Checked(path.clone(), summarise(&path, config.as_ref())))
                .is_err()
            {
                return;
            }
            self.known.insert(path, (watch, config));
            if !has_updates {
                (environment.wake)();
            }
            has_updates = true;
        }
        if has_updates {
            (environment.wake)();
        }
    }
}

/// `config` is `None` if it is wrong.
fn summarise(path: &Path, config: Option<&Config>) -> Summary {
    // Reading a named pipe would hold up every other map.
    let document = if files::is_file(path) { files::read(path).ok().flatten() } else { None };
    let Some(Ok(grid)) = document.map(TextGrid::new) else {
        return Summary {
            status: MapStatus::Unreadable,
            thumbnail: Thumbnail::default(),
            game: None,
        };
    };
    let Some(config) = config else {
        return Summary {
            status: MapStatus::WrongConfig,
            thumbnail: Thumbnail::of(&grid, &Default::default()),
            game: None,
        };
    };
    let document = grid.document();
    let mut game = None;
    if document.text().len() <= MOST_SOLVED_BYTES
        && let Ok(map) = Map::read(document, config.options())
        && map.unknown_letters().is_empty()
    {
        let settings = PlaySettings::of_level(config);
        game = Some(Arc::new(ListedGame {
            map,
            settings,
            outcome: Default::default(),
            is_hard: false.into(),
        }));
    }
    let report = lint::check_named(path, document, config.settings());
    Summary {
        status: MapStatus::of(&report),
        thumbnail: Thumbnail::of(&grid, config.options()),
        game,
    }
}
