//! `[campaign]`: a project's levels, in the order in which they are played.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, MapAccess, Visitor};
use toml::Spanned;

use super::layer::Layer;
use crate::game::Mode;

/// The `[campaign]` of a config.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Campaign {
    /// Its title, if it has one.
    pub title: Option<String>,
    /// Its levels, in order.
    pub levels: Vec<CampaignLevel>,
}

/// One level of a [`Campaign`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CampaignLevel {
    /// The map's path, from the config's folder.
    pub path: PathBuf,
    /// Its title, if that is not its file's name.
    pub title: Option<String>,
    /// Its mode, if that is not the map's default.
    pub mode: Option<Mode>,
    /// Its seed, if it is always the same.
    pub seed: Option<u64>,
}

impl CampaignLevel {
    /// A level that has nothing but its path.
    pub fn new(path: PathBuf) -> Self {
        Self { path, title: None, mode: None, seed: None }
    }

    /// Its title, or else its file's name without the extension.
    pub fn name(&self) -> String {
        let stem = || self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        self.title.clone().unwrap_or_else(stem)
    }

    /// Returns whether it names this path, which starts in the config's folder too.
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        self.plain_path() == path
    }

    /// Returns its path without a leading `./`.
    pub(crate) fn plain_path(&self) -> &Path {
        self.path.strip_prefix(".").unwrap_or(&self.path)
    }

    pub(crate) fn to_layer(&self) -> Layer {
        Layer { mode: self.mode, seed: self.seed, ..Layer::default() }
    }
}

/// The keys of `[campaign]` as they are written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CampaignKeys {
    pub(crate) title: Option<String>,
    #[serde(default)]
    pub(crate) levels: Vec<Spanned<PathOrTable>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelKeys {
    pub(crate) path: String,
    pub(crate) title: Option<String>,
    pub(crate) mode: Option<Spanned<String>>,
    pub(crate) seed: Option<u64>,
}

pub(crate) struct PathOrTable(pub(super) LevelKeys);

impl<'de> Deserialize<'de> for PathOrTable {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(LevelVisitor).map(Self)
    }
}

struct LevelVisitor;

impl<'de> Visitor<'de> for LevelVisitor {
    type Value = LevelKeys;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a path in quotes, or a table with `path`")
    }

    fn visit_str<E>(self, path: &str) -> Result<LevelKeys, E> {
        Ok(LevelKeys { path: path.to_owned(), ..LevelKeys::default() })
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<LevelKeys, A::Error> {
        LevelKeys::deserialize(MapAccessDeserializer::new(keys))
    }
}
