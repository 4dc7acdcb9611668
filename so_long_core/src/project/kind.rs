//! Tells maps, stories, adventures and configs apart.

use std::path::Path;

use super::pack::DATA;
use super::{CONFIG_NAME, PackFolder, Storage};
use crate::adventure::reading::written::FILE_NAMES;

/// The kinds of content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A `.ber` map.
    Map,
    /// A story's JSON file.
    Story,
    /// An adventure's pack.
    Adventure,
    /// A `so_long.toml`. Checking it checks its campaign.
    Config,
}

impl Kind {
    /// Returns what a path is taken for when the user names it. A pack or one of its files is an
    /// adventure, any other `.json` file a story, and whatever else is no config a map. A folder of
    /// maps stays one if a stray `items.json` lies in it.
    pub fn of(storage: &Storage, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        // Maps come in thousands, and their name saves a look at the disk.
        if has_extension(path, "ber") {
            Self::Map
        } else if path.ends_with(CONFIG_NAME) {
            Self::Config
        } else if PackFolder::find(storage, path).is_some()
            && !is_map_folder_with_stray_json(storage, path)
        {
            Self::Adventure
        } else if has_extension(path, "json") {
            Self::Story
        } else {
            Self::Map
        }
    }

    /// Returns what a search takes this file for, or `None` if it may belong to another program. A
    /// story is named `story.json` or `NAME.story.json`. A pack's files lie beside its
    /// `itemTargets.json`.
    pub fn in_search(storage: &Storage, path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        let name = path.file_name()?.as_encoded_bytes();
        let is_pack_file = FILE_NAMES.iter().any(|known| known.as_bytes() == name);
        if name.last_chunk().is_some_and(|end: &[u8; 4]| end.eq_ignore_ascii_case(b".ber")) {
            Some(Self::Map)
        } else if name == b"story.json" || name.ends_with(b".story.json") {
            Some(Self::Story)
        } else if is_pack_file && storage.exists(path.with_file_name(FILE_NAMES[2])) {
            Some(Self::Adventure)
        } else if name == CONFIG_NAME.as_bytes() {
            Some(Self::Config)
        } else {
            None
        }
    }
}

/// Returns whether a folder holds maps, and too little of a pack for a search to find one.
fn is_map_folder_with_stray_json(storage: &Storage, folder: &Path) -> bool {
    let holds_pack = |data: &Path| {
        let locations = data.join(FILE_NAMES[0]);
        storage.is_file(&locations) && Kind::in_search(storage, &locations).is_some()
    };
    let Ok(entries) = storage.entries(folder) else { return false };
    !holds_pack(folder)
        && !holds_pack(&folder.join(DATA))
        && entries.iter().any(|(name, _)| has_extension(name.as_ref(), "ber"))
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
