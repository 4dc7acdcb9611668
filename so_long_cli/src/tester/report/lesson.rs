//! All that a student needs to understand one failure, in plain text.

use so_long_core::lint::{self, Rule};
use so_long_core::text::printable;

use crate::output::decoded;
use crate::tester::cases::case::Input;
use crate::tester::cases::label::Label;
use crate::tester::judge::verdict::{CaseResult, Kind};

const MAX_LINES: usize = 24;
const MAX_COLUMNS: usize = 160;
pub(super) const MAX_CHARACTERS: usize = MAX_LINES * MAX_COLUMNS;

/// Returns the rule that the map breaks, if the verdict is about that.
pub(super) fn rule(verdict: &CaseResult) -> Option<Rule> {
    match verdict.case.label {
        Label::Invalid(rule) if !["leaks", "malloc"].contains(&verdict.group()) => rule,
        _ => None,
    }
}

pub(super) fn lesson(verdict: &CaseResult) -> String {
    let mut text = String::new();
    if let Some(bytes) = verdict.case.map() {
        let ending =
            if bytes.ends_with(b"\n") { "with a final newline" } else { "with no final newline" };
        text += &if bytes.is_empty() {
            "  The file is empty.\n".to_owned()
        } else {
            format!("  The map, {ending}:\n{}", quote(&decoded(bytes)))
        };
    }
    text += &match (rule(verdict), verdict.case.label) {
        (Some(rule), _) => {
            format!("  The rule, {rule}: {}\n{}", rule.summary(), place_of_fault(verdict, rule))
        }
        (None, Label::Invalid(None)) => {
            "  The rule: the program takes exactly one argument, a map file that it can read.\n"
                .into()
        }
        (None, Label::Valid) if ["valid", "paths"].contains(&verdict.group()) => {
            "  This map breaks no rule.\n".into()
        }
        _ => String::new(),
    };
    text.extend(verdict.details.iter().map(|detail| format!("  {}\n", printable(detail))));
    if !verdict.transcript.0.trim().is_empty() {
        text += &format!("  It printed:\n{}", quote(&verdict.transcript.0));
    } else if verdict.kind != Kind::Project {
        text += "  It printed nothing.\n";
    }
    text.extend(
        verdict.repeat.iter().map(|command| format!("  To repeat it: {}\n", printable(command))),
    );
    text
}

fn place_of_fault(verdict: &CaseResult, rule: Rule) -> String {
    let Input::File(path, bytes) = &verdict.case.input else { return String::new() };
    let report = lint::check_named(
        path,
        &so_long_core::Document::from_bytes(bytes.clone()),
        &lint::Settings::new(verdict.case.options.clone()),
    );
    let describe = |found: &lint::Diagnostic| {
        let place = found.span().map_or("Here".into(), |span| {
            format!("At line {}, column {}", span.start().line(), span.start().column())
        });
        format!("  {place}: {}\n", found.message())
    };
    report.diagnostics().iter().find(|found| found.rule() == rule).map(describe).unwrap_or_default()
}

fn quote(text: &str) -> String {
    let lines: Vec<&str> = text.split_terminator('\n').collect();
    let quoted = lines.iter().take(MAX_LINES).map(|line| {
        format!("    | {}\n", printable(&line.chars().take(MAX_COLUMNS).collect::<String>()))
    });
    quoted
        .chain(
            (lines.len() > MAX_LINES)
                .then(|| format!("    … and {} more lines\n", lines.len() - MAX_LINES)),
        )
        .collect()
}
