//! The maps of a folder, and how each does. A watch keeps the list current.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use so_long_core::project::{Campaign, CampaignLevel, Config, FileWatch, Kind, natural_order};
use so_long_core::{Map, lint};

use super::summary::Summary;
use super::{ListedGame, MapStatus, Place, Rules, Thumbnail};
use crate::model::{PlaySettings, TextGrid};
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
    pub(crate) campaign: Campaign,
    pub(super) campaign_file: PathBuf,
    listed_at: Instant,
    updates: Receiver<Update>,
    new_rules: Sender<Rules>,
    watch: Watch,
}

enum Update {
    /// The search that began at this time has found this.
    Listed(Instant, Contents),
    Checked(PathBuf, Summary),
}

/// What one search of the folder has found.
#[derive(Clone, Default, PartialEq)]
struct Contents {
    maps: Vec<FoundMap>,
    gap: Option<&'static str>,
    campaign: Campaign,
    campaign_file: PathBuf,
}

#[derive(Clone, PartialEq)]
struct FoundMap {
    path: PathBuf,
    /// `None` if its config is wrong.
    config: Option<Config>,
    has_override: bool,
}

impl MapListing {
    /// `folder` is absolute.
    pub(super) fn open(folder: &Path, rules: &Rules) -> Self {
        let listed_at = Instant::now();
        let Contents { maps, gap, campaign, campaign_file } = search(folder, rules);
        let (sender, updates) = mpsc::channel();
        let (new_rules, rules_to_take) = mpsc::channel();
        let mut watcher = Watcher {
            folder: folder.to_owned(),
            rules: rules.clone(),
            new_rules: rules_to_take,
            updates: sender,
            listed: Contents::default(),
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
            maps: maps.into_iter().map(|map| map.path).collect(),
            gap,
            campaign,
            campaign_file,
            summaries: BTreeMap::new(),
            listed_at,
            updates,
            new_rules,
            watch: Watch::start(watched, move || watcher.look()),
        }
    }

    pub(super) fn refresh(&mut self, rules: &Rules) {
        self.listed_at = Instant::now();
        self.take(search(&self.folder, rules));
        self.hurry();
    }

    fn take(&mut self, contents: Contents) {
        self.maps = contents.maps.into_iter().map(|map| map.path).collect();
        self.gap = contents.gap;
        self.campaign = contents.campaign;
        self.campaign_file = contents.campaign_file;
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
        while let Ok(update) = self.updates.try_recv() {
            match update {
                Update::Listed(began, ..) if began < self.listed_at => {}
                Update::Listed(_, contents) => self.take(contents),
                Update::Checked(path, summary) => {
                    self.summaries.insert(path, summary);
                }
            }
        }
    }

    /// Returns the file of a level.
    pub(crate) fn file_of(&self, level: &CampaignLevel) -> PathBuf {
        files::absolute(&self.campaign_file.with_file_name("").join(&level.path))
    }

    /// Returns the path by which the campaign would name a map, if it can.
    pub(crate) fn level_path_of(&self, map: &Path) -> Option<PathBuf> {
        map.strip_prefix(self.campaign_file.parent()?).ok().map(Path::to_owned)
    }

    pub(crate) fn level_index_of(&self, map: &Path) -> Option<usize> {
        self.campaign.levels.iter().position(|level| self.file_of(level) == map)
    }

    /// Returns a level's own game, if its map is valid and has been looked at.
    pub(crate) fn game_of(&self, level: &CampaignLevel) -> Option<&Arc<ListedGame>> {
        self.summaries.get(&self.file_of(level))?.game.as_ref()
    }

