//! The `[textures]` of a proposal.

use super::proposer::Proposer;
use crate::project::TextureKey;
use crate::text::{count, printable};

impl Proposer<'_> {
    /// Names the project's sprites that leave no doubt, for each tile that has none yet.
    pub(super) fn add_textures(&mut self) {
        let Ok(config) = self.text.as_file() else { return };
        let mut sure = Vec::new();
        let mut guesses = Vec::new();
        for choice in self.project.suggest_sprites(self.folder) {
            if config.base.textures.iter().any(|(named, _)| named.tile() == choice.key.tile()) {
                continue;
            }
            let relative = choice.path.strip_prefix(self.folder).unwrap_or(&choice.path);
            let Some(name) = relative.to_str() else { continue };
            let name = name.replace(std::path::MAIN_SEPARATOR, "/");
            if !choice.is_guess {
                sure.push((choice.key.to_string(), name));
            } else if let TextureKey::Tile(tile) = choice.key {
                guesses.push(format!("{} for the {tile}", printable(&name)));
            }
        }
        if !sure.is_empty() {
            self.text.add_to_table(
                "Your sprites, for `play`, `render` and the editor.",
                "textures",
                &sure,
            );
            self.decisions
                .push(format!("`[textures]` names {} of yours.", count(sure.len(), "sprite")));
        }
        if !guesses.is_empty() {
            self.decisions.push(format!(
                "Left out of `[textures]`, as only a guess: {}.",
                guesses.join(", ")
            ));
        }
    }
}
