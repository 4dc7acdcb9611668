//! `--leaks`, `--malloc` and backtraces.

use super::{build, failures, having, test, tested};

#[test]
#[ignore = "needs valgrind"]
fn a_leak_in_a_refusal_is_found_with_its_line() {
    let leaky = test(&build("-DBUG_LEAK"), "./game --leaks --only no-exit", true);
    assert!(
        leaky.code == 1
            && leaky.out.contains("64 bytes")
            && leaky.out.contains("refuse (stand_in.c:"),
        "{leaky:?}"
    );
}

#[test]
#[ignore = "needs Xvfb, valgrind and the X11 headers"]
fn only_what_the_student_asked_for_is_blamed() {
    for (flags, finding) in [
        ("", None),
        ("-DBUG_KEEPS_DISPLAY", Some("mlx_destroy_display")),
        ("-DBUG_SETUP_LEAK", Some("77 bytes in 1 blocks are definitely lost, in mlx_setup")),
        (
            "-DBUG_KEEPS_IMAGE",
            Some("4,321 bytes in 1 blocks are definitely lost, in mlx_new_image"),
        ),
        (
            "-DBUG_DESTROYS_TWICE",
            Some("Invalid free() / delete / delete[] / realloc(), in mlx_destroy_image"),
        ),
    ] {
        let run = tested(
            &format!("-DWINDOW {flags} -lX11"),
            "--leaks --play --strict --only leaks/play/",
            true,
        );
        // Outside valgrind a double free aborts the game, so no way to win it is known.
        let endings = if flags == "-DBUG_DESTROYS_TWICE" { 2 } else { 3 };
        assert_eq!(
            having(&run, if finding.is_some() { "failed" } else { "passed" }, "name").len(),
            endings,
            "{flags}: {run:?}"
        );
        assert!(
            finding.is_none_or(|text| run.out.contains(text)) && !run.out.contains("mlx_int_"),
            "{run:?}"
        );
    }
    let stripped = tested("-DWINDOW -s -lX11", "--leaks --play --only leaks/play/", true);
    assert_eq!((stripped.code, failures(&stripped)), (2, String::new()), "{stripped:?}");
}

#[test]
#[ignore = "needs the static C library, and the sanitizer's"]
fn a_program_that_cannot_be_watched_is_refused() {
    for (flags, check, cause) in [
        ("-fsanitize=address", "--leaks", "sanitizer"),
        ("-fsanitize=address", "--malloc", "sanitizer"),
        ("-static", "--leaks", "statically linked"),
        ("-static", "--malloc", "statically linked"),
        ("-s", "--malloc", "stripped"),
    ] {
        let run = tested(flags, check, false);
        assert!(run.code == 2 && run.err.contains(cause), "{flags}: {run:?}");
    }
}

#[test]
#[ignore = "needs Xvfb, addr2line and the X11 headers"]
fn each_allocation_fails_in_turn_but_not_the_library_s() {
    let run =
        |flags: &str| tested(&format!("-DWINDOW {flags} -lX11"), "--malloc --only malloc/", true);
    let careful = run("");
    let careless = run("-DBUG_UNCHECKED_MALLOC");
    let stuck = run("-DBUG_WAITS_FOR_MALLOC");
    assert_eq!((careful.code, having(&careful, "passed", "name").len()), (0, 2), "{careful:?}");
    assert_eq!(failures(&careless), "malloc/bad-map/001 malloc/good-map/001");
    assert!(
        careless.out.contains("The allocation: number 5 in copy_rows (stand_in.c:"),
        "{careless:?}"
    );
    assert_eq!(having(&stuck, "failed", "behaviour"), ["hang"]);
}

#[test]
#[ignore = "needs addr2line"]
fn a_crash_shows_the_student_s_lines() {
    let run = tested("-DWINDOW -DBUG_CRASH_AFTER_ERROR -lX11", "--only no-exit", true);
    let details = run.json()["cases"][0]["details"].to_string();
    assert!(
        ["refuse (stand_in.c:", "check_rows (stand_in.c:", "main (stand_in.c:"]
            .iter()
            .all(|call| details.contains(call)),
        "{details}"
    );
}
