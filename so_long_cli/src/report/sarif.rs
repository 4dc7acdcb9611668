//! SARIF 2.1.0, for code scanning services.

use std::path::Path;

use serde_json::{Value, json};
use so_long_core::lint::{Level, Rule};

use super::json::{MAX_RELATED, to_text};
use super::{FileReport, Finding};

pub(super) fn render(files: &[FileReport]) -> String {
    let results =
        files.iter().flat_map(|file| file.shown().map(move |finding| result(file, finding)));
    to_text(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "so_long",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Rule::all().map(descriptor).collect::<Vec<_>>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
        }],
    }))
}

fn descriptor(rule: Rule) -> Value {
    let level = rule.default_level();
    json!({
        "id": rule.name(),
        "shortDescription": message(rule.summary()),
        "fullDescription": message(rule.reason()),
        "defaultConfiguration": {
            "enabled": level != Level::Off,
            "level": if level == Level::Error { "error" } else { "warning" },
        },
    })
}

fn result(file: &FileReport, finding: &Finding) -> Value {
    let found = &finding.diagnostic;
    let location = |label: usize| {
        let mut physical = json!({"artifactLocation": {"uri": uri(file.path_of(finding, label))}});
        if let Some(span) = found.labels().get(label).and_then(|label| label.span()) {
            physical["region"] = json!({
                "startLine": span.start().line(),
                "startColumn": span.start().column(),
                "endLine": span.end().line(),
                "endColumn": span.end().column(),
            });
        }
        json!({"id": label, "physicalLocation": physical})
    };
    json!({
        "ruleId": found.rule().name(),
        "ruleIndex": Rule::all().position(|rule| rule == found.rule()),
        "level": found.severity().name(),
        "message": message(&found.to_string()),
        "locations": [location(0)],
        "relatedLocations": (1..found.labels().len()).take(MAX_RELATED).map(location).collect::<Vec<_>>(),
    })
}

/// In a SARIF message, single braces mark placeholders.
fn message(text: &str) -> Value {
    json!({"text": text.replace('{', "{{").replace('}', "}}")})
}

/// An RFC 3986 reference, percent-encoded byte by byte.
fn uri(path: &Path) -> String {
    let mut uri = String::from(match (path.is_absolute(), cfg!(windows)) {
        (false, _) => "",
        (true, false) => "file://",
        (true, true) => "file:///",
    });
    for (index, &byte) in path.as_os_str().as_encoded_bytes().iter().enumerate() {
        match byte {
            b'\\' if cfg!(windows) => uri.push('/'),
            b':' if cfg!(windows) && index == 1 => uri.push(':'),
            _ if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) => uri.push(byte.into()),
            _ => uri += &format!("%{byte:02X}"),
        }
    }
    uri
}
