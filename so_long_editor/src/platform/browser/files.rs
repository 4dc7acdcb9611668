//! The user's files: those that were handed to the page. Writing one downloads it.
//!
//! Rules and sprites are in the browser's storage, which all tabs share. They are read from there
//! each time, so that one tab never works from a copy that another has replaced.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};

use so_long_core::Document;
use so_long_core::project::{
    self, CONFIG_NAME, EntryKind, FileSystem, Metadata, Overwrite, Scope, Storage, TextureChoice,
};

use super::{host, storage};
use crate::platform::{Choosing, Chosen, Job};

const PICTURES: [&str; 4] = ["xpm", "xpm42", "png", "svg"];

/// A page does not know which folder a map is in, so a change for one map goes by its name.
pub(crate) const ONE_MAP: Scope = Scope::Name;

thread_local! {
    /// The files that are not in the storage: the maps, and whatever the storage has refused.
    static IN_MEMORY: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
}

fn stored_folder() -> PathBuf {
    storage::state_folder().join("files")
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn is_rules_or_sprite(path: &Path) -> bool {
    has_extension(path, &["toml"]) || has_extension(path, &PICTURES)
}

fn bytes_of(path: &Path) -> Option<Vec<u8>> {
    let in_memory = IN_MEMORY.with_borrow(|files| files.get(path).cloned());
    in_memory.or_else(|| storage::load(&stored_folder().join(path)))
}

fn all_paths() -> Vec<PathBuf> {
    let mut paths: BTreeSet<_> = IN_MEMORY.with_borrow(|files| files.keys().cloned().collect());
    for key in storage::list(&stored_folder()) {
        paths.extend(key.strip_prefix(stored_folder()).ok().map(Path::to_owned));
    }
    paths.into_iter().collect()
}

pub(crate) fn storage() -> Storage {
    Storage::new(PageFiles)
}

/// The files of the page. Only a sample or a link has a folder, and only pictures are listed.
#[derive(Debug)]
struct PageFiles;

impl PageFiles {
    /// Returns a file's key and its bytes. Pictures come without their folders, so only a picture's
    /// name counts.
    fn find(&self, path: &Path) -> io::Result<(PathBuf, Vec<u8>)> {
        let name = path.file_name().filter(|_| has_extension(path, &PICTURES));
        let key = name.map_or_else(|| self.absolute(path), PathBuf::from);
        let bytes = bytes_of(&key)
            .ok_or_else(|| io::Error::new(ErrorKind::NotFound, "there is no such file"))?;
        Ok((key, bytes))
    }
}

impl FileSystem for PageFiles {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        Ok(Metadata {
            kind: EntryKind::File,
            size: self.find(path)?.1.len() as u64,
            revision: 0,
            has_other_links: false,
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(Cursor::new(self.find(path)?.1)))
    }

    fn entries(&self, _: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
        let pictures = all_paths().into_iter().filter(|path| has_extension(path, &PICTURES));
        Ok(pictures.map(|path| (path.into(), EntryKind::File)).collect())
    }

    fn write(&self, path: &Path, bytes: &[u8], _: Overwrite) -> io::Result<()> {
        // The page itself reports a full storage, and the file then serves until a reload.
        if is_rules_or_sprite(path) && storage::store(&stored_folder().join(path), bytes).is_ok() {
            IN_MEMORY.with_borrow_mut(|files| files.remove(path));
        } else {
            IN_MEMORY.with_borrow_mut(|files| files.insert(path.to_owned(), bytes.to_vec()));
        }
        Ok(())
    }

    fn rename(&self, _: &Path, _: &Path) -> io::Result<()> {
        Err(io::Error::other("a page has no folders"))
    }

    fn remove(&self, _: &Path) -> io::Result<()> {
        Err(io::Error::other("a page has no folders"))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(self.find(path)?.0)
    }
}

/// The files that long work may read, since a Web Worker has none of its own. They were handed over
/// without their folders, so only their names count.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Carried(BTreeMap<PathBuf, Vec<u8>>);

impl Carried {
    pub(crate) fn for_tiled_map(map: &Path) -> Self {
        let parts = all_paths()
            .into_iter()
            .filter(|path| has_extension(path, &["tsx", "tsj", "tx", "tj", "png"]));
        let named = |path: PathBuf| Some((path.file_name()?.into(), bytes_of(&path)?));
        Self(parts.chain([map.to_owned()]).filter_map(named).collect())
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Document, project::Error> {
        let name = Path::new(path.file_name().unwrap_or_default());
        let missing = || {
            project::Error::Read(
                name.to_owned(),
                io::Error::new(ErrorKind::NotFound, "it is missing").into(),
            )
        };
        self.0.get(name).cloned().map(Document::from_bytes).ok_or_else(missing)
    }
}

/// Saves files for the user, as downloads.
pub(crate) fn save(files: &[(&Path, &[u8])]) -> Result<(), project::Error> {
    for &(path, bytes) in files {
        host::download(&shown(path), bytes);
        // An exported picture must not become a sprite.
        if !has_extension(path, &PICTURES) {
            storage().write(path, bytes)?;
        }
    }
    Ok(())
}

/// Returns false, because a download replaces no file.
pub(crate) fn would_replace(_: &Path) -> bool {
    false
}

/// Returns whether a map is a sample or comes from a link. Such a map has a folder and a config to
/// itself, so that a stranger's rules never mix with the user's.
pub(crate) fn is_borrowed(map: &Path) -> bool {
    let mut folders = map.ancestors().skip(1).filter(|&folder| folder != "");
    folders.any(|folder| bytes_of(&folder.join(CONFIG_NAME)).is_some())
}

pub(crate) fn forget(path: &Path) {
    IN_MEMORY.with_borrow_mut(|files| files.remove(path));
    storage::remove(&stored_folder().join(path));
}

/// Forgets the user's rules and sprites. Those of samples and links are in folders, and stay.
pub(crate) fn forget_rules_and_sprites() {
    for path in all_paths() {
        if is_rules_or_sprite(&path) && path.iter().count() == 1 {
            forget(&path);
        }
    }
}

/// Returns the sprites to draw with, among the pictures that the page was given.
pub(crate) fn sprites(
    files: &project::Project,
    config: &project::Config,
) -> Result<Vec<TextureChoice>, project::Error> {
    let mut choices =
        files.sprites(&config.clone().with_sprite_folder(Some(PathBuf::new()))).unwrap_or_default();
    choices.retain_mut(|choice| {
        files.storage().real_path(&choice.path).map(|key| choice.path = key).is_some()
    });
    Ok(choices)
}

/// Opens the browser's picker. What is picked comes as an arrival.
pub(crate) fn choose(
    _: &egui::Context,
    _: Choosing,
    _: &Path,
    _extensions: &[&str],
) -> Option<Job<Chosen>> {
    // With a filter, iOS would grey out every file whose extension it does not know, such as `.ber`.
    host::pick_files();
    None
}

/// Returns a path as the user knows it. A page's folders are only its own.
pub(crate) fn shown(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
