//! Which cases and checks a run has.

use std::path::Path;

use super::{allocations, hand_in, leaks};
use crate::args::test_program::Args;
use crate::output::Failure;
use crate::tester::judge::probe::Probe;
use crate::tester::process::binary::Binary;
use crate::tester::process::display::Display;

const GROUPS: [&str; 10] = [
    "valid",
    "invalid",
    "disputed",
    "arguments",
    "paths",
    "textures",
    "play",
    "leaks",
    "malloc",
    "project",
];

/// Returns whether `--only` lets a case run. The search for a case's leaks goes with that case.
pub(crate) fn is_wanted(args: &Args, name: &str) -> bool {
    let Some(text) = args.only.as_deref() else { return true };
    if text.split_once('/').is_some_and(|(group, _)| GROUPS.contains(&group)) {
        name.starts_with(text) || name.trim_start_matches("leaks/").starts_with(text)
    } else {
        name.contains(text)
    }
}

/// Returns whether `--only` may let some case of a group run.
pub(crate) fn may_be_wanted(args: &Args, group: &str) -> bool {
    let named = args.only.as_deref().and_then(|text| text.split_once('/')).map(|(named, _)| named);
    named.is_none_or(|named| named == group || named == "leaks" || !GROUPS.contains(&named))
}

/// Under `--all`, takes the current folder for the hand-in if it has a Makefile.
pub(crate) fn choose_hand_in(args: &mut Args, unasked: &mut Vec<String>) -> Result<(), Failure> {
    if args.project.is_some() {
        return Ok(());
    }
    if !args.all {
        unasked.push("the hand-in (--project)".to_owned());
    } else if hand_in::has_makefile(Path::new(".")) {
        args.project = Some(".".into());
    } else if args.program.is_some() {
        unasked.push("the hand-in (there is no Makefile in this folder)".to_owned());
    } else {
        return Err(Failure("there is no Makefile in this folder; name your program".into()));
    }
    Ok(())
}

/// Under `--all`, turns on each check that can run on this program. A check that was asked for by
/// its own flag, and cannot run, is an error. Returns the checks that are left out.
pub(crate) fn choose_checks(
    args: &mut Args,
    binary: &Binary,
    display: &Display,
) -> Result<Vec<String>, Failure> {
    let can_play = || {
        if display.is_private() {
            return Ok(());
        }
        let reason =
            "`--play` types keys, so it needs a private display; install Xvfb (the package xvfb)";
        Err(Failure(reason.into()))
    };
    let can_find_leaks = || leaks::admit(binary);
    let can_fail_allocations =
        || allocations::admit(binary).and_then(|()| Probe::build(binary).map(drop));
    let mut left_out = Vec::new();
    for (is_asked, what, flag, admit) in [
        (&mut args.play, "the game", "--play", &can_play as &dyn Fn() -> Result<(), Failure>),
        (&mut args.leaks, "leaks", "--leaks", &can_find_leaks),
        (&mut args.malloc, "failed allocations", "--malloc", &can_fail_allocations),
    ] {
        if *is_asked {
            admit()?;
        } else if !args.all {
            left_out.push(format!("{what} ({flag})"));
        } else if let Err(Failure(reason)) = admit() {
            left_out.push(format!("{what} ({reason})"));
        } else {
            *is_asked = true;
        }
    }
    Ok(left_out)
}
