//! Lints a path, whichever game it belongs to.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::config::file::ConfigFile;
use super::kind::has_extension;
use super::{Config, EntryKind, Error, Kind, Metadata, PackFolder, Project, Storage, read_stream};
use crate::adventure::reading::written::FILE_NAMES;
use crate::lint::{
    self, Expect, Label, ListedLevel, MAX_MAP_BYTES, Report, Settings, StreamOutcome,
};
use crate::text::Document;
use crate::{adventure, json, story};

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

    /// The files that were read. A file that is too large has no text here, nor has a map
    /// that was proved clean without keeping its text.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The file that one of the report's labels points into.
    pub fn source(&self, label: &Label) -> Option<&Source> {
        self.sources.iter().find(|source| source.name == label.file())
    }
}

/// Reads and lints a map, a story or an adventure. `metadata` is from an earlier look at the file.
pub(super) fn check(
    storage: &Storage,
    path: &Path,
    kind: Kind,
    metadata: Option<Metadata>,
    config: &Config,
) -> Result<Checked, Error> {
    match kind {
        Kind::Story => {
            let read = storage.read_at_most(path, json::MAX_BYTES).map(Document::from_bytes);
            check_text(kind, Some(path), read, config.settings())
        }
        Kind::Adventure => Ok(check_pack(&PackFolder::open(storage, path)?, config)),
        Kind::Map | Kind::Config => check_map(storage, path, metadata, config.settings()),
    }
}

/// Checks that each level of a config's campaign is there, and is not excluded.
pub(super) fn check_campaign(project: &Project, file: &ConfigFile) -> Result<Checked, Error> {
    let mut levels = Vec::new();
    for (level, span) in file.levels().iter().zip(&file.level_spans) {
        let path = file.path.with_file_name("").join(&level.path);
        levels.push(ListedLevel {
            name: level.path.to_string_lossy().into_owned(),
            span: span.clone(),
            exists: project.storage().is_file(&path),
            is_excluded: project.member(&path).is_ok_and(|member| member.config().is_excluded()),
        });
    }
    let settings =
        Config::merge(&[&file.base], Some(file))?.settings().clone().with_expect(Expect::Valid);
    Ok(Checked {
        kind: Kind::Config,
        report: lint::check_campaign(&levels, &file.document, &settings),
        sources: vec![Source {
            name: None,
            path: file.path.clone(),
            document: file.document.clone(),
        }],
    })
}

/// Lints a stream such as standard input. `path` is the name that it has, if any: it is a
/// story if that ends in `.json`, and else a map.
///
/// # Errors
/// If reading fails.
pub fn check_stream(
    reader: impl Read,
    path: Option<&Path>,
    config: &Config,
) -> Result<Checked, Error> {
    let kind =
        if path.is_some_and(|path| has_extension(path, "json")) { Kind::Story } else { Kind::Map };
    check_text(kind, path, read_stream(reader), config.settings())
}

/// A clean map is only streamed. Any other is read again, since its report shows its text.
fn check_map(
    storage: &Storage,
    path: &Path,
    metadata: Option<Metadata>,
    settings: &Settings,
) -> Result<Checked, Error> {
    // A pipe can be read only once. Any failure is left for the full check to report.
    let streamed =
        metadata.filter(|file| file.kind == EntryKind::File && file.size <= MAX_MAP_BYTES as u64);
    let open = || streamed.and_then(|file| Some((storage.0.open(path).ok()?, file.size as usize)));
    let tidy = match StreamOutcome::of(path, open, settings) {
        StreamOutcome::Clean(report) => {
            return Ok(Checked { kind: Kind::Map, report, sources: Vec::new() });
        }
        StreamOutcome::Tidy(tidy) => Some(tidy),
        StreamOutcome::Undecided => None,
    };
    let is_unchanged = |document: &Document| {
        storage.metadata(path) == streamed
            && streamed.is_some_and(|file| file.size == document.text().len() as u64)
    };
    match (tidy, storage.read(path)) {
        (Some(tidy), Ok(document)) if is_unchanged(&document) => {
            let report = lint::check_streamed_text(&tidy, path, &document, settings);
            Ok(Checked {
                kind: Kind::Map,
                report,
                sources: vec![Source { name: None, path: path.to_owned(), document }],
            })
        }
        (_, read) => check_text(Kind::Map, Some(path), read, settings),
    }
}

fn check_text(
    kind: Kind,
    path: Option<&Path>,
    read: Result<Document, Error>,
    settings: &Settings,
) -> Result<Checked, Error> {
    let document = match read {
        Err(error) if error.io_kind() == Some(ErrorKind::FileTooLarge) => None,
        read => Some(read?),
    };
    let report = match (kind, &document, path) {
        (Kind::Story, Some(document), _) => story::check(document, settings),
        (Kind::Story, None, _) => story::report_too_large(settings),
        (_, Some(document), Some(path)) => lint::check_named(path, document, settings),
        (_, Some(document), None) => lint::check(document, settings),
        (_, None, _) => lint::report_too_large(path, settings),
    };
    let source =
        |document| Source { name: None, path: path.unwrap_or(Path::new("-")).to_owned(), document };
    Ok(Checked { kind, report, sources: document.map(source).into_iter().collect() })
}

/// Lints a pack that has been read.
pub fn check_pack(folder: &PackFolder, config: &Config) -> Checked {
    let source = |(name, document): (&'static str, &Result<Document, _>)| {
        let path = folder.data.join(name);
        let path = path.strip_prefix(".").unwrap_or(&path).to_owned();
        Source { name: Some(name), path, document: document.clone().unwrap_or_default() }
    };
    Checked {
        kind: Kind::Adventure,
        report: adventure::check(
            &folder.files_with_tried_pictures(),
            config.limits(),
            config.settings(),
        ),
        sources: FILE_NAMES.into_iter().zip(&folder.files().documents).map(source).collect(),
    }
}

#[test]
fn a_file_that_grew_after_the_first_look_is_checked_whole() {
    let storage = Storage::new(super::MemoryFolder::default());
    let path = Path::new("a.ber");
    storage.write(path, b"11111\n1PCE1\n11111\n").unwrap();
    let metadata = storage.metadata(path);
    storage.write(path, b"11111\n1PCE1\n11111\n11011\n").unwrap();
    let checked = check(&storage, path, Kind::Map, metadata, &Config::default()).unwrap();
    assert_eq!(checked.report().diagnostics()[0].rule(), lint::Rule::OpenBorder);
}
