//! The user's own sprites, for a picture or a window.

use std::path::Path;

use so_long_core::project::{TextureChoice, TextureKey};
use so_long_core::render::Theme;
use so_long_core::{Document, Tile};

use super::Content;
use crate::output::{self, Failure, Outcome, shown};
use crate::report;

impl Content {
    /// Loads the user's sprites. Warns of each tile that has no sprite or only a guessed one, if
    /// `is_shown` is true of one of its letters.
    pub(crate) fn theme(&self, is_shown: impl Fn(char) -> bool) -> Result<Theme, Failure> {
        let choices = self.sprites()?;
        let choice_for = |key| choices.iter().find(|choice| choice.key == key);
        let has_tile_sprites =
            choices.iter().any(|choice| matches!(choice.key, TextureKey::Tile(_)));
        let mut missing = Vec::new();
        let mut guesses = Vec::new();
        for &tile in Tile::ALL {
            let is_needed = self.config().options().symbols().any(|(letter, meaning)| {
                meaning == tile
                    && choice_for(TextureKey::Letter(letter, tile)).is_none()
                    && (letter == '0' || is_shown(letter))
            });
            match choice_for(TextureKey::Tile(tile)) {
                None if is_needed && has_tile_sprites => missing.push(tile.name()),
                Some(choice) if is_needed && choice.is_guess => {
                    guesses.push(format!("{} for the {tile}", shown(&choice.path)))
                }
                _ => {}
            }
        }
        if !missing.is_empty() {
            output::warn(&format!(
                "no sprite found for {}; the built-in theme stands in",
                missing.join(", ")
            ));
        }
        if !guesses.is_empty() {
            let guesses = guesses.join(", ");
            output::warn(&format!(
                "only a guess: {guesses}; `--list-textures` prints lines for so_long.toml that you can correct"
            ));
        }
        let (theme, errors) = self.member.project().theme(self.config(), &choices);
        errors.first().map_or(Ok(theme), |error| Err(error.into()))
    }

    /// Returns the theme for a picture of this map.
    pub(crate) fn theme_for(&self, map: &Document) -> Result<Theme, Failure> {
        let symbols = || map.lines().flat_map(|line| line.symbols());
        self.theme(|letter| symbols().any(|symbol| symbol == letter.into()))
    }

    /// Fails if `output` is this content's own file, or a sprite that it is drawn with.
    pub(crate) fn refuse_to_replace_input(&self, output: &Path) -> Result<(), Failure> {
        let Some(target) = self.storage().real_path(output) else { return Ok(()) };
        let is_target = |input: &Path| self.storage().real_path(input).as_ref() == Some(&target);
        if is_target(self.path()) {
            return Err(Failure::at(
                output,
                "this is the file that is being drawn; choose another name",
            ));
        }
        if self.sprites()?.iter().flat_map(TextureChoice::files).any(|file| is_target(&file)) {
            return Err(Failure::at(
                output,
                "this is one of the sprites that were just read; choose another name",
            ));
        }
        Ok(())
    }

    /// Prints which file each tile gets. Paths are relative to the config that applies, or else to
    /// this folder.
    pub(crate) fn list_textures(&self) -> Result<Outcome, Failure> {
        let choices = self.sprites()?;
        let top = self
            .storage()
            .absolute(self.config().file().and_then(Path::parent).unwrap_or(Path::new("")));
        let mut text = "[textures]\n".to_owned();
        for &tile in Tile::ALL {
            if choices.iter().all(|choice| choice.key != TextureKey::Tile(tile)) {
                text += &format!("# {tile} = \"\"\n");
            }
            for choice in choices.iter().filter(|choice| choice.key.tile() == tile) {
                if matches!(choice.key, TextureKey::Letter(..)) {
                    continue;
                }
                let path = self.storage().absolute(&choice.path);
                // A JSON string is a TOML string too.
                let name = report::json::to_text(
                    &path.strip_prefix(&top).unwrap_or(&path).to_string_lossy(),
                );
                let doubt = if choice.is_guess { " # This is a guess." } else { "" };
                text += &format!("{} = {}{doubt}\n", choice.key, name.trim_end());
            }
        }
        if let Some([red, green, blue]) = self.config().transparent() {
            text += &format!("transparent = \"#{red:02X}{green:02X}{blue:02X}\"\n");
        }
        output::print(&text).map(|()| Outcome::Fine)
    }

    fn sprites(&self) -> Result<Vec<TextureChoice>, Failure> {
        Ok(self.member.project().sprites(self.config())?)
    }
}
