//! The linter and the map, through the public API.

use crate::support::{closed_map, damaged_map, locked_exit, properties, seeded};
use proptest::prelude::*;
use so_long_core::lint::{self, Expect, FixSafety, Level, Rule, Settings, Severity};
use so_long_core::{
    Direction, Document, Grid, InvalidMap, LockedExit, Map, MapOptions, Position, Tile,
};

fn rules_of(text: &str) -> Vec<&'static str> {
    let report = lint::check(&text.into(), &Settings::default());
    report.diagnostics().iter().map(|found| &found.rule().name()[4..]).collect()
}

fn fixed(text: &str, safety: FixSafety) -> String {
    String::from_utf8(lint::fix(&text.into(), &Settings::default(), safety).unwrap().to_bytes())
        .unwrap()
}

#[test]
fn one_cause_gives_one_diagnostic() {
    let cases: &[(&str, &[&str])] = &[
        ("11111\n1PCE1\n11111", &[]),
        ("\u{FEFF}11111\n1PCE1\n11111\n", &["encoding"]),
        ("11111\r1PCE1\r11111\r", &["encoding"]),
        ("11111\r\r\n1PCE1\r\r\n11111\r\r\n", &["encoding"]),
        ("11111\n\n1PCE1\n\n11111\n", &["blank-line"]),
        ("11111\n1PCE1\n11111\n ", &["blank-line"]),
        ("  11111\n  1PCE1\n  11111\n", &["whitespace"]),
        ("1 1 1 1 1\n1 P C E 1\n1 1 1 1 1\n", &["whitespace"]),
        ("1;1;1;1;1;\n1;P;C;E;1;\n1;1;1;1;1;\n", &["whitespace"]),
        ("1111111\n1PC  E1\n1111111\n", &["unknown-tile"]),
        ("11111\n1 P 1\n1 C 1\n1 E 1\n11111\n", &["unknown-tile"]),
        (" 1111\n1PCE1\n11111\n", &["unknown-tile"]),
        ("11111\n1PCE1\u{200B}\n11111\n", &["unknown-tile"]),
        ("11111\n1pCE1\n11111\n", &["unknown-tile"]),
        ("22222\n2PCE2\n22222\n", &["unknown-tile"]),
        ("level\n11111\n1PCE1\n11111\n", &["stray-text"]),
        ("LEVEL 10\n\n11111\n1PCE1\n11111\n", &["stray-text"]),
        ("PIECE\n11111\n1PCE1\n11111\n", &["stray-text"]),
        ("11111\n1PCE1\n11111\nPIECE01\n", &["stray-text"]),
        ("PEEP\n\n11111\n1PCE1\n11111\n", &["stray-text"]),
        ("CCCCC\n1P0E1\n11111\n", &["open-border"]),
        ("5 3\n11111\n1PCE1\n11111\n", &["stray-text"]),
        ("11111\n1PCE1  # row 1\n11111\n", &["stray-text"]),
        ("11111\n1PCE1\n11111\n\n1111\n1PE1\n1111\n", &["stray-text"]),
        ("111111\n1PCE0\n111111\n", &["not-rectangular"]),
        ("00111\n0PCE1\n11111\n", &["open-border"]),
        ("11111\n1P0E1\n1111C\n", &["open-border"]),
        ("11111111\n1PE1C0C1\n11111111\n", &["unreachable-collectible"]),
        ("111111\n1P1CE1\n111111\n", &["unreachable-collectible", "unreachable-exit"]),
        (
            "1111\n1PP01\n1111\n",
            &["not-rectangular", "duplicate-player", "missing-exit", "missing-collectible"],
        ),
    ];
    for (text, wanted) in cases {
        assert_eq!(rules_of(text), *wanted, "{text:?}");
    }
}

