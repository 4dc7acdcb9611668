//! Finds a project's sprites, and reads them.

use std::path::{Path, PathBuf};

use super::pick::{TextureChoice, candidates_among, pick};
use super::{TextureKey, frames};
use crate::grid::Tile;
use crate::project::files::MAX_PICTURE_BYTES;
use crate::project::kind::has_extension;
use crate::project::{Config, EntryKind, Error, Project, Storage};
use crate::render::{Picture, Texture, Theme};

const MAX_DEPTH: usize = 5;

impl Project {
    /// Returns the file for each sprite that has one: the one that `config` names, or else the one in its
    /// [sprite folder](Config::sprite_folder) whose name fits best. It may be an XPM, an XPM42 or a PNG.
    ///
    /// # Errors
    /// If that folder cannot be read, or gives no sprite at all.
    pub fn sprites(&self, config: &Config) -> Result<Vec<TextureChoice>, Error> {
        let folder = config.sprite_folder();
        let mut candidates = Vec::new();
        if let Some(folder) = folder {
            let mut pictures = Vec::new();
            collect(self.storage(), folder, 0, &mut pictures)?;
            candidates = candidates_among(folder, &pictures);
            if candidates.is_empty() && config.textures.is_empty() {
                return Err(Error::NoSprites(folder.to_owned()));
            }
        }
        Ok(pick(candidates, config, |file| {
            let in_folder = folder
                .map(|folder| folder.join(&file.name))
                .filter(|path| self.storage().exists(&frames::expand(path)[0]));
            in_folder.unwrap_or_else(|| file.config_folder.join(&file.name))
        }))
    }

    /// Returns the sprites that a search below `folder` finds, whatever its config names. They can be
    /// read, and are small enough to be tiles, so no screenshot is among them.
    pub fn suggest_sprites(&self, folder: impl AsRef<Path>) -> Vec<TextureChoice> {
        /// A texture is shrunk to this side when it is read, so one that has it was at least as large.
        const TOO_LARGE: usize = 256;

        let search = self.search_below(folder.as_ref(), is_picture);
        let mut choices =
            pick(candidates_among(folder.as_ref(), &search.paths), &Config::default(), |file| {
                file.name.clone()
            });
        choices.retain(|choice| {
            self.picture(&choice.files()[0]).is_ok_and(|picture| picture.side() < TOO_LARGE)
        });
        let keys = Vec::from_iter(choices.iter().map(|choice| choice.key));
        choices.retain(|choice| keys.contains(&TextureKey::Tile(choice.key.tile())));
        choices
    }

    /// Returns the built-in theme with these sprites. Each other letter of `config` gets
    /// [a look of its own](Theme::with_letters). A sprite that cannot be read is left out, and has an
    /// error.
    pub fn theme(&self, config: &Config, sprites: &[TextureChoice]) -> (Theme, Vec<Error>) {
        let mut theme = Theme::default();
        let mut errors = Vec::new();
        for choice in sprites {
            match self.texture(choice) {
                Ok(mut texture) => {
                    if let Some(colour) = config.transparent()
                        && !matches!(choice.key.tile(), Tile::Floor | Tile::Wall)
                    {
                        texture = texture.with_transparent(colour);
                    }
                    theme = theme.with_texture(choice.key.sprite(), texture);
                }
                Err(error) => errors.push(error),
            }
        }
        (theme.with_letters(config.options()), errors)
    }

    /// Reads a picture as a piece would show it. Of a strip of frames, that is the first.
    ///
    /// # Errors
    /// If the file cannot be read, or is no picture.
    pub fn picture(&self, file: impl AsRef<Path>) -> Result<Picture, Error> {
        Ok(self.read_texture(file.as_ref(), false)?.into_first_frame())
    }

    /// Returns the range of the files that are numbered in a row with this one, as a config writes it.
    pub fn animation_of(&self, file: impl AsRef<Path>) -> Option<PathBuf> {
        frames::range_around(file.as_ref(), 2, |frame| self.storage().exists(frame))
    }

    fn texture(&self, choice: &TextureChoice) -> Result<Texture, Error> {
        let fills_tile =
            matches!(choice.key, TextureKey::Tile(Tile::Floor | Tile::Wall) | TextureKey::Wall(_));
        let files = choice.files();
        let mut texture = self.read_texture(&files[0], fills_tile)?;
        for file in &files[1..] {
            texture = texture.followed_by(self.read_texture(file, fills_tile)?);
        }
        Ok(texture)
    }

    fn read_texture(&self, path: &Path, fills_tile: bool) -> Result<Texture, Error> {
        let file = self.storage().read_at_most(path, MAX_PICTURE_BYTES)?;
        let texture = if fills_tile { Texture::of_ground(&file) } else { Texture::of_piece(&file) };
        texture.map_err(|reason| Error::Sprite(path.to_owned(), reason))
    }
}

fn is_picture(path: &Path) -> bool {
    ["xpm", "xpm42", "png"].iter().any(|known| has_extension(path, known))
}

/// Adds the pictures below a folder to `pictures`. Unlike a project's search it heeds no ignore
/// file, since the user has named this folder.
fn collect(
    storage: &Storage,
    folder: &Path,
    depth: usize,
    pictures: &mut Vec<PathBuf>,
) -> Result<(), Error> {
    for (name, kind) in storage.entries(folder)? {
        if name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        let path = folder.join(name);
        // A link to a folder is followed only at the top, so that a loop of them soon ends.
        let is_folder = kind == EntryKind::Folder || (depth == 0 && storage.is_folder(&path));
        if is_folder && depth < MAX_DEPTH {
            // An unreadable subfolder need not hold any sprite.
            let _ = collect(storage, &path, depth + 1, pictures);
        } else if is_picture(&path) {
            pictures.push(path);
        }
    }
    Ok(())
}
