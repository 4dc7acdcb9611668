//! Every command obeys the tables of a game's own letters, and says what it has assumed.

use crate::support::{Project, VALID, sample};
use serde_json::json;

const NICHE: &str = "1111111111111\n1P0000M000CE1\n1101111111111\n1111111111111\n";
const TWO_EXITS: &str = "1111111\n1EP0CE1\n1111111\n";
const SPRITE: &str = "\"1 1 1 1\" \"a c red\" \"a\"";

#[test]
fn a_verdict_names_each_movement_and_how_to_correct_a_default() {
    let project = Project::with(&[("a.ber", NICHE), ("so_long.toml", "enemies = 'M'")]);
    for paths in ["a.ber", "."] {
        let text = project.run(&format!("solve --avoid-enemies {paths}")).out;
        assert!(text.contains("with seed 0") && text.contains("`M` roams (only the default)"));
        assert!(text.contains("[legend.M]"), "{text}");
    }
    project.write("so_long.toml", "legend.M = { tile = 'enemy', moves = 'hunt' }");
    let text = project.run("solve --avoid-enemies a.ber").out;
    assert!(text.contains("`M` hunts the player") && !text.contains("seed"), "{text}");
    let answer = project.run("solve --avoid-enemies --mode turn-based --format json a.ber").json();
    let hunter = json!([
        {"letter": "M", "moves": "hunt", "declared": true, "stopped_by": [], "blocks_path": false, "exact": true}
    ]);
    assert_eq!((&answer["verdict"], &answer["enemies"]), (&json!("impossible"), &hunter));
}

#[test]
fn the_line_that_init_suggests_works_and_is_then_kept() {
    let project = Project::with(&[
        ("maps/1.ber", NICHE),
        ("maps/invalid/empty.ber", ""),
        ("img/wall.xpm", SPRITE),
        ("img/water.xpm", SPRITE),
        ("img/chest.xpm", SPRITE),
    ]);
    assert!(project.run("init").out.contains("guess: img/chest.xpm for the collectible"));
    let config = project.read("so_long.toml");
    assert!(config.contains("[textures]\nwall = \"img/wall.xpm\"\n"), "{config}");

    let suggested = config.lines().find_map(|line| line.strip_prefix("#   ")).unwrap();
    let config = config.replace("\"unknown\"", suggested);
    project.write("so_long.toml", &config);
    for _ in 0..2 {
        assert_eq!(project.run("lint").code, 0);
        assert!(project.run("solve --avoid-enemies maps/1.ber").out.contains("`M` patrols"));
        project.run("init --force");
    }
    assert_eq!(project.read("so_long.toml"), config);
}

#[test]
fn init_allows_several_exits_unless_they_may_be_a_slip() {
    let project = Project::with(&[("1.ber", VALID), ("2.ber", TWO_EXITS)]);
    assert!(project.run("init").out.contains("several-exits = true"));
    assert_eq!(project.run("lint").code, 1);
    project.write("3.ber", TWO_EXITS);
    project.write("invalid/two_exits.ber", TWO_EXITS);
    project.run("init --force");
    assert!(project.read("so_long.toml").contains("\nseveral-exits = true"));
    assert_eq!(project.run("lint").code, 0);
}

#[test]
fn generate_and_the_tester_use_the_letters_of_the_config() {
    let config = "hazards = 'T'\nenemies = 'K'\nseveral-exits = true\n\
                  legend.M = { tile = 'enemy', blocks-path = true }";
    let project = Project::with(&[("so_long.toml", config)]);
    let generate =
        |flags: &str| project.run(&format!("generate --style maze --seed 1 {flags}")).out;
    assert_eq!(generate(""), generate("--config so_long.toml"));
    assert_eq!(
        generate("--isolated"),
        Project::with(&[]).run("generate --style maze --seed 1").out
    );
    assert!(!generate("--config so_long.toml").contains('T'));
    let map = generate("--config so_long.toml --hazard-count 2 --enemy-count 4");
    assert_eq!(['K', 'M', 'T'].map(|letter| map.matches(letter).count()), [2, 2, 2]);
    project.write("a.ber", map);
    assert_eq!(project.run("lint --deny-warnings a.ber").code, 0);

    if cfg!(unix) {
        assert_eq!(project.run("test-program --export cases").code, 0);
        assert!(project.read("cases/invalid/enemy-before-the-exit.ber").contains('M'));
        assert!(project.path("cases/valid/several-exits.ber").exists());
        assert!(!project.path("cases/invalid/three-exits.ber").exists());
        assert_eq!(project.run("lint cases/valid").code, 0);
    }
}

