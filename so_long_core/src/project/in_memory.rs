//! Configs and sprites that are on no disk, for the editor in a browser. This module may change
//! in any release.

use std::path::{Path, PathBuf};

use super::config_file::{ConfigFile, MAX_BYTES};
use super::read::too_large;
use super::sprite_names::meaning;
use super::textures::{pick, picture_stem};
use super::{Config, Error, Flags};
use crate::render::Sprite;
use crate::text::Document;

/// What the `so_long.toml` at `file`, with this text, and the flags say of the map at `map`.
pub fn config(file: &Path, text: &Document, map: &Path, flags: &Flags) -> Result<Config, Error> {
    if text.text().len() > MAX_BYTES {
        return Err(Error::io(file, "read", &too_large(MAX_BYTES)));
    }
    let relative = file.parent().and_then(|folder| map.strip_prefix(folder).ok());
    ConfigFile::parse(file, text)?.config(relative, &flags.0)
}

/// Which of `files` shows what. A browser tells no folders, so the config's textures are found by
/// their last name.
pub fn sprites(files: &[PathBuf], config: &Config) -> Vec<(Sprite, PathBuf)> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let has_digits = files.iter().any(|file| name(file).starts_with("2."));
    let candidates = files.iter().filter_map(|file| {
        Some((meaning(&[], picture_stem(&name(file))?, has_digits)?, file.clone()))
    });
    pick(candidates.collect(), config, |_, named| {
        files.iter().find(|file| file.file_name() == named.file_name()).cloned()
    })
}