    /// Returns the campaign with these maps at its end, unless they are in it already.
    pub(crate) fn campaign_with<'a>(&self, maps: impl IntoIterator<Item = &'a Path>) -> Campaign {
        let mut campaign = self.campaign.clone();
        for map in maps {
            if self.level_index_of(map).is_none()
                && let Some(path) = self.level_path_of(map)
            {
                let mut level = CampaignLevel::new(path);
                // A level has a seed from the start, so that its par is the same for everybody.
                level.seed = Some(0);
                campaign.levels.push(level);
            }
        }
        campaign
    }

    /// Returns a map's path from the project's folder.
    pub(crate) fn name_of(&self, path: &Path) -> String {
        let relative = path.strip_prefix(&self.folder).unwrap_or(path);
        so_long_core::text::printable(&relative.to_string_lossy()).into()
    }
}

fn search(folder: &Path, rules: &Rules) -> Contents {
    let environment = &rules.environment;
    let contents = environment.files().list(folder);
    let mut maps = Vec::new();
    for member in &contents.members {
        maps.push(FoundMap {
            path: member.path().to_owned(),
            config: Some(member.config().clone()),
            has_override: member.has_override(),
        });
    }
    for (path, _) in contents.failures {
        maps.push(FoundMap { path, config: None, has_override: false });
    }
    maps.retain(|map| Kind::in_search(environment.files.storage(), &map.path) == Some(Kind::Map));
    maps.sort_by(|a, b| natural_order(&a.path, &b.path));
    let gap = if contents.is_cut_short || maps.len() > MOST_MAPS {
        Some(TOO_LARGE)
    } else if maps.is_empty() && !(contents.excluded.is_empty() && contents.ignored.is_empty()) {
        Some("Files that are ignored or excluded are not listed.")
    } else {
        None
    };
    maps.truncate(MOST_MAPS);
    let campaign_file = rules.config_file_of(&Place::of_draft(folder, None).path);
    let campaign =
        rules.read_config(&campaign_file).map(|text| text.campaign()).unwrap_or_default();
    Contents { maps, gap, campaign, campaign_file }
}

/// The watch's side of a listing.
struct Watcher {
    folder: PathBuf,
    rules: Rules,
    new_rules: Receiver<Rules>,
    updates: Sender<Update>,
    listed: Contents,
    /// Each map's file, its settings and whether an override names it, as they were at its last check.
    known: BTreeMap<PathBuf, (FileWatch, Option<Config>, bool)>,
}

impl Watcher {
    /// Lists the folder, and checks each map whose file or settings have changed.
    fn look(&mut self) {
        if let Some(rules) = self.new_rules.try_iter().last() {
            self.rules = rules;
        }
        let environment = &self.rules.environment;
        let began = Instant::now();
        let contents = search(&self.folder, &self.rules);
        let mut has_updates = contents != self.listed;
        self.listed.clone_from(&contents);
        if self.updates.send(Update::Listed(began, contents)).is_err() {
            return;
        }

        let has_edits = self.rules.unsaved_edits.iter().any(|edit| !edit.belongs_to_draft());
        for FoundMap { path, config: saved_config, has_override } in self.listed.maps.clone() {
            let config = if has_edits {
                self.rules.config_of(&Place::of_file(&path)).ok()
            } else {
                saved_config
            };
            if let Some((watch, known_config, had_override)) = self.known.get_mut(&path)
                && !watch.has_changed()
                && *known_config == config
                && *had_override == has_override
            {
                continue;
            }
            let watch = FileWatch::new(environment.files.storage(), [path.clone()]);
            let summary = Summary { has_override, ..summarise(&path, config.as_ref()) };
            if self.updates.send(Update::Checked(path.clone(), summary)).is_err() {
                return;
            }
            self.known.insert(path, (watch, config, has_override));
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
            has_override: false,
        };
    };
    let Some(config) = config else {
        return Summary {
            status: MapStatus::WrongConfig,
            thumbnail: Thumbnail::of(&grid, &Default::default()),
            game: None,
            has_override: false,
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
            win_rate: Default::default(),
            is_hard: false.into(),
        }));
    }
    let report = lint::check_named(path, document, config.settings());
    Summary {
        status: MapStatus::of(&report),
        thumbnail: Thumbnail::of(&grid, config.options()),
        game,
        has_override: false,
    }
}
