//! Spells the settings that the library suggests as this program's flags.

use so_long_core::lint::{Diagnostic, Suggestion};

pub(super) fn help(found: &Diagnostic) -> Option<String> {
    let respell = |help: String, suggestion: &Suggestion| {
        help.replace(&format!("`{suggestion}`"), &format!("`{}`", flags(suggestion)))
    };
    Some(found.suggestions().iter().fold(found.help()?.to_owned(), respell))
}

fn flags(suggestion: &Suggestion) -> String {
    let flag = |(key, value): (&str, &str)| {
        let quote = if value.chars().all(|c| c.is_ascii_alphanumeric()) { "" } else { "'" };
        format!("--{key} {quote}{value}{quote}")
    };
    suggestion.settings().map(flag).collect::<Vec<_>>().join(" ")
}
