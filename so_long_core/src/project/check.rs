//! Lints a path, whichever game it belongs to.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::read::{read_bounded, read_document};
use super::{Config, Error};
use crate::lint::{self, Label, MAX_MAP_BYTES, Report, Settings};
use crate::text::Document;

/// The kinds of content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A `.ber` map.
    Map,
}

/// A file that a report points into.
#[derive(Clone, Debug)]
pub struct Source {
    name: Option<&'static str>,
    path: PathBuf,
    document: Document,
}

impl Source {
    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its text.
    pub fn document(&self) -> &Document {
        &self.document
    }
}

/// A report, with the texts that its labels point into.
#[derive(Clone, Debug)]
pub struct Checked {
    kind: Kind,
    report: Report,
    sources: Vec<Source>,
}

impl Checked {
    /// What the path was checked as.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The diagnostics and the verdict.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The files that were read. A file that is too large is not among them, nor is a map
    /// that was proved clean without keeping its text.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The file that one of the report's labels points into.
    pub fn source(&self, label: &Label) -> Option<&Source> {
        self.sources.iter().find(|source| source.name == label.file())
    }
}

/// Reads and lints a map.
///
/// # Errors
/// If it cannot be read. A file that is too large gets a report instead.
pub fn check(path: &Path, config: &Config) -> Result<Checked, Error> {
    if is_surely_clean(path, config.settings()) {
        return Ok(Checked {
            kind: Kind::Map,
            report: Report::new(Vec::new(), config.settings()),
            sources: Vec::new(),
        });
    }
    check_map(Some(path), read_document(path), config.settings())
}

/// Lints a map from a stream such as standard input. `path` is the name that it has, if any.
///
/// # Errors
/// If reading fails.
pub fn check_stream(
    reader: impl Read,
    path: Option<&Path>,
    config: &Config,
) -> Result<Checked, Error> {
    let bytes = read_bounded(reader, 0, MAX_MAP_BYTES);
    let read = bytes
        .map(Document::from_bytes)
        .map_err(|error| Error::io(path.unwrap_or(Path::new("-")), "read", &error));
    check_map(path, read, config.settings())
}

/// A failure is left for the full check to report.
fn is_surely_clean(path: &Path, settings: &Settings) -> bool {
    // A pipe could be read only once.
    let is_plain_file = || {
        fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= MAX_MAP_BYTES as u64)
    };
    lint::is_map_name(path)
        && is_plain_file()
        && File::open(path).and_then(|file| lint::is_surely_clean(file, settings)).unwrap_or(false)
}

fn check_map(
    path: Option<&Path>,
    read: Result<Document, Error>,
    settings: &Settings,
) -> Result<Checked, Error> {
    let (report, sources) = match read {
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            (lint::report_too_large(path, settings), Vec::new())
        }
        Err(error) => return Err(error),
        Ok(document) => {
            let report = match path {
                Some(path) => lint::check_named(path, &document, settings),
                None => lint::check(&document, settings),
            };
            (
                report,
                vec![Source {
                    name: None,
                    path: path.unwrap_or(Path::new("-")).to_owned(),
                    document,
                }],
            )
        }
    };
    Ok(Checked { kind: Kind::Map, report, sources })
}
