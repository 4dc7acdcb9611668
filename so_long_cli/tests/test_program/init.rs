//! `init --program`

use super::build;
use crate::support::{Project, Run, VALID, finish};

const LEVEL: &str = "11111111\n1P000C01\n10M0T0H1\n100000E1\n11111111\n";
const OVER_THE_ENEMY: &str = "1111111\n1P0M0C1\n1E01111\n1111111\n";

/// Without `tools`, Xvfb is not found.
fn init(project: &Project, tools: bool) -> Run {
    project.write("maps/1.ber", LEVEL);
    project.write("maps/2.ber", OVER_THE_ENEMY);
    project.write("maps/3.ber", VALID.replace('0', "Z"));
    let mut command = project.command(&["init", "--program", "game"]);
    if !tools {
        command.env("PATH", project.path(""));
    }
    finish(command, b"")
}

/// Returns the lines that set something, without their remarks but for the first word.
fn settings(project: &Project) -> Vec<String> {
    let config = project.read("so_long.toml");
    let lines = config.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split(':').next().unwrap().to_owned()).collect()
}

#[test]
fn the_rules_of_the_path_check_are_observed_and_the_rest_is_said_to_be_assumed() {
    let project = build("-DLETTERS -DHABIT_FILL_STOPS -DHABIT_SEVERAL_EXITS");
    let run = init(&project, false);
    let table = |letter, blocks| {
        format!(
            "[legend.{letter}] | tile = \"unknown\" # assumed | blocks-path = {blocks} # observed"
        )
    };
    let expected = [
        "dialect = \"mandatory\" # observed | locked-exit = \"blocks\" # observed".to_owned(),
        "several-exits = true # observed".to_owned(),
        "[legend] | H = \"unknown\" # assumed".to_owned(),
        table('M', true),
        table('T', true),
    ];
    assert_eq!(settings(&project).join(" | "), expected.join(" | "), "{run:?}");
    assert!(run.out.contains("refuses `Z`") && run.out.contains("only be watched with Xvfb"));
    assert!(run.out.ends_with("agree on the project's 3 maps.\n"), "{run:?}");
}

#[test]
fn a_game_with_no_path_check_proves_nothing_about_paths_and_disagrees() {
    let project = build("-DBUG_NO_PATH_CHECK");
    project.write("walled.ber", "1111111\n1P0E1C1\n1111111\n");
    let run = init(&project, false);
    assert!(
        run.out.contains("no path check") && !project.read("so_long.toml").contains("locked-exit")
    );
    let line = "walled.ber: the program accepted; `lint` finds ber/unreachable-collectible\n";
    assert!(run.out.ends_with(line), "{run:?}");
}

#[test]
fn a_game_that_takes_no_map_gives_no_config() {
    let project = build("-DBUG_ONE_MESSAGE");
    assert_eq!(init(&project, false).code, 2);
    assert!(!project.path("so_long.toml").exists());
}

/// Builds the stand-in with a window, and returns what `init` prints and writes for a map with these letters.
fn learnt(flags: &str, letters: &str) -> (Run, String) {
    let project = build(&format!("-DWINDOW -DLETTERS {flags} -lX11"));
    project
        .write("maps/1.ber", format!("11111111\n1P000C01\n10{letters:0<5}1\n100000E1\n11111111\n"));
    let run = project.run("init --program game");
    let lines =
        settings(&project).into_iter().map(|line| line.replace(" # observed", "").replace('"', ""));
    (run, Vec::from_iter(lines).join(" | "))
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn each_letter_is_watched_and_walked_into() {
    let (run, config) = learnt("-DHABIT_MARGIN -DBUG_NO_COUNT -DSTOPPERS=\"TE\"", "M0T0H");
    for table in [
        "locked-exit = walkable",
        "[legend.H] | tile = floor",
        "[legend.T] | tile = hazard",
        "[legend.M] | tile = enemy | moves = patrol | first = up | stopped-by = [exit, hazard] | blocks-path",
    ] {
        assert!(config.contains(table), "{table} in {config}: {run:?}");
    }
}

fn assert_each_movement_is_learnt(timing: &str, mode: &str) {
    for (flags, keys) in [
        (
            "-DMOVES_LEFT_FIRST -DSTOPPERS=\"CM\"",
            "patrol | first = left | stopped-by = [collectible, enemy]",
        ),
        ("-DMOVES_RANDOM", "random"),
        ("-DMOVES_ROAM -DSTOPPERS=\"E\"", "roam | stopped-by = [exit]"),
        ("-DMOVES_CHASE", "chase"),
        ("-DMOVES_HUNT", "hunt"),
    ] {
        let (run, mut config) = learnt(&format!("{flags} {timing}"), "M");
        // On a busy machine two steps round a corner may fall between two looks, which proves nothing.
        if mode == "real-time" && !keys.starts_with("patrol") {
            config = config.replace(" | exact = false", "");
        }
        assert!(config.contains(&format!("mode = {mode}")), "{flags}: {config}: {run:?}");
        assert!(
            config.contains(&format!("moves = {keys} | blocks-path = false")),
            "{flags}: {config}: {run:?}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn each_movement_is_learnt_by_turns() {
    assert_each_movement_is_learnt("", "turn-based");
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn each_movement_is_learnt_on_a_timer() {
    assert_each_movement_is_learnt("-DON_TIMER=20", "real-time");
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_chaser_with_a_habit_is_not_exact() {
    for habit in ["-DHABIT_RESTS", "-DHABIT_DIAGONAL"] {
        let (run, config) = learnt(&format!("-DMOVES_CHASE {habit}"), "M");
        assert!(config.contains("moves = chase | exact = false"), "{habit}: {config}: {run:?}");
    }
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_step_on_the_locked_exit_counts_and_lives_make_no_wall() {
    for flags in ["-DHABIT_EXIT_BLOCKS -DHABIT_LIVES", "-DBUG_LOCKED_EXIT_LOSES -DHABIT_LIVES"] {
        let (run, config) = learnt(flags, "T");
        assert!(
            config.contains("locked-exit = blocks") && config.contains("unknown"),
            "{config}: {run:?}"
        );
        assert!(
            run.out.contains("loads levels that nobody can win") && run.out.contains("took lives"),
            "{run:?}"
        );
    }
}

#[test]
fn disagreements_with_one_cause_are_one_line() {
    let project = build("-DLETTERS -DHABIT_NEEDS_ENEMY");
    for number in 0..25 {
        project.write(format!("calm/{number}.ber"), VALID);
    }
    let run = init(&project, false);
    assert!(run.out.contains("calm/0.ber and 24 other maps: the program refused"), "{run:?}");
}
