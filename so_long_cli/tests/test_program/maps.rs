//! Maps, paths and arguments.

use super::{build, failures, having, test, tested};
use crate::support::{OPEN, Project, VALID};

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
        ("--project .", "no Makefile"),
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
    assert_eq!(test(&Project::with(&[]), crate::support::BINARY, false).code, 0);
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
fn a_habit_about_line_ends_is_one_failure_and_hides_no_other() {
    for (habit, failure) in [
        ("NEEDS_NEWLINE", "no-final-newline"),
        ("FINAL_NEWLINE", "final-newline"),
        ("NEEDS_CRLF", "lf-line-ends"),
    ] {
        let run = tested(&format!("-DBUG_{habit}"), "--only valid/", false);
        let failed = having(&run, "failed", "name");
        assert!(failed.contains(&format!("valid/{failure}")), "{habit}: {failed:?}");
        // Reading CRLF blindly drops the last character of each row, which hides a few faults.
        assert!(
            failed.iter().filter(|name| name.starts_with("valid/")).count() == 1,
            "{habit}: {failed:?}"
        );
        assert_eq!(having(&run, "skipped", "name"), [""; 0], "{habit}");
    }
    let run = tested("-DBUG_NEEDS_CRLF -DBUG_NO_PATH_CHECK", "--only walled", false);
    assert_eq!(
        having(&run, "failed", "rule"),
        ["ber/unreachable-collectible", "ber/unreachable-exit"]
    );
    assert!(run.json()["calibration"][0].as_str().unwrap().contains("CRLF"));
}

#[test]
fn a_refusal_for_another_reason_is_no_pass() {
    let run = tested("-DBUG_NARROW_MAPS_ONLY", "--only invalid/exit-", false);
    assert_eq!(having(&run, "passed", "name"), ["invalid/exit-below-a-wall"]);
    assert!(having(&run, "skipped", "name").contains(&"invalid/exit-walled-off".into()));
    let run = tested("-DBUG_NARROW_MAPS_ONLY", "--only exit-walled-off", false);
    assert!(run.code == 2 && run.json()["passed"] == false, "{run:?}");
}

#[test]
fn a_game_that_needs_an_enemy_gets_one_in_every_map() {
    for letters in ["", "--enemies MTH"] {
        let flags = "-DLETTERS -DHABIT_NEEDS_ENEMY -DBUG_NO_PATH_CHECK";
        let run = tested(flags, &format!("--only o {letters}"), false);
        assert_eq!(
            having(&run, "failed", "rule"),
            ["ber/unreachable-collectible", "ber/unreachable-exit"]
        );
        assert!(having(&run, "noted", "name").contains(&"valid/no-enemy".into()));
        assert_eq!(having(&run, "skipped", "name"), [""; 0]);
    }
}

#[test]
fn an_enemy_s_letter_in_a_mandatory_game_is_a_note() {
    let run = tested("-DLETTERS", "--only disputed/letter-", false);
    assert_eq!(having(&run, "noted", "name"), ["disputed/letter-M", "disputed/letter-T"]);
}

#[test]
fn a_group_s_name_matches_from_the_start_and_two_bugs_are_two_causes() {
    // The usual temporary folder has a dot in its name.
    let scratch = tempfile::Builder::new().prefix("cases").tempdir().unwrap();
    let project = build("-DBUG_NEEDS_FLOOR -DBUG_FIRST_DOT");
    let mut command = project.command(&["test-program", "./game", "--only", "valid/"]);
    command.env("TMPDIR", scratch.path()).env("PATH", "");
    let out = super::finish(command, b"").out;
    assert!(!out.contains("invalid") && !out.contains("\n3. "), "{out}");
    assert!(
        out.contains("that has no floor tile") && out.contains("for the dots in its path"),
        "{out}"
    );
}

#[test]
#[ignore = "needs addr2line"]
fn a_missing_check_is_one_cause_wherever_the_fill_dies() {
    let project = build("-DWINDOW -DBUG_NO_BORDER_CHECK -lX11");
    let out = test(&project, "./game --only invalid/open-", true).out;
    assert!(out.contains("calls deep") && out.contains("\n1. ") && !out.contains("\n2. "), "{out}");
}

