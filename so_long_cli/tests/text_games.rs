//! Stories and adventures on the command line.

use crate::support::{Project, VALID, finish, sample, with_pack};
use serde_json::Value;

const STORY: &str = r#"[
{"tag": 0, "title": "Gate\u001b[2J", "description": ["A long line of words that has to be wrapped somewhere.", "    indented"], "gameOver": false, "actions": [{"prompt": "Enter", "result": 12}]},
{"tag": 12, "title": "Hall", "description": "", "gameOver": false, "actions": [{"prompt": "Sleep", "result": 2}]},
{"tag": 2, "title": "Bed", "description": "", "gameOver": true, "actions": []}]"#;

fn lines(inputs: &Value) -> String {
    inputs
        .as_array()
        .unwrap()
        .iter()
        .map(|input| format!("{}\n", input.as_str().unwrap()))
        .collect()
}

#[test]
fn the_samples_are_clean() {
    let run = finish(
        Project::with(&[]).command(&[
            "lint",
            "--deny-warnings",
            "--format",
            "json",
            &sample("stories"),
        ]),
        b"",
    );
    assert_eq!((run.code, run.json()["files"].as_array().unwrap().len()), (0, 3), "{run:?}");
}

#[test]
fn solve_piped_into_play_reaches_each_ending() {
    let project = Project::with(&[(
        "s.json",
        &std::fs::read_to_string(sample("stories/last_ferry.story.json")).unwrap(),
    )]);
    let solved = project.run("solve s.json --format json").json();
    let scenes = serde_json::from_str::<Vec<Value>>(&project.read("s.json")).unwrap();
    assert_eq!(
        solved["endings"].as_array().unwrap().len(),
        scenes.iter().filter(|scene| scene["gameOver"] == true).count()
    );
    for ending in solved["endings"].as_array().unwrap() {
        let title = scenes.iter().find(|scene| scene["tag"] == ending["tag"]).unwrap()["title"]
            .as_str()
            .unwrap();
        let run = project.pipe("play s.json", lines(&ending["inputs"]));
        assert!(
            run.code == 0 && run.out.contains(title) && run.out.ends_with("THE END\n"),
            "{run:?}"
        );
        assert_eq!(
            project.run(&format!("solve s.json --format inputs --ending {}", ending["tag"])).out,
            lines(&ending["inputs"])
        );
    }
}

/// The save file is a stored format: its bytes must never change.
#[test]
fn saves_are_the_tag_beside_the_story() {
    let project = Project::with(&[("tale/story.json", STORY)]);
    assert!(project.pipe("play tale/story.json", "0\n3\n").out.contains("there is no save"));
    assert_eq!(project.pipe("play tale/story.json", "1\r\n0\r\n2\r\n0\r\n4\r\n").code, 0);
    assert_eq!(project.read("tale/save.txt"), "12");
    assert!(project.pipe("play tale/story.json", "0\n3\n1\n").out.ends_with("THE END\n"));
    project.write("broken", "twelve");
    let run = project.pipe("play tale/story.json --save broken", "0\n3\n1\n");
    assert!(
        run.code == 0
            && run.out.contains("not a save")
            && run.out.contains("Hall")
            && !run.out.contains("THE END")
    );
    assert_eq!(project.pipe("play tale/story.json --save tale/story.json", "0\n2\n").code, 2);
}

#[test]
fn a_scene_is_wrapped_and_holds_no_control_character() {
    let project = Project::with(&[("story.json", STORY)]);
    let mut command = project.command(&["play", "story.json"]);
    command.env("COLUMNS", "30").env("CLICOLOR_FORCE", "1");
    let out = finish(command, b"nonsense\xFF\n").out;
    assert!(
        out.contains("A long line of words that has\nto be wrapped somewhere.\n    indented\n")
            && !out.contains("\x1b[2J"),
        "{out}"
    );
}

#[test]
fn a_walk_takes_only_the_games_own_json() {
    let project = with_pack("pack/data");
    for name in ["a/story.json", "b.story.json", "package.json", "c/locations.json"].iter() {
        project.write(name, STORY);
    }
    project.write("m.ber", VALID);
    let paths = |arguments: &str| {
        project.run(&format!("lint --format json {arguments}")).json()["files"]
            .as_array()
            .unwrap()
            .iter()
            .map(|file| file["path"].as_str().unwrap().replace('\\', "/"))
            .collect::<Vec<_>>()
    };
    assert_eq!(paths(""), ["a/story.json", "b.story.json", "m.ber", "pack"]);
    assert_eq!(paths("pack pack/data pack/data/items.json package.json"), ["pack", "package.json"]);
    assert!(project.run("lint c").out.contains("the pack has no `items.json`"));
    project.write("so_long.toml", "[[override]]\npaths = [\"c\"]\nexpect = \"adventure/schema\"");
    assert_eq!(project.run("lint c").code, 0);
}

