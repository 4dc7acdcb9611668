//! `so_long init`, on projects as students lay them out.

use crate::support::{OPEN, Project, VALID};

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
        ("so_long.toml", "# Mine."),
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

/// Runs `init` on maps whose rows are parted by slashes.
fn after_init(maps: &[(&str, &str)]) -> (Project, String) {
    let project = Project::with(&[]);
    for (name, rows) in maps {
        project.write(name, rows.replace('/', "\n"));
    }
    let run = project.run("init");
    assert_eq!(run.code, 0, "{run:?}");
    (project, run.out)
}

#[test]
fn a_name_counts_only_for_a_fault_that_the_map_has() {
    let names = ["impossible.ber", "level_0_start.ber", "level_3_space.ber", "two_doors.ber"];
    let mut maps = vec![("a.ber", VALID), ("b.ber", VALID)];
    maps.extend(names.map(|name| (name, OPEN)));
    assert_eq!(failing(&after_init(&maps).0), names);
}

#[test]
fn levels_are_not_hidden_by_their_neighbours() {
    let castle = "1111111/1P0C0E1/10F0O01/1111111";
    let mut maps = vec![
        ("first.ber", VALID),
        ("castle.ber", castle),
        ("draft.ber", ""),
        ("tiny.ber", "11111/1PE01/11111"),
        ("cave.ber", "111111/1PC0E1/111101"),
    ];
    assert_eq!(failing(&after_init(&maps).0), ["castle.ber", "cave.ber", "draft.ber", "tiny.ber"]);
    maps.push(("keep.ber", castle));
    let (project, _) = after_init(&maps);
    assert_eq!(failing(&project), ["cave.ber", "draft.ber", "tiny.ber"]);
    assert!(project.read("so_long.toml").contains("F = \"unknown\"\nO = \"unknown\""));
}

#[test]
fn in_a_test_folder_each_guess_is_listed_and_letters_are_never_hidden() {
    let (project, out) = after_init(&[
        ("tests/a.ber", OPEN),
        ("tests/b.ber", NO_EXIT),
        ("tests/no_exit.ber", NO_EXIT),
        ("tests/typo.ber", "111111/1POCE1/111111"),
    ]);
    assert_eq!(failing(&project), ["tests/typo.ber"]);
    let (_, guesses) = out.split_once("Please check these maps").unwrap();
    for line in [
        "a.ber (ber/open-border), judging by the maps beside it",
        "b.ber (ber/missing-exit), judging by the maps beside it",
        "no_exit.ber (ber/missing-exit), judging by its name",
    ] {
        assert!(guesses.contains(line), "{out}");
    }
}

#[test]
fn no_map_loses_its_letters_for_its_name() {
    let names = ["easy.ber", "medium.ber", "hard.ber", "impossible.ber", "error.ber"];
    let (project, out) = after_init(&names.map(|name| (name, WITH_ENEMY)));
    assert!(
        !project.read("so_long.toml").contains("[[override]]") && !out.contains("on purpose"),
        "{out}"
    );
    assert_eq!(project.run("solve impossible.ber").code, 0);
}

#[test]
fn a_test_map_shows_that_the_locked_exit_blocks_unless_a_level_crosses_it() {
    let behind_exit = "11111/1PEC1/11111";
    let (project, _) = after_init(&[("a.ber", VALID), ("invalid/no_path.ber", behind_exit)]);
    assert!(project.read("so_long.toml").contains("locked-exit = \"blocks\""));
    assert!(failing(&project).is_empty());
    let (project, _) = after_init(&[("a.ber", behind_exit), ("invalid/no_path.ber", behind_exit)]);
    assert!(!project.read("so_long.toml").contains("locked-exit") && failing(&project).is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn no_pattern_matches_another_file() {
    use std::os::unix::ffi::OsStrExt;

    let project = Project::with(&[("a\\b.ber", OPEN), ("a_b.ber", VALID), ("cxd.ber", VALID)]);
    project.write(std::ffi::OsStr::from_bytes(b"c\xFFd.ber"), OPEN);
    assert!(project.run("init --accept-all").out.contains("not UTF-8"));
    assert_eq!(failing(&project), ["c/xFFd.ber"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_config_that_would_be_too_large_is_not_written() {
    let project = Project::with(&[]);
    let folder = format!("{}/", "f".repeat(250)).repeat(12);
    for number in 0..400 {
        project.write(format!("{folder}{number}.ber"), OPEN);
    }
    assert!(project.run("init --accept-all").out.contains("would not load"));
    assert_eq!(project.run("lint").code, 1);
}
