//! An adventure's folder, and its save file.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::files::MAX_PICTURE_BYTES;
use super::{Error, Storage};
use crate::adventure::Game;
use crate::adventure::reading::written::{Absence, FILE_NAMES, Files, PictureKey, Subject};
use crate::json;
use crate::text::Document;

pub(super) const DATA: &str = "data";
/// If a picture exists in several formats, the later one in this list wins.
const PICTURE_EXTENSIONS: [&str; 3] = ["png", "jpeg", "jpg"];

/// The files of an adventure, read from its folder.
#[derive(Clone, Debug)]
pub struct PackFolder {
    storage: Storage,
    root: PathBuf,
    pub(super) data: PathBuf,
    files: Files,
    pictures: BTreeMap<PictureKey, PathBuf>,
    /// Decoding is slow, so it is done on demand, and once for all clones.
    broken_pictures: Arc<OnceLock<BTreeSet<PictureKey>>>,
}

impl PackFolder {
    /// The pack that `path` means, if any: it may be the pack's folder, its `data` folder,
    /// or one of its three files.
    pub fn find(storage: &Storage, path: impl AsRef<Path>) -> Option<PathBuf> {
        let path = path.as_ref();
        let parent = |path: &Path| {
            Some(path.parent()?.to_owned())
                .map(|up| if up.as_os_str().is_empty() { ".".into() } else { up })
        };
        let is_pack_file = FILE_NAMES.iter().any(|name| path.ends_with(name));
        let folder =
            if is_pack_file && storage.is_file(path) { parent(path)? } else { path.to_owned() };
        if present(storage, &folder) == 0 {
            return (present(storage, &folder.join(DATA)) > 0).then_some(folder);
        }
        let is_data = |folder: &Path| folder.ends_with(DATA);
        match folder.file_name() {
            Some(_) if is_data(&folder) => parent(&folder),
            None if storage.real_path(&folder).is_some_and(|real| is_data(&real)) => {
                Some(folder.join(".."))
            }
            _ => Some(folder),
        }
    }

    /// Reads the pack that `path` means. A missing or oversized file is left for
    /// [`adventure::check`](crate::adventure::check) to report.
    ///
    /// # Errors
    /// If there is no pack, or one of its files cannot be read.
    pub fn open(storage: &Storage, path: impl AsRef<Path>) -> Result<Self, Error> {
        let root = Self::find(storage, &path)
            .ok_or_else(|| Error::NoAdventure(path.as_ref().to_owned()))?;
        let nested = root.join(DATA);
        let data =
            if present(storage, &nested) > present(storage, &root) { nested } else { root.clone() };
        let [locations, items, targets] =
            FILE_NAMES.map(|name| match storage.read_at_most(&data.join(name), json::MAX_BYTES) {
                Ok(bytes) => Ok(Ok(Document::from_bytes(bytes))),
                Err(error) if error.io_kind() == Some(ErrorKind::NotFound) => {
                    Ok(Err(Absence::Missing))
                }
                Err(error) if error.io_kind() == Some(ErrorKind::FileTooLarge) => {
                    Ok(Err(Absence::TooLarge))
                }
                Err(error) => Err(error),
            });
        let pictures = list_pictures(storage, &root);
        let files = Files {
            documents: [locations?, items?, targets?],
            pictures: pictures.keys().cloned().collect(),
            broken_pictures: BTreeSet::new(),
        };
        Ok(Self {
            storage: storage.clone(),
            root,
            data,
            files,
            pictures,
            broken_pictures: Arc::default(),
        })
    }

