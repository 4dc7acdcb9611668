//! Ratings, maps with a wanted par, and campaigns.

use crate::support::{Project, VALID};
use serde_json::{Value, json};

const NICHE: &str = "1111111111111\n1P0000M000CE1\n1101111111111\n1111111111111\n";

#[test]
fn a_rating_adds_its_keys_and_changes_no_other() {
    let tie = "11111111111\n1E0C0P0C001\n11111111111\n";
    let project =
        Project::with(&[("tie.ber", tie), ("a.ber", NICHE), ("so_long.toml", "enemies = 'M'")]);
    for (map, facts) in
        [("tie.ber", json!([12, 0.0, 20, 0, 0])), ("a.ber", json!([10, 1.0, 20, 0, 0]))]
    {
        let mut rated =
            project.run(&format!("solve {map} --format json --rate --mode real-time")).json();
        let keys = ["greedy", "risk", "seeds_won", "seeds_impossible", "seeds_unknown"];
        let added = keys.map(|key| rated.as_object_mut().unwrap().remove(key).unwrap());
        assert!(rated.as_object_mut().unwrap().remove("enemies").unwrap().is_array());
        assert_eq!(Value::from(added.to_vec()), facts, "{map}");
        let win_rate = rated.as_object_mut().unwrap().remove("win_rate").unwrap();
        assert_eq!(win_rate == 1.0, map == "tie.ber", "{map}: {win_rate}");
        assert_eq!(rated, project.run(&format!("solve {map} --format json")).json());
    }
    project.write("a.ber", NICHE.replace("1101", "1111"));
    let run = project.run("solve . --rate");
    assert!(run.code == 0 && run.out.contains("1.00") && run.out.contains("0/20/0"), "{run:?}");
    assert_eq!(project.run("solve a.ber --mode real-time").code, 2);
}

#[test]
fn a_search_names_a_seed_that_gives_the_same_map_by_itself() {
    let project = Project::with(&[]);
    let shape = "generate --width 15 --height 7 --enemies M";
    let found = project.run(&format!("{shape} --seed 3 --par 26..27 --winnable"));
    let seed = found.err.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(project.run(&format!("{shape} --seed {seed}")).out, found.out);
    let solve = |flags| {
        project.pipe(&format!("solve - --enemies M --format json {flags}"), &found.out).json()
    };
    assert!((26..=27).contains(&solve("")["moves"].as_u64().unwrap()));
    assert_eq!(solve("--avoid-enemies")["verdict"], "won");

    let none = project.run("generate --width 7 --height 5 --par 500..600 -o a.ber");
    assert!(none.code == 1 && none.err.contains("larger map") && !project.path("a.ber").exists());
}

#[test]
fn a_campaign_orders_the_levels_of_its_own_folder_and_a_missing_one_has_its_line() {
    let config = "enemies = 'M'\n[campaign]\nlevels = [\n'z.ber',\n\
                  { path = 'sub/a.ber', title = 'Niche', mode = 'turn-based', seed = 4 },\n]";
    let project = Project::with(&[
        ("so_long.toml", config),
        ("z.ber", VALID),
        ("b.ber", VALID),
        ("sub/a.ber", NICHE),
    ]);
    let maps = project.run("solve . --avoid-enemies --format json").json()["maps"].clone();
    let facts =
        |key: &str| Vec::from_iter(maps.as_array().unwrap().iter().map(|map| map[key].clone()));
    assert_eq!(
        (facts("title"), facts("seed")),
        (vec![Value::Null, json!("Niche")], vec![json!(0), json!(4)])
    );
    assert_eq!(project.run("solve sub --format json").json()["maps"][0]["title"], Value::Null);

    std::fs::remove_file(project.path("z.ber")).unwrap();
    for command in ["solve .", "play ."] {
        let run = project.run(command);
        assert!(
            run.code == 2 && run.err.contains("so_long.toml:4:1: the campaign's level `z.ber`"),
            "{run:?}"
        );
    }
    assert_eq!(project.run("lint").code, 1);
}
