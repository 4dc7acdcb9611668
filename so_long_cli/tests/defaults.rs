//! With no flag set, no command loses, skips or guesses in silence.

use std::process::Command;

use crate::support::{OPEN, Project, VALID};

const FAULTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults");

/// Returns a project with the files of one folder of `tests/faults`.
fn with_fault(folder: &str) -> Project {
    let project = Project::with(&[]);
    for entry in std::fs::read_dir(format!("{FAULTS}/{folder}")).unwrap().flatten() {
        if let Ok(bytes) = std::fs::read(entry.path()) {
            project.write(entry.file_name(), bytes);
        }
    }
    project
}

#[test]
fn init_refuses_a_config_with_a_typo_and_leaves_it_alone() {
    let project = with_fault("project/init_typo");
    let config = project.read("so_long.toml");
    let run = project.run("init --force");
    assert!(run.code == 2 && run.err.contains("so_long.toml:1:1"), "{run:?}");
    assert_eq!(project.read("so_long.toml"), config);
}

#[test]
fn init_adds_to_a_config_and_prints_each_change() {
    let project = with_fault("project/init_hazard");
    project.write("b.ber", "111111\n1PCNE1\n111111\n");
    let run = project.run("init --force");
    assert!(project.read("so_long.toml").starts_with("hazards = \"L\"\n"));
    assert!(run.out.contains("+N = \"unknown\"") && run.out.contains("Still failing"), "{run:?}");
    assert_eq!(project.run("lint a.ber").code, 1);
    assert_eq!(project.run("lint b.ber").code, 0);
    assert!(project.run("init --force").out.contains("stays as it is"));
}

#[test]
fn init_does_not_hide_a_config_above() {
    let project = Project::with(&[("so_long.toml", "hazards = 'L'"), ("maps/a.ber", VALID)]);
    for arguments in [&["init"][..], &["init", "--force"]] {
        let mut command = project.command(arguments);
        command.current_dir(project.path("maps"));
        let run = crate::support::finish(command, b"");
        assert!(run.code == 2 && run.err.contains("already covers"), "{run:?}");
        assert!(!project.path("maps/so_long.toml").exists());
    }
}

#[test]
fn a_letter_stays_unknown_until_the_user_says_what_it_is() {
    let project = with_fault("project/sand_and_water");
    project.write("c.ber", project.read("b.ber"));
    project.run("init");
    assert!(project.read("so_long.toml").contains("2 = \"unknown\"\n3 = \"unknown\""));
    assert_eq!(project.run("lint --deny-warnings").code, 0);
    assert_eq!(project.run("solve a.ber").code, 0);
    let alive = project.run("solve a.ber --avoid-enemies --rate --format json").json();
    assert_eq!(alive["verdict"], "unknown");
    assert!(alive["risk"].is_null());
    for command in ["solve a.ber --rate", "solve a.ber --avoid-enemies", "solve"] {
        let run = project.run(command);
        assert!(
            run.out.contains("`2` is unknown")
                && run.out.contains("2 = \"floor\"")
                && !run.out.contains("Risk"),
            "{run:?}"
        );
    }
}

#[test]
fn a_map_that_is_expected_to_fail_has_no_warnings() {
    let project = Project::with(&[("a.ber", &OPEN.replace('\n', "\r\n"))]);
    assert_eq!(project.run("lint --expect invalid --deny-warnings --format concise").out, "");
}

#[test]
fn generate_and_solve_agree_under_the_nearest_config() {
    let project =
        Project::with(&[("so_long.toml", "legend.M = { tile = 'enemy', moves = 'hunt' }")]);
    for mode in ["turn-based", "real-time"] {
        let made = project.run(&format!("generate --width 11 --height 7 --collectibles 2 --enemy-count 1 --seed 1 --par 15..25 --mode {mode} -o a.ber --force"));
        assert!(made.err.contains("`M` hunts") && made.err.contains(mode), "{made:?}");
        let solved =
            project.run(&format!("solve a.ber --avoid-enemies --mode {mode} --format json")).json();
        assert!((15..=25).contains(&solved["moves"].as_u64().unwrap()), "{solved}");
    }
    assert!(!project.run("generate --isolated").out.contains('M'));
}

