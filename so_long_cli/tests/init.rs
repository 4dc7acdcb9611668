//! `so_long init`, on projects as students lay them out.

#![allow(clippy::unwrap_used, reason = "test helpers")]

mod support;

use support::{OPEN, Project, VALID};

const WITH_ENEMY: &str = "1111111\n1P0MCE1\n1111111\n";
const BONUS: &str = "1111111\n1PECEX1\n1111111\n";
const NO_EXIT: &str = "11111\n1P0C1\n11111\n";

fn failing(project: &Project) -> Vec<String> {
    let report = project.run("lint --format json").json();
    let files = report["files"].as_array().unwrap().iter().filter(|file| file["passed"] == false);
    files.map(|file| file["path"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn it_declares_what_is_meant_and_leaves_the_bugs() {
    let project = Project::with(&[
        ("maps/level_1.ber", VALID),
        ("maps/level_2.ber", OPEN),
        ("maps/two_rooms.ber", OPEN),
        ("maps/castle.ber", WITH_ENEMY),
        ("maps/noExit.ber", NO_EXIT),
        ("maps/error_1.ber", OPEN),
        ("maps/error_2.ber", NO_EXIT),
        ("maps/walls.ber", OPEN),
        ("maps/bonus/night.ber", BONUS),
        ("maps/bonus/either_way.ber", "111111\n1PECX1\n111111\n"),
        ("maps/invalid/a.ber", OPEN),
        ("maps/invalid/b.ber", NO_EXIT),
        ("maps/invalid/letter.ber", WITH_ENEMY),
        ("maps/invalid/huge.ber", VALID),
    ]);
    assert!(project.run("lint").out.contains("run `so_long init`"));
    let run = project.run("init");
    assert_eq!(run.code, 0);
    if cfg!(unix) {
        insta::assert_snapshot!(format!("{}\n{}", run.out, project.read("so_long.toml")));
    }
    assert_eq!(failing(&project), ["maps/level_2.ber", "maps/two_rooms.ber"]);
    assert!(!project.run("lint").out.contains("so_long init"));

    assert_eq!(project.run("init").code, 2);
    assert_eq!(project.run("init --force --accept-all").code, 0);
    assert_eq!(project.run("lint").code, 0);
    project.write("maps/level_1.ber", OPEN);
    assert_eq!(failing(&project), ["maps/level_1.ber"]);
}

#[test]
fn a_typo_is_no_enemy_and_gets_no_hint() {
    let project = Project::with(&[
        ("a.ber", "111111\n1POCE1\n111111\n"),
        ("b.ber", "111111\n1P9CE1\n111111\n"),
    ]);
    assert!(!project.run("lint").out.contains("so_long init"));
    project.run("init");
    assert_eq!(failing(&project), ["a.ber", "b.ber"]);
}

#[test]
fn accept_all_records_any_name_and_any_kind_of_file() {
    let project = Project::with(&[
        ("so_long.toml", "not toml"),
        ("[a] {b,c}'.ber", OPEN),
        ("story.json", "[]"),
        ("pack/locations.json", "[]"),
        ("pack/itemTargets.json", "[]"),
        ("own/so_long.toml", "enemies = 'Q'"),
        ("own/a.ber", "111111\n1PQCE1\n111111\n"),
    ]);
    #[cfg(target_os = "linux")]
    project.write(
        <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"\xFF\"\\\n*.ber"),
        OPEN,
    );
    let run = project.run("init --force --accept-all");
    assert!(
        run.out.contains("still applies to its own folder") && !run.out.contains("`Q`"),
        "{run:?}"
    );
    assert_eq!(project.run("lint").code, 0);
}

#[test]
fn with_no_maps_it_still_writes_the_file() {
    let project = Project::with(&[]);
    assert_eq!(project.run("init").code, 0);
    assert!(project.read("so_long.toml").starts_with('#'));
}
