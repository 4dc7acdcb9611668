//! The user's files, on the disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use so_long_core::Document;
use so_long_core::project::{self, Overwrite, Storage};

use crate::platform::{Choosing, Chosen, Job};

/// A chooser that ends sooner than this with nothing has never been on the screen.
const TOO_QUICK: Duration = Duration::from_millis(700);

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

/// Writes exported files, all of them or none.
pub(crate) fn export(files: &[(&Path, &[u8])]) -> Result<(), project::Error> {
    storage().write_all(files, Overwrite::Allowed)
}

/// Returns the files that may be lost unless the user downloads them. A disk has none.
pub(crate) fn at_risk() -> Rc<BTreeSet<PathBuf>> {
    Rc::default()
}

/// Returns why what was written will not last. On a disk, such a write fails instead.
pub(crate) fn trouble() -> Option<String> {
    None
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
