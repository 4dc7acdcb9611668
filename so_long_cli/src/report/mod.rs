//! Prints what `lint` found. One file for each format.

mod concise;
pub(crate) mod diff;
mod excerpt;
mod flags;
mod full;
pub(crate) mod github;
pub(crate) mod json;
pub(crate) mod junit;
mod sarif;

use std::fmt;
use std::path::{Path, PathBuf};

use so_long_core::lint::{Diagnostic, FixSafety, Severity, Span};
use so_long_core::project::{Checked, Kind};
use so_long_core::text::count;

pub(crate) use concise::first_errors;

use crate::output::{GREEN, RED, Unchecked, YELLOW, shown};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Each fault with its rows
    #[default]
    Full,
    /// A line for each fault
    Concise,
    /// Every file checked, for scripts
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// JUnit XML, a test for each file
    Junit,
}

/// What is kept of a checked file. Its text is dropped, since it may be huge.
pub(crate) struct FileReport {
    path: PathBuf,
    /// Stands for an adventure in a format that cannot name a folder.
    first_file: Option<PathBuf>,
    is_valid: bool,
    pub(crate) passed: bool,
    findings: Vec<Finding>,
}

struct Finding {
    diagnostic: Diagnostic,
    /// The help, with flags in the place of settings.
    help: Option<String>,
    /// The files that the labels point into. In an adventure they differ from the report's path.
    label_paths: Vec<(usize, PathBuf)>,
    /// The marked rows, which only the `full` format shows.
    excerpt: String,
}

/// Writes the message and the help on one line.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.diagnostic.message())?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

impl FileReport {
    pub(crate) fn new(path: &Path, checked: &Checked, format: Format, deny_warnings: bool) -> Self {
        let report = checked.report();
        let has_warnings =
            report.diagnostics().iter().any(|found| found.severity() == Severity::Warning);
        let mut excerpts =
            if format == Format::Full { excerpt::of_each(checked) } else { Vec::new() }.into_iter();
        let finding = |diagnostic: &Diagnostic| {
            let labels =
                diagnostic.labels().iter().enumerate().filter(|(_, label)| label.file().is_some());
            Finding {
                diagnostic: diagnostic.clone(),
                help: flags::help(diagnostic),
                label_paths: labels
                    .filter_map(|(index, label)| {
                        Some((index, checked.source(label)?.path().to_owned()))
                    })
                    .collect(),
                excerpt: excerpts.next().unwrap_or_default(),
            }
        };
        Self {
            path: path.to_owned(),
            first_file: (checked.kind() == Kind::Adventure)
                .then(|| {
                    checked.sources().iter().map(|source| source.path()).find(|path| path.is_file())
                })
                .flatten()
                .map(Path::to_owned),
            is_valid: report.is_valid(),
            passed: report.passed() && !(deny_warnings && has_warnings),
            findings: report.diagnostics().iter().map(finding).collect(),
        }
    }

    /// Returns the findings without the expected ones, which only JSON lists.
    fn shown(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.diagnostic.severity() != Severity::Expected)
    }

    /// Returns the file that a finding's label points into.
    fn path_of<'a>(&'a self, finding: &'a Finding, label: usize) -> &'a Path {
        finding
            .label_paths
            .iter()
            .find(|(index, _)| *index == label)
            .map_or(&self.path, |(_, path)| path)
    }

    /// Returns the file that a label points into. For a whole adventure it gives the first file,
    /// never the folder.
    fn file_of<'a>(&'a self, finding: &'a Finding, label: usize) -> &'a Path {
        let path = self.path_of(finding, label);
        match &self.first_file {
            Some(first_file) if path == self.path => first_file,
            _ => path,
        }
    }
}

pub(crate) fn render(format: Format, files: &[FileReport], unchecked: &[Unchecked]) -> String {
    match format {
        Format::Full => full::render(files),
        Format::Concise => concise::render(files),
        Format::Json => json::render(files),
        Format::Github => github::render(files, unchecked),
        Format::Sarif => sarif::render(files, unchecked),
        Format::Junit => junit::render(files, unchecked),
    }
}

pub(crate) fn summary(files: &[FileReport]) -> String {
    let all = || files.iter().flat_map(FileReport::shown).map(|finding| &finding.diagnostic);
    let errors = all().filter(|found| found.severity() == Severity::Error).count();
    let warnings = all().count() - errors;
    let checked = count(files.len(), "file");
    if errors + warnings == 0 {
        return format!("{GREEN}All good{GREEN:#}: {checked} checked.\n");
    }
    let faulty = files.iter().filter(|file| file.shown().next().is_some()).count();
    let mut text = format!(
        "Found {} and {} in {faulty} of {checked}.\n",
        count(errors, "error"),
        count(warnings, "warning")
    );
    for (safety, flags) in [(FixSafety::Safe, "--fix"), (FixSafety::Unsafe, "--fix --unsafe-fixes")]
    {
        let fixable = all().filter(|found| found.fix() == Some(safety)).count();
        if fixable > 0 {
            text += &format!("{fixable} can be fixed with `{flags}`.\n");
        }
    }
    text
}

/// Returns a line that names the files that fail, if any do.
pub(crate) fn still_failing(files: &[FileReport]) -> String {
    const MOST: usize = 10;
    let failing = || files.iter().filter(|file| !file.passed);
    let names: Vec<_> = failing().take(MOST).map(|file| shown(&file.path)).collect();
    match failing().count() {
        0 => String::new(),
        1..=MOST => format!("Still failing: {}.\n", names.join(", ")),
        all => format!("Still failing: {} and {} more.\n", names.join(", "), all - MOST),
    }
}

/// Returns `path:line:column`, or the path alone.
fn place(path: &Path, span: Option<&Span>) -> String {
    span.map_or_else(|| shown(path), |span| format!("{}:{}", shown(path), span.start()))
}

fn style_of(severity: Severity) -> anstyle::Style {
    if severity == Severity::Error { RED } else { YELLOW }
}
