//! GitHub Actions workflow commands, which become annotations.
//!
//! GitHub keeps only ten annotations of a level for each step, and its log shows nothing of a
//! command but the message. So each message starts with its place.

use so_long_core::text::printable;

use super::{FileReport, place};
use crate::output::{Unchecked, path_text};

pub(super) fn render(files: &[FileReport], unchecked: &[Unchecked]) -> String {
    let mut text = String::new();
    for file in files {
        for finding in file.shown() {
            let found = &finding.diagnostic;
            let mut properties = vec![("file", path_text(file.file_of(finding, 0)))];
            if let Some(span) = found.span() {
                let (start, end) = (span.start(), span.end());
                properties.extend([
                    ("line", start.line().to_string()),
                    ("endLine", end.line().to_string()),
                ]);
                // GitHub takes columns only within one line, and its end is inclusive.
                if start.line() == end.line() {
                    let last = (end.column() - 1).max(start.column());
                    properties.extend([
                        ("col", start.column().to_string()),
                        ("endColumn", last.to_string()),
                    ]);
                }
            }
            properties.push(("title", found.rule().to_string()));
            let message = format!(
                "{}: {finding} [{}]",
                place(file.file_of(finding, 0), found.span()),
                found.rule()
            );
            text += &command(found.severity().name(), &properties, &message);
        }
    }
    for Unchecked { path, failure } in unchecked {
        text += &command(
            "error",
            &[("file", path_text(path)), ("title", "so_long lint".into())],
            &failure.0,
        );
    }
    text
}

pub(crate) fn command(name: &str, properties: &[(&str, String)], message: &str) -> String {
    let property = |(key, value): &(&str, String)| {
        format!("{key}={}", escape(value).replace(':', "%3A").replace(',', "%2C"))
    };
    format!(
        "::{name} {}::{}\n",
        properties.iter().map(property).collect::<Vec<_>>().join(","),
        escape(message)
    )
}

fn escape(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}
