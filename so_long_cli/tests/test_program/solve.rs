//! `solve --program`

use super::build;
use crate::support::{Project, Run, VALID, finish};

const LEVEL: &str =
    "11111111111\n1P000000001\n10110001101\n10C10M01C01\n10000000001\n100000000E1\n11111111111\n";
/// No player gets past the enemy.
const CORRIDOR: &str = "111111111\n1P000MCE1\n111111111\n";

fn game(flags: &str, config: &str) -> Project {
    let project = build(&format!("-DWINDOW -DLETTERS {flags} -lX11"));
    project.write("so_long.toml", config);
    project.write("maps/level.ber", LEVEL);
    project
}

fn solve(project: &Project, more: &[&str]) -> Run {
    let mut command = project.command(&[&["solve", "--program", "game", "maps"], more].concat());
    command.env("TMPDIR", project.path(""));
    finish(command, b"")
}

fn played(run: &Run) -> Vec<String> {
    let maps = run.json()["maps"].as_array().unwrap().clone();
    maps.iter().map(|map| map["played"].as_str().unwrap().to_owned()).collect()
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_level_is_won_against_each_movement_and_habit() {
    for (flags, mode, keys) in [
        ("-DHABIT_SAYS_RESULT", "turn-based", "moves = 'patrol', first = 'up'"),
        ("-DMOVES_RANDOM -DON_TIMER=20", "real-time", "moves = 'random'"),
        ("-DMOVES_ROAM -DON_TIMER=3 -DHABIT_RESULT_IN_WINDOW", "real-time", "moves = 'roam'"),
        ("-DMOVES_HUNT -DON_TIMER=60 -DHABIT_ARROWS", "real-time", "moves = 'hunt'"),
        (
            "-DMOVES_CHASE -DHABIT_RESTS -DHABIT_MARGIN",
            "turn-based",
            "moves = 'chase', exact = false",
        ),
        ("-DHABIT_POLLS -DHABIT_OWN_FONT", "turn-based", "moves = 'patrol', first = 'up'"),
    ] {
        let project =
            game(flags, &format!("mode = '{mode}'\nlegend.M = {{ tile = 'enemy', {keys} }}\n"));
        let run = solve(&project, &["--format", "json", "--animate"]);
        assert_eq!((run.code, played(&run)), (0, vec!["won".to_owned()]), "{flags}: {run:?}");
        let map = &run.json()["maps"][0];
        assert!(map["played_moves"].as_u64() >= Some(14), "{flags}: {run:?}");
        for (key, start) in [("picture", &b"\x89PNG"[..]), ("animation", b"GIF89a")] {
            assert!(std::fs::read(map[key].as_str().unwrap()).unwrap().starts_with(start));
        }
    }
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_loss_is_never_called_a_win() {
    // The config takes the deadly T for floor, so the player dies on it: with the last key but one.
    let trap = "1111111\n1P0CTE1\n1111111\n";
    for flags in ["", "-DHABIT_SAYS_RESULT", "-DHABIT_RESULT_IN_WINDOW"] {
        let config = "mode = 'turn-based'\nlegend.T = 'floor'\nlegend.M = { tile = 'enemy', moves = 'patrol' }\n";
        let project = game(flags, config);
        project.write("maps/level.ber", CORRIDOR);
        project.write("maps/trap.ber", trap);
        let run = solve(&project, &["--format", "json", "--time-limit", "4"]);
        assert_eq!(
            (run.code, played(&run)),
            (1, vec!["not-won".to_owned(); 2]),
            "{flags}: {run:?}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb and the X11 headers"]
fn a_win_that_the_model_calls_impossible_blames_the_table() {
    let project = game(
        "-DHABIT_SAYS_RESULT -DSTOPPERS=\"E\"",
        "mode = 'turn-based'\nlegend.M = { tile = 'enemy', moves = 'hunt' }\n",
    );
    project.write(
        "maps/level.ber",
        "111111111\n1P0000CE1\n111111101\n1111111M1\n111111101\n111111111\n",
    );
    let run = solve(&project, &[]);
    assert!(run.code == 0 && run.out.contains("So the table of `M` is wrong"), "{run:?}");
}

#[test]
fn a_refusal_has_the_games_words_and_a_game_that_cannot_be_seen_is_unknown() {
    let project = build("");
    project.write("so_long.toml", "enemies = 'M'\n");
    project.write("maps/1.ber", VALID);
    project.write("maps/2.ber", CORRIDOR);
    let mut command = project.command(&["solve", "--program", "game", "maps", "--format", "json"]);
    command.env("PATH", project.path(""));
    let run = finish(command, b"");
    assert_eq!(
        (run.code, played(&run)),
        (1, vec!["unknown".to_owned(), "refused".to_owned()]),
        "{run:?}"
    );
    assert!(run.out.contains("watched with Xvfb") && run.out.contains("unknown tile"), "{run:?}");
}
