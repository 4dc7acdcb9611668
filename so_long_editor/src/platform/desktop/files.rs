//! The user's files, on the disk.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Weak;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, thread};

use so_long_core::Document;
use so_long_core::project::{self, Config, ConfigSource, Flags, Resolver};
use so_long_core::render::Theme;

use crate::job::Job;
use crate::platform::{Choosing, Chosen, SpriteFiles, Wake};

const WATCH_EVERY: Duration = Duration::from_millis(700);
/// A chooser that ends sooner than this with nothing has never been on the screen.
const TOO_QUICK: Duration = Duration::from_millis(700);

pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<Document>, String> {
    match project::read_document(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| error.to_string()),
    }
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    project::write_atomically(path, bytes).map_err(|error| error.to_string())
}

/// Makes a file that came from outside readable at `path`.
pub(crate) fn keep(path: &Path, bytes: &[u8]) -> Result<(), String> {
    path.parent().map(fs::create_dir_all).transpose().map_err(|error| error.to_string())?;
    write(path, bytes)
}

/// What is on the disk is the user's, and stays.
pub(crate) fn forget_kept() {}

pub(crate) fn config(source: &ConfigSource, flags: Flags, map: &Path) -> Result<Config, String> {
    let config = Resolver::new(source.clone(), flags).and_then(|resolver| resolver.resolve(map));
    config.map_err(|error| error.to_string())
}

pub(crate) fn find_sprites(folder: Option<&Path>, config: &Config) -> Option<SpriteFiles> {
    project::find_textures(folder, config).ok()
}

pub(crate) fn load_theme(folder: Option<&Path>, config: &Config) -> Result<Theme, String> {
    project::load_theme(folder, config).map(|(theme, _)| theme).map_err(|error| error.to_string())
}

/// Raises the flag when the file changes, for as long as the flag lives.
pub(crate) fn watch(path: PathBuf, is_touched: Weak<AtomicBool>, wake: Wake) {
    let stamp = move || fs::metadata(&path).ok().map(|file| (file.len(), file.modified().ok()));
    let mut known = stamp();
    // A look at the file costs microseconds, works on network drives, and draws no frame.
    thread::spawn(move || {
        while let Some(flag) = {
            thread::sleep(WATCH_EVERY);
            is_touched.upgrade()
        } {
            let now = stamp();
            if std::mem::replace(&mut known, now) != now {
                flag.store(true, Ordering::Relaxed);
                wake();
            }
        }
    });
}

/// Opens the system's file chooser.
pub(crate) fn choose(
    context: &egui::Context,
    choosing: Choosing,
    folder: &Path,
    extensions: &[&str],
) -> Option<Job<Chosen>> {
    let chooser =
        rfd::FileDialog::new().set_directory(folder).add_filter(extensions.join(", "), extensions);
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
