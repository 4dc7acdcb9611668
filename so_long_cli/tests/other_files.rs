//! No command replaces a file of another kind.

use crate::support::{Project, VALID, sample};

#[test]
fn a_story_s_save_replaces_only_a_save() {
    let story = std::fs::read_to_string(sample("stories/last_ferry.story.json")).unwrap();
    let project = Project::with(&[
        ("a.story.json", &story),
        ("other.story.json", &story),
        ("old.txt", "\u{FEFF}7\r\n"),
    ]);
    let run = project.pipe("play a.story.json --save other.story.json", "0\n2\n");
    assert!(run.out.contains("this file is no save"), "{run:?}");
    assert_eq!(project.read("other.story.json"), story);
    assert!(project.pipe("play a.story.json --save old.txt", "0\n2\n").out.contains("Saved to"));
    assert_eq!(project.read("old.txt").trim(), "0");
}

#[test]
fn render_replaces_its_output_but_never_a_sprite() {
    let project = Project::with(&[("a.ber", VALID), ("out.png", "old"), ("art/readme", "")]);
    for command in ["render a.ber -o out.png --force", "render a.ber -o art/wall.png --force"] {
        assert_eq!(project.run(command).code, 0, "{command}");
    }
    let sprite = std::fs::read(project.path("art/wall.png")).unwrap();
    assert_eq!(std::fs::read(project.path("out.png")).unwrap(), sprite);
    let run = project.run("render a.ber --textures art -o ./art/wall.png --force");
    assert!(run.code == 2 && run.err.contains("one of the sprites"), "{run:?}");
    assert_eq!(std::fs::read(project.path("art/wall.png")).unwrap(), sprite);
}

#[test]
fn the_program_in_the_readme_is_the_example_that_is_compiled() {
    let readme = std::fs::read_to_string(sample("README.md")).unwrap();
    let shown = readme.split("```rust").nth(1).unwrap().split("```").next().unwrap();
    let example = std::fs::read_to_string(sample("so_long_core/examples/win_a_level.rs")).unwrap();
    let without_spaces = |text: &str| String::from_iter(text.split_whitespace());
    assert!(without_spaces(&example).contains(&without_spaces(shown)));
}
