//! The one model of a project: which files belong to it, of what kind, and under which settings.

use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::check::check_campaign;
use super::config::finder::Finder;
use super::kind::has_extension;
use super::search::{Depth, Search, natural_order};
use super::{
    CONFIG_NAME, Campaign, CampaignLevel, Checked, ConfigSource, EntryKind, Error, FileWatch,
    Flags, Kind, LoadedMap, Member, PackFolder, Storage,
};
use crate::adventure::reading::written::FILE_NAMES;
use crate::text::quoted;

/// A project, as every command sees it. The default reads the disk, and gives each file the nearest
/// `so_long.toml`. This does what `so_long lint maps` does:
///
/// ```no_run
/// for member in so_long_core::project::Project::default().list("maps").members {
///     println!("{}: {}", member.path().display(), member.check()?.report().passed());
/// }
/// # Ok::<(), so_long_core::project::Error>(())
/// ```
///
/// Cloning is cheap. Each config is read once, so make a new `Project` to see changes.
#[derive(Clone)]
pub struct Project {
    pub(super) finder: Arc<Finder>,
    most_folders: usize,
}

/// What a search of a [`Project`] has found, and what it has passed over.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The maps, stories and adventures.
    pub members: Vec<Member>,
    /// The folders that cannot be read, and the files whose config is wrong.
    pub failures: Vec<(PathBuf, Error)>,
    /// The files that `exclude` matches.
    pub excluded: Vec<PathBuf>,
    /// The files and folders that an ignore file hides. No such folder was entered.
    pub ignored: Vec<PathBuf>,
    /// Whether the search ended at its [limit of folders](Project::with_most_folders).
    pub is_cut_short: bool,
}

impl Project {
    /// Opens the files of `storage` under `flags`.
    ///
    /// # Errors
    /// If the flags name a config that cannot be read or is wrong.
    pub fn new(storage: Storage, flags: Flags) -> Result<Self, Error> {
        let project = Self::unchecked(storage, flags);
        if let ConfigSource::File(file) = project.flags().source() {
            project.finder.read(file)?;
        }
        Ok(project)
    }

    fn unchecked(storage: Storage, flags: Flags) -> Self {
        Self { finder: Arc::new(Finder::new(storage, flags)), most_folders: usize::MAX }
    }

    /// Makes each search read at most so many folders, the nearest first.
    #[must_use]
    pub fn with_most_folders(self, most_folders: usize) -> Self {
        Self { most_folders, ..self }
    }

    /// Returns the same project, with no config read yet.
    #[must_use]
    pub fn reloaded(&self) -> Self {
        Self::unchecked(self.storage().clone(), self.flags().clone())
            .with_most_folders(self.most_folders)
    }

    /// Returns where its files are kept.
    pub fn storage(&self) -> &Storage {
        &self.finder.storage
    }

    /// Returns the settings that win over its configs.
    pub fn flags(&self) -> &Flags {
        &self.finder.flags
    }

    /// Returns one file or pack with its settings, whether or not it exists or is excluded.
    ///
    /// # Errors
    /// If its config is wrong.
    pub fn member(&self, path: impl AsRef<Path>) -> Result<Member, Error> {
        let mut path = path.as_ref().to_owned();
        let kind = Kind::of(self.storage(), &path);
        let config = if kind == Kind::Adventure
            && let Some(pack) = PackFolder::find(self.storage(), &path)
        {
            // A pack's own folder may hold its config.
            path = pack;
            self.finder.config(&path.join(FILE_NAMES[0]))?
        } else {
            self.finder.config(&path)?
        };
        Ok(Member { project: self.clone(), path, kind, config, metadata: OnceLock::new() })
    }

    /// Reads a map, and lints it under its config.
    ///
    /// # Errors
    /// If the file cannot be read, or its config is wrong. An invalid map is no error.
    pub fn load_map(&self, path: impl AsRef<Path>) -> Result<LoadedMap, Error> {
        LoadedMap::read(self.member(path)?)
    }

    /// Returns what `lint` checks for this path: a file itself, or all content below a folder, in the
    /// order of the paths.
    ///
    /// A search honours `.ignore`. It passes over hidden folders and what git ignores, except for the
    /// files that git tracks. It follows no link to a folder.
    pub fn list(&self, path: impl AsRef<Path>) -> Listing {
        let path = path.as_ref();
        let metadata = self.storage().metadata(path);
        if metadata.is_none_or(|found| found.kind != EntryKind::Folder) {
            let mut listing = Listing::default();
            listing.add(
                path,
                self.member(path).map(|member| Member { metadata: metadata.into(), ..member }),
            );
            return listing;
        }
        // Of a pack's three files, the first stands for all.
        let mut search = self.search(path, Depth::Folders(self.most_folders), |file| {
            match Kind::in_search(self.storage(), file) {
                Some(Kind::Adventure) => file.ends_with(FILE_NAMES[0]),
                kind => kind.is_some(),
            }
        });
        // A config is no member, and counts even if git ignores it. It makes each of its levels one.
        let is_config = |file: &mut PathBuf| file.ends_with(CONFIG_NAME);
        let configs = Vec::from_iter(
            search.paths.extract_if(.., is_config).chain(search.ignored.extract_if(.., is_config)),
        );
        for config in configs {
            search.paths.extend(self.levels_below(config.parent().unwrap_or(&config)));
        }
        // A pack that lacks a file is only taken when nothing else can be meant.
        if search.paths.is_empty() && search.unreadable.is_empty() {
            search.paths.extend(PackFolder::find(self.storage(), path));
        }
        if cfg!(windows) {
            // The order is the same on every system.
            search.paths.sort_by_cached_key(|path| path.to_string_lossy().replace('\\', "/"));
        } else {
            search.paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        }
        search.paths.dedup();
        self.listing_of(search)
    }

