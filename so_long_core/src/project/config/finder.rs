//! Finds the config of a path. It looks once for each folder, reads each file once, and merges once
//! for all paths that get the same settings.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::file::{CONFIG_NAME, ConfigFile, Matches};
use super::{CampaignLevel, Config, ConfigSource, Flags};
use crate::project::{Error, Storage};

pub(crate) struct Finder {
    pub(crate) storage: Storage,
    pub(crate) flags: Flags,
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    files: BTreeMap<PathBuf, Result<Arc<ConfigFile>, Error>>,
    /// By the folder's path as it was given.
    folders: HashMap<OsString, Result<Arc<Folder>, Error>, foldhash::fast::RandomState>,
}

/// The config that applies in one folder.
pub(crate) struct Folder {
    file: Option<Arc<ConfigFile>>,
    /// The way from the config to this folder, if it lies below.
    relative: Option<PathBuf>,
    /// The settings of a file that no override, `exclude` or level names.
    usual: Result<Arc<Config>, Error>,
    merged: Mutex<HashMap<Matches, Result<Arc<Config>, Error>>>,
}

impl Finder {
    pub(crate) fn new(storage: Storage, flags: Flags) -> Self {
        Self { storage, flags, cache: Mutex::default() }
    }

    /// Returns the settings of a file, which need not exist.
    pub(crate) fn config(&self, path: &Path) -> Result<Arc<Config>, Error> {
        let folder = self.folder(path.parent().unwrap_or(path))?;
        let Some(file) = folder.file.as_ref().filter(|file| !file.is_uniform()) else {
            return folder.usual.clone();
        };
        let matches = folder.matches(file, path);
        let mut merged = locked(&folder.merged);
        merged
            .entry(matches)
            .or_insert_with_key(|matches| file.config(matches, &self.flags.layer).map(Arc::new))
            .clone()
    }

    pub(crate) fn has_override(&self, path: &Path) -> bool {
        let Ok(folder) = self.folder(path.parent().unwrap_or(path)) else { return false };
        folder.file.as_ref().is_some_and(|file| !folder.matches(file, path).overrides.is_empty())
    }

    /// Returns the settings of a file when it is played as this level, which may be in the campaign of
    /// another config.
    pub(crate) fn config_as_level(
        &self,
        path: &Path,
        level: &CampaignLevel,
    ) -> Result<Arc<Config>, Error> {
        let own = self.config(path)?;
        let mode = self.flags.layer.mode.or(level.mode).or(own.mode_outside_campaign);
        let seed = self.flags.layer.seed.or(level.seed);
        Ok(Arc::new(Config { mode, seed, ..Config::clone(&own) }))
    }

    /// Returns the config that applies in a folder, whether or not it can be read.
    pub(crate) fn file_for(&self, folder: &Path) -> Option<PathBuf> {
        self.candidates(folder)
            .into_iter()
            .find(|file| *self.flags.source() != ConfigSource::Nearest || self.storage.exists(file))
    }

    /// Returns each path at which a config would apply in a folder, the nearest first.
    pub(crate) fn candidates(&self, folder: &Path) -> Vec<PathBuf> {
        match self.flags.source() {
            ConfigSource::Nearest => self
                .storage
                .0
                .absolute(folder)
                .ancestors()
                .map(|folder| folder.join(CONFIG_NAME))
                .collect(),
            ConfigSource::File(file) => vec![file.clone()],
            ConfigSource::Isolated => Vec::new(),
        }
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Arc<ConfigFile>, Error> {
        let mut cache = locked(&self.cache);
        cache
            .files
            .entry(path.to_owned())
            .or_insert_with(|| ConfigFile::read(&self.storage, path).map(Arc::new))
            .clone()
    }

    /// Returns the configs that have been read without a fault.
    pub(crate) fn files_read(&self) -> Vec<Arc<ConfigFile>> {
        locked(&self.cache).files.values().flatten().cloned().collect()
    }

    pub(crate) fn folder(&self, path: &Path) -> Result<Arc<Folder>, Error> {
        if let Some(known) = locked(&self.cache).folders.get(path.as_os_str()) {
            return known.clone();
        }
        let found = self.look_at(path).map(Arc::new);
        locked(&self.cache).folders.insert(path.into(), found.clone());
        found
    }

    fn look_at(&self, folder: &Path) -> Result<Folder, Error> {
        let file = self.file_for(folder).map(|path| self.read(&path)).transpose()?;
        let usual = match &file {
            Some(file) => file.config(&Matches::default(), &self.flags.layer),
            None => Config::merge(&[&self.flags.layer], None),
        };
        let relative =
            file.as_ref().and_then(|file| folder_from_config(&self.storage, &file.path, folder));
        Ok(Folder { file, relative, usual: usual.map(Arc::new), merged: Mutex::default() })
    }
}

impl Folder {
    /// Returns the config that applies, if it also lies here.
    pub(crate) fn own_file(&self) -> Option<&ConfigFile> {
        if self.relative.as_deref() == Some(Path::new("")) { self.file.as_deref() } else { None }
    }

    fn matches(&self, file: &ConfigFile, path: &Path) -> Matches {
        let name = path.file_name().unwrap_or_default();
        file.matches(self.relative.as_ref().map(|below| below.join(name)).as_deref())
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns a folder's path from a config, or `None` if it lies outside the config's folder.
pub(crate) fn folder_from_config(
    storage: &Storage,
    config: &Path,
    folder: &Path,
) -> Option<PathBuf> {
    let top = storage.0.absolute(config.parent()?);
    let folder = storage.0.absolute(folder);
    if let Ok(below) = folder.strip_prefix(&top) {
        return Some(below.to_owned());
    }
    Some(storage.real_path(folder)?.strip_prefix(storage.real_path(top)?).ok()?.to_owned())
}
