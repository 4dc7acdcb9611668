//! The one writer of `so_long.toml`. It keeps the file's comments, encoding and line ends.

mod apply;
mod campaign;
mod change;
mod compose;
mod key_edit;
mod naming;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use apply::Scope;
pub use change::Change;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::config::file::{ConfigFile, MAX_BYTES};
use super::config::finder::folder_from_config;
use super::files::too_large;
use super::{Config, Error, Flags, Storage};
use crate::text::Document;

/// The text of a `so_long.toml`, open for editing. It reads and writes no file itself.
///
/// ```
/// use so_long_core::Tile;
/// use so_long_core::project::{Change, ConfigText, Scope, Storage};
///
/// let old = "enemies = \"Z\" # Mine.\n".into();
/// let mut text = ConfigText::parse(&Storage::default(), "so_long.toml", &old)?;
/// text.apply(&[Change::Letter('M', Some(Tile::Enemy))], "a.ber", Scope::Project)?;
/// assert_eq!(text.to_document().text(), b"enemies = \"ZM\" # Mine.\n");
/// # Ok::<(), so_long_core::project::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ConfigText {
    /// Only for spelling paths.
    storage: Storage,
    file: PathBuf,
    /// The text as it was read, kept for its encoding and its line ends.
    original: Document,
    toml: DocumentMut,
}

impl ConfigText {
    /// Opens the text of the config at `file`. For a new config, the text is empty.
    ///
    /// # Errors
    /// If the text is not a right config.
    pub fn parse(
        storage: &Storage,
        file: impl AsRef<Path>,
        text: &Document,
    ) -> Result<Self, Error> {
        let file = file.as_ref();
        if text.text().len() > MAX_BYTES {
            return Err(Error::read(file, too_large(MAX_BYTES)));
        }
        ConfigFile::parse(file, text)?;
        let toml = String::from_utf8_lossy(text.text()).parse::<DocumentMut>();
        let toml = toml.map_err(|error| Error::config(file, None, error.message()))?;
        Ok(Self { storage: storage.clone(), file: file.to_owned(), original: text.clone(), toml })
    }

    /// The file as it should now be written.
    pub fn to_document(&self) -> Document {
        let mut text = self.toml.to_string().replace("\r\n", "\n");
        if memchr::memmem::find(self.original.text(), b"\r\n").is_some() {
            text = text.replace('\n', "\r\n");
        }
        let mut document = self.original.clone();
        document.splice(0..usize::MAX, text.as_bytes());
        document
    }

    /// The settings that this text and the flags give to each of `paths`.
    ///
    /// # Errors
    /// If the text has grown past what a config may hold. A path has an error of its own if one of
    /// its letters clashes with its dialect.
    pub fn configs<'a>(
        &self,
        paths: impl IntoIterator<Item = &'a Path>,
        flags: &Flags,
    ) -> Result<Vec<Result<Config, Error>>, Error> {
        let file = self.as_file()?;
        let config =
            |path| file.config(&file.matches(self.relative(path).as_deref()), &flags.layer);
        Ok(paths.into_iter().map(config).collect())
    }

    /// The settings that this text and the flags give to `path`.
    ///
    /// # Errors
    /// If one of its letters clashes with its dialect.
    pub fn config(&self, path: impl AsRef<Path>, flags: &Flags) -> Result<Config, Error> {
        let file = self.as_file()?;
        file.config(&file.matches(self.relative(path.as_ref()).as_deref()), &flags.layer)
    }

    /// Checks the text for maps that are yet to come.
    ///
    /// # Errors
    /// If a letter clashes with the dialect, at the top level or under any one override.
    pub fn check_for_any_map(&self) -> Result<(), Error> {
        self.as_file()?.check_each_layer()
    }

    /// Reads the text back as `lint` would.
    pub(super) fn as_file(&self) -> Result<ConfigFile, Error> {
        let document = self.to_document();
        if document.text().len() > MAX_BYTES {
            return Err(Error::write(&self.file, too_large(MAX_BYTES)));
        }
        ConfigFile::parse(&self.file, &document)
    }

    /// Returns the path that the config's patterns see, or `None` outside its folder.
    fn relative(&self, path: &Path) -> Option<PathBuf> {
        Some(folder_from_config(&self.storage, &self.file, path.parent()?)?.join(path.file_name()?))
    }

    /// Puts each comment of `earlier` that the text no longer has at its end. A comment goes with the
    /// key or the inline table that it stands beside.
    pub(super) fn keep_comments_of(&mut self, earlier: &str) {
        let now = self.toml.to_string();
        let kept = BTreeSet::from_iter(comments_in(&now));
        let mut end = self.toml.trailing().as_str().unwrap_or_default().to_owned();
        for lost in comments_in(earlier).filter(|comment| !kept.contains(comment)) {
            if !end.is_empty() && !end.ends_with('\n') {
                end.push('\n');
            }
            end += &format!("{lost}\n");
        }
        self.toml.set_trailing(end);
    }

    /// Returns the overrides. If they were written as an inline list, they become `[[override]]`.
    fn overrides_mut(&mut self) -> &mut ArrayOfTables {
        if !self.toml.get("override").is_some_and(Item::is_array_of_tables) {
            let earlier = self.toml.to_string();
            let inline = self.toml.remove("override").unwrap_or_default();
            let tables = inline.into_array_of_tables().unwrap_or_default();
            self.toml.insert("override", Item::ArrayOfTables(tables));
            self.keep_comments_of(&earlier);
        }
        self.toml["override"].as_array_of_tables_mut().expect("it was just made one")
    }
}

fn comments_in(text: &str) -> impl Iterator<Item = &str> {
    let tokens = toml_parser::Source::new(text).lex();
    let comments = tokens.filter(|token| token.kind() == toml_parser::lexer::TokenKind::Comment);
    comments.map(|token| text[token.span().start()..token.span().end()].trim_end())
}

/// Returns the patterns of an override.
fn patterns_of(table: &Table) -> Vec<&str> {
    let patterns = table.get("paths").and_then(Item::as_array).into_iter().flatten();
    patterns.filter_map(|pattern| pattern.as_str()).collect()
}
