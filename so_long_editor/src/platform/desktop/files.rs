//! The user's files, on the disk.

use std::path::Path;
use std::time::{Duration, Instant};

use so_long_core::Document;
use so_long_core::project::{self, Overwrite, Scope, Storage, TextureChoice};

use crate::platform::{Choosing, Chosen, Job};

/// A chooser that ends sooner than this with nothing has never been on the screen.
const TOO_QUICK: Duration = Duration::from_millis(700);

/// A change for one map names that map by its path.
pub(crate) const ONE_MAP: Scope = Scope::Map;

pub(crate) fn storage() -> Storage {
    Storage::default()
}

/// The files that long work may read. A thread reads the disk itself, so none is carried.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Carried;

impl Carried {
    pub(crate) fn for_tiled_map(_: &Path) -> Self {
        Self
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Document, project::Error> {
        storage().read(path)
    }
}

/// Saves files for the user, all of them or none.
pub(crate) fn save(files: &[(&Path, &[u8])]) -> Result<(), project::Error> {
    storage().write_all(files, Overwrite::Allowed)
}

/// Returns whether saving at this path would replace something.
pub(crate) fn would_replace(path: &Path) -> bool {
    storage().exists(path)
}

/// Returns whether a map is a sample or comes from a link. On a disk, every map is the user's own.
pub(crate) fn is_borrowed(_: &Path) -> bool {
    false
}

/// Does nothing, because what is on the disk is the user's and stays.
pub(crate) fn forget(_: &Path) {}

/// Does nothing, for the same reason as [`forget`].
pub(crate) fn forget_rules_and_sprites() {}

/// Returns the sprites to draw with.
pub(crate) fn sprites(
    files: &project::Project,
    config: &project::Config,
) -> Result<Vec<TextureChoice>, project::Error> {
    files.sprites(config)
}

/// Opens the system's file chooser.
pub(crate) fn choose(
    context: &egui::Context,
    choosing: Choosing,
    folder: &Path,
    extensions: &[&str],
) -> Option<Job<Chosen>> {
    let mut chooser = rfd::FileDialog::new().set_directory(folder);
    if !extensions.is_empty() {
        chooser = chooser.add_filter(extensions.join(", "), extensions);
    }
    Some(Job::on_thread(context, move |_| {
        let start = Instant::now();
        let chosen = match choosing {
            Choosing::File => chooser.pick_file(),
            Choosing::Folder => chooser.pick_folder(),
            Choosing::NewFile => chooser.save_file(),
        };
        chosen.ok_or(start.elapsed() > TOO_QUICK)
    }))
}

/// Returns a path as the user knows it.
pub(crate) fn shown(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
