//! The user's files: those that were handed to the page. Writing one downloads it.
//!
//! Rules and sprites are stored too, so that restored work finds them again.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Weak;
use std::sync::atomic::AtomicBool;

use so_long_core::Document;
use so_long_core::project::{Config, ConfigSource, Flags, in_memory};
use so_long_core::render::{Sprite, Theme};

use super::{host, storage};
use crate::job::Job;
use crate::model::{CONFIG_NAME, FileKind};
use crate::platform::{Choosing, Chosen, SpriteFiles, Wake};

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::new(stored_files());
}

fn folder() -> PathBuf {
    storage::state_folder().join("files")
}

fn stored_files() -> BTreeMap<PathBuf, Vec<u8>> {
    let file =
        |key: PathBuf| Some((key.strip_prefix(folder()).ok()?.to_owned(), storage::load(&key)?));
    storage::list(&folder()).into_iter().filter_map(file).collect()
}

fn bytes_of(path: &Path) -> Option<Vec<u8>> {
    FILES.with_borrow(|files| files.get(path).cloned())
}

/// A page has no current folder, so every path is as whole as it gets.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    path.to_owned()
}

/// `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<Document>, String> {
    Ok(bytes_of(path).map(Document::from_bytes))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    host::download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
    if FileKind::of(path) == FileKind::Picture { Ok(()) } else { keep(path, bytes) }
}

/// Makes a file that came from outside readable at `path`.
pub(crate) fn keep(path: &Path, bytes: &[u8]) -> Result<(), String> {
    FILES.with_borrow_mut(|files| files.insert(path.to_owned(), bytes.to_vec()));
    if matches!(FileKind::of(path), FileKind::Rules | FileKind::Picture) {
        // The page reports a failure, and the file still serves until a reload.
        let _ = storage::store(&folder().join(path), bytes);
    }
    Ok(())
}

/// Forgets the user's rules and sprites. Those of samples and links are in folders, and stay.
pub(crate) fn forget_kept() {
    let stays = |path: &Path| FileKind::of(path) == FileKind::Map || path.iter().count() > 1;
    let forgotten: Vec<_> =
        FILES.with_borrow_mut(|files| files.extract_if(.., |path, _| !stays(path)).collect());
    forgotten.iter().for_each(|(path, _)| storage::remove(&folder().join(path)));
}

pub(crate) fn config(_: &ConfigSource, flags: Flags, map: &Path) -> Result<Config, String> {
    let mut places = map.ancestors().skip(1).map(|folder| folder.join(CONFIG_NAME));
    let nearest = places.find_map(|file| Some((bytes_of(&file)?, file)));
    let (text, file) = nearest.unwrap_or_else(|| (Vec::new(), CONFIG_NAME.into()));
    in_memory::config(&file, &Document::from_bytes(text), map, &flags)
        .map_err(|error| error.to_string())
}

fn sprites(config: &Config) -> Vec<(Sprite, PathBuf)> {
    in_memory::sprites(&FILES.with_borrow(|files| Vec::from_iter(files.keys().cloned())), config)
}

pub(crate) fn find_sprites(_: Option<&Path>, config: &Config) -> Option<SpriteFiles> {
    let of_tile =
        |(sprite, path)| if let Sprite::Tile(tile) = sprite { Some((tile, path)) } else { None };
    Some(sprites(config).into_iter().filter_map(of_tile).collect())
}

pub(crate) fn load_theme(_: Option<&Path>, config: &Config) -> Result<Theme, String> {
    sprites(config).into_iter().try_fold(Theme::default(), |theme, (sprite, path)| {
        let loaded = theme.with_texture(sprite, &bytes_of(&path).unwrap_or_default());
        loaded.map_err(|why| format!("{}: {why}", path.display()))
    })
}

/// No other program can change these files.
pub(crate) fn watch(_: PathBuf, _: Weak<AtomicBool>, _: Wake) {}

/// Opens the browser's picker. What is picked comes as an arrival.
pub(crate) fn choose(
    _: &egui::Context,
    _: Choosing,
    _: &Path,
    extensions: &[&str],
) -> Option<Job<Chosen>> {
    host::pick_files(&format!(".{}", extensions.join(",.")));
    None
}