#[test]
#[ignore = "needs git"]
fn a_file_that_git_tracks_is_checked_whatever_git_ignores() {
    for format in ["--object-format=sha1", "--object-format=sha256"] {
        let tracked = [
            "maps/so_long_2.ber",
            "build/deep/a.ber",
            ".old/a.ber",
            "vendor/a.ber",
            "excluded/a.ber",
        ];
        let project = Project::with(&[
            (".gitignore", "so_long*\nbuild\n"),
            (".ignore", "vendor"),
            ("so_long.toml", "exclude = ['excluded']"),
            ("a.ber", VALID),
        ]);
        for name in tracked.iter().chain(&["maps/so_long_3.ber", "build/b.ber", "build/deep/b.ber"])
        {
            project.write(name, OPEN);
        }
        let git = |arguments: &[&str]| {
            assert!(
                Command::new("git")
                    .args(arguments)
                    .current_dir(project.path(""))
                    .output()
                    .unwrap()
                    .status
                    .success()
            )
        };
        git(&["init", format]);
        git(&[&["add", "--force"], &tracked[..]].concat());
        for layout in ["--index-version=2", "--index-version=4", "--split-index"] {
            git(&["update-index", layout]);
            let report = project.run("lint --format json").json();
            let paths = Vec::from_iter(
                report["files"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|file| file["path"].as_str().unwrap()),
            );
            assert_eq!(
                paths,
                [".old/a.ber", "a.ber", "build/deep/a.ber", "maps/so_long_2.ber"],
                "{format} {layout}"
            );
        }
        assert!(project.run("solve maps").out.contains("so_long_2.ber"));
        let index = std::fs::read(project.path(".git/index")).unwrap();
        for length in [0, 5, 12, 21, index.len() - 1] {
            project.write(".git/index", &index[..length]);
            assert_eq!(project.run("lint").code, 0, "{length}");
        }
    }
}

#[test]
fn a_level_that_is_missing_or_excluded_fails_at_its_line() {
    let project = with_fault("project/missing_level");
    let run = project.run("lint --format concise");
    assert!(
        run.code == 1 && run.out.starts_with("so_long.toml:2:17: error[campaign/missing-level]"),
        "{run:?}"
    );
    assert_eq!(project.run("lint so_long.toml --format concise").out, run.out);
    std::fs::remove_file(project.path("a.ber")).unwrap();
    assert_eq!(project.run("lint").code, 1);

    let project = Project::with(&[
        ("so_long.toml", "exclude = ['a.ber']\ncampaign.levels = ['a.ber']"),
        ("a.ber", VALID),
    ]);
    let run = project.run("lint");
    assert!(run.code == 1 && run.out.contains("is excluded"), "{run:?}");
}

#[test]
#[cfg(unix)]
fn links_are_no_reason_to_fail_or_to_write_outside_the_folder() {
    use std::os::unix::fs::symlink;

    let padded = format!("{VALID}\n");
    let project =
        Project::with(&[("maps/a.ber", VALID), ("maps/in.txt", &padded), ("out.ber", &padded)]);
    symlink("user@host.123", project.path("maps/.#a.ber")).unwrap();
    assert_eq!(project.run("lint maps").code, 0);
    assert_eq!(project.run("lint maps/*.ber").code, 0);
    symlink("../out.ber", project.path("maps/out.ber")).unwrap();
    symlink("in.txt", project.path("maps/in.ber")).unwrap();
    let run = project.run("lint --fix maps");
    assert!(run.code == 1 && run.err.contains("outside the folder"), "{run:?}");
    assert_eq!([project.read("out.ber"), project.read("maps/in.txt")], [&padded, VALID]);
    project.run("lint --fix maps/out.ber");
    assert_eq!(project.read("out.ber"), VALID);
}

#[test]
fn solve_with_no_path_takes_the_campaign_or_every_map() {
    let project = Project::with(&[("a.ber", VALID), ("in/b.ber", VALID)]);
    let paths = || {
        Vec::from_iter(
            project.run("solve --format json").json()["maps"]
                .as_array()
                .unwrap()
                .iter()
                .map(|map| map["path"].as_str().unwrap().replace('\\', "/")),
        )
    };
    assert_eq!(paths(), ["a.ber", "in/b.ber"]);
    project.write("so_long.toml", "campaign.levels = ['in/b.ber']");
    assert_eq!(paths(), ["in/b.ber"]);
}

