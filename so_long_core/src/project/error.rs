//! Why a file could not be used.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::adventure;
use crate::fault::Location;
use crate::named::InvalidSetting;
use crate::text::printable;

/// A file that cannot be read or written, or a setting that is wrong.
///
/// `Display` gives `path:line:column: reason` on one line, safe for a terminal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// A file or a folder cannot be read. Past a limit, the kind is `FileTooLarge`.
    Read(PathBuf, Arc<io::Error>),
    /// A file cannot be written, renamed or deleted.
    Write(PathBuf, Arc<io::Error>),
    /// A config is wrong.
    Config {
        /// The config.
        path: PathBuf,
        /// The place of the mistake, if it has one.
        location: Option<Location>,
        /// What is wrong.
        reason: String,
    },
    /// The flags do not fit the config, or one another.
    Flags(InvalidSetting),
    /// The config at this path cannot take a [`Change`](super::Change), for this reason.
    Change(PathBuf, String),
    /// A new config would hide this one, which lies in a folder above.
    WouldShadow(PathBuf),
    /// There is no adventure at this path.
    NoAdventure(PathBuf),
    /// No picture in this folder is named like a tile.
    NoSprites(PathBuf),
    /// The sprite at this path cannot be decoded.
    #[cfg(feature = "render")]
    Sprite(PathBuf, crate::render::Error),
    /// Nothing has been saved at this path yet.
    NoSave(PathBuf),
    /// Saving would overwrite this file, which is no save.
    NotASave(PathBuf),
    /// The save at this path cannot be loaded.
    Save(PathBuf, adventure::LoadError),
}

impl Error {
    /// Returns the kind of the failed read or write, if that is what happened.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        match self {
            Self::Read(_, error) | Self::Write(_, error) => Some(error.kind()),
            _ => None,
        }
    }

    /// Returns the file or folder that the error is about.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Flags(_) => None,
            #[cfg(feature = "render")]
            Self::Sprite(path, _) => Some(path),
            Self::Read(path, _)
            | Self::Write(path, _)
            | Self::Config { path, .. }
            | Self::Change(path, _)
            | Self::WouldShadow(path)
            | Self::NoAdventure(path)
            | Self::NoSprites(path)
            | Self::NoSave(path)
            | Self::NotASave(path)
            | Self::Save(path, _) => Some(path),
        }
    }

    /// Returns the place of the mistake in a config.
    pub fn location(&self) -> Option<Location> {
        match self {
            Self::Config { location, .. } => *location,
            _ => None,
        }
    }

    /// Returns what is wrong, without the place.
    pub fn reason(&self) -> String {
        match self {
Self::Read(_, error) => format!("cannot read: {}", in_words(error)),
Self::Write(_, error) => format!("cannot write: {}", in_words(error)),
Self::Config { reason, .. } | Self::Change(_, reason) => reason.clone(),
Self::Flags(reason) => reason.to_string(),
Self::WouldShadow(_) => "this config already covers the folder, and a new one would hide it; run `so_long init --force` beside it, or create an empty so_long.toml here first".into(),
Self::NoAdventure(_) => "this is no adventure: there is no locations.json in it or in `data`".into(),
Self::NoSprites(_) => "no XPM or PNG file here is named like floor, wall, player, collectible, exit or enemy".into(),
#[cfg(feature = "render")]
Self::Sprite(_, reason) => reason.to_string(),
Self::NoSave(_) => "there is no save yet".into(),
Self::NotASave(_) => "this file is no save, so it is not overwritten".into(),
Self::Save(_, reason) => reason.to_string(),
}
    }

    pub(super) fn read(path: &Path, error: io::Error) -> Self {
        Self::Read(path.to_owned(), Arc::new(error))
    }

    pub(super) fn write(path: &Path, error: io::Error) -> Self {
        Self::Write(path.to_owned(), Arc::new(error))
    }

    pub(super) fn config(
        path: &Path,
        location: Option<Location>,
        reason: impl fmt::Display,
    ) -> Self {
        Self::Config { path: path.to_owned(), location, reason: reason.to_string() }
    }
}

/// Cuts off the system's error number, and with it the temporary path that `tempfile` appends.
fn in_words(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_owned()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            f.write_str(&printable(&path.to_string_lossy()))?;
            if let Some(location) = self.location() {
                write!(f, ":{location}")?;
            }
            f.write_str(": ")?;
        }
        f.write_str(&printable(&self.reason()))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Read(_, error) | Self::Write(_, error) => Some(error.as_ref()),
            Self::Flags(reason) => Some(reason),
            #[cfg(feature = "render")]
            Self::Sprite(_, reason) => Some(reason),
            Self::Save(_, reason) => Some(reason),
            _ => None,
        }
    }
}
