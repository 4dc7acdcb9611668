//! `lint` among git's files, links, other tools' files, and the programs that read its reports.

use crate::support::{OPEN, Project, VALID};

fn checked(project: &Project, arguments: &str) -> Vec<String> {
    let report = project.run(&format!("lint --format json {arguments}")).json();
    let files = report["files"].as_array().unwrap().iter();
    files.map(|file| file["path"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn hazards_block_paths_by_flag_and_by_key() {
    let project = Project::with(&[("a.ber", "111111\n1PTCE1\n111111\n")]);
    assert!(project.run("lint --hazards T").out.contains("ber/unreachable-collectible"));
    project.write("so_long.toml", "hazards = 'T'");
    assert_eq!([project.run("lint").code, project.run("lint --enemies T").code], [1, 0]);
    assert!(project.run("lint --enemies T --hazards T").err.contains("both an enemy and a hazard"));
}

#[test]
fn ignore_files_apply_as_in_git() {
    let project = Project::with(&[
        (".gitignore", "outer.ber\n"),
        ("outer.ber", VALID),
        ("game/.git/info/exclude", "local.ber\n"),
        ("game/.gitignore", "\u{FEFF}obj\\\r\n[z-a]\r\nold/\r\n*_wip.ber\r\n"),
        ("game/maps/.ignore", "!kept_wip.ber\n"),
    ]);
    for name in ["outer", "local", "old/a", "a_wip", "kept_wip"] {
        project.write(format!("game/maps/{name}.ber"), VALID);
    }
    for start in ["", "game", "game/maps"] {
        assert_eq!(checked(&project, start), ["game/maps/kept_wip.ber", "game/maps/outer.ber"]);
        assert_eq!(project.run(&format!("lint {start}")).code, 0);
    }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
#[test]
fn loops_of_links_and_named_pipes_hold_nothing_up() {
    let project = Project::with(&[("maps/a.ber", VALID)]);
    for name in ["maps/loop", "maps/again"] {
        std::os::unix::fs::symlink("..", project.path(name)).unwrap();
    }
    for name in [".gitignore", "save.txt"] {
        assert!(
            std::process::Command::new("mkfifo")
                .arg(project.path(name))
                .status()
                .unwrap()
                .success()
        );
    }
    for pattern in ["", "**/*.ber", "m*/**/a.ber"] {
        assert_eq!(checked(&project, pattern), ["maps/a.ber"]);
    }
    project.write(
        "story.json",
        std::fs::read(crate::support::sample("stories/last_ferry.story.json")).unwrap(),
    );
    assert_eq!(
        project.pipe("play story.json", "0\n2\n0\n3\n").out.matches("not a plain file").count(),
        2
    );
}

#[test]
fn each_of_many_overrides_finds_its_own_files() {
    let table = |n| {
        format!("[[override]]\npaths=['m/{n}_*.ber','{n}.ber']\nenemies='X'\nexpect='invalid'\n")
    };
    let config: String = (0..5000).map(table).collect();
    let project = Project::with(&[
        ("so_long.toml", &config),
        ("m/77_a.ber", OPEN),
        ("4999.ber", OPEN),
        ("m/77.ber", VALID),
        ("49990.ber", VALID),
    ]);
    assert_eq!(project.run("lint").code, 0);
}

#[test]
fn errors_are_in_plain_words() {
    let project = Project::with(&[("a.ber", VALID)]);
    for config in [
        "tile-size = 'big'",
        "tile-size = 1.5",
        "enemies = ['X']",
        "exclude = 'a'",
        "legend = 3",
        "override = [1]",
    ] {
        project.write("so_long.toml", config);
        let error = project.run("lint").err;
        assert!(
            error.contains("expected")
                && !["i64", "sequence", "struct", "map", "invalid type"]
                    .iter()
                    .any(|word| error.contains(word)),
            "{error}"
        );
    }
    assert!(!project.run("test-program ./missing").err.contains("os error"));
    assert!(
        project
            .run("generate --isolated --width 5 --height 3 --dialect bonus --enemy-count 1")
            .err
            .contains("1 enemy")
    );
}

#[test]
fn after_fixing_it_names_what_still_fails() {
    let project = Project::with(&[("a.ber", OPEN), ("b.ber", "1111\n1PC1\n1111\n\n")]);
    assert!(project.run("lint --fix --unsafe-fixes").out.ends_with("Still failing: b.ber.\n"));
}

#[cfg(unix)]
#[test]
fn a_fix_warns_of_other_hard_links() {
    let project = Project::with(&[("a.ber", OPEN)]);
    std::fs::hard_link(project.path("a.ber"), project.path("copy")).unwrap();
    assert!(
        project
            .run("lint --fix --unsafe-fixes")
            .err
            .contains("a.ber: its other hard links keep the old text")
    );
    assert_eq!([project.read("a.ber"), project.read("copy")], [VALID, OPEN]);
}

#[test]
fn reports_carry_places_and_what_could_not_be_read() {
    let project = Project::with(&[("a.ber", OPEN), ("empty.ber", ""), ("pack/items.json", "[]")]);
    let report = |format: &str| {
        project.run(&format!("lint --format {format} a.ber empty.ber pack gone.ber"))
    };

    let log = report("github").out;
    assert!(log.contains("::a.ber:1:3: the top border") && log.contains("Found 4 errors"), "{log}");

    let run = &report("sarif").json()["runs"][0];
    assert!(
        run["tool"]["driver"]["rules"]
            .as_array()
            .unwrap()
            .iter()
            .all(|rule| rule["help"]["text"].is_string())
    );
    for result in run["results"].as_array().unwrap() {
        let place = &result["locations"][0]["physicalLocation"];
        assert!(project.path(place["artifactLocation"]["uri"].as_str().unwrap()).is_file());
        assert!(place["region"]["startLine"].is_u64());
    }
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    assert!(
        run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
            .as_str()
            .unwrap()
            .contains("gone.ber")
    );

    let xml = report("junit").out;
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let error = xml.descendants().find(|node| node.has_tag_name("error")).unwrap();
    assert_eq!(error.parent().unwrap().attribute("name"), Some("gone.ber"));
}

#[test]
fn the_hook_leaves_other_programs_json_alone() {
    let project = Project::with(&[
        ("shop/items.json", "{}"),
        ("pack/items.json", "{}"),
        ("pack/itemTargets.json", "[]"),
    ]);
    assert_eq!(project.run("lint --skip-unrelated shop/items.json").code, 0);
    assert_eq!(checked(&project, "--skip-unrelated shop/items.json pack/items.json"), ["pack"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs patch"]
fn patch_turns_the_diff_into_what_fix_writes() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let files: [(&[u8], Vec<u8>); 9] = [
        (b"two words.ber", OPEN.into()),
        (b" odd\t\"name\\\n.ber", OPEN.into()),
        (b"\xFF.ber", b"111111\n1P\xFFCE1\n111111".into()),
        (b"cr.ber", VALID.replace('\n', "\r").into()),
        (b"crlf.ber", OPEN.replace('\n', "\r\n").into()),
        (b"mark.ber", format!("\u{FEFF}{VALID}").into()),
        (b"le.ber", utf16(&format!("\u{FEFF}{OPEN}"), u16::to_le_bytes)),
        (b"be.ber", utf16(OPEN, u16::to_be_bytes)),
        (b"escape.ber", format!("\x1b[2J\n{VALID}").into()),
    ];
    let [fixed, patched] = [(); 2].map(|()| Project::with(&[]));
    for (name, bytes) in &files {
        for project in [&fixed, &patched].iter() {
            project.write(OsStr::from_bytes(name), bytes);
        }
    }
    assert_eq!(fixed.run("lint --fix --unsafe-fixes").code, 0);
    let diff = patched.command(&["lint", "--diff", "--unsafe-fixes"]).output().unwrap().stdout;
    patched.write("diff", diff);
    let mut patch = std::process::Command::new("patch");
    assert!(
        patch
            .args(["-p0", "--binary", "--batch", "-s", "-i", "diff"])
            .current_dir(patched.path(""))
            .status()
            .unwrap()
            .success()
    );
    for (name, _) in files {
        let [fixed, patched] = [&fixed, &patched]
            .map(|project| std::fs::read(project.path(OsStr::from_bytes(name))).unwrap());
        assert_eq!(patched, fixed);
    }
}

#[test]
#[ignore = "needs fish"]
fn fish_completes_the_map_of_the_classic_form() {
    let project = Project::with(&[("level.ber", VALID)]);
    project.write("so_long.fish", project.run("completions fish").out);
    let mut fish = std::process::Command::new("fish");
    fish.args([
        "--no-config",
        "-c",
        "function so_long; end; source so_long.fish; complete -C 'so_long l'",
    ]);
    let offered =
        String::from_utf8(fish.current_dir(project.path("")).output().unwrap().stdout).unwrap();
    assert!(offered.contains("level.ber") && offered.contains("lint"), "{offered}");
}