#[test]
fn the_sample_of_each_movement_is_won_in_both_modes() {
    for mode in ["turn-based", "real-time"] {
        let flags = format!("--avoid-enemies --mode {mode} --effort 50000000");
        let run = Project::with(&[]).run(&format!("solve {flags} {}", sample("maps/movements")));
        assert_eq!((run.code, run.out.matches(" won (").count()), (0, 5), "{run:?}");
    }
}

#[test]
fn nothing_is_called_impossible_for_an_enemy_that_is_not_exact() {
    let corridor = "1111111111111\n1P0000M000CE1\n1111111111111\n";
    let project = Project::with(&[("a.ber", corridor)]);
    for (exact, verdict, warnings) in [(true, "impossible", 1), (false, "unknown", 0)] {
        let table = format!("legend.M = {{ tile = 'enemy', moves = 'roam', exact = {exact} }}");
        project.write("so_long.toml", table);
        assert_eq!(
            project.run("solve --avoid-enemies --format json a.ber").json()["verdict"],
            verdict
        );
        let text = project.run("solve --avoid-enemies a.ber").out;
        assert_eq!(text.contains("solve --program"), !exact, "{text}");
        assert_eq!(
            project.run("lint --format concise").out.matches("enemy-blocks").count(),
            warnings
        );
    }
}

#[test]
fn the_configs_mode_yields_to_a_level_and_to_a_flag() {
    let config = "mode = 'turn-based'\nenemies = 'M'\n[campaign]\nlevels = ['a.ber', { path = 'b.ber', mode = 'real-time' }]\n";
    let project = Project::with(&[("a.ber", NICHE), ("b.ber", NICHE), ("so_long.toml", config)]);
    let modes = |flags: &str| {
        let maps =
            project.run(&format!("solve --avoid-enemies --format json {flags}")).json()["maps"]
                .clone();
        json!([maps[0]["mode"], maps[1]["mode"]])
    };
    assert_eq!(modes(""), json!(["turn-based", "real-time"]));
    assert_eq!(modes("a.ber b.ber"), json!(["turn-based", "real-time"]));
    assert_eq!(modes("--mode real-time"), json!(["real-time", "real-time"]));
}

#[test]
fn each_remedy_leaves_the_map_valid_and_its_route_wins() {
    let lost = "1111111111111\n1P0000H000CE1\n1111111111111\n10000000000M1\n1111111111111\n";
    let config =
        "mode = 'turn-based'\nlegend.H = { tile = 'enemy', moves = 'patrol' }\nenemies = 'M'";
    let project = Project::with(&[("a.ber", lost), ("so_long.toml", config)]);
    let text = project.run("solve --avoid-enemies --suggest a.ber").out;
    assert!(
        text.contains("without the enemy at 2:7") && text.contains("1. open the wall at 3:"),
        "{text}"
    );
    let answer = project.run("solve --avoid-enemies --suggest --format json a.ber").json();
    assert_eq!(answer["blamed"], json!([{"line": 2, "column": 7}]));
    let remedies = answer["remedies"].as_array().unwrap();
    assert!(remedies.len() >= 2, "{answer}");
    for remedy in remedies {
        let mut rows = Vec::from_iter(lost.lines().map(str::to_owned));
        for change in remedy["changes"].as_array().unwrap() {
            let [line, column] =
                ["line", "column"].map(|key| change[key].as_u64().unwrap() as usize);
            rows[line - 1].replace_range(column - 1..column, change["symbol"].as_str().unwrap());
        }
        project.write("b.ber", rows.join("\n"));
        let file =
            so_long_core::project::Project::default().load_map(project.path("b.ber")).unwrap();
        let route: so_long_core::route::Route = remedy["route"].as_str().unwrap().parse().unwrap();
        assert!(route.moves_to_win(file.solver().game(&file.map().unwrap())).is_some(), "{remedy}");
    }
}
