//! What `lint` finds in an open file, as the protocol's diagnostics.

use std::path::Path;

use lsp_types::{Code, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Range};
use so_long_core::lint::{Diagnostic, Label, Report, Severity};
use so_long_core::project::{self, Config, PackFolder};
use so_long_core::story;

use super::open_file::{OpenFile, Role};

const SOURCE: &str = "so_long";
/// A diagnostic lists at most this many other places, because a sealed area may have thousands.
const MAX_RELATED: usize = 32;

/// What one check of a file has found.
pub(super) struct Checked {
    pub(super) diagnostics: Vec<lsp_types::Diagnostic>,
    /// `false` if a proof about enemies needs a full check.
    pub(super) is_complete: bool,
}

/// Checks an open file. `all` are the open files, whose unsaved text counts for the rest of a pack.
pub(super) fn of_file(file: &OpenFile, all: &[OpenFile]) -> Checked {
    let converted = |report: Report| convert_all(file, &report);
    let diagnostics = match (file.role(), &file.config, &file.pack) {
        (Role::Foreign, ..) => Vec::new(),
        (Role::Config, ..) => Vec::from_iter(of_config(file)),
        (_, Err(error), _) => vec![error_at(Range::default(), format!("not checked: {error}"))],
        (_, Ok(config), Some(pack)) => of_pack_file(file, pack, config, all),
        (Role::Story, Ok(config), _) => {
            converted(story::check(&file.text.document(), config.settings()))
        }
        (_, Ok(config), _) => {
            let (report, is_complete) = file.check_briefly(config.settings());
            return Checked { diagnostics: converted(report), is_complete };
        }
    };
    Checked { diagnostics, is_complete: true }
}

/// Returns the diagnostics to show, which leaves out the faults that the file is expected to have.
pub(super) fn shown(report: &Report) -> impl Iterator<Item = &Diagnostic> {
    report.diagnostics().iter().filter(|found| found.severity() != Severity::Expected)
}

pub(super) fn convert_all(file: &OpenFile, report: &Report) -> Vec<lsp_types::Diagnostic> {
    shown(report).map(|found| convert(file, found)).collect()
}

pub(super) fn convert(file: &OpenFile, found: &Diagnostic) -> lsp_types::Diagnostic {
    convert_with(found, |label| {
        Some(Location::new(file.uri.clone(), file.text.range(label.span()?.bytes())))
    })
}

fn convert_with(
    found: &Diagnostic,
    locate: impl Fn(&Label) -> Option<Location>,
) -> lsp_types::Diagnostic {
    let related = |label: &Label| {
        let message = if label.message().is_empty() { "also here" } else { label.message() };
        Some(DiagnosticRelatedInformation { location: locate(label)?, message: message.into() })
    };
    let others: Vec<_> =
        found.labels().iter().skip(1).take(MAX_RELATED).filter_map(related).collect();
    let range =
        found.labels().first().and_then(&locate).map(|place| place.range).unwrap_or_default();
    let help = found.help().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    lsp_types::Diagnostic {
        severity: Some(match found.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            _ => DiagnosticSeverity::Warning,
        }),
        code: Some(Code::String(found.rule().name().into())),
        related_information: (!others.is_empty()).then_some(others),
        ..error_at(range, format!("{}{help}", found.message()))
    }
}

fn error_at(range: Range, message: String) -> lsp_types::Diagnostic {
    let severity = Some(DiagnosticSeverity::Error);
    lsp_types::Diagnostic {
        range,
        severity,
        source: Some(SOURCE.into()),
        message: message.into(),
        code: None,
        code_description: None,
        tags: None,
        related_information: None,
        data: None,
    }
}

/// A fault of the pack as a whole shows in each of its files.
fn of_pack_file(
    file: &OpenFile,
    pack: &PackFolder,
    config: &Config,
    all: &[OpenFile],
) -> Vec<lsp_types::Diagnostic> {
    let file_path = file.path.as_deref().unwrap_or(Path::new(""));
    let beside = || {
        let with_paths = all.iter().filter_map(|other| Some((other.path.as_deref()?, other)));
        with_paths.filter(|(path, _)| path.parent() == file_path.parent())
    };
    let pack = beside()
        .fold(pack.clone(), |pack, (path, open)| pack.with_text(path, open.text.document()));
    let checked = project::check_pack(&pack, config);
    let locate = |label: &Label| {
        let name = label.file()?;
        let bytes = label.span()?.bytes();
        if let Some((_, open)) = beside().find(|(path, _)| path.ends_with(name)) {
            return Some(Location::new(open.uri.clone(), open.text.range(bytes)));
        }
        let saved = String::from_utf8_lossy(checked.source(label)?.document().text());
        let (folder, _) = file.uri.0.rsplit_once('/')?;
        Some(Location::new(
            format!("{folder}/{name}").into(),
            file.text.like(saved.into()).range(bytes),
        ))
    };
    let is_here = |found: &&Diagnostic| {
        found.labels().first().and_then(Label::file).is_none_or(|name| file_path.ends_with(name))
    };
    shown(checked.report()).filter(is_here).map(|found| convert_with(found, locate)).collect()
}

fn of_config(file: &OpenFile) -> Option<lsp_types::Diagnostic> {
    let document = file.text.document();
    let error =
        Config::from_toml(&String::from_utf8_lossy(document.text()), Path::new("map.ber")).err()?;
    let rest_of_line = error.location().and_then(|place| {
        let line = document.lines().nth(place.line() - 1)?.span();
        let mut characters = str::from_utf8(&document.text()[line.clone()]).ok()?.char_indices();
        Some(
            characters.nth(place.column() - 1).map_or(line.end, |(at, _)| line.start + at)
                ..line.end,
        )
    });
    Some(error_at(file.text.range(rest_of_line.unwrap_or(0..0)), error.reason()))
}
