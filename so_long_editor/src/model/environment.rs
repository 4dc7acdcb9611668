//! What an editor is started with.

use std::path::PathBuf;

use so_long_core::project::{self, Flags};

use crate::platform::{Wake, files, storage};

/// A search reads at most this many folders, in case the project is a whole home folder.
const MOST_FOLDERS: usize = 5_000;

/// Where settings come from, where state is kept, and how to wake the window.
#[derive(Clone)]
pub(crate) struct Environment {
    /// The user's files under the flags. Use [`Self::files`], since this never reads a config again.
    pub(crate) files: project::Project,
    pub(crate) state_folder: PathBuf,
    pub(crate) wake: Wake,
}

impl Environment {
    pub(crate) fn new(flags: Flags, wake: Wake) -> Result<Self, project::Error> {
        Ok(Self {
            files: project::Project::new(files::storage(), flags)?,
            state_folder: storage::state_folder(),
            wake,
        })
    }

    /// Returns the user's files with their configs as they are now.
    pub(crate) fn files(&self) -> project::Project {
        self.files.reloaded().with_most_folders(MOST_FOLDERS)
    }

    pub(crate) fn flags(&self) -> &Flags {
        self.files.flags()
    }

    pub(crate) fn recovery_folder(&self) -> PathBuf {
        self.state_folder.join("recovery")
    }

    pub(crate) fn unsaved_rules_folder(&self) -> PathBuf {
        self.state_folder.join("unsaved_rules")
    }
}
