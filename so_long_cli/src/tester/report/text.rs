//! The report for a terminal: short where all is well, and ordered by what to fix first.

use so_long_core::text::{count, printable};

use super::causes::causes;
use super::lesson::lesson;
use super::{Report, grouped};
use crate::output::{BLUE, BOLD, DIM, GREEN, RED, YELLOW, shown};
use crate::tester::judge::verdict::{CaseResult, Status};

const STATUSES: [(Status, &str); 4] = [
    (Status::Passed, "passed"),
    (Status::Failed, "failed"),
    (Status::Noted, "noted"),
    (Status::Skipped, "skipped"),
];
const MAX_NAMES: usize = 6;

pub(super) fn facts(facts: &[String]) -> String {
    facts.iter().map(|fact| format!("{DIM}{fact}{DIM:#}\n")).collect()
}

/// Returns a line for each group, or for each case.
pub(super) fn results(verdicts: &[CaseResult], is_verbose: bool) -> String {
    if is_verbose {
        return verdicts
            .iter()
            .map(|verdict| line(verdict.status, &verdict.name(), &verdict.message))
            .collect();
    }
    grouped(verdicts, CaseResult::group).iter().map(|group| group_line(group)).collect()
}

/// Returns what follows the results: the notes, the causes of the failures, and the sum.
pub(super) fn ending(report: &Report, is_verbose: bool) -> String {
    let having = |status| report.verdicts.iter().filter(move |verdict| verdict.status == status);
    let mut text = String::new();
    if !is_verbose {
        let notes = grouped(having(Status::Noted), |verdict| &verdict.message);
        text.extend((!notes.is_empty()).then_some('\n'));
        text.extend(
            notes.iter().map(|same| line(Status::Noted, &first_name(same), &same[0].message)),
        );
    }
    let causes = causes(&report.verdicts);
    for (same, number) in causes.iter().zip(1..) {
        text += &format!(
            "\n{RED}{number}. {}{RED:#}: {BOLD}{}{BOLD:#}\n{}",
            printable(&same[0].name()),
            printable(&same[0].message),
            explain(same)
        );
    }
    text.push('\n');
    text.extend(
        report
            .warnings
            .iter()
            .map(|warning| format!("{YELLOW}warning{YELLOW:#}: {}\n", printable(warning))),
    );
    if let Some(worst) = causes.first() {
        let place =
            worst[0].place.as_ref().map(|place| format!(", in {place}")).unwrap_or_default();
        let advice = format!("{}: {}{place}", first_name(worst), worst[0].message);
        text += &format!("{BOLD}Fix first{BOLD:#}: {}\n", printable(&advice));
    }
    let skipped = grouped(having(Status::Skipped), |verdict| &verdict.message);
    let skipped = skipped.iter().map(|same| format!("{}: {}", first_name(same), same[0].message));
    let unasked = (!report.unasked.is_empty()).then(|| report.unasked.join(", "));
    text.extend(
        skipped
            .chain(unasked)
            .map(|what| format!("{YELLOW}Not tested{YELLOW:#}: {}\n", printable(&what))),
    );
    text + &summary(report)
}

/// Returns the lesson of the first, and the names of the others.
pub(super) fn explain(same: &[&CaseResult]) -> String {
    let names: Vec<String> =
        same[1..].iter().take(MAX_NAMES).map(|verdict| verdict.name()).collect();
    let more = same.len() - 1 - names.len();
    let more = if more > 0 { format!(", and {more} more") } else { String::new() };
    let others = format!("  The same in {}{more}\n", printable(&names.join(", ")));
    lesson(same[0]) + if names.is_empty() { "" } else { &others }
}

pub(super) fn summary(report: &Report) -> String {
    let tally = STATUSES.map(|(status, word)| {
        format!(
            "{} {word}",
            report.verdicts.iter().filter(|verdict| verdict.status == status).count()
        )
    });
    let kept =
        report.kept.as_ref().map(|folder| format!("What failed is kept in {}\n", shown(folder)));
    let screenshot = report
        .screenshot
        .as_ref()
        .map(|file| format!("A screenshot of the game is in {}\n", shown(file)));
    let files = String::from_iter(screenshot.into_iter().chain(kept));
    format!("{files}{BOLD}{}.{BOLD:#}\n", tally.join(", "))
}

fn first_name(same: &[&CaseResult]) -> String {
    let others = if same.len() > 1 {
        format!(" and {}", count(same.len() - 1, "other"))
    } else {
        String::new()
    };
    format!("{}{others}", same[0].name())
}

fn group_line(group: &[&CaseResult]) -> String {
    let tally = |status| group.iter().filter(|verdict| verdict.status == status).count();
    let mut worst = [Status::Failed, Status::Passed, Status::Noted]
        .into_iter()
        .find(|&status| tally(status) > 0);
    if worst != Some(Status::Failed) && group.iter().any(|verdict| verdict.leaves_game_unplayed()) {
        worst = None;
    }
    let present = STATUSES.into_iter().filter(|&(status, _)| tally(status) > 0);
    let counts: Vec<String> =
        present.map(|(status, word)| format!("{} {word}", tally(status))).collect();
    line(
        worst.unwrap_or(Status::Skipped),
        &group[0].with_program(group[0].group()),
        &counts.join(", "),
    )
}

fn line(status: Status, name: &str, message: &str) -> String {
    let (style, word) = match status {
        Status::Passed => (GREEN, "ok"),
        Status::Noted => (BLUE, "note"),
        Status::Skipped => (YELLOW, "skip"),
        Status::Failed => (RED, "FAIL"),
    };
    format!("{style}{word:4}{style:#} {:38} {DIM}{}{DIM:#}\n", printable(name), printable(message))
}