#[test]
fn fixes_do_what_their_rules_say() {
    let clean = "111111\n1P0CE1\n111111\n";
    for text in [
        "\n111111\r\n 1P0CE1\t\r\n111111\r\n\r\n",
        "\u{FEFF}1,1,1,1,1,1\r1,P,0,C,E,1\r1,1,1,1,1,1\r",
    ] {
        assert_eq!(fixed(text, FixSafety::Safe), clean);
    }
    for text in [
        "map\n111111\n1pOce1\n\n111101\n",
        "PIECE\n111111\n1P0CE1\n111111\n",
        "111111\n1P00CE1\n111111\n",
        "111111\n1P0CE1\n1111\n",
        "111111\n1P1CE1\n111111\n",
        "111111\n1P0C0E\n111111\n",
    ] {
        assert_eq!(fixed(text, FixSafety::Unsafe), clean);
    }
}

#[test]
fn fixes_keep_each_tiles_own_character() {
    let options = MapOptions::default()
        .with_symbol('🌲', Tile::Wall)
        .unwrap()
        .with_symbol(' ', Tile::Floor)
        .unwrap();
    let fixed = lint::fix(
        &"🌲🌲🌲🌲🌲🌲🌲\n🌲P 🌲CE0\n1111111".into(),
        &Settings::new(options),
        FixSafety::Unsafe,
    );
    assert_eq!(fixed, Some("🌲🌲🌲🌲🌲🌲🌲\n🌲P 0CE1\n1111111".into()));
}

#[test]
fn a_fix_never_more_than_doubles_a_file() {
    let text = format!("{}\n1\n11\n111\n", "1".repeat(5000));
    assert_eq!(lint::fix(&text.as_str().into(), &Settings::default(), FixSafety::Unsafe), None);
}

#[test]
fn stray_bytes_that_look_like_a_mark_never_turn_a_map_into_utf16() {
    for mark in [b"\xFE\xFF", b"\xFF\xFE"] {
        for before in [&b"\n"[..], b" ", b"\xEF\xBB\xBF", b"my map\n"] {
            for rows in [&b"111\n1PCE1\n11111"[..], b"111\n1PCE1\n11111\n", b"111\n1PCE1\n1111"] {
                let bytes = [before, mark, rows].concat();
                let document = Document::from_bytes(bytes.clone());
                let fixed =
                    lint::fix(&document, &Settings::default(), FixSafety::Safe).unwrap_or(document);
                assert!(Document::from_bytes(fixed.to_bytes()).text().ends_with(rows));
                properties::fixes_converge(&bytes, LockedExit::Walkable);
            }
        }
    }
}

#[test]
fn deleting_separators_keeps_the_stray_bytes_around_them() {
    let split = b"1,1,1,1,1\n1,\xDB,\xBD,E,1\n1,1,1,1,1\n";
    let fixed =
        lint::fix(&Document::from_bytes(split.to_vec()), &Settings::default(), FixSafety::Safe);
    assert_eq!(fixed.unwrap().text(), b"11111\n1\xDB\xBDE1\n11111\n");
    properties::fixes_converge(split, LockedExit::Walkable);
}

#[test]
fn utf16_is_read_leniently_in_both_byte_orders() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        for mark in ["", "\u{FEFF}"] {
            let bytes: Vec<u8> = format!("{mark}11111\r\n1PCE1\r\n11111")
                .encode_utf16()
                .flat_map(to_bytes)
                .collect();
            properties::writing_back_is_lossless(&bytes);
            let document = Document::from_bytes(bytes);
            let invalid = Map::read(&document, &MapOptions::default()).unwrap_err();
            assert_eq!(invalid.diagnostics()[0].message(), "the file is UTF-16");
            assert_eq!(document.is_binary(), mark.is_empty(), "only a mark decides the encoding");
            assert_eq!(
                Map::read_lenient(&document, &MapOptions::default()),
                "11111\n1PCE1\n11111".parse()
            );
        }
    }
}

