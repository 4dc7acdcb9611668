//! The sprites that the editor draws with.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use egui::Context;
use so_long_core::project::{Config, FileWatch, Project, TextureChoice, TextureKey};
use so_long_core::render::Theme;
use so_long_core::text::printable;

use crate::scene::Atlas;

/// A sprite that is more than twice this size is shrunk.
const TILE_PIXELS: u32 = 48;

pub(crate) struct Art {
    pub(crate) atlas: Atlas,
    /// The folder that the user has picked to search for sprites, in place of that of the flags.
    folder: Option<PathBuf>,
    /// The user has removed these files. They are not used even if their names match.
    removed: BTreeSet<PathBuf>,
    files: Vec<TextureChoice>,
    file_watch: FileWatch,
    /// The sprites that were found in the project, until the user answers.
    pub(crate) offered: Vec<TextureChoice>,
    /// The files that cannot be shown, each with the reason.
    unreadable: Vec<(PathBuf, String)>,
    search_failure: Option<String>,
    pub(crate) is_transparency_declined: bool,
    /// The picker was last in this folder.
    pub(crate) last_folder: Option<PathBuf>,
    /// The browser's picker was last opened for this sprite.
    #[cfg(target_family = "wasm")]
    pub(crate) awaited: Option<TextureKey>,
    /// The files were chosen for this config. `None` makes the next frame load them again.
    loaded_for: Option<Config>,
}

impl Art {
    pub(super) fn new(context: &Context) -> Self {
        Self {
            atlas: Atlas::new(context, Theme::default(), 16),
            folder: None,
            removed: BTreeSet::new(),
            files: Vec::new(),
            file_watch: FileWatch::default(),
            offered: Vec::new(),
            unreadable: Vec::new(),
            search_failure: None,
            is_transparency_declined: false,
            last_folder: None,
            #[cfg(target_family = "wasm")]
            awaited: None,
            loaded_for: Some(Config::default()),
        }
    }

    pub(crate) fn search_in(&mut self, folder: PathBuf) {
        self.folder = Some(folder);
        self.removed.clear();
        self.load_again();
    }

    /// Loads the sprites if other files are now meant. A picture that cannot be read leaves its
    /// tile to the built-in theme, and the others are still used.
    pub(crate) fn follow(&mut self, project: &Project, config: &Config, context: &Context) {
        if self.loaded_for.as_ref() == Some(config) {
            return;
        }
        let options = config.settings().options();
        let earlier = self.loaded_for.replace(config.clone());
        let has_same_look = earlier.is_some_and(|old| {
            old.settings().options() == options && old.transparent() == config.transparent()
        });
        self.folder = self
            .folder
            .take()
            .or_else(|| config.sprite_folder().map(|folder| project.storage().absolute(folder)));
        let found = project.sprites(&config.clone().with_sprite_folder(self.folder.clone()));
        self.search_failure = found.as_ref().err().map(ToString::to_string);
        let mut found = found.unwrap_or_default();
        found.retain(|choice| !self.removed.contains(&choice.path));
        let is_redrawn = self.file_watch.has_changed();
        if found == self.files && has_same_look && !is_redrawn {
            return;
        }
        self.file_watch =
            FileWatch::new(project.storage(), found.iter().flat_map(TextureChoice::files));
        let (theme, errors) = project.theme(config, &found);
        self.unreadable.clear();
        for error in errors {
            let path = error.path().unwrap_or(Path::new(""));
            self.unreadable
                .push((path.to_owned(), format!("{}: {}", name_of(path), error.reason())));
        }
        self.atlas = Atlas::new(context, theme, TILE_PIXELS);
        self.files = found;
    }

    /// Makes the next frame read the files again, since they may have been redrawn.
    pub(crate) fn load_again(&mut self) {
        self.loaded_for = None;
    }

    /// Returns the files that are drawn.
    pub(crate) fn used_files(&self) -> Vec<TextureChoice> {
        let mut used = self.files.clone();
        used.retain(|choice| {
            self.unreadable.iter().all(|(path, _)| !choice.files().contains(path))
        });
        used
    }

    pub(crate) fn choice_for(&self, key: TextureKey) -> Option<&TextureChoice> {
        self.files.iter().find(|choice| choice.key == key)
    }

    /// Returns the folder in which the picker opens, if sprites have been used or picked.
    pub(crate) fn folder_for_picker(&self, key: TextureKey) -> Option<PathBuf> {
        let used = self.choice_for(key).or(self.files.first()).or(self.offered.first());
        self.last_folder.clone().or_else(|| Some(used?.path.parent()?.to_owned()))
    }

    pub(super) fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    pub(super) fn searches_a_folder(&self) -> bool {
        self.folder.is_some()
    }

    pub(crate) fn stop_using(&mut self, file: &Path) {
        self.removed.insert(file.to_owned());
        self.load_again();
    }

    /// Allows a file again that the user has removed and has now picked once more.
    pub(crate) fn allow(&mut self, file: &Path) {
        self.removed.remove(file);
        self.load_again();
    }

    pub(super) fn has_problems(&self) -> bool {
        self.problems().next().is_some()
    }

    pub(super) fn problems(&self) -> impl Iterator<Item = &String> {
        self.search_failure.iter().chain(self.unreadable.iter().map(|(_, reason)| reason))
    }
}

/// Fails with the file's name and the reason if these bytes cannot be shown as a sprite.
#[cfg(target_family = "wasm")]
pub(crate) fn check_picture(path: &Path, bytes: &[u8]) -> Result<(), crate::error::Failure> {
    match so_long_core::render::Texture::of_piece(bytes) {
        Ok(_) => Ok(()),
        Err(reason) => Err(crate::error::Failure::Picture(name_of(path), reason)),
    }
}

pub(super) fn name_of(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}
