//! The `full` report of a fixture for every `ber/` rule.

use crate::support::{OPEN, Project, VALID};
use so_long_core::lint::{Level, Rule};

const CONFIG: &str = r#"
screen = "640x480"
[[override]]
paths = ["unexpected-verdict.ber"]
expect = "ber/missing-exit"
[[override]]
paths = ["enemy-blocks.ber"]
dialect = "bonus"
"#;

fn fixture(rule: Rule) -> &'static [u8] {
    match rule {
        Rule::FileName | Rule::TooLarge => VALID.as_bytes(),
        Rule::UnexpectedVerdict => OPEN.as_bytes(),
        Rule::Empty => b"\n \n",
        Rule::Encoding => b"\xEF\xBB\xBF11111\r1PCE1\r11111\r",
        Rule::BlankLine => b"\n11111\n1PCE1\n\n\n11111\n",
        Rule::Whitespace => b"\t11111\n1 P C E 1\n11111  \n",
        Rule::StrayText => b"Level one\n\n11111\n1PCE1 // start\n11111\n\n111\n101\n111\n",
        Rule::UnknownTile => b"111111111\n1pOOC\x1b\x80E1\n1\xF0\x9F\x8C\xB2  Z0O01\n111111111\n",
        Rule::NotRectangular => b"111111\n1P0CE1\n1001\n1001\n1000001\n111111\n111111\n",
        Rule::OpenBorder => b"001111\n0P0C01\n00000E\n111101\n",
        Rule::MissingPlayer => b"1111\n1CE1\n1111\n",
        Rule::MissingExit => b"1111\n1PC1\n1111\n",
        Rule::MissingCollectible => b"1111\n1PE1\n1111\n",
        Rule::DuplicatePlayer => b"111111\n1PCE01\n1000P1\n111111\n",
        Rule::DuplicateExit => b"1111111\n1PCEEE1\n1111111\n",
        Rule::UnreachableCollectible => b"111111111\n1PE1C01C1\n10010C111\n111111111\n",
        Rule::UnreachableExit => b"111111\n1PC1E1\n100011\n111111\n",
        Rule::Crlf => b"11111\r\n1PCE1\r\n11111",
        Rule::ThroughExit => b"1111111\n1PEC0C1\n1111111\n",
        Rule::SealedArea => b"11111111\n1PCE1001\n10001101\n11111111\n",
        Rule::ExceedsScreen => {
            b"111111111111111111111\n1PC0000000000000000E1\n111111111111111111111\n"
        }
        _ => rule.example().as_bytes(),
    }
}

#[test]
fn every_map_rule_has_a_snapshot() {
    let project = Project::with(&[]);
    for rule in Rule::all() {
        let Some(name) = rule.name().strip_prefix("ber/") else { continue };
        let file = format!("{name}.{}", if rule == Rule::FileName { "BER" } else { "ber" });
        let level =
            if rule.default_level() == Level::Off { Level::Warning } else { rule.default_level() };
        project.write("so_long.toml", format!("rules.'{rule}' = '{level}'{CONFIG}"));
        project.write(&file, fixture(rule));
        if rule == Rule::TooLarge {
            std::fs::File::create(project.path(&file)).unwrap().set_len((256 << 20) + 1).unwrap();
        }
        let report = project.run(&format!("lint {file}")).out;
        assert!(report.contains(&format!("[{rule}]")), "{report}");
        insta::assert_snapshot!(name, report);
    }
}

#[test]
fn far_faults_in_a_long_row_each_get_a_window() {
    let mut row = vec![b'1'; 100_000];
    row[50_000] = b'?';
    row[99_990] = b'?';
    let inside = format!("1PCE{}", "1".repeat(99_996));
    let map = format!("{}\n{inside}\n{}\n", String::from_utf8(row).unwrap(), "1".repeat(100_000));
    insta::assert_snapshot!(Project::with(&[("long.ber", &map)]).run("lint").out);
}
