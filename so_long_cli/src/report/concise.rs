//! `path:line:column: severity[rule]: message`, as editors and `grep` expect.

use so_long_core::lint::Severity;

use super::{FileReport, Finding, place, style_of};
use crate::output::BOLD;

pub(super) fn render(files: &[FileReport]) -> String {
    files.iter().flat_map(|file| file.shown().map(move |finding| line(file, finding))).collect()
}

/// Returns one indented line for each file that has an error.
pub(crate) fn first_errors(files: &[FileReport]) -> String {
    let first = |file: &FileReport| {
        let error =
            file.shown().find(|finding| finding.diagnostic.severity() == Severity::Error)?;
        Some(format!("  {}", line(file, error)))
    };
    files.iter().filter_map(first).collect()
}

fn line(file: &FileReport, finding: &Finding) -> String {
    let found = &finding.diagnostic;
    let place = place(file.path_of(finding, 0), found.span());
    let style = style_of(found.severity());
    format!(
        "{BOLD}{place}{BOLD:#}: {style}{}[{}]{style:#}: {finding}\n",
        found.severity().name(),
        found.rule()
    )
}
