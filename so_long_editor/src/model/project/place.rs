//! What a map's rules hang on.

use std::path::{Path, PathBuf};

use crate::model::MapId;
use crate::platform::files;

/// The name by which a config's patterns see a map that has no file yet.
const DRAFT_NAME: &str = "unsaved map.ber";

/// A map's file, or one draft in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// Absolute.
    pub(crate) path: PathBuf,
    /// The drafts of a folder share their path. With `None`, that path stands for them all.
    pub(super) draft: Option<MapId>,
}

impl Place {
    pub(crate) fn of_file(path: &Path) -> Self {
        Self { path: files::absolute(path), draft: None }
    }

    pub(crate) fn of_draft(folder: &Path, draft: Option<MapId>) -> Self {
        Self { path: folder.join(DRAFT_NAME), draft }
    }

    pub(crate) fn is_draft(&self) -> bool {
        self.path.ends_with(DRAFT_NAME)
    }

    /// Returns whether an edit that was made here counts as `map`'s own.
    pub(super) fn covers(&self, map: &Self) -> bool {
        self.path == map.path && self.draft.is_none_or(|draft| map.draft == Some(draft))
    }
}
