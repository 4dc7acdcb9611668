//! Where a story is saved.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use so_long_core::project::Storage;
use so_long_core::story::{Draft, Game};

use crate::files;
use crate::output::{Failure, shown};

const SHARED: &str = "save.txt";

pub(super) struct SaveFile {
    path: PathBuf,
    /// The folder's `save.txt`, which a story with a file of its own only reads.
    shared: Option<PathBuf>,
}

impl SaveFile {
    pub(super) fn new(story: &Path, given: Option<&Path>) -> Result<Self, Failure> {
        let shared = story.with_file_name(SHARED);
        let stem = story.with_extension("");
        let is_named = stem.extension().is_some_and(|found| found == "story");
        let save = match given {
            Some(path) => Self { path: path.to_owned(), shared: None },
            None if is_named => Self { path: stem.with_extension(SHARED), shared: Some(shared) },
            None if has_rival(story) => {
                Self { path: story.with_extension(SHARED), shared: Some(shared) }
            }
            None => Self { path: shared, shared: None },
        };
        if fs::canonicalize(&save.path)
            .is_ok_and(|save| fs::canonicalize(story).is_ok_and(|found| found == save))
        {
            return Err(Failure::at(
                &save.path,
                "saving would overwrite the story itself; choose another file",
            ));
        }
        Ok(save)
    }

    /// Saves the game, and returns what to tell the player.
    pub(super) fn store(&self, game: &Game) -> String {
        if let Some(refusal) = refuse_special(&self.path) {
            return refusal;
        }
        match Storage::default().read(&self.path) {
            Ok(old) if !is_save(old.text()) => {
                return format!(
                    "Not saved: {}: this file is no save, so it is not overwritten.",
                    shown(&self.path)
                );
            }
            Err(error) if error.io_kind() != Some(ErrorKind::NotFound) => {
                return format!("Not saved: {error}.");
            }
            _ => {}
        }
        match files::replace(&self.path, game.save().as_bytes()) {
            Ok(()) => format!("Saved to {}.", shown(&self.path)),
            Err(error) => format!("Not saved: {error}."),
        }
    }

    /// Loads the game, and returns what to tell the player.
    pub(super) fn restore(&self, game: &mut Game) -> String {
        let shared = self.shared.as_ref().filter(|shared| !self.path.exists() && shared.exists());
        let path = shared.unwrap_or(&self.path);
        let load = || match Storage::default().read(path).map(|document| game.load(&document)) {
            Ok(Ok(())) if shared.is_some() => format!(
                "Loaded. This story has no save of its own, so that was {}, which may be another story's.",
                shown(path)
            ),
            Ok(Ok(())) => "Loaded.".to_owned(),
            Ok(Err(broken)) => format!("Not loaded: {}: {broken}.", shown(path)),
            Err(error) if error.io_kind() == Some(ErrorKind::NotFound) => {
                format!("Not loaded: there is no save at {} yet.", shown(path))
            }
            Err(error) => format!("Not loaded: {error}."),
        };
        refuse_special(path).unwrap_or_else(load)
    }
}

/// Returns whether another story beside this one would use the folder's `save.txt` too.
fn has_rival(story: &Path) -> bool {
    let disk = Storage::default();
    let is_rival = |other: PathBuf| {
        other.file_name() != story.file_name()
            && files::extension(&other) == "json"
            && files::extension(&other.with_extension("")) != "story"
            && disk.is_file(&other)
            && disk.read(&other).is_ok_and(|text| Draft::read(&text).is_ok())
    };
    disk.entries(story.with_file_name("."))
        .unwrap_or_default()
        .into_iter()
        .any(|(name, _)| is_rival(story.with_file_name(name)))
}

/// A save holds one scene's tag and nothing else. An empty file has nothing to lose.
fn is_save(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    text.trim().is_empty() || text.trim().parse::<u64>().is_ok()
}

/// Returns a refusal if the path is no plain file, because a named pipe would wait for another
/// program.
fn refuse_special(path: &Path) -> Option<String> {
    let is_special = fs::metadata(path).is_ok_and(|file| !file.is_file());
    is_special.then(|| format!("{} is not a plain file, so it cannot hold a save.", shown(path)))
}
