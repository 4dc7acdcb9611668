//! Where a story is saved.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use so_long_core::project::Storage;
use so_long_core::story::{Game, is_save};

use crate::files;
use crate::output::{Failure, shown};

const SHARED: &str = "save.txt";
/// The only story that saves to the folder's `save.txt`.
const OWNER: &str = "story.json";

pub(super) struct SaveFile {
    path: PathBuf,
    /// The folder's `save.txt`, which a story with a file of its own only reads.
    shared: Option<PathBuf>,
}

impl SaveFile {
    pub(super) fn new(story: &Path, given: Option<&Path>) -> Result<Self, Failure> {
        let shared = story.with_file_name(SHARED);
        let save = match given {
            Some(path) => Self { path: path.to_owned(), shared: None },
            None if story.ends_with(OWNER) => Self { path: shared, shared: None },
            None => Self { path: own_file(story), shared: Some(shared) },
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
            Ok(old) if !old.text().trim_ascii().is_empty() && !is_save(&old) => {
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
        if let Some(shared) = shared
            && shared.with_file_name(OWNER).exists()
        {
            return format!(
                "Not loaded: there is no save at {} yet. {} belongs to {OWNER}; if it is this story's, play with `--save {1}`.",
                shown(&self.path),
                shown(shared)
            );
        }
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

/// Returns `NAME.save.txt` for `NAME.story.json`, and for `NAME.json` unless both are there.
fn own_file(story: &Path) -> PathBuf {
    let stem = story.with_extension("");
    if files::extension(&stem) == "story" {
        return stem.with_extension(SHARED);
    }
    if files::extension(story) == "json" && !story.with_extension("story.json").exists() {
        return story.with_extension(SHARED);
    }
    let mut whole_name = story.as_os_str().to_owned();
    whole_name.push(format!(".{SHARED}"));
    whole_name.into()
}

/// Returns a refusal if the path is no plain file, because a named pipe would wait for another
/// program.
fn refuse_special(path: &Path) -> Option<String> {
    let is_special = fs::metadata(path).is_ok_and(|file| !file.is_file());
    is_special.then(|| format!("{} is not a plain file, so it cannot hold a save.", shown(path)))
}
