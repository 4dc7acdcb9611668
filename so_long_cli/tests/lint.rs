//! `so_long lint` as a script or a CI job sees it.

use crate::support::{OPEN, Project, VALID, finish, sample};
use serde_json::json;

fn checked_paths(project: &Project, arguments: &str) -> Vec<String> {
    let report = project.run(&format!("lint --format json {arguments}")).json();
    report["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file["path"].as_str().unwrap().replace('\\', "/"))
        .collect()
}

#[test]
fn the_samples_pass() {
    let run =
        finish(Project::with(&[]).command(&["lint", "--deny-warnings", &sample("maps")]), b"");
    assert_eq!(run.code, 0, "{run:?}");
}

#[test]
fn exit_codes_tell_findings_from_failures() {
    let project = Project::with(&[
        ("good.ber", VALID),
        ("open.ber", OPEN),
        ("crlf.ber", &VALID.replace('\n', "\r\n")),
        ("none/a.txt", ""),
    ]);
    for (arguments, code) in [
        ("good.ber", 0),
        ("crlf.ber", 0),
        ("crlf.ber --deny-warnings", 1),
        ("open.ber good.ber", 1),
        ("open.ber --expect invalid", 0),
        ("good.ber --expect invalid", 1),
        ("open.ber absent.ber", 2),
        ("none", 2),
        ("*.map", 2),
        ("good.ber --enemies E", 2),
        ("good.ber --unsafe-fixes", 2),
    ] {
        assert_eq!(project.run(&format!("lint {arguments}")).code, code, "{arguments}");
    }
    assert!(project.run("lint absent.ber open.ber").out.contains("ber/open-border"));
}

#[test]
fn json_has_the_promised_keys() {
    let mut report =
        Project::with(&[("a.ber", "110111\n1P00E1\n111111\n")]).run("lint --format json").json();
    for found in report["files"][0]["diagnostics"].as_array_mut().unwrap() {
        assert!(found.as_object_mut().unwrap().remove("message").unwrap().is_string());
    }
    let diagnostics = json!([
        {"rule": "ber/open-border", "severity": "error", "path": "a.ber", "related": [],
         "line": 1, "column": 3, "end_line": 1, "end_column": 4, "fix": "unsafe"},
        {"rule": "ber/missing-collectible", "severity": "error", "path": "a.ber", "related": [],
         "line": null, "column": null, "end_line": null, "end_column": null, "fix": null},
    ]);
    let file =
        json!({"path": "a.ber", "valid": false, "passed": false, "diagnostics": diagnostics});
    assert_eq!(report, json!({"version": 1, "files": [file]}));
}

#[test]
fn a_walk_is_sorted_and_skips_hidden_and_ignored_folders() {
    let names = [
        "b.ber",
        "A.BER",
        ".hidden.ber",
        "x.ber/in.ber",
        ".git/no.ber",
        "build/no.ber",
        "vendor/no.ber",
        "notes.txt",
    ];
    let project = Project::with(&names.map(|name| (name, VALID)));
    project.write(".gitignore", "build\n");
    project.write("so_long.toml", "exclude = ['vendor/**']");
    assert_eq!(checked_paths(&project, ""), [".hidden.ber", "A.BER", "b.ber", "x.ber/in.ber"]);
    assert_eq!(
        checked_paths(&project, "b*.ber b.ber vendor/no.ber build/no.ber"),
        ["b.ber", "build/no.ber"]
    );
}

#[test]
fn the_nearest_config_applies_alone_and_later_layers_win() {
    let enemy = "1111111\n1PMCTE1\n1000001\n1111111\n";
    let config = "enemies = 'Z'\nlegend = { T = 'hazard' }\n[[override]]\npaths = ['bonus/**']\nenemies = 'M'\n";
    let project = Project::with(&[
        ("so_long.toml", config),
        ("a.ber", enemy),
        ("bonus/a.ber", enemy),
        ("bonus/own/a.ber", enemy),
        ("bonus/own/so_long.toml", ""),
    ]);
    for (arguments, code) in [
        ("a.ber", 1),
        ("a.ber --enemies M", 0),
        ("bonus/a.ber", 0),
        ("bonus/own/../a.ber", 0),
        ("bonus/a.ber --enemies Z", 1),
        ("bonus/a.ber --isolated", 1),
        ("bonus/own/a.ber", 1),
        ("bonus/own/a.ber --config so_long.toml", 0),
    ] {
        assert_eq!(project.run(&format!("lint {arguments}")).code, code, "{arguments}");
    }
    assert_eq!(project.pipe("lint - --stdin-filename bonus/new.ber", enemy).code, 0);
}

#[test]
fn a_wrong_config_is_pointed_at_once() {
    for (config, wanted) in [
        ("\ndialekt = 'bonus'", "so_long.toml:2:1: unknown key `dialekt`"),
        (
            "[rules]\n'open-border' = 'off'",
            "so_long.toml:2:1: unknown rule `open-border`; did you mean `ber/open-border`?",
        ),
        ("dialect = 'extra'", "so_long.toml:1:11: unknown dialect `extra`"),
        ("enemies = 'XC'", "so_long.toml:1:11: `C` is already the collectible"),
        ("tile-size = 0", "so_long.toml:1:13: expected a number from 1"),
        (
            "[[override]]\npaths = []\nexclude = []",
            "so_long.toml:3:11: an override cannot take `exclude`",
        ),
    ] {
        let run = Project::with(&[("so_long.toml", config), ("a.ber", VALID), ("b.ber", VALID)])
            .run("lint");
        assert!(
            run.code == 2 && run.err.contains(wanted) && run.err.lines().count() == 1,
            "{run:?}"
        );
    }
}

#[test]
fn expected_faults_appear_only_in_json_and_are_never_fixed() {
    let project = Project::with(&[("a.ber", OPEN), ("so_long.toml", "expect = 'ber/open-border'")]);
    let file = &project.run("lint --fix --unsafe-fixes --format json").json()["files"][0];
    assert_eq!(
        (&file["valid"], &file["passed"], &file["diagnostics"][0]["severity"]),
        (&json!(false), &json!(true), &json!("expected"))
    );
    assert_eq!(project.read("a.ber"), OPEN);
    assert_eq!(project.run("lint --format github").out, "All good: 1 file checked.\n");
}

#[test]
fn diff_writes_nothing_and_fix_converges() {
    let untidy = format!("{OPEN}\n");
    let project = Project::with(&[("a.ber", &untidy), ("notes.txt", "11111 \n")]);
    let diff = project.run("lint --diff --unsafe-fixes");
    assert_eq!((diff.code, project.read("a.ber")), (1, untidy));
    assert!(diff.out.contains("-110111\n") && diff.out.contains("+111111\n"), "{diff:?}");
    assert_eq!(
        (project.run("lint --fix a.ber notes.txt").code, project.read("a.ber")),
        (1, OPEN.into())
    );
    assert_eq!(project.read("notes.txt"), "11111 \n");
    assert_eq!(
        (project.run("lint --fix --unsafe-fixes").code, project.read("a.ber")),
        (0, VALID.into())
    );
    assert_eq!(project.run("lint --diff --unsafe-fixes").code, 0);
    assert_eq!(project.pipe("lint --fix -", format!("\n{VALID}")).out, VALID);
}

#[test]
fn colour_follows_the_environment() {
    let project = Project::with(&[("a.ber", OPEN)]);
    let has_colour = |variables: &[&str]| {
        let mut command = project.command(&["lint"]);
        command.envs(variables.iter().map(|name| (name, "1")));
        finish(command, b"").out.contains('\x1b')
    };
    assert_eq!(
        [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(has_colour),
        [false, true, false]
    );
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_usual_code() {
    let project = Project::with(&[]);
    let mut child = project.command(&["lint", "-"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn rules_and_completions_print() {
    let project = Project::with(&[]);
    assert!(project.run("rules").out.contains("ber/sealed-area"));
    assert!(project.run("rules ber/open-border").out.contains("11011"));
    assert_eq!(project.run("rules nonsense").code, 2);
    assert!(project.run("completions bash").out.contains("--locked-exit"));
}

#[cfg(target_os = "linux")]
#[test]
fn odd_names_are_escaped_as_each_format_demands() {
    use std::os::unix::ffi::OsStrExt;

    let project = Project::with(&[]);
    project.write(
        std::ffi::OsStr::from_bytes(b"a,:%<\x1b\n\xC2\x9B\xFF.ber"),
        OPEN.replace("0C", "\x07C"),
    );
    let report = |format: &str| project.run(&format!("lint --format {format}"));
    for format in ["full", "concise", "json", "github", "sarif", "junit"] {
        assert!(!report(format).out.contains(|c: char| c.is_control() && c != '\n'), "{format}");
    }
    assert!(report("github").out.starts_with(
        r"::error file=a%2C%3A%25<\u{1b}%0A\u{9b}\xFF.ber,line=1,endLine=1,col=3,endColumn=3,"
    ));
    assert_eq!(report("json").json()["files"][0]["path"], "a,:%<\x1b\n\u{9b}\\xFF.ber");
    let location =
        &report("sarif").json()["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "a%2C%3A%25%3C%1B%0A%C2%9B%FF.ber");
    let xml = report("junit").out;
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let case = xml.descendants().find(|node| node.has_tag_name("testcase")).unwrap();
    assert!(
        case.attribute("name").unwrap().starts_with("a,:%<")
            && case.children().any(|node| node.has_tag_name("failure"))
    );
}

#[cfg(unix)]
#[test]
fn links_and_devices_do_not_stop_the_other_files() {
    use std::os::unix::fs::symlink;

    let project = Project::with(&[("open.ber", OPEN), ("binary.ber", "1\0\x01")]);
    symlink("loop.ber", project.path("loop.ber")).unwrap();
    symlink(".", project.path("again")).unwrap();
    symlink("/dev/zero", project.path("endless.ber")).unwrap();
    let run = project.run("lint --format concise");
    assert!(run.code == 2 && run.err.contains("loop.ber: cannot read"), "{run:?}");
    assert!(run.out.contains("binary data") && run.out.contains("open.ber:1:3"), "{run:?}");
    assert!(
        run.out.contains("endless.ber: error[ber/too-large]") || run.err.contains("does not end"),
        "{run:?}"
    );
}

#[cfg(unix)]
#[test]
fn fixing_follows_a_link_keeps_the_mode_and_spares_a_read_only_file() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let untidy = format!("{VALID}\n");
    let project = Project::with(&[("real/a.ber", &untidy), ("locked.ber", &untidy)]);
    symlink("real/a.ber", project.path("link.ber")).unwrap();
    set_permissions(project.path("real/a.ber"), Permissions::from_mode(0o640)).unwrap();
    set_permissions(project.path("locked.ber"), Permissions::from_mode(0o444)).unwrap();
    let run = project.run("lint --fix link.ber locked.ber");
    assert!(
        run.code == 2 && run.err.contains("locked.ber: cannot write: the file is read-only"),
        "{run:?}"
    );
    assert_eq!((project.read("real/a.ber"), project.read("locked.ber")), (VALID.into(), untidy));
    assert!(project.path("link.ber").is_symlink());
    assert_eq!(project.path("real/a.ber").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(project.path("real").read_dir().unwrap().count(), 1);
}
