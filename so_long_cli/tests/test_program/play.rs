//! `--play`, on a real X server.

use super::support::{BINARY, Project, Run};
use super::{failures, having, test, tested};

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
        (
            "-DHABIT_ZQSD -DHABIT_SLIDES",
            "Z/Q/S/D: one tile for a key held until it answers, with a pause",
        ),
    ] {
        let run = played(flags);
        assert_eq!((run.code, having(&run, "passed", "name").len()), (0, 11), "{flags}: {run:?}");
        assert!(run.json()["calibration"].to_string().contains(learnt), "{flags}: {run:?}");
    }
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn each_fault_in_play_is_caught() {
    for (flags, failed) in [
        ("-DBUG_COUNTS_BUMPS -DBUG_NO_REDRAW", "redraw wall-down wall-left wall-right wall-up"),
        ("-DBUG_WALKS_THROUGH -DBUG_NO_CLOSE", "close-button wall-left"),
        ("-DBUG_OPEN_EXIT -DBUG_ESCAPE_CRASH", "escape locked-exit"),
        ("-DBUG_ERASES_EXIT", "locked-exit"),
        ("-DBUG_NEVER_WINS", "win"),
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
}
