//! Enemies and folders in `solve`, `render`, `generate` and `play`.

use crate::support::{CAN_LACK_A_DISPLAY, OPEN, Project, VALID, sample};
use serde_json::json;

const CORRIDOR: &str = "\n  1111111111111\n  1P0000M000CE1\n  1111111111111\n";
const NICHE: &str = "1111111111111\n1P0000M000CE1\n1101111111111\n1111111111111\n";

fn campaign() -> Project {
    Project::with(&[
        ("so_long.toml", "enemies = 'M'"),
        ("maps/10.ber", CORRIDOR),
        ("maps/2.ber", NICHE),
        ("maps/1.ber", VALID),
        ("maps/3.ber", OPEN),
        ("maps/deeper/4.ber", VALID),
    ])
}

#[test]
fn only_a_win_exits_with_0() {
    let project = campaign();
    let plain = project.run("solve maps/2.ber --format json");
    assert_eq!(
        plain.json(),
        json!({"version": 1, "moves": 10, "lower_bound": 10, "optimal": true, "route": "RRRRRRRRRR"})
    );
    assert!(plain.err.contains("--avoid-enemies"));

    let solve = |more: &str| project.run(&format!("solve --avoid-enemies --format json {more}"));
    let (won, lost, open) = (
        solve("maps/2.ber"),
        solve("maps/10.ber --mode turn-based"),
        solve("maps/2.ber --effort 0"),
    );
    assert_eq!([won.code, lost.code, open.code], [0, 1, 1]);
    assert_eq!(
        [&won, &lost, &open].map(|run| run.json()["verdict"].clone()),
        ["won", "impossible", "unknown"]
    );
    assert_eq!([&lost.json()["cause"]["line"], &lost.json()["cause"]["column"]], [3, 9]);

    let draw = |map: &str| {
        project.run(&format!("render maps/{map}.ber --route --avoid-enemies -o a.png")).code
    };
    assert_eq!([draw("2"), draw("10")], [0, 1]);
    assert!(project.run("play --watch maps/10.ber").err.contains("cannot be won"));
}

#[test]
fn a_folder_is_its_own_maps_in_natural_order() {
    let project = campaign();
    let run = project.run("solve maps --format json");
    let maps = run.json()["maps"].as_array().unwrap().clone();
    let listed: Vec<_> = maps
        .iter()
        .map(|map| (&map["path"].as_str().unwrap()[5..], map["moves"].as_u64()))
        .collect();
    assert_eq!(
        (run.code, listed),
        (1, vec![("1.ber", Some(3)), ("2.ber", Some(10)), ("3.ber", None), ("10.ber", Some(10))])
    );
    assert_eq!(maps[2]["valid"], false);
    insta::assert_snapshot!(project.run("solve maps --avoid-enemies").out.replace('\\', "/"));
    assert_eq!(project.run("solve maps/1.ber maps/2.ber").code, 0);
    assert_eq!(project.run("solve maps --format inputs").code, 2);
    if CAN_LACK_A_DISPLAY {
        assert!(project.run("play maps").err.contains("skipped maps"));
    }
}

#[test]
fn generate_warns_of_a_map_that_nobody_wins() {
    let run = Project::with(&[]).run(
        "generate --width 12 --height 3 --collectibles 1 --enemies M --enemy-count 1 --seed 1",
    );
    assert!(run.code == 0 && run.err.contains("ber/enemy-blocks"), "{run:?}");
}

#[test]
fn every_shipped_map_is_won_with_seeds_0_to_19() {
    let project = Project::with(&[]);
    for seed in 0..20 {
        let arguments = [
            "solve",
            "--avoid-enemies",
            "--effort",
            "1000000000",
            "--seed",
            &seed.to_string(),
            &sample("maps/bonus"),
        ];
        let run = crate::support::finish(project.command(&arguments), &[]);
        assert_eq!((run.code, run.out.matches("won (real-time").count()), (0, 4), "{run:?}");
    }
}
