//! An adventure's save file.

use std::io::ErrorKind;
use std::path::Path;

use super::{Error, read_document, write_atomically};
use crate::adventure::Game;

/// Stores the game at `path`, in place of an earlier save.
///
/// # Errors
/// If it cannot be written, or the file is something else, which is then left alone.
pub fn save_adventure(path: &Path, game: &Game) -> Result<(), Error> {
    let is_save = |text: &[u8]| text.is_empty() || text.starts_with(Game::SAVE_HEADING.as_bytes());
    match read_document(path) {
        Ok(old) if !is_save(old.text().trim_ascii()) => {
            Err(Error::invalid(Some(path), None, "this file is no save, so it is not overwritten"))
        }
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => write_atomically(path, game.save().as_bytes()),
    }
}

/// Goes on from the save at `path`.
///
/// # Errors
/// If there is none, or [`Game::load`] refuses it. The game is then kept.
pub fn load_adventure(path: &Path, game: &mut Game) -> Result<(), Error> {
    if !path.exists() {
        return Err(Error::invalid(Some(path), None, "there is no save yet"));
    }
    game.load(&read_document(path)?).map_err(|reason| Error::invalid(Some(path), None, reason))
}
