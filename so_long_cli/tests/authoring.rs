//! Writing a text game: drafts, misspelt keys, help and saves.

use crate::support::{Project, with_pack};

const STORY: &str = r#"[
 {"tag": 0, "title": "Gate", "description": "", "gameOver": false, "actions": [
  {"prompt": "Wait", "result": 1}, {"prompt": "Speak", "result": 2, "password": {"value": "caf\u00e9", "fail": 0}}]},
 {"tag": 1, "title": "Bench", "description": "", "gameOver": false, "actions": [{"prompt": "Up", "result": 0}]},
 {"tag": 2, "title": "Home", "description": "", "gameOver": true, "actions": []}]"#;

#[test]
fn a_draft_plays_with_its_faults_shown() {
    let draft = STORY
        .replace(r#""result": 2, "password""#, r#""result": 9, "pasword""#)
        .replace(r#"{"prompt": "Up", "result": 0}"#, "");
    let project = Project::with(&[("story.json", &draft)]);
    assert_eq!(project.pipe("play story.json", "").code, 1);
    let played = project.pipe("play --draft story.json", "2\n1\n");
    assert!(
        played.err.contains("spell it `password`") && played.err.contains("story/dead-end"),
        "{played:?}"
    );
    assert!(
        played.out.contains("no scene has tag 9. Going back.")
            && played.out.contains("no actions yet")
    );
    assert_eq!((played.code, played.out.matches("Gate").count()), (0, 3));
    assert!(project.run("play --draft --start 2 story.json").out.contains("THE END"));
    assert_eq!(project.run("play --draft --start 9 story.json").code, 2);
}

#[test]
fn misspelt_keys_are_errors_in_both_text_games() {
    let project = with_pack("pack");
    project.write("story.json", STORY.replace("password", "pasword"));
    project.write(
        "pack/locations.json",
        project.read("pack/locations.json").replacen("blurb", "blurp", 1),
    );
    assert!(project.run("play --terminal pack").err.contains("spell it `blurb`"));
    let linted = project.run("lint --format concise");
    assert!(
        linted.code == 1
            && linted.out.contains("spell it `password`")
            && linted.out.contains("spell it `blurb`"),
        "{linted:?}"
    );
}

#[test]
fn help_is_about_the_mistake_that_was_made() {
    let again = r#""gameOver": true, "actions": [{"prompt": "Again", "result": 0}]"#;
    for (old, new, help) in [
        (r#""Gate""#, r#""The "Old" Gate""#, r#"inside a string as `\"`"#),
        (r#""Gate""#, r#""A 5" gate""#, r#"inside a string as `\"`"#),
        (r#""Gate","#, r#""Gate""#, "missing comma"),
        (r#""gameOver": true, "actions": []"#, again, r#"write `"actions": []`"#),
    ] {
        let linted = Project::with(&[("story.json", &STORY.replace(old, new))]).run("lint");
        assert!(linted.out.contains(help), "{linted:?}");
    }
}

#[test]
fn a_password_matches_however_its_accent_is_typed() {
    let project = Project::with(&[("story.json", STORY)]);
    assert!(project.pipe("play story.json", "2\nCAFE\u{301}\n").out.contains("THE END"));
}

#[test]
fn a_named_story_has_its_own_save_and_only_reads_the_shared_one() {
    let project = Project::with(&[("a.b.story.json", STORY), ("save.txt", "1")]);
    let first = project.pipe("play a.b.story.json", "0\n3\n1\n0\n2\n").out;
    assert!(first.contains("may be another story's") && first.contains("Bench"), "{first}");
    assert_eq!([project.read("save.txt"), project.read("a.b.save.txt")], ["1", "0"]);
    assert!(!project.pipe("play a.b.story.json", "0\n3\n").out.contains("Bench"));
}

#[test]
fn an_adventure_is_won_across_a_save_and_refuses_a_changed_pack() {
    let project = with_pack("pack");
    let inputs = project.run("solve pack --seed 7 --format inputs").out;
    let (first, rest) = inputs.split_at(inputs.match_indices('\n').nth(4).unwrap().0 + 1);
    project.pipe("play pack --terminal --seed 7", format!("{first}save\n"));
    let finish = |flags: &str| {
        project.pipe(&format!("play pack --terminal --seed 1 {flags}"), format!("LOAD\n{rest}")).out
    };
    assert!(finish("").contains("THE END"));

    let save = project.read("pack/adventure.save");
    for (text, cause) in [
        (save.replace("save 1", "save 2"), "later"),
        (save.replace("end\n", ""), "damaged"),
        ("7".into(), "not the save"),
    ] {
        project.write("other", text);
        assert!(finish("--save other").contains(cause), "{cause}");
    }
    assert!(
        project.pipe("play pack --terminal --save other", "save\n").out.contains("not overwritten")
    );
    project.write("pack/items.json", project.read("pack/items.json").replace('\n', "\r\n"));
    assert!(finish("").contains("THE END"));
    project.write(
        "pack/items.json",
        project.read("pack/items.json").replace("\"name\": \"", "\"name\": \"Old "),
    );
    assert!(finish("").contains("the pack has changed"));
}

#[test]
fn a_pack_takes_lines_and_reports_a_broken_picture() {
    let project = with_pack("night_walk/assets");
    let start = r#"[{"name": "Bog", "description": ["One.", "Two."], "landmarks": []},"#;
    let file = "night_walk/assets/locations.json";
    project.write(file, project.read(file).replacen('[', start, 1));
    project.write("night_walk/assets/images/locations/Bog.jpg", b"\xFF\xD8\xFFbroken");
    assert!(project.run("play night_walk/assets --terminal").out.contains("One.\nTwo."));
    assert!(project.run("lint").out.contains("the picture of `Bog` cannot be decoded"));
    let pack = so_long_core::project::PackFolder::open(
        &so_long_core::project::Storage::default(),
        project.path("night_walk/assets"),
    )
    .unwrap();
    assert_eq!(pack.title(), "Night walk");
}
