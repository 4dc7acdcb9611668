//! `test-program` on stand-in programs, each with one planted fault.

#![cfg(any(target_os = "linux", target_os = "macos"))]
#![allow(clippy::unwrap_used, reason = "test helpers")]

mod support;

use std::collections::BTreeSet;
use std::process::Command;

use support::{BINARY, OPEN, Project, Run, VALID, finish};

fn build(flags: &str) -> Project {
    let project = Project::with(&[]);
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/stand_in.c");
    assert!(
        Command::new("cc")
            .args(["-g", source, "-o"])
            .arg(project.path("game"))
            .args(flags.split_whitespace())
            .status()
            .unwrap()
            .success()
    );
    project
}

/// Without `tools`, neither Xvfb nor valgrind is found.
fn test(project: &Project, arguments: &str, tools: bool) -> Run {
    let mut command = project.command(
        &["test-program"].into_iter().chain(arguments.split_whitespace()).collect::<Vec<_>>(),
    );
    command.env("TMPDIR", project.path(""));
    if !tools {
        command.env("PATH", project.path(""));
    }
    finish(command, b"")
}

/// The `field` of each case with this status.
fn having(run: &Run, status: &str, field: &str) -> Vec<String> {
    let cases = run.json()["cases"].as_array().unwrap().clone();
    let values: BTreeSet<_> = cases
        .iter()
        .filter(|case| case["status"] == status)
        .map(|case| case[field].as_str().unwrap().to_owned())
        .collect();
    values.into_iter().collect()
}

#[test]
fn a_correct_program_passes() {
    let project = build("");
    project.write("mine/good.ber", VALID);
    project.write("mine/bad.ber", OPEN);
    let run = test(&project, "game --maps mine --strict --format json", false);
    let passed = having(&run, "passed", "name");
    assert!(
        run.code == 0 && passed.len() >= 150 && passed.contains(&"invalid/own/mine/bad.ber".into()),
        "{run:?}"
    );
    assert_eq!(having(&run, "noted", "behaviour"), ["accepted", "refused"]);
}

#[test]
fn each_kind_of_fault_is_told_apart() {
    for (bug, only, behaviour) in [
        ("SILENT", "no-exit", "silent-exit"),
        ("NO_MESSAGE", "no-exit", "no-message"),
        ("CRASH_AFTER_ERROR", "crlf", "crash"),
        ("NO_EXIT", "no-exit", "error-without-exit"),
        ("HANG", "no-exit", "hang"),
        ("EXTENSION", "name-", "accepted"),
        ("FINAL_NEWLINE", "final-newline", "refused"),
        ("BLANK_LINE", "blank-line", "accepted"),
        ("DIAGONAL", "diagonal", "accepted"),
        ("LAST_BYTE", "last-byte", "accepted"),
    ] {
        let run = test(
            &build(&format!("-DBUG_{bug}")),
            &format!("./game --only {only} --timeout 1 --format json"),
            false,
        );
        assert_eq!(
            (run.code, having(&run, "failed", "behaviour")),
            (1, vec![behaviour.into()]),
            "{bug}"
        );
    }
}

#[test]
fn a_loose_error_line_is_one_warning_unless_strict() {
    let project = build("-DBUG_LOOSE_LINE");
    let (lenient, strict) = (
        test(&project, "./game --only open- --timeout 1", false),
        test(&project, "./game --only open- --timeout 1 --strict --format junit", false),
    );
    assert_eq!((lenient.code, lenient.out.matches("warning:").count(), strict.code), (0, 1, 1));
    assert!(
        roxmltree::Document::parse(&strict.out)
            .unwrap()
            .descendants()
            .any(|node| node.has_tag_name("failure"))
    );
}

#[test]
fn a_failure_shows_the_map_the_rule_the_output_and_a_command() {
    let project = build("-DBUG_CRASH_AFTER_ERROR");
    let out = test(&project, "./game --only two-players-in-a-row --timeout 1", false).out;
    assert!(
        ["| 1PP0CE1", "ber/duplicate-player", "| wrong pieces", "SIGABRT"]
            .iter()
            .all(|part| out.contains(part)),
        "{out}"
    );
    let kept = out.lines().find_map(|line| line.strip_prefix("  To repeat it: ./game ")).unwrap();
    assert!(std::fs::read_to_string(kept.trim_matches('\'')).unwrap().contains("1PP0CE1"));
}

#[test]
fn what_cannot_be_run_or_told_exits_2() {
    let project = build("-DBUG_ONE_MESSAGE");
    for (arguments, cause) in [
        ("./game --leaks", "valgrind"),
        ("./game --play", "Xvfb"),
        ("./gone", "no such program"),
        ("./game --only zzz", "--only"),
    ] {
        let run = test(&project, arguments, false);
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
    }
    if cfg!(target_os = "linux") {
        let run = test(&project, "./game", false);
        assert!(run.code == 2 && run.err.contains("nothing can be told"), "{run:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_a_failure_to_open_the_window_is_acceptance() {
    assert_eq!(test(&Project::with(&[]), BINARY, false).code, 0);
}

#[test]
fn exported_cases_have_the_linter_s_verdict() {
    let project = Project::with(&[]);
    assert_eq!(test(&project, "--export cases --dialect bonus --seed 5", false).code, 0);
    for verdict in ["valid", "invalid"] {
        assert_eq!(
            project.run(&format!("lint cases/{verdict} --dialect bonus --expect {verdict}")).code,
            0
        );
    }
}

#[test]
#[ignore = "needs Xvfb, valgrind and the X11 headers"]
fn games_are_played_and_each_fault_in_play_is_caught() {
    let ours = test(&Project::with(&[]), &format!("{BINARY} --play --format json"), true);
    assert_eq!(
        (ours.code, having(&ours, "skipped", "name").len()),
        (0, 0),
        "{:?}",
        having(&ours, "failed", "name")
    );
    let played = |flags: &str| {
        having(
            &test(
                &build(&format!("-DWINDOW {flags} -lX11")),
                "./game --play --only play/ --format json",
                true,
            ),
            "failed",
            "name",
        )
        .join(" ")
        .replace("play/", "")
    };
    for (flags, failures) in [
        ("", ""),
        ("-DBUG_NO_COUNT", "move-count"),
        ("-DBUG_COUNTS_BUMPS", "wall-down wall-left wall-right wall-up"),
        ("-DBUG_WALKS_THROUGH -DBUG_NO_CLOSE", "close-button wall-left"),
        ("-DBUG_OPEN_EXIT -DBUG_ESCAPE_CRASH", "escape locked-exit"),
        ("-DBUG_ERASES_EXIT", "locked-exit"),
        ("-DBUG_NEVER_WINS", "win"),
    ] {
        assert_eq!(played(flags), failures, "{flags}");
    }
}

#[test]
#[ignore = "needs Xvfb, valgrind and the X11 headers"]
fn leaks_are_found_in_the_program_s_own_code() {
    let clean = test(
        &build("-DWINDOW -lX11"),
        "./game --leaks --play --strict --only win --format json",
        true,
    );
    assert!(
        clean.code == 0 && having(&clean, "passed", "name").contains(&"leaks/play/win".into()),
        "{clean:?}"
    );
    let leaky = test(&build("-DBUG_LEAK"), "./game --leaks --only no-exit", true);
    assert!(
        leaky.code == 1
            && leaky.out.contains("64 bytes")
            && leaky.out.contains("refuse (stand_in.c:"),
        "{leaky:?}"
    );
}
