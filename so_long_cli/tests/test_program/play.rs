//! `--play`, on a real X server.

use super::{build, failures, having, test, tested};
use crate::support::{BINARY, Project, Run};

fn played(flags: &str) -> Run {
    tested(&format!("-DWINDOW {flags} -lX11"), "--play --only play/", true)
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn our_own_game_passes_every_check() {
    let run = test(&Project::with(&[]), &format!("{BINARY} --play --format json"), true);
    let skipped = having(&run, "skipped", "name");
    assert_eq!((run.code, failures(&run)), (0, String::new()));
    assert!(skipped.iter().all(|name| name == "arguments/unreadable"), "{skipped:?}");
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn no_allowed_habit_is_blamed_or_skipped() {
    for (flags, learnt) in [
        ("-DHABIT_ARROWS -DHABIT_POLLS", "the arrows: one tile for a key held until it answers."),
        ("-DHABIT_MARGIN -DHABIT_HIDDEN_EXIT -DHABIT_MISSES_A_KEY", "W/A/S/D"),
        ("-DLETTERS -DHABIT_NEEDS_ENEMY", "It refuses a map with no `M`"),
        (
            "-DHABIT_ZQSD -DHABIT_SLIDES",
            "Z/Q/S/D: one tile for a key held until it answers, with a pause",
        ),
    ] {
        let run = played(flags);
        assert_eq!((run.code, having(&run, "passed", "name").len()), (0, 15), "{flags}: {run:?}");
        assert!(run.json()["calibration"].to_string().contains(learnt), "{flags}: {run:?}");
    }
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn each_fault_in_play_is_caught() {
    for (flags, failed) in [
        (
            "-DBUG_COUNTS_BUMPS -DBUG_NO_REDRAW",
            "redraw uncover wall-down wall-left wall-right wall-up",
        ),
        ("-DBUG_LOCKED_EXIT_LOSES -DHABIT_OWN_FONT", "locked-exit"),
        ("-DBUG_WALKS_THROUGH -DBUG_NO_CLOSE", "close-button wall-left"),
        ("-DBUG_OPEN_EXIT -DBUG_ESCAPE_CRASH", "escape locked-exit"),
        ("-DBUG_ERASES_EXIT -DBUG_COLLECTIBLE_STAYS", "collectible locked-exit"),
        ("-DBUG_NEVER_WINS -DBUG_EXIT_LIKE_WALL", "looks win"),
        ("-DBUG_OTHER_KEYS", "keys"),
    ] {
        assert_eq!(failures(&played(flags)).replace("play/", ""), failed, "{flags}");
    }
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_game_that_prints_nothing_is_judged_by_its_pixels() {
    for (flags, failed) in
        [("", "move-count"), ("-DBUG_NEVER_WINS -DBUG_WALKS_THROUGH", "move-count wall-left win")]
    {
        let run = played(&format!("-DBUG_NO_COUNT -DHABIT_STAYS_OPEN {flags}"));
        assert_eq!(failures(&run).replace("play/", ""), failed, "{flags}");
        assert!(!flags.is_empty() || having(&run, "skipped", "name").is_empty(), "{run:?}");
    }
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_game_that_cannot_be_played_is_no_pass() {
    let run = played("-DBUG_NO_WINDOW");
    assert!(run.code == 2 && run.err.contains("every `--play` check was skipped"), "{run:?}");
    let deaf = "-DWINDOW -DBUG_OTHER_KEYS -DBUG_NO_ESCAPE -lX11";
    let run = test(&build(deaf), "./game --play --only play/keys", true);
    assert!(run.code == 2 && run.out.contains("skip play"), "{run:?}");
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_free_mover_has_moved_and_another_key_that_quits_is_a_note() {
    let run = played("-DHABIT_MOVES_FREELY -DHABIT_QUITS_BY_Q");
    assert!(
        run.code == 0 && having(&run, "passed", "name").contains(&"play/keys".into()),
        "{run:?}"
    );
    assert_eq!(having(&run, "noted", "name"), ["play/escape", "play/other-keys"]);
    let screenshot = std::path::PathBuf::from(run.json()["screenshot"].as_str().unwrap());
    assert_eq!(screenshot.extension().unwrap(), "png");
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn the_key_codes_of_macos_come_first_with_a_hint() {
    let project = build("-DWINDOW -DBUG_MACOS_KEYS -DBUG_NO_REDRAW -lX11");
    let out = test(&project, "./game --play --only play/", true).out;
    assert!(out.contains("Fix first: play/keys") && out.contains("key codes of macOS"), "{out}");
    let screenshot =
        out.lines().find_map(|line| line.strip_prefix("A screenshot of the game is in "));
    assert!(std::fs::read(screenshot.unwrap()).unwrap().starts_with(b"\x89PNG"));
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_bonus_game_must_kill_and_count_on_the_screen() {
    for (flags, failed) in [
        ("-DHABIT_COUNT_ON_SCREEN", ""),
        ("-DBUG_HARMLESS_ENEMY", "play/count-on-screen play/enemy"),
    ] {
        let run = tested(
            &format!("-DWINDOW -DLETTERS {flags} -lX11"),
            "--play --only play/ --enemies M",
            true,
        );
        assert_eq!(
            (failures(&run).as_str(), having(&run, "skipped", "name").len()),
            (failed, 0),
            "{run:?}"
        );
    }
}

/// The game runs at the lowest priority beside busy processes, so that its first frame takes long.
#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_crash_in_the_first_frame_is_no_pass_on_a_busy_machine() {
    let project = build("-DWINDOW -DBUG_FIRST_FRAME -lX11");
    project.write("slow", "#!/bin/sh\nexec nice -n 15 ./game \"$@\"\n");
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(project.path("slow"), executable).unwrap();
    let is_done = std::sync::atomic::AtomicBool::new(false);
    let run = std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(std::sync::atomic::Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let run = test(&project, "./slow --only valid/smallest-upright", true);
        is_done.store(true, std::sync::atomic::Ordering::Relaxed);
        run
    });
    assert!(run.out.contains("SIGABRT") || run.err.contains("too busy"), "{run:?}");
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_silent_game_over_at_the_locked_exit_is_no_pass() {
    let run = played("-DBUG_LOCKED_EXIT_LOSES -DBUG_NO_COUNT");
    assert!(failures(&run).contains("play/locked-exit"), "{run:?}");
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn results_come_through_a_pipe_at_once_and_an_interrupt_prints_the_report() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    let project = build("-DWINDOW -DBUG_NO_PATH_CHECK -lX11");
    let mut command = project.command(&["test-program", "./game", "--play"]);
    let mut tester =
        command.env("TMPDIR", project.path("")).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(tester.stdout.take().unwrap());
    assert!(output.by_ref().lines().any(|line| line.unwrap().starts_with("FAIL invalid")));
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", tester.id())])
            .status()
            .unwrap()
            .success()
    );
    let mut rest = String::new();
    output.read_to_string(&mut rest).unwrap();
    assert!(rest.contains("Fix first") && rest.contains("the rest (interrupted)"), "{rest}");
    assert_eq!(tester.wait().unwrap().code(), Some(2));
}
