//! Sorts the failures into causes: those that one change would mend.

use so_long_core::lint::Rule;

use super::grouped;
use super::lesson::rule;
use crate::tester::cases::label::Label;
use crate::tester::checks::hand_in::BUILD;
use crate::tester::judge::verdict::{CaseResult, Kind, without_specifics};

#[derive(PartialEq)]
enum Cause<'a> {
    /// The program does not check this rule, so it goes on with the map or dies of it.
    Unchecked(Rule),
    CrashIn(&'a str),
    /// The verdict, the place in the student's code, and the program's own reason.
    Alike(&'a str, Option<String>, Option<String>),
}

/// Returns the failures of each cause, with the worst cause and the worst failure first.
pub(super) fn causes(verdicts: &[CaseResult]) -> Vec<Vec<&CaseResult>> {
    let failures = Vec::from_iter(verdicts.iter().filter(|verdict| verdict.has_failed()));
    let mut causes = grouped(failures.iter().copied(), |verdict| {
        (verdict.is_of_bonus, cause_of(verdict, &failures))
    });
    for same in &mut causes {
        same.sort_by_key(|verdict| rank(verdict));
    }
    causes.sort_by_key(|same| rank(same[0]));
    causes
}

fn cause_of<'a>(verdict: &'a CaseResult, failures: &[&CaseResult]) -> Cause<'a> {
    let unchecked = unchecked_rule(verdict);
    if verdict.kind == Kind::Crash
        && verdict.group() != "malloc"
        && let Some(place) = verdict.place.as_ref().filter(|place| !place.function.is_empty())
    {
        let crashes_there = |other: &&&CaseResult| {
            other.kind == Kind::Crash
                && other.place.as_ref().is_some_and(|other| other.is_in_same_function(place))
        };
        // A fill runs off the map for want of any check. Any other function that crashes on maps
        // of several kinds is itself at fault.
        let mut others = failures.iter().filter(crashes_there);
        let is_for_one_rule = others.all(|other| unchecked_rule(other) == unchecked);
        if unchecked.is_none() || !(verdict.is_in_recursion || is_for_one_rule) {
            return Cause::CrashIn(&place.function);
        }
    }
    if let Some(rule) = unchecked {
        return Cause::Unchecked(rule);
    }
    let mut reason = None;
    if verdict.kind == Kind::Refused && verdict.case.label == Label::Valid {
        reason = verdict.transcript.error().and_then(|error| error.message).map(without_specifics);
    }
    Cause::Alike(&verdict.message, verdict.place.as_ref().map(ToString::to_string), reason)
}

/// Returns the rule of a bad map in which the program found no fault. The two path rules count as one.
fn unchecked_rule(verdict: &CaseResult) -> Option<Rule> {
    let has_gone_on = matches!(verdict.kind, Kind::Accepted | Kind::Crash | Kind::Hang);
    if !has_gone_on || verdict.transcript.error().is_some() {
        return None;
    }
    let rule = rule(verdict)?;
    Some(if rule == Rule::UnreachableExit { Rule::UnreachableCollectible } else { rule })
}

/// Ranks a failure. The one that would end an evaluation soonest gets the lowest number.
fn rank(verdict: &CaseResult) -> u8 {
    match verdict.kind {
        Kind::Project if verdict.case.name == BUILD => 0,
        Kind::Project => 3,
        Kind::Crash | Kind::Hang if verdict.group() == "malloc" => 5,
        Kind::Crash => 1,
        Kind::Hang => 2,
        Kind::Play if verdict.case.name == "play/keys" => 3,
        Kind::Play => 7,
        Kind::Memory => 8,
        _ if verdict.case.label == Label::Valid => 4,
        Kind::Accepted => 6,
        _ => 9,
    }
}
