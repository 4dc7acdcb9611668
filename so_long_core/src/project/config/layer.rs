//! The settings that one source gives: a config's top level, one override, or the flags.

use std::path::PathBuf;

use crate::adventure::Limit;
use crate::game::Mode;
use crate::grid::{Definition, Dialect, LockedExit, Tile};
use crate::lint::{Expect, Level, Rule};
use crate::project::TextureKey;

/// A value that can only be judged after merging, with its place in the config.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placed<T> {
    pub(crate) value: T,
    /// The byte offset in the file, or `None` for a flag.
    pub(crate) offset: Option<usize>,
}

/// A file as a config names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NamedFile {
    pub(crate) config_folder: PathBuf,
    pub(crate) name: PathBuf,
}

/// What one source says of a letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Letter {
    /// `None` takes back what earlier layers said.
    pub(crate) definition: Option<Definition>,
    pub(crate) sprite: Option<NamedFile>,
    pub(crate) spelling: Spelling,
}

/// How a letter is declared, which decides between two declarations of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// In `enemies` or `hazards`.
    List,
    /// By a name in `[legend]`.
    Name,
    Table,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layer {
    pub(crate) dialect: Option<Dialect>,
    pub(crate) enemies: Option<Placed<String>>,
    pub(crate) hazards: Option<Placed<String>>,
    pub(crate) locked_exit: Option<LockedExit>,
    pub(crate) several_exits: Option<bool>,
    pub(crate) screen: Option<(u32, u32)>,
    pub(crate) tile_size: Option<u32>,
    pub(crate) expect: Option<Expect>,
    pub(crate) mode: Option<Mode>,
    pub(crate) seed: Option<u64>,
    pub(crate) sprite_folder: Option<PathBuf>,
    pub(crate) legend: Vec<(char, Placed<Letter>)>,
    pub(crate) levels: Vec<(Rule, Level)>,
    pub(crate) limits: Vec<(Limit, u32)>,
    pub(crate) textures: Vec<(TextureKey, NamedFile)>,
    pub(crate) transparent: Option<[u8; 3]>,
}

impl Layer {
    /// Returns its `enemies` or its `hazards`.
    pub(crate) fn letters(&self, tile: Tile) -> Option<&Placed<String>> {
        if tile == Tile::Hazard { self.hazards.as_ref() } else { self.enemies.as_ref() }
    }
}
