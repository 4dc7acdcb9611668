//! What must hold for every line of the rule table.

use std::fs::{self, File};
use std::path::Path;

use crate::support::{closed_map, locked_exit, seeded};
use proptest::prelude::*;
use so_long_core::lint::{self, MAX_MAP_BYTES, Report, Rule};
use so_long_core::project::{Config, Member, Project};
use so_long_core::{Document, story};

const VALID: &str = "11111\n1PCE1\n11111\n";

fn rules_in(report: &Report) -> Vec<Rule> {
    report.diagnostics().iter().map(|found| found.rule()).collect()
}

/// Writes a config beside `path`, and returns the member at that path.
fn member(path: &Path, config: &str) -> Member {
    fs::write(path.with_file_name("so_long.toml"), config).unwrap();
    Project::default().member(path).unwrap()
}

/// A member tries the streaming pass first, and `check_named` never does.
fn through_both_paths(path: &Path, config: &str) -> Report {
    let member = member(path, config);
    let config = member.config();
    let streamed = member.check().unwrap().report().clone();
    let document = Document::from_bytes(fs::read(path).unwrap());
    assert_eq!(streamed, lint::check_named(path, &document, config.settings()), "{path:?}");
    streamed
}

/// Each rule is turned on alone: with all of them on, the streaming pass would never run.
#[test]
fn every_rule_is_found_in_its_own_example() {
    let folder = tempfile::tempdir().unwrap();
    for rule in Rule::all() {
        assert!(![rule.summary(), rule.reason(), rule.example()].contains(&""));
        assert_eq!(rule.name().parse(), Ok(rule));
        let mut path = folder.path().join("a.ber");
        let config = |more: &str| format!("{more}\nrules.'{rule}' = 'error'");
        let report = match rule {
            Rule::FileName => {
                path.set_file_name(rule.example().lines().next().unwrap());
                fs::write(&path, VALID).unwrap();
                through_both_paths(&path, &config(""))
            }
            Rule::TooLarge => {
                File::create(&path).unwrap().set_len(MAX_MAP_BYTES as u64 + 1).unwrap();
                member(&path, &config("")).check().unwrap().report().clone()
            }
            Rule::CampaignMissingLevel => {
                fs::write(path.with_file_name("first.ber"), VALID).unwrap();
                let check =
                    |text| member(&path.with_file_name("so_long.toml"), text).check().unwrap();
                assert_eq!(rules_in(check(rule.mended_example()).report()), []);
                check(rule.example()).report().clone()
            }
            Rule::UnexpectedVerdict => {
                fs::write(&path, VALID).unwrap();
                through_both_paths(&path, &config("expect = 'ber/missing-exit'"))
            }
            Rule::EnemyBlocks => {
                fs::write(&path, rule.example()).unwrap();
                through_both_paths(&path, &config("dialect = 'bonus'"))
            }
            _ if rule.name().starts_with("ber/") => {
                fs::write(&path, rule.example()).unwrap();
                through_both_paths(&path, &config(""))
            }
            _ if rule.name().starts_with("story/") => {
                story::check(&rule.example().into(), member(&path, &config("")).config().settings())
            }
            // An adventure is three files, so its examples are excerpts. `adventure.rs` breaks each rule.
            _ => continue,
        };
        assert_eq!(rules_in(&report), [rule]);
    }
}

#[test]
fn every_mended_example_has_no_fault() {
    for rule in Rule::all() {
        let mended = rule.mended_example();
        assert!(!mended.is_empty() && mended != rule.example(), "{rule}");
        let dialect = if rule == Rule::EnemyBlocks { "bonus" } else { "mandatory" };
        let toml = format!("dialect = '{dialect}'\nrules.'{rule}' = 'error'");
        let config = Config::from_toml(&toml, Path::new("a.ber")).unwrap();
        let settings = config.settings();
        let report = match rule {
            Rule::FileName => lint::check_named(Path::new(mended.trim()), &VALID.into(), settings),
            // Their examples describe a file, and do not show it.
            Rule::TooLarge | Rule::UnexpectedVerdict => continue,
            _ if rule.name().starts_with("ber/") => lint::check(&mended.into(), settings),
            _ if rule.name().starts_with("story/") => story::check(&mended.into(), settings),
            _ => continue,
        };
        assert_eq!(rules_in(&report), [], "{rule}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn both_paths_give_the_same_reachable_tiles(
        text in prop_oneof![closed_map(8, 8, b"000001"), closed_map(140, 3, b"0000001")],
        rule in locked_exit(),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ber");
        fs::write(&path, text).unwrap();
        let config = format!("locked-exit = '{rule}'");
        let report = through_both_paths(&path, &config);
        prop_assert_eq!(report.is_reachable(so_long_core::Position::new(0, 0)), Some(false));
    }
}