#[test]
fn another_programs_file_is_to_be_converted_and_not_renamed() {
    for name in ["tale.twee", "level.tmx"] {
        let run = Project::with(&[(name, ":: Start\nHello")]).run(&format!("lint {name}"));
        assert!(
            run.code == 1 && run.out.contains("so_long convert") && !run.out.contains("rename"),
            "{run:?}"
        );
    }
}

#[test]
fn a_blockade_is_reported_once_every_movement_is_stated() {
    let project = with_fault("project/blocked_level");
    assert!(project.run("lint --format concise").out.contains("warning[ber/enemy-blocks]"));
    project.write("so_long.toml", "enemies = 'M'");
    assert_eq!(project.run("lint --format concise").out, "");
    project.write("so_long.toml", "enemies = 'M'\nrules.'ber/enemy-blocks' = 'error'");
    assert_eq!(project.run("lint").code, 1);
}

#[test]
fn a_misspelt_key_is_an_error_and_opens_no_door() {
    let project = with_fault("project");
    let run = project.run("lint misspelt.story.json");
    assert!(
        run.code == 1 && run.out.contains("story/misspelt-key") && run.out.contains("`password`"),
        "{run:?}"
    );
    assert_eq!(project.pipe("play misspelt.story.json", "1\n").code, 1);
    assert_eq!(project.run("convert misspelt.story.json -o page.html").code, 1);
    project
        .write("other.story.json", project.read("misspelt.story.json").replace("pasword", "notes"));
    let run = project.run("lint other.story.json");
    assert!(run.code == 0 && run.out.contains("story/unknown-key"), "{run:?}");
}

#[test]
fn the_table_tells_par_from_the_shortest_route() {
    let config = "legend.M = { tile = 'enemy', moves = 'hunt' }\ncampaign.levels = [{ path = 'a.ber', mode = 'turn-based' }]";
    let project = Project::with(&[
        ("so_long.toml", config),
        ("a.ber", "1111111\n1P00MC1\n1011101\n1E00001\n1111111\n"),
    ]);
    let moves = |flag: &str| {
        project.run(&format!("solve a.ber --format json {flag}")).json()["moves"].to_string()
    };
    assert_ne!(moves(""), moves("--avoid-enemies"));
    let table = project.run("solve").out;
    let row = Vec::from_iter(table.lines().nth(1).unwrap().split_whitespace());
    assert!(table.contains("shortest route     par") && table.contains("turn-based"), "{table}");
    assert_eq!(row[3..5], [moves(""), moves("--avoid-enemies")]);
}

#[test]
fn each_verdict_names_the_movement_that_it_assumed() {
    let project = Project::with(&[
        ("so_long.toml", "legend.M = { tile = 'enemy', moves = 'patrol' }"),
        ("a.ber", "111111\n1P0CE1\n111111\n10M001\n111111\n"),
    ]);
    for command in [
        "solve a.ber --rate",
        "solve --rate",
        "render a.ber -o a.png --avoid-enemies",
        "generate --seed 1 --winnable",
    ] {
        let run = project.run(command);
        assert!((run.out + &run.err).contains("`M` patrols"), "{command}");
    }
}

#[test]
fn render_replaces_only_what_it_has_drawn_itself() {
    let project = Project::with(&[("a.ber", VALID)]);
    let story = crate::support::sample("stories/last_ferry.story.json");
    for (input, output) in [
        ("a.ber", "a.png"),
        ("a.ber", "a.svg"),
        (&story, "s.svg"),
        (&story, "s.dot"),
        (&story, "s.mmd"),
    ] {
        let command = format!("render {input} -o {output}");
        assert_eq!([project.run(&command).code, project.run(&command).code], [0, 0]);
        let mut painted_over = std::fs::read(project.path(output)).unwrap();
        painted_over[40] ^= 1;
        project.write(output, &painted_over);
        assert_eq!(project.run(&command).code, 2);
        assert_eq!(std::fs::read(project.path(output)).unwrap(), painted_over);
        assert_eq!(project.run(&format!("{command} --force")).code, 0);
    }
    image::open(project.path("a.png")).unwrap();
}