#[test]
fn the_report_names_each_setting_that_helps() {
    let help =
        |text: &str| lint::check(&text.into(), &Settings::default()).diagnostics()[0].to_string();
    assert!(help("111111\n1PCEX1\n111111").ends_with(r#"passes with `enemies = "X"`"#));
    assert!(
        help("1111111\n1PCMEX1\n100E001\n1111111")
            .ends_with(r#"with `dialect = "bonus", enemies = "M"`"#)
    );
    assert!(
        help("111111\n1POCE1\n111111")
            .ends_with(r#"`0`, the floor? If not, the map passes with `enemies = "O"`"#)
    );
    assert!(!help("111111\n1PM0E1\n111111").contains("passes with"));
}

#[test]
fn faults_past_the_limit_are_counted_in_one_line() {
    let text = format!("{}1\n1PCE{}\n{}\n", "10".repeat(150), "1".repeat(297), "1".repeat(301));
    let report = lint::check(&text.as_str().into(), &Settings::default());
    assert_eq!(report.diagnostics().len(), 101);
    assert_eq!(report.diagnostics()[100].message(), "… and 50 more of this kind");
}

#[test]
fn levels_and_expectations_change_passing_but_not_validity() {
    let open = Document::from("11011\n1PCE1\n11111\n");
    let verdict = |settings: Settings| {
        let report = lint::check(&open, &settings);
        (
            report.is_valid(),
            report.passed(),
            report.diagnostics().iter().map(|found| found.severity()).collect(),
        )
    };
    let expecting = |expect| Settings::default().with_expect(expect);
    assert_eq!(
        verdict(Settings::default().with_level(Rule::OpenBorder, Level::Off)),
        (false, true, vec![])
    );
    assert_eq!(verdict(expecting(Expect::Invalid)), (false, true, vec![Severity::Expected]));
    assert_eq!(
        verdict(expecting(Expect::Rule(Rule::MissingExit))),
        (false, false, vec![Severity::Error; 2])
    );
    assert_eq!(lint::fix(&open, &expecting(Expect::Invalid), FixSafety::Unsafe), None);
}

#[test]
fn the_error_crosses_threads_and_lists_every_fault() {
    let error: Box<dyn std::error::Error + Send + Sync + 'static> =
        "101\n111".parse::<Map>().unwrap_err().into();
    assert_eq!(error.downcast_ref::<InvalidMap>().unwrap().diagnostics().len(), 4);
    assert_eq!(error.to_string().lines().count(), 5);
}

#[test]
fn the_quick_path_reads_rows_longer_than_its_buffer() {
    for width in [61, 62, 63, 4093, 4094, 300_000] {
        let mut tiles = vec![b'0'; 2 * width];
        tiles[0] = b'C';
        tiles[width] = b'P';
        tiles[width - 1] = b'E';
        properties::quick_path_agrees(
            properties::close(&tiles, width).as_bytes(),
            LockedExit::Walkable,
        );
    }
}

#[test]
fn a_grid_becomes_a_map_or_all_its_faults() {
    let rules = |grid: &Grid| {
        let invalid = grid.to_map(&MapOptions::default()).unwrap_err();
        invalid.diagnostics().iter().map(|found| found.rule()).collect::<Vec<_>>()
    };
    let map: Map = "11111\n1PCE1\n10001\n11111\n".parse().unwrap();
    let mut grid = map.grid().clone();
    assert_eq!(grid.to_map(map.options()), Ok(map));
    assert_eq!(grid.set(Position::new(5, 0), Tile::Floor), None);
    assert_eq!(grid.set(Position::new(2, 2), Tile::Hazard), Some(Tile::Floor));
    assert_eq!(rules(&grid), [Rule::UnknownTile]);
    assert!(grid.to_map(&properties::options(LockedExit::Walkable)).is_ok());

    // As text, this top row would be a title.
    let mut grid = Grid::new(3, 2).unwrap();
    for (x, tile) in [Tile::Player, Tile::Exit, Tile::Collectible].into_iter().enumerate() {
        grid.set(Position::new(x, 0), tile);
    }
    assert_eq!(rules(&grid), [Rule::OpenBorder]);
    assert!(
        [(0, 3), (3, 0), (usize::MAX, 2), (1 << 15, 1 << 15)]
            .iter()
            .all(|&(w, h)| Grid::new(w, h).is_err())
    );
}

#[test]
fn directions_parse_what_they_print() {
    for direction in Direction::ALL {
        assert_eq!(direction.to_string().parse(), Ok(direction));
        assert_eq!(direction.letter().to_string().parse(), Ok(direction));
    }
    assert!("UU".parse::<Direction>().is_err());
}

/// The fewest walls, by trying every set of up to three.
fn fewest_walls(text: &str, settings: &Settings) -> Option<usize> {
    fn can_mend(document: &Document, walls: &[usize], left: usize, settings: &Settings) -> bool {
        lint::check(document, settings).is_valid()
            || (0..if left > 0 { walls.len() } else { 0 }).any(|first| {
                let mut opened = document.clone();
                opened.splice(walls[first]..walls[first] + 1, b"0");
                can_mend(&opened, &walls[first + 1..], left - 1, settings)
            })
    }
    let stride = text.find('\n').unwrap() + 1;
    let is_inner = |at: &usize| {
        (stride..text.len() - stride).contains(at) && (1..stride - 2).contains(&(at % stride))
    };
    let walls: Vec<usize> = text.match_indices('1').map(|(at, _)| at).filter(is_inner).collect();
    (0..=3).find(|&count| can_mend(&text.into(), &walls, count, settings))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn writing_back_is_lossless(bytes in prop_oneof![damaged_map(), any::<Vec<u8>>()]) {
        properties::writing_back_is_lossless(&bytes);
    }

    #[test]
    fn the_grammar_reads_any_text(bytes in prop_oneof![damaged_map(), any::<Vec<u8>>()]) {
        properties::the_grammar_reads_any_text(&bytes);
        properties::the_grammar_sees_through_dressing(&bytes);
    }

    #[test]
    fn fixes_converge(bytes in damaged_map(), rule in locked_exit()) {
        properties::fixes_converge(&bytes, rule);
    }

    #[test]
    fn nothing_fixable_is_left_after_fixing(bytes in damaged_map()) {
let document = Document::from_bytes(bytes);
let settings = Settings::default();
        let fixed = lint::fix(&document, &settings, FixSafety::Unsafe).unwrap_or(document);
        let left = lint::check(&fixed, &settings);
        prop_assert!(left.diagnostics().iter().all(|found| found.fix().is_none()), "{:?}", left);
    }

    #[test]
    fn the_quick_path_agrees_with_the_full_check(bytes in damaged_map(), rule in locked_exit()) {
        properties::quick_path_agrees(&bytes, rule);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn reachability_agrees_with_a_plain_search(
        text in prop_oneof![closed_map(8, 8, b"0000011CTM"), closed_map(140, 9, b"0001")],
        rule in locked_exit(),
    ) {
        properties::reachability_agrees(&text, rule);
    }

    #[test]
    fn a_repaired_map_is_valid_and_opens_few_walls(text in closed_map(5, 4, b"0001111CT"), rule in locked_exit()) {
        let settings = Settings::new(properties::options(rule));
        let Some(fewest @ 1..) = fewest_walls(&text, &settings) else { return Ok(()) };
        let repair = lint::Fixer::new(&settings).repair_walls(&text.as_str().into()).unwrap();
        prop_assert!(lint::check(repair.document(), &settings).is_valid());
        prop_assert!(repair.lower_bound() <= fewest && (fewest..=fewest + 1).contains(&repair.opened()));
        if lint::check(&text.as_str().into(), &settings).diagnostics().len() == 1 {
            prop_assert!(repair.is_optimal());
        }
    }
}
