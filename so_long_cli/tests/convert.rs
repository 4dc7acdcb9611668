//! `so_long convert`

use std::process::Command;

use crate::support::{OPEN, Project, VALID, sample};

#[test]
fn a_map_goes_to_tmx_and_back_and_replaces_nothing_unasked() {
    let project =
        Project::with(&[("a.ber", VALID), ("open.ber", OPEN), ("taken.tileset.png", "mine")]);
    assert_eq!(project.run("convert a.ber -o a.tmx").code, 0);
    assert_eq!(project.run("convert a.tmx -o b.ber").code, 0);
    assert_eq!(project.read("b.ber"), VALID);
    for refused in [
        "a.ber -o a.tmx",
        "a.tmx -o open.ber",
        "a.ber -o taken.tmx",
        "a.ber -o a.html",
        "a.tmx -o c.ber --tiles 1=xy",
    ] {
        assert_eq!(project.run(&format!("convert {refused}")).code, 2, "{refused}");
    }
    assert!(project.read("open.ber") == OPEN && project.read("taken.tileset.png") == "mine");
    assert!(!project.path("taken.tmx").exists());

    assert_eq!(project.run("convert open.ber -o a.tmx --force").code, 0);
    let faulty = project.run("convert a.tmx -o b.ber --force");
    assert!(faulty.code == 1 && faulty.err.contains("ber/open-border"), "{faulty:?}");
    assert_eq!(project.read("b.ber"), OPEN);
    project.run("convert a.tmx -o b.ber --force --tiles 1=1,3=0");
    assert_eq!(project.read("b.ber"), "111111\n1P10E1\n111111\n");
}

#[test]
#[ignore = "needs Tiled"]
fn a_map_survives_being_saved_by_tiled() {
    let level = std::fs::read_to_string(sample("maps/bonus/night_watch.ber")).unwrap();
    let project =
        Project::with(&[("a.ber", &level), ("so_long.toml", "dialect = 'bonus'\nhazards = 'T'")]);
    assert_eq!(project.run("convert a.ber -o a.tmx").code, 0);
    let mut tiled = Command::new("tiled");
    tiled.args(["--export-map", "tmx", "a.tmx", "saved.tmx"]).current_dir(project.path(""));
    tiled.env("QT_QPA_PLATFORM", "offscreen").env("HOME", project.path(""));
    assert!(tiled.status().unwrap().success());
    assert!(project.read("saved.tmx").contains("tiledversion"));
    assert_eq!(project.run("convert saved.tmx -o b.ber").code, 0);
    assert_eq!(project.read("b.ber"), level);
}

#[test]
fn a_folder_of_twee_is_imported_and_linted() {
    let project = Project::with(&[
        ("src/a.twee", ":: Start\n[[End]]\n[[Gone]]\n"),
        ("src/more/b.tw", ":: End\nBye.\n"),
    ]);
    let broken = project.run("convert src -o story.json");
    assert_eq!(broken.code, 1);
    assert!(
        broken.err.contains("a.twee:3: the passage `Start` links to `Gone`")
            && broken.err.contains("story/dangling-result")
    );
    assert_eq!(project.run("convert story.json -o story.html").code, 1);
    assert!(!project.path("story.html").exists());

    project.write("src/c.twee", ":: Gone\n[[Start]]\n");
    for command in [
        "convert src -o story.json --force",
        "convert story.json -o story.html",
        "render story.json -o scenes.svg",
    ] {
        let run = project.run(command);
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{command}");
    }
}