#[test]
fn an_export_for_tiled_writes_both_files_or_neither() {
    let project = Project::with(&[("a.ber", VALID)]);
    assert_eq!(project.run("convert a.ber -o a.tmx").code, 0);
    let picture = so_long_core::convert::tileset_picture(project.path("a.tmx"));
    std::fs::remove_file(&picture).unwrap();
    std::fs::create_dir(&picture).unwrap();
    project.write("a.tmx", "mine");
    assert_eq!(project.run("convert a.ber -o a.tmx --force").code, 2);
    assert_eq!(project.read("a.tmx"), "mine");
    std::fs::remove_file(project.path("a.tmx")).unwrap();
    assert_eq!(project.run("convert a.ber -o a.tmx").code, 2);
    assert!(!project.path("a.tmx").exists());
}

#[test]
#[cfg(unix)]
fn no_file_name_starts_a_line_as_a_workflow_command() {
    let project = Project::with(&[("::error::a.ber", OPEN), (" ::stop-commands::b.ber", OPEN)]);
    for command in ["lint --format concise", "lint", "solve", "init"] {
        let run = project.run(command);
        assert!(
            (run.out + &run.err).lines().all(|line| !line.trim_start().starts_with("::")),
            "{command}"
        );
    }
}

#[test]
fn an_import_names_what_it_leaves_out() {
    let project = with_fault("tiled");
    for name in ["dropped_objects.tmx", "unknown_layer.tmj", "hidden_classes.tmx"] {
        let run = project.run(&format!("convert {name} -o a.ber --force"));
        assert!(run.err.contains("warning: left out"), "{run:?}");
    }
}

/// The rows are those that `tmxrasterizer` shows.
#[test]
fn an_import_is_what_the_picture_shows() {
    let project = with_fault("tiled");
    for (arguments, rows) in [
        ("no_opacity.tmx", "1P0CE1\n100001"),
        ("tile_offset.tmx", "1P0CE1\n10C001"),
        ("draw_order.tmx", "1P0CE1\n10C001"),
        ("wide_player.tmx", "100CE1\n100P01"),
        ("unused_tileset.tmx", "1P0CE1\n100001"),
        ("missing_tileset.tmx --tiles 2=1,3=C,4=P,5=E,*=0", "1PC00E1\n1000001"),
        ("dropped_objects.tmx --tiles coin=C", "1PCC0E1"),
    ] {
        let run = project.run(&format!("convert {arguments} -o a.ber --force"));
        assert!(
            run.code == 0 && project.read("a.ber").contains(rows),
            "{arguments}: {run:?}\n{}",
            project.read("a.ber")
        );
    }
    let run = project.run("convert missing_tileset.tmx -o b.ber");
    assert!(run.code == 2 && !run.err.contains("guess"), "{run:?}");
}

#[test]
fn empty_cells_can_be_named_and_too_many_objects_are_refused() {
    let map = |objects: &str| {
        format!(
            r#"<map orientation="orthogonal" width="5" height="3" tilewidth="1" tileheight="1"><objectgroup name="o">{objects}</objectgroup></map>"#
        )
    };
    let pieces = r#"<object type="player" x="1" y="1"/><object type="Money" x="2" y="1"/><object type="exit" x="3" y="1"/>"#;
    let project =
        Project::with(&[("a.tmx", &map(pieces)), ("b.tmx", &map(&"<object/>".repeat(300_000)))]);
    assert_eq!(project.run("convert a.tmx -o a.ber --tiles money=C,empty=1").code, 0);
    assert_eq!(project.read("a.ber"), "11111\n1PCE1\n11111\n");
    let run = project.run("convert b.tmx -o b.ber");
    assert!(run.code == 2 && run.err.contains("more than 262144 objects"), "{run:?}");
}

#[test]
fn a_level_is_checked_even_if_it_is_ignored() {
    let project = Project::with(&[
        (".gitignore", "so_long*"),
        ("so_long.toml", "campaign.levels = ['so_long_1.ber']"),
        ("so_long_1.ber", OPEN),
        ("a.ber", VALID),
    ]);
    assert!(project.run("lint --format concise").out.starts_with("so_long_1.ber:1:3"));
}

#[test]
fn two_stories_never_share_a_save() {
    let story =
        std::fs::read_to_string(crate::support::sample("stories/last_ferry.story.json")).unwrap();
    let project = Project::with(&[("a.json", &story), ("b.json", &story), ("save.txt", "1")]);
    project.pipe("play a.json", "0\n2\n");
    assert_eq!([project.read("a.save.txt").trim(), &project.read("save.txt")], ["0", "1"]);
}
