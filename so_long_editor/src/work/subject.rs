//! The map that work is done on.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use so_long_core::lint::Settings;
use so_long_core::project::Config;
use so_long_core::{Document, Map};

use crate::model::{OpenMap, rules_text};

pub(crate) struct Subject {
    pub(crate) document: Document,
    pub(crate) settings: Settings,
}

impl Subject {
    pub(crate) fn of(open_map: &OpenMap) -> Self {
        Self {
            document: open_map.grid().document().clone(),
            settings: open_map.config().settings().clone(),
        }
    }

    pub(crate) fn of_valid(map: &Map) -> Self {
        Self {
            document: map.to_string().as_str().into(),
            settings: Settings::new(map.options().clone()),
        }
    }

    pub(super) fn map(&self) -> Option<Map> {
        Map::read(&self.document, self.settings.options()).ok()
    }
}

/// A subject travels to a Web Worker as its two files: the map and a config.
impl Serialize for Subject {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.document.to_bytes(), rules_text(&self.settings)).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Subject {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (bytes, rules) = <(Vec<u8>, String)>::deserialize(from)?;
        let config = Config::from_toml(&rules, "map.ber").map_err(de::Error::custom)?;
        Ok(Self { document: Document::from_bytes(bytes), settings: config.settings().clone() })
    }
}
