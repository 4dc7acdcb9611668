//! Prints the verdicts, in each format.

mod causes;
mod lesson;
mod text;

use std::path::PathBuf;

use serde::Serialize;
use so_long_core::lint::Rule;

use crate::args::test_program::{Args, Format};
use crate::output::{self, Failure};
use crate::report::junit::{self, TestCase, TestResult};
use crate::report::{github, json};
use crate::tester::checks::hand_in::BUILD;
use crate::tester::checks::selection::is_wanted;
use crate::tester::judge::verdict::{CaseResult, Status};
use lesson::{lesson, rule};

#[derive(Default)]
pub(super) struct Report {
    /// What calibration found, in sentences.
    pub(super) learnt: Vec<String>,
    pub(super) verdicts: Vec<CaseResult>,
    pub(super) warnings: Vec<String>,
    /// The checks whose flags were not given, or that `--all` could not run.
    pub(super) unasked: Vec<String>,
    pub(super) screenshot: Option<PathBuf>,
    /// The folder with the files of the failures.
    pub(super) kept: Option<PathBuf>,
    pub(super) has_passed: bool,
}

impl Report {
    /// Adds facts about the program. As text, they are printed at once.
    pub(super) fn add_learnt(&mut self, facts: Vec<String>, args: &Args) -> Result<(), Failure> {
        if args.format == Format::Text {
            output::print(&text::facts(&facts))?;
        }
        self.learnt.extend(facts);
        Ok(())
    }

    /// Adds the wanted verdicts of one kind of check. As text, they are printed at once.
    pub(super) fn add_verdicts(
        &mut self,
        mut verdicts: Vec<CaseResult>,
        args: &Args,
    ) -> Result<(), Failure> {
        // A build that failed is shown, since it is why nothing else ran.
        verdicts.retain(|verdict| {
            is_wanted(args, &verdict.case.name)
                || verdict.status != Status::Passed && verdict.case.name == BUILD
        });
        if args.format == Format::Text {
            output::print(&text::results(&verdicts, args.verbose))?;
        }
        self.verdicts.extend(verdicts);
        Ok(())
    }
}

#[derive(Serialize)]
struct RunJson<'a> {
    version: u32,
    passed: bool,
    calibration: &'a [String],
    warnings: &'a [String],
    not_tested: &'a [String],
    screenshot: Option<String>,
    cases: Vec<CaseJson<'a>>,
}

#[derive(Serialize)]
struct CaseJson<'a> {
    name: String,
    status: Status,
    behaviour: &'static str,
    message: &'a str,
    rule: Option<&'static str>,
    details: &'a [String],
    output: String,
    /// The command that repeats a failure. Other cases have none, since their files are not kept.
    command: Option<&'a str>,
}

/// Returns the report, or of a text what has not been printed yet.
pub(super) fn render(report: &Report, args: &Args) -> String {
    let Report { verdicts, warnings, .. } = report;
    match args.format {
        Format::Text => text::ending(report, args.verbose),
        Format::Json => json::to_text(&RunJson {
            version: 1,
            passed: report.has_passed,
            calibration: &report.learnt,
            warnings,
            not_tested: &report.unasked,
            screenshot: report.screenshot.as_deref().map(output::path_text),
            cases: verdicts.iter().map(case_json).collect(),
        }),
        Format::Junit => {
            for warning in warnings.iter() {
                output::warn(warning);
            }
            junit::suite(
                "so_long test-program",
                &verdicts.iter().map(test_case).collect::<Vec<_>>(),
            )
        }
        Format::Github => {
            let errors = causes::causes(verdicts).into_iter().map(|same| {
                let message = format!("{}\n{}", same[0].message, text::explain(&same));
                github::command("error", &[("title", same[0].name())], &message)
            });
            let warnings = warnings.iter().map(|warning| {
                github::command("warning", &[("title", "test-program".into())], warning)
            });
            errors.chain(warnings).chain([text::summary(report)]).collect()
        }
    }
}

/// Groups by a key, in the order in which each first comes.
fn grouped<'a, Key: PartialEq>(
    verdicts: impl IntoIterator<Item = &'a CaseResult>,
    key: impl Fn(&'a CaseResult) -> Key,
) -> Vec<Vec<&'a CaseResult>> {
    let mut groups: Vec<(Key, Vec<&CaseResult>)> = Vec::new();
    for verdict in verdicts {
        let key = key(verdict);
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, group)) => group.push(verdict),
            None => groups.push((key, vec![verdict])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

fn case_json(verdict: &CaseResult) -> CaseJson<'_> {
    CaseJson {
        name: verdict.name(),
        status: verdict.status,
        behaviour: verdict.kind.name(),
        message: &verdict.message,
        rule: rule(verdict).map(Rule::name),
        details: &verdict.details,
        output: verdict.transcript.0.chars().take(lesson::MAX_CHARACTERS).collect(),
        command: if verdict.has_failed() { verdict.repeat.as_deref() } else { None },
    }
}

fn test_case(verdict: &CaseResult) -> TestCase {
    let (result, details) = match verdict.status {
        Status::Passed => (TestResult::Passed, String::new()),
        Status::Noted => (TestResult::Passed, verdict.message.clone()),
        Status::Skipped => (TestResult::Skipped, verdict.message.clone()),
        Status::Failed => (
            TestResult::Failed {
                kind: verdict.kind.name().into(),
                message: verdict.message.clone(),
            },
            lesson(verdict),
        ),
    };
    TestCase { name: verdict.name(), result, details }
}
