//! `path:line:column: severity[rule]: message`, as editors and `grep` expect.

use super::{FileReport, place, style_of};
use crate::output::BOLD;

pub(super) fn render(files: &[FileReport]) -> String {
    let mut text = String::new();
    for file in files {
        for finding in file.shown() {
            let found = &finding.diagnostic;
            let (place, style) =
                (place(file.path_of(finding, 0), found.span()), style_of(found.severity()));
            text += &format!(
                "{BOLD}{place}{BOLD:#}: {style}{}[{}]{style:#}: {finding}\n",
                found.severity().name(),
                found.rule()
            );
        }
    }
    text
}
