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

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn each_letter_is_watched_and_walked_into() {
    for flags in ["", "-DHABIT_MARGIN -DBUG_NO_COUNT"] {
        let project = build(&format!("-DWINDOW -DLETTERS {flags} -lX11"));
        let run = init(&project, true);
        let mut tiles = settings(&project);
        tiles.retain(|line| line.starts_with("tile"));
        let expected =
            ["floor", "enemy", "hazard"].map(|tile| format!("tile = \"{tile}\" # observed"));
        assert_eq!(tiles, expected, "{flags}: {run:?}");
    }
}
