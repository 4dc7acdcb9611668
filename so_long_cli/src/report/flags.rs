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
        if value.chars().all(char::is_alphanumeric) {
            return format!("--{key} {value}");
        }
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        format!("--{key}{joint}'{}'", value.replace('\'', r"'\''"))
    };
    suggestion.settings().map(flag).collect::<Vec<_>>().join(" ")
}