    /// The folder's own name.
    pub fn name(&self) -> String {
        let real = self.storage.real_path(&self.root).unwrap_or_else(|| self.root.clone());
        real.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What to call the adventure: its folder's name, or for a folder named `assets` or `data`
    /// that of the project around it, as words.
    pub fn title(&self) -> String {
        let real = self.storage.real_path(&self.root).unwrap_or_else(|| self.root.clone());
        let mut names = real.ancestors().filter_map(Path::file_name);
        let name = names
            .find(|name| ["assets", DATA].iter().all(|folder| !name.eq_ignore_ascii_case(folder)));
        let words = name.unwrap_or("adventure".as_ref()).to_string_lossy().replace(['_', '-'], " ");
        let mut letters = words.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// Where a game is saved, unless the player names another file.
    pub fn save_file(&self) -> PathBuf {
        self.root.join("adventure.save")
    }

    /// Takes `text` in place of what is saved in `file`, if that is named as one of the three.
    #[must_use]
    pub fn with_text(mut self, file: impl AsRef<Path>, text: Document) -> Self {
        if let Some(index) = FILE_NAMES.iter().position(|name| file.as_ref().ends_with(name)) {
            self.files.documents[index] = Ok(text);
        }
        self
    }

    /// The three JSON files.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The contents of a picture's file, if the pack has one that can be read.
    pub fn read_picture(&self, subject: &Subject) -> Option<Vec<u8>> {
        self.storage.read_at_most(self.pictures.get(&subject.key())?, MAX_PICTURE_BYTES).ok()
    }

    pub(super) fn files_with_tried_pictures(&self) -> Files {
        let find_broken = || {
            let broken =
                self.pictures.iter().filter(|(_, path)| !can_be_shown(&self.storage, path));
            broken.map(|(key, _)| key.clone()).collect()
        };
        let broken_pictures = self.broken_pictures.get_or_init(find_broken).clone();
        Files { broken_pictures, ..self.files.clone() }
    }
}

/// The decoders come with the feature `render`. Without it, a picture need only be readable.
fn can_be_shown(storage: &Storage, picture: &Path) -> bool {
    let file = storage.read_at_most(picture, MAX_PICTURE_BYTES).ok();
    #[cfg(feature = "render")]
    let file = file.filter(|bytes| image::load_from_memory(bytes).is_ok());
    file.is_some()
}

fn present(storage: &Storage, folder: &Path) -> usize {
    FILE_NAMES.iter().filter(|name| storage.is_file(folder.join(name))).count()
}

/// No path is ever built from a name in the data, and links that leave the pack are left out.
fn list_pictures(storage: &Storage, root: &Path) -> BTreeMap<PictureKey, PathBuf> {
    let Some(real_root) = storage.real_path(root) else { return BTreeMap::new() };
    let mut found = Vec::new();
    for subject in [Subject::Location, Subject::Target] {
        let folder = root.join("images").join(subject(String::new()).place().0);
        let picture = |path: PathBuf| {
            let rank = PICTURE_EXTENSIONS.iter().position(|known| {
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known))
            })?;
            let real = storage
                .real_path(&path)
                .filter(|real| real.starts_with(&real_root) && storage.is_file(real))?;
            Some((subject(path.file_stem()?.to_str()?.to_owned()).key(), rank, real))
        };
        for (name, _) in storage.entries(&folder).unwrap_or_default() {
            found.extend(picture(folder.join(name)));
        }
    }
    found.sort();
    found.into_iter().map(|(key, _, path)| (key, path)).collect()
}

/// Stores the game at `path`, in place of an earlier save.
///
/// # Errors
/// If it cannot be written, or the file is something else, which is then left alone.
pub fn save_adventure(storage: &Storage, path: impl AsRef<Path>, game: &Game) -> Result<(), Error> {
    let old = storage.read_if_exists(&path)?.unwrap_or_default();
    let old = old.text().trim_ascii();
    if !old.is_empty() && !old.starts_with(Game::SAVE_HEADING.as_bytes()) {
        return Err(Error::NotASave(path.as_ref().to_owned()));
    }
    storage.write(path, game.save().as_bytes())
}

/// Goes on from the save at `path`.
///
/// # Errors
/// If there is none, or [`Game::load`] refuses it. The game is then kept.
pub fn load_adventure(
    storage: &Storage,
    path: impl AsRef<Path>,
    game: &mut Game,
) -> Result<(), Error> {
    let path = path.as_ref();
    let save = storage.read_if_exists(path)?.ok_or_else(|| Error::NoSave(path.to_owned()))?;
    game.load(&save).map_err(|reason| Error::Save(path.to_owned(), reason))
}
