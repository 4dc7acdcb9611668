//! JUnit XML, which CI servers show as test results.

use so_long_core::lint::Severity;
use so_long_core::text::printable;

use super::{FileReport, Finding, place};
use crate::output::shown;

pub(crate) struct TestCase {
    pub(crate) name: String,
    pub(crate) result: TestResult,
    pub(crate) details: String,
}

pub(crate) enum TestResult {
    Passed,
    Failed {
        kind: String,
        message: String,
    },
    #[cfg_attr(not(any(target_os = "linux", target_os = "macos")), expect(dead_code))]
    Skipped,
}

pub(super) fn render(files: &[FileReport]) -> String {
    let case = |file: &FileReport| {
        let line = |finding: &Finding| {
            let found = &finding.diagnostic;
            format!(
                "{}: {}[{}]: {found}\n",
                place(file.path_of(finding, 0), found.span()),
                found.severity().name(),
                found.rule()
            )
        };
        let worst = file
            .shown()
            .map(|finding| &finding.diagnostic)
            .min_by_key(|found| found.severity() != Severity::Error);
        let result = match worst.filter(|_| !file.passed) {
            Some(found) => TestResult::Failed {
                kind: found.rule().to_string(),
                message: found.message().to_owned(),
            },
            None => TestResult::Passed,
        };
        TestCase { name: shown(&file.path), result, details: file.shown().map(line).collect() }
    };
    suite("so_long lint", &files.iter().map(case).collect::<Vec<_>>())
}

pub(crate) fn suite(name: &str, cases: &[TestCase]) -> String {
    let failures =
        cases.iter().filter(|case| matches!(case.result, TestResult::Failed { .. })).count();
    let skipped = cases.iter().filter(|case| matches!(case.result, TestResult::Skipped)).count();
    let totals =
        format!(r#"name="{name}" tests="{}" failures="{failures}" errors="0""#, cases.len());
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  <testsuite {totals} skipped=\"{skipped}\">\n"
    );
    for case in cases {
        let details = case.details.lines().map(escape).collect::<Vec<_>>().join("\n");
        let body = match &case.result {
            TestResult::Failed { kind, message } => format!(
                r#"<failure type="{}" message="{}">{details}</failure>"#,
                escape(kind),
                escape(message)
            ),
            TestResult::Skipped => format!(r#"<skipped message="{details}"/>"#),
            TestResult::Passed if details.is_empty() => String::new(),
            TestResult::Passed => format!("<system-out>{details}</system-out>"),
        };
        xml += &format!(
            "    <testcase classname=\"{name}\" name=\"{}\">{body}</testcase>\n",
            escape(&case.name)
        );
    }
    xml + "  </testsuite>\n</testsuites>\n"
}

/// XML has no way at all to hold most control characters.
fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