#[test]
fn an_alias_mismatch_points_into_both_files() {
    let project = with_pack("pack");
    project.write(
        "pack/items.json",
        project.read("pack/items.json").replace("cold_dragon", "old_dragon"),
    );
    insta::assert_snapshot!(project.run("lint pack").out.replace('\\', "/"));
    assert_eq!(project.run("play pack --terminal").code, 1);
}

#[test]
fn limits_come_from_the_config_and_flags_win() {
    let project = with_pack("pack");
    project.write(
        "pack/so_long.toml",
        "[adventure]\nquests-to-win = 3\ndepth-limit = 6\ndeviation-limit = 1\nitem-countdown = 2",
    );
    for (flags, quests) in [("", 3), ("--quests-to-win 4", 4), ("--isolated", 1)] {
        let solved = project.run(&format!("solve pack --format json {flags}")).json();
        let run = project.pipe(
            &format!("play pack --terminal --seed {} {flags}", solved["seed"]),
            lines(&solved["inputs"]) + "1\n",
        );
        assert!(
            run.code == 0
                && run.out.contains(&format!("Quests: 0/{quests}"))
                && run.out.matches("THE END").count() == 1
                && run.out.matches("Seed ").count() == 2,
            "{run:?}"
        );
    }
    assert!(
        project.run("lint pack --depth-limit 1000000").out.contains("adventure/too-few-locations")
    );
    project.write("pack/so_long.toml", "[adventure]\ndepth-limit = 0");
    assert!(project.run("lint pack").err.contains("so_long.toml:2:15"));
}

#[test]
fn a_name_never_leads_to_a_picture_outside_the_pack() {
    let project = with_pack("pack");
    let picture = std::fs::read(sample("stories/mistvale/images/locations/Old_Mill.jpg")).unwrap();
    for name in ["pack/images/locations/old_mill.JPG", "secret.jpg"] {
        project.write(name, &picture);
    }
    project.write(
        "pack/locations.json",
        project.read("pack/locations.json").replace("Fox_Hill", "../../../secret"),
    );
    #[cfg(unix)]
    std::os::unix::fs::symlink(
        project.path("secret.jpg"),
        project.path("pack/images/locations/Owl_Wood.jpg"),
    )
    .unwrap();
    let run = project.run("lint pack --format concise");
    assert!(
        run.code == 0
            && run.out.contains("secret` has no picture")
            && run.out.contains("Owl_Wood")
            && !run.out.contains("Old_Mill"),
        "{run:?}"
    );
}

#[test]
fn a_story_is_drawn_as_a_graph() {
    let project = Project::with(&[
        ("story.json", STORY),
        ("bad.json", &STORY.replace("\"result\": 2", "\"result\": 3")),
    ]);
    assert_eq!(
        ["story.json -o a.dot", "bad.json -o b.mmd", "story.json -o c.png"]
            .map(|arguments| project.run(&format!("render {arguments}")).code),
        [0, 1, 2]
    );
    assert!(
        project.read("a.dot").starts_with("digraph")
            && project.read("b.mmd").contains("no such scene")
    );
}

#[test]
fn a_story_with_variables_is_solved_played_and_saved_beside_another() {
    let story = include_str!("../../stories/lamplighter.story.json");
    let project = Project::with(&[("story.json", story), ("other.json", story)]);
    let solved = project.run("solve story.json --format json").json();
    assert_eq!(solved["endings"][0]["proved"], true);
    let won = project.pipe("play story.json", lines(&solved["endings"][0]["inputs"]));
    assert!(won.out.contains("The wick catches") && won.out.contains("THE END"), "{won:?}");
    project.pipe("play story.json", "3\n1\n0\n2\n");
    assert!(project.pipe("play story.json", "0\n3\n").out.contains("Coins: 4."));
    let other = project.pipe("play other.json", "0\n3\n");
    assert!(other.out.contains("Not loaded") && !other.out.contains("Coins: 4."), "{other:?}");
}

#[test]
fn a_wrong_password_that_leads_to_the_same_scene_is_told() {
    let story =
        include_str!("../../stories/lamplighter.story.json").replace("\"fail\": 5", "\"fail\": 2");
    let run = Project::with(&[("story.json", &story)]).pipe("play story.json", "2\n1\nGull\n");
    assert!(run.out.contains("That is not the password."), "{run:?}");
}
