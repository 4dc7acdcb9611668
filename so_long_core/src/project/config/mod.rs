//! The settings of one path: the defaults, its config, the overrides that match it, its entry in
//! the campaign, and the flags, merged in that order.

mod campaign;
pub(super) mod file;
pub(super) mod finder;
mod flags;
pub(super) mod layer;
mod legend;
mod legend_value;
pub(super) mod patterns;

use std::path::{Path, PathBuf};

pub use campaign::{Campaign, CampaignLevel};
pub use file::CONFIG_NAME;
use file::ConfigFile;
pub use flags::{ConfigSource, Flags};
use layer::{Layer, NamedFile};
use legend::Legend;

use super::{Error, TextureKey};
use crate::adventure::Limits;
use crate::game::Mode;
use crate::grid::{MapOptions, Tile};
use crate::lint::Settings;
use crate::route::Solver;

/// Everything that applies to one path. A [`Project`](super::Project) gives one to each member.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    settings: Settings,
    enemies: String,
    hazards: String,
    file: Option<PathBuf>,
    tile_size: Option<u32>,
    limits: Limits,
    mode: Option<Mode>,
    /// The value of the key `mode`, which a level of a campaign may replace.
    mode_outside_campaign: Option<Mode>,
    seed: Option<u64>,
    sprite_folder: Option<PathBuf>,
    transparent: Option<[u8; 3]>,
    is_excluded: bool,
    /// The pictures that the config names. Of two with the same key, the later counts.
    pub(super) textures: Vec<(TextureKey, NamedFile)>,
}

impl Config {
    /// Returns what a `so_long.toml` with this text says of the file at `path`, which is relative to
    /// it. No file is read.
    ///
    /// ```
    /// use so_long_core::{Dialect, project::Config};
    ///
    /// let text = "[[override]]\npaths = ['bonus']\ndialect = 'bonus'";
    /// let config = Config::from_toml(text, "bonus/a.ber")?;
    /// assert_eq!(config.options().dialect(), Dialect::Bonus);
    /// # Ok::<(), so_long_core::project::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is wrong, or a letter clashes with the dialect.
    pub fn from_toml(text: &str, path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = ConfigFile::parse(Path::new(CONFIG_NAME), &text.into())?;
        file.config(&file.matches(Some(path.as_ref())), &Layer::default())
    }

    /// Returns the settings for the linter.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Returns how to read a map.
    pub fn options(&self) -> &MapOptions {
        self.settings.options()
    }

    /// Returns the solver for this level's own game: its mode, and its seed or else 0.
    pub fn solver(&self) -> Solver {
        Solver::new().with_mode(self.mode).with_seed(self.seed.unwrap_or(0))
    }

    /// Returns the mode, if the config, the campaign or a flag sets one.
    pub fn mode(&self) -> Option<Mode> {
        self.mode
    }

    /// Returns the seed, if the campaign or a flag sets one.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Returns the letters of `enemies` or of its flag.
    pub fn enemies(&self) -> &str {
        &self.enemies
    }

    /// Returns the letters of `hazards` or of its flag.
    pub fn hazards(&self) -> &str {
        &self.hazards
    }

    /// Returns the `so_long.toml` that applies, if any.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Returns a tile's side in pixels, if the config or a flag sets it.
    pub fn tile_size(&self) -> Option<u32> {
        self.tile_size
    }

    /// Returns the folder in which sprites are looked for by their names, if any.
    pub fn sprite_folder(&self) -> Option<&Path> {
        self.sprite_folder.as_deref()
    }

    /// Returns the colour that is transparent in the sprites of pieces, as red, green and blue.
    pub fn transparent(&self) -> Option<[u8; 3]> {
        self.transparent
    }

    /// Replaces the folder in which sprites are looked for.
    #[must_use]
    pub fn with_sprite_folder(self, sprite_folder: Option<PathBuf>) -> Self {
        Self { sprite_folder, ..self }
    }

    /// Returns the limits of an adventure.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Returns whether `exclude` matches the path.
    pub fn is_excluded(&self) -> bool {
        self.is_excluded
    }

    /// Merges layers, of which the later win. `file` is the config that their places point into.
    pub(super) fn merge(layers: &[&Layer], file: Option<&ConfigFile>) -> Result<Self, Error> {
        let Legend { options, sprites } = Legend::merge(layers, file)?;
        let mut config = Self {
            settings: Settings::new(options),
            file: file.map(|file| file.path.clone()),
            textures: sprites,
            ..Self::default()
        };
        for layer in layers {
            config = config.with_layer(layer);
        }
        Ok(config)
    }

    fn with_layer(mut self, layer: &Layer) -> Self {
        for &(rule, level) in &layer.levels {
            self.settings = self.settings.with_level(rule, level);
        }
        if let Some((width, height)) = layer.screen {
            self.settings = self.settings.with_screen(width, height);
        }
        if let Some(pixels) = layer.tile_size {
            self.settings = self.settings.with_tile_size(pixels);
        }
        if let Some(expect) = layer.expect {
            self.settings = self.settings.with_expect(expect);
        }
        for &(limit, value) in &layer.limits {
            self.limits = self.limits.with(limit, value);
        }
        if let Some(letters) = layer.letters(Tile::Enemy) {
            self.enemies.clone_from(&letters.value);
        }
        if let Some(letters) = layer.letters(Tile::Hazard) {
            self.hazards.clone_from(&letters.value);
        }
        self.textures.extend(layer.textures.iter().cloned());
        self.transparent = layer.transparent.or(self.transparent);
        self.tile_size = layer.tile_size.or(self.tile_size);
        self.mode = layer.mode.or(self.mode);
        self.seed = layer.seed.or(self.seed);
        self.sprite_folder = layer.sprite_folder.clone().or(self.sprite_folder);
        self
    }
}
