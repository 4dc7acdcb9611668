//! The classic form, `play`, `solve`, `generate` and `render`, with no display.

use crate::support::{OPEN, Project, VALID};
use serde_json::json;

#[test]
fn the_classic_form_refuses_with_error_and_one_line() {
    let config = "[rules]\n\"ber/open-border\" = \"off\"";
    let project = Project::with(&[
        ("ok.ber", VALID),
        ("open.ber", OPEN),
        ("ok.txt", VALID),
        (".ber", VALID),
        ("blank.ber", "111111\n1P0CE1\n111111\n\n"),
        ("dir.ber/x", ""),
        ("so_long.toml", config),
    ]);
    for (arguments, cause) in [
        ("ok.ber ok.ber", "2 arguments"),
        ("ok.txt", ".ber"),
        (".ber", "name"),
        ("dir.ber", "folder"),
        ("gone.ber", "cannot read"),
        ("open.ber", "open.ber:1:3"),
        ("blank.ber", "blank.ber:4"),
        ("lnit ok.ber", "so_long lint"),
        #[cfg(target_os = "linux")]
        ("ok.ber", "cannot open a window"),
    ] {
        let run = project.run(arguments);
        let lines: Vec<_> = run.err.lines().collect();
        assert!(
            run.code == 1
                && run.out.is_empty()
                && lines.len() == 2
                && lines[0] == "Error"
                && lines[1].contains(cause),
            "{arguments}: {run:?}"
        );
    }
    let bare = project.run("");
    assert!(bare.code == 1 && bare.err.starts_with("Error\n") && bare.err.contains("test-program"));
}

#[test]
#[cfg(target_os = "linux")]
fn windows_need_a_display() {
    let project = Project::with(&[("ok.ber", VALID)]);
    for arguments in ["play ok.ber", "edit ok.ber", "edit"] {
        let run = project.run(arguments);
        assert!(
            run.code == 2 && run.err.contains("cannot open a window") && !run.err.contains(".rs"),
            "{run:?}"
        );
    }
}

#[test]
fn solve_gives_the_route_in_each_format() {
    let project = Project::with(&[("a.ber", "1111111\n1PE0C01\n10M0001\n1111111\n")]);
    assert_eq!(
        project.pipe("solve - --format json", VALID).json(),
        json!({"version": 1, "moves": 3, "lower_bound": 3, "optimal": true, "route": "RRR"})
    );
    assert_eq!(project.run("solve a.ber --enemies M --format inputs").out, "RRRLL\n");
    let text = project.run("solve a.ber --enemies M --locked-exit blocks").out;
    assert!(
        text.contains("7 moves, lower bound 7: proved optimal")
            && text.contains("enemies are ignored")
            && text.contains('└'),
        "{text}"
    );
}

#[test]
fn solve_forgives_only_what_has_a_safe_fix() {
    let project = Project::with(&[("bom.ber", &format!("\u{FEFF}{VALID}\n")), ("open.ber", OPEN)]);
    let forgiven = project.run("solve bom.ber --format inputs");
    let refused = project.run("solve open.ber --format json");
    assert!(
        forgiven.code == 0 && forgiven.out == "RRR\n" && forgiven.err.starts_with("warning"),
        "{forgiven:?}"
    );
    assert!(
        refused.code == 1 && refused.out.is_empty() && refused.err.contains("open.ber:1:3"),
        "{refused:?}"
    );
    assert_eq!(project.run("solve gone.ber").code, 2);
}

#[test]
fn generate_tells_its_seed_and_keeps_existing_files() {
    let project = Project::with(&[("mine.ber", "precious")]);
    let first = project.run("generate --dialect bonus --enemy-count 2");
    let again = format!(
        "generate --dialect bonus --enemy-count 2 --seed {} -o mine.ber",
        first.err.strip_prefix("seed: ").unwrap()
    );
    assert_eq!((project.run(&again).code, project.read("mine.ber").as_str()), (2, "precious"));
    assert_eq!(
        (project.run(&format!("{again} --force")).code, project.read("mine.ber")),
        (0, first.out)
    );
    assert_eq!(
        (
            project.run("lint --dialect bonus").code,
            project.run("generate --width 4 --height 3").code
        ),
        (0, 2)
    );
}

#[test]
fn render_draws_valid_and_invalid_maps() {
    let project = Project::with(&[("ok.ber", VALID), ("open.ber", OPEN)]);
    for (arguments, code) in [
        ("ok.ber -o a.PNG --route --tile-size 8", 0),
        ("open.ber -o b.svg --route", 1),
        ("ok.ber -o ok.ber", 2),
        ("ok.ber -o c.png --tile-size 9999", 2),
        ("ok.ber -o c.png --textures .", 2),
    ] {
        assert_eq!(project.run(&format!("render {arguments}")).code, code, "{arguments}");
    }
    assert_eq!(std::fs::read(project.path("a.PNG")).unwrap()[16..24], [0, 0, 0, 48, 0, 0, 0, 24]);
    assert!(
        project.read("b.svg").contains("<svg")
            && project.read("ok.ber") == VALID
            && !project.path("c.png").exists()
    );
}

#[test]
fn textures_are_listed_for_pasting_and_only_missing_ones_in_use_are_named() {
    let sprite = "\"1 1 1 1\" \"a c red\" \"a\"";
    let project = Project::with(&[
        ("a.ber", "111111\n1PCET1\n111111\n"),
        ("art/wall.xpm", sprite),
        ("art/player/0.xpm", sprite),
    ]);
    let listed = project.run("play --list-textures --textures art").out;
    assert_eq!(listed, project.run("render a.ber --list-textures --textures art").out);
    project.write("so_long.toml", listed);
    let warning = project.run("render a.ber --hazards T -o a.png").err;
    assert!(warning.contains("for floor, collectible, exit, hazard;"), "{warning}");
}