#[test]
fn all_says_what_this_machine_could_not_run() {
    let run = tested("", "--all --only no-exit", false);
    let reasons = run.json()["not_tested"].to_string();
    assert_eq!(run.code, 0);
    assert!(
        ["Xvfb", "valgrind", "Makefile"].iter().all(|word| reasons.contains(word)),
        "{reasons}"
    );
}

#[test]
fn a_crash_that_does_not_come_again_is_only_noted() {
    let project = build("-DBUG_FLAKY");
    project.write("unlucky", "");
    let run = test(&project, "./game --only no-exit --format json", false);
    assert_eq!((run.code, having(&run, "noted", "name")), (0, vec!["invalid/no-exit".into()]));
}

#[test]
fn paths_textures_and_width_are_tried_without_touching_the_student_s_folder() {
    for (flags, only, failed) in [
        ("", "paths/", ""),
        ("", "textures/", ""),
        ("-DBUG_FIRST_DOT", "paths/", "paths/dotted-folder paths/parent-folder paths/this-folder"),
        ("-DBUG_TEXTURE_CRASH", "textures/", "textures/missing"),
        ("-DBUG_TEXTURE_SILENCE", "textures/", "textures/missing"),
        ("-DBUG_WIDE_MAP", "very-wide", "disputed/very-wide"),
        ("-DBUG_BARE_NAME", "paths/", "paths/bare-name"),
        ("-DBUG_DEEP_FILL", "large-room", "disputed/large-room"),
    ] {
        let project = build(&format!("-DTEXTURES {flags}"));
        let scratch = tempfile::Builder::new().prefix("cases").tempdir().unwrap();
        project.write("wall.xpm", "");
        project.write("x.ber", "mine");
        let mut command =
            project.command(&["test-program", "./game", "--format", "json", "--only", only]);
        command.env("TMPDIR", scratch.path()).env("PATH", "");
        let run = super::finish(command, b"");
        assert_eq!(
            (run.code, failures(&run)),
            (i32::from(!failed.is_empty()), failed.into()),
            "{flags}"
        );
        assert_eq!(
            (project.path("").read_dir().unwrap().count(), project.read("x.ber")),
            (3, "mine".into())
        );
    }
}

#[test]
fn the_report_is_short_and_ends_with_what_to_fix_first() {
    let project = build("-DBUG_NO_PATH_CHECK -DBUG_CRASH_AFTER_ERROR");
    let out = test(&project, "./game --only invalid/exit-", false).out;
    let at = |text: &str| out.find(text).unwrap_or_else(|| panic!("no {text} in {out}"));
    assert!(
        at("1. invalid/exit-in-top-wall: printed an error")
            < at("2. invalid/exit-walled-off: accepted")
    );
    assert!(
        at("The same in invalid/exit-below-a-wall")
            < at("Fix first: invalid/exit-in-top-wall and 3 others")
    );
    assert!(at("Fix first") < at("Not tested: the game (--play)"));
    let project = build("");
    let lines = |flag: &str| {
        test(&project, &format!("./game --only invalid/open- {flag}"), false)
            .out
            .matches("ok ")
            .count()
    };
    assert_eq!((lines(""), lines("--verbose")), (1, 17));
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_game_that_validates_after_opening_its_window_is_waited_for() {
    let run =
        tested("-DWINDOW -DHABIT_WINDOW_FIRST -DBUG_LAST_BYTE -lX11", "--only invalid/open-", true);
    assert_eq!(failures(&run), "invalid/open-bottom-right-corner invalid/open-last-byte");
}

#[test]
fn a_program_is_asked_whether_it_takes_the_projects_letters() {
    let config = "enemies = 'M'\nhazards = 'T'\nlegend.H = 'unknown'";
    for (flags, verdict) in
        [("", "tested as a mandatory game"), ("-DLETTERS", "letters that it takes: `H`, `M`, `T`")]
    {
        let project = build(flags);
        project.write("so_long.toml", config);
        let run = test(&project, "./game --format json", false);
        assert_eq!(failures(&run), "");
        assert!(run.json()["calibration"].to_string().contains(verdict), "{run:?}");
    }
}
