//! Prints the verdicts, in each format.

use std::collections::HashSet;
use std::path::Path;

use serde::Serialize;
use so_long_core::lint::{self, Rule};
use so_long_core::text::printable;

use super::case::Input;
use super::label::Label;
use super::runner::Runner;
use super::verdict::{Kind, Status, Verdict};
use crate::args::test_program::Format;
use crate::output::{self, BLUE, BOLD, DIM, GREEN, RED, YELLOW, decoded, shown};
use crate::report::junit::{self, TestCase, TestResult};
use crate::report::{github, json};

const MAX_LINES: usize = 24;
const MAX_COLUMNS: usize = 160;

#[derive(Serialize)]
struct RunJson<'a> {
    version: u32,
    passed: bool,
    warnings: &'a [String],
    cases: Vec<CaseJson<'a>>,
}

#[derive(Serialize)]
struct CaseJson<'a> {
    name: &'a str,
    status: Status,
    behaviour: &'static str,
    message: &'a str,
    rule: Option<&'static str>,
    details: &'a [String],
    output: String,
    /// The command that repeats a failure. Other cases have none, since their files are not kept.
    command: Option<String>,
}

pub(super) fn render(
    format: Format,
    verdicts: &[Verdict],
    warnings: &[String],
    kept: Option<&Path>,
    runner: &Runner,
) -> String {
    let failures = || verdicts.iter().filter(|verdict| verdict.status == Status::Failed);
    match format {
        Format::Text => {
            // One lesson for each kind of mistake is enough.
            let mut taught = HashSet::new();
            let lessons = failures().filter(|verdict| {
                taught.insert((
                    rule(verdict),
                    &verdict.message,
                    verdict.kind == Kind::Memory && verdict.case.name.contains("play/"),
                ))
            });
            let lessons = lessons.map(|verdict| {
                format!(
                    "\n{RED}{}{RED:#}: {BOLD}{}{BOLD:#}\n{}",
                    printable(&verdict.case.name),
                    printable(&verdict.message),
                    lesson(verdict, runner)
                )
            });
            let warnings = warnings
                .iter()
                .map(|warning| format!("{YELLOW}warning{YELLOW:#}: {}\n", printable(warning)));
            verdicts
                .iter()
                .map(line)
                .chain(lessons)
                .chain(["\n".into()])
                .chain(warnings)
                .chain([summary(verdicts, kept)])
                .collect()
        }
        Format::Json => json::to_text(&RunJson {
            version: 1,
            passed: kept.is_none(),
            warnings,
            cases: verdicts.iter().map(|verdict| case_json(verdict, runner)).collect(),
        }),
        Format::Junit => {
            warnings.iter().for_each(|warning| output::warn(warning));
            junit::suite(
                "so_long test-program",
                &verdicts.iter().map(|verdict| test_case(verdict, runner)).collect::<Vec<_>>(),
            )
        }
        Format::Github => {
            let errors = failures().map(|verdict| {
                github::command(
                    "error",
                    &[("title", verdict.case.name.clone())],
                    &format!("{}\n{}", verdict.message, lesson(verdict, runner)),
                )
            });
            let warnings = warnings.iter().map(|warning| {
                github::command("warning", &[("title", "test-program".into())], warning)
            });
            errors.chain(warnings).chain([summary(verdicts, kept)]).collect()
        }
    }
}

fn rule(verdict: &Verdict) -> Option<Rule> {
    if let Label::Invalid(rule) = verdict.case.label {
        rule.filter(|_| verdict.kind != Kind::Memory)
    } else {
        None
    }
}

fn line(verdict: &Verdict) -> String {
    let (style, word) = match verdict.status {
        Status::Passed => (GREEN, "ok"),
        Status::Noted => (BLUE, "note"),
        Status::Skipped => (YELLOW, "skip"),
        Status::Failed => (RED, "FAIL"),
    };
    format!(
        "{style}{word:4}{style:#} {:46} {DIM}{}{DIM:#}\n",
        printable(&verdict.case.name),
        printable(&verdict.message)
    )
}

fn summary(verdicts: &[Verdict], kept: Option<&Path>) -> String {
    let tally = |status| verdicts.iter().filter(|verdict| verdict.status == status).count();
    let kept = kept
        .map(|folder| format!("The failing maps are kept in {}\n", shown(folder)))
        .unwrap_or_default();
    format!(
        "{kept}{BOLD}{} passed, {} failed, {} noted, {} skipped.{BOLD:#}\n",
        tally(Status::Passed),
        tally(Status::Failed),
        tally(Status::Noted),
        tally(Status::Skipped)
    )
}

/// Plain text, which every format can hold.
fn lesson(verdict: &Verdict, runner: &Runner) -> String {
    let mut text = String::new();
    if let Input::File(_, bytes) = &verdict.case.input {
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
        (None, Label::Valid) if !matches!(verdict.kind, Kind::Play | Kind::Memory) => {
            "  This map breaks no rule.\n".into()
        }
        _ => String::new(),
    };
    text.extend(verdict.details.iter().map(|detail| format!("  {}\n", printable(detail))));
    text += &if verdict.transcript.0.trim().is_empty() {
        "  It printed nothing.\n".to_owned()
    } else {
        format!("  It printed:\n{}", quote(&verdict.transcript.0))
    };
    text + &format!("  To repeat it: {}\n", printable(&command(verdict, runner)))
}

fn place_of_fault(verdict: &Verdict, rule: Rule) -> String {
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

fn command(verdict: &Verdict, runner: &Runner) -> String {
    let words =
        [runner.program.clone().into()].into_iter().chain(verdict.case.arguments(&runner.folder));
    let words: Vec<String> = words.map(|word| word.to_string_lossy().into_owned()).collect();
    let wrapper = if verdict.kind == Kind::Memory {
        "valgrind --leak-check=full --show-leak-kinds=all "
    } else {
        ""
    };
    format!("{wrapper}{}", shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default())
}

fn case_json<'a>(verdict: &'a Verdict, runner: &Runner) -> CaseJson<'a> {
    CaseJson {
        name: &verdict.case.name,
        status: verdict.status,
        behaviour: verdict.kind.name(),
        message: &verdict.message,
        rule: rule(verdict).map(Rule::name),
        details: &verdict.details,
        output: verdict.transcript.0.chars().take(MAX_LINES * MAX_COLUMNS).collect(),
        command: (verdict.status == Status::Failed).then(|| command(verdict, runner)),
    }
}

fn test_case(verdict: &Verdict, runner: &Runner) -> TestCase {
    let (result, details) = match verdict.status {
        Status::Passed => (TestResult::Passed, String::new()),
        Status::Noted => (TestResult::Passed, verdict.message.clone()),
        Status::Skipped => (TestResult::Skipped, verdict.message.clone()),
        Status::Failed => (
            TestResult::Failed {
                kind: verdict.kind.name().into(),
                message: verdict.message.clone(),
            },
            lesson(verdict, runner),
        ),
    };
    TestCase { name: verdict.case.name.clone(), result, details }
}
