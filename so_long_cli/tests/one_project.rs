//! Every command agrees on which files make a project, and on what is expected of each.

use crate::support::{OPEN, Project, VALID};

const NO_COIN: &str = "11111\n1P0E1\n11111\n";

#[test]
fn solve_and_play_follow_exclude_and_expect() {
    let project = Project::with(&[("maps/good.ber", VALID), ("maps/no_coin.ber", NO_COIN)]);
    project.run("init");
    project.write("maps/old.ber", OPEN);
    project.write("maps/deeper/open.ber", OPEN);
    let config = format!("exclude = ['**/o*.ber']\n{}", project.read("so_long.toml"));
    project.write("so_long.toml", config);
    assert_eq!(project.run("lint").code, 0);

    let run = project.run("solve maps");
    assert!(run.code == 0 && run.out.contains("invalid, as expected"), "{run:?}");
    let report = project.run("solve maps --format json").json();
    let expected: Vec<_> =
        report["maps"].as_array().unwrap().iter().map(|map| map["expected"] == true).collect();
    assert_eq!(expected, [false, true]);

    if crate::support::CAN_LACK_A_DISPLAY {
        let run = project.run("play maps");
        assert!(
            run.err.contains("cannot open a window") && !run.err.contains("skipped"),
            "{run:?}"
        );
    }
}

#[test]
fn a_map_that_fails_in_another_way_than_expected_fails_solve() {
    let config = "[[override]]\npaths = ['b.ber']\nexpect = 'ber/open-border'";
    let project = Project::with(&[("a.ber", VALID), ("b.ber", NO_COIN), ("so_long.toml", config)]);
    assert_eq!((project.run("lint").code, project.run("solve .").code), (1, 1));
}

#[test]
fn a_stray_json_file_makes_no_adventure() {
    for name in ["items.json", "locations.json", "data/items.json"] {
        let project = Project::with(&[("maps/a.ber", VALID), (&format!("maps/{name}"), "[]")]);
        assert_eq!((project.run("lint maps").code, project.run("solve maps").code), (0, 0));
    }
}

#[test]
fn a_story_is_not_opened_for_painting() {
    let project = Project::with(&[("a.story.json", "[]")]);
    let run = project.run("edit a.story.json");
    assert!(run.code == 2 && run.err.contains("this is a story"), "{run:?}");
    assert!(run.err.contains("`so_long play`"));
}

#[test]
fn a_search_that_finds_nothing_speaks_of_ignored_files() {
    let project = Project::with(&[(".gitignore", "so_long\n"), ("so_long/maps/a.ber", VALID)]);
    let run = project.run("lint");
    assert!(run.code == 2 && run.err.contains("passed over ignored files (so_long)"), "{run:?}");
    assert_eq!(project.run("lint so_long").code, 0);
    assert!(!Project::with(&[]).run("lint").err.contains("ignored"));
}

#[test]
fn a_brace_is_excluded_as_the_manual_says() {
    let config = "exclude = ['maps/[{]x[}]']";
    let files = [("maps/{x}/a.ber", OPEN), ("maps/a.ber", VALID), ("so_long.toml", config)];
    assert_eq!(Project::with(&files).run("lint").code, 0);
}