    /// Returns the maps that lie directly in `folder`, in [natural order](natural_order).
    pub fn own_maps(&self, folder: impl AsRef<Path>) -> Listing {
        let mut search =
            self.search(folder.as_ref(), Depth::OwnFiles, |file| has_extension(file, "ber"));
        search.paths.sort_by(|a, b| natural_order(a, b));
        self.listing_of(search)
    }

    /// Returns the files below `folder` that `is_wanted` picks, as [`list`](Self::list) searches, in the
    /// order of their paths. No config is read.
    ///
    /// # Errors
    /// If a folder cannot be read.
    pub fn find_files(
        &self,
        folder: impl AsRef<Path>,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Result<Vec<PathBuf>, Error> {
        let mut search = self.search_below(folder.as_ref(), is_wanted);
        search.paths.sort();
        search.unreadable.pop().map_or(Ok(search.paths), |(_, error)| Err(error))
    }

    /// Returns the campaign of the config that lies in `folder`, if it has one.
    ///
    /// # Errors
    /// If that config is wrong, or a level is missing. The error is at that level's line.
    pub fn campaign(&self, folder: impl AsRef<Path>) -> Result<Option<Campaign>, Error> {
        let found = self.finder.folder(folder.as_ref())?;
        let Some(file) = found.own_file() else { return Ok(None) };
        for (level, span) in file.levels().iter().zip(&file.level_spans) {
            if !self.storage().is_file(folder.as_ref().join(&level.path)) {
                let name = quoted(&level.path.to_string_lossy());
                return Err(file
                    .error_at(span.start, format_args!("the campaign's level {name} is missing")));
            }
        }
        Ok(file.campaign.clone())
    }

    /// Returns a level of the campaign in `folder`, with that level's mode and seed.
    ///
    /// # Errors
    /// If its config is wrong.
    pub fn level(&self, folder: impl AsRef<Path>, level: &CampaignLevel) -> Result<Member, Error> {
        let member = self.member(folder.as_ref().join(&level.path))?;
        Ok(Member { config: self.finder.config_as_level(&member.path, level)?, ..member })
    }

    /// Checks the campaign of each config that has been read so far, and returns the reports that have
    /// something to say.
    pub fn check_campaigns(&self) -> Vec<Checked> {
        let reports = self
            .finder
            .files_read()
            .into_iter()
            .filter_map(|file| check_campaign(self, &file).ok());
        reports.filter(|checked| !checked.report().diagnostics().is_empty()).collect()
    }

    /// Returns the config that applies to a file, whether or not it can be read.
    pub fn config_file_of(&self, file: impl AsRef<Path>) -> Option<PathBuf> {
        self.finder.file_for(file.as_ref().parent()?)
    }

    /// Starts to watch every config that could apply to a file, so that a new one is noticed too.
    pub fn watch_configs_of(&self, file: impl AsRef<Path>) -> FileWatch {
        let file = file.as_ref();
        FileWatch::new(self.storage(), self.finder.candidates(file.parent().unwrap_or(file)))
    }

    /// Returns the files below `folder` that the campaign of its own config names.
    fn levels_below(&self, folder: &Path) -> Vec<PathBuf> {
        let Ok(found) = self.finder.folder(folder) else { return Vec::new() };
        let mut paths = Vec::new();
        for level in found.own_file().map_or(&[][..], |file| file.levels()) {
            let is_below =
                level.plain_path().components().all(|part| matches!(part, Component::Normal(_)));
            let path = folder.join(level.plain_path());
            if is_below && self.storage().is_file(&path) {
                paths.push(path);
            }
        }
        paths
    }

    pub(super) fn search_below(&self, folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Search {
        self.search(folder, Depth::Folders(self.most_folders), is_wanted)
    }

    fn search(&self, folder: &Path, depth: Depth, is_wanted: impl Fn(&Path) -> bool) -> Search {
        Search::run(self.storage(), folder, depth, &is_wanted)
    }

    fn listing_of(&self, search: Search) -> Listing {
        let mut listing = Listing {
            failures: search.unreadable,
            ignored: search.ignored,
            is_cut_short: search.is_cut_short,
            ..Listing::default()
        };
        for path in &search.paths {
            listing.add(path, self.member(path));
        }
        listing
    }
}

impl Listing {
    fn add(&mut self, path: &Path, member: Result<Member, Error>) {
        match member {
            Ok(member) if member.config.is_excluded() => self.excluded.push(member.path),
            Ok(member) => self.members.push(member),
            Err(error) => self.failures.push((path.to_owned(), error)),
        }
    }
}

impl Default for Project {
    fn default() -> Self {
        Self::unchecked(Storage::default(), Flags::default())
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Project").field("flags", self.flags()).finish_non_exhaustive()
    }
}
