//! A fix never destroys what the author meant, and a hint fits the map.

use crate::support::{closed_map, seeded, valid_map};
use proptest::prelude::*;
use so_long_core::lint::{self, FixSafety, Settings};
use so_long_core::{Document, Map, MapOptions};

/// A slash is a line end.
fn fixed(rows: &str) -> String {
    let document = Document::from(rows.replace('/', "\n").as_str());
    let fixed = lint::fix(&document, &Settings::default(), FixSafety::Unsafe).unwrap_or(document);
    String::from_utf8(fixed.to_bytes()).unwrap().replace('\n', "/")
}

fn said(rows: &str) -> String {
    let report = lint::check(&rows.replace('/', "\n").as_str().into(), &Settings::default());
    report.diagnostics().iter().map(|found| format!("{found}\n")).collect()
}

#[test]
fn fixes_keep_pieces_enemies_and_second_maps() {
    for (before, after) in [
        ("11111/1PCE1", "11111/1PCE1/11111"),
        ("1PCE1/10001/11111", "11111/1PCE1/10001/11111"),
        ("11111/1PCC1/11E11", "11111/1PCC1/11E11/11111"),
        ("1111/PCE1/1111", "11111/1PCE1/11111"),
        ("PCE", "11111/1PCE1/11111"),
        ("111111/1PCX01/111E11", "111111/1PCXE1/111111"),
        ("11111/10CE1/11p11", "11111/1PCE1/11111"),
        ("1111111/1PCE1  /1111111", "1111111/1PCE001/1111111"),
        ("1101111/1PXOCE1/1111111", "1111111/1PX0CE1/1111111"),
        ("111111/1PkCE1/111111", "111111/1P0CE1/111111"),
        ("111111/1PC0E1 # Coin row/# the Cellar/100001/111111", "111111/1PC0E1/100001/111111"),
        ("11111/1PCE1$/11111", "11111/1PCE1/11111"),
        ("111111/1PC0E1/1000M01/111111", "111111/1PC0E1/1000M1/111111"),
    ] {
        assert_eq!(fixed(before), after);
    }
    for untouched in [
        "1111111/1PCX1E1/1111111",
        "22222/2PCE2/22222",
        "1NNNNENNNPNNNCNNN",
        "11111/1PCE1/11111//1111/1PE1/1111",
        "#####/#   #/#####//11111/1PCE1/11111",
        "111/1P1/111/CEC",
        "1111111111/1P0C0000E1/1001 CMC00/1000000001/1111111111",
        "111111/1PC0E1/XXCXXX/100001/111111",
        "111111/1PC0E1/M00001/111111",
    ] {
        assert_eq!(fixed(untouched), untouched);
    }
}

#[test]
fn hints_fit_the_map() {
    assert!(!said("111111/1PCeE1/111111").contains("did you mean"));
    assert!(said("11111/1PCe1/11111").contains("did you mean `E`"));
    for has_its_exit in ["111111/1PCXE1/111111", "110111/1PCXE1/111111"] {
        assert!(!said(has_its_exit).contains("bonus"));
    }
    assert!(said("11011/1PCX1/11111").contains("bonus"));
    assert!(said("22222/2PCE2/22222").contains(r#"`"2" = "wall"` under `[legend]`"#));
    assert!(
        said("11111/1PC0E01/111111")
            .starts_with("no two rows are equally wide: they have from 5 to 7 tiles; give")
    );
    assert_eq!(said("11111/1PC0E01/111111").lines().count(), 1);
}

#[test]
fn a_map_too_large_to_repair_says_so() {
    let wall = "1".repeat(1 << 13);
    let rows = format!("{wall}/1PC1E{}/{}", &wall[5..], format!("{wall}/").repeat(1 << 12));
    assert!(said(&rows).contains("Wall repair is left out"));
}

fn rows(map: &Map) -> Vec<String> {
    map.to_string().lines().map(str::to_owned).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_map_that_a_setting_makes_valid_keeps_its_tiles(
        map in valid_map(7, 5, b"000011CMM"),
        enemy in "[ABDFGHJ-NQ-Z2-9*@👻]",
        is_bonus: bool,
    ) {
        let text = rows(&map).join("/");
        let text = if is_bonus { text.replace('E', "X").replace('M', "E") } else { text.replace('M', &enemy) };
        prop_assert_eq!(fixed(&text), text);
    }

    #[test]
    fn no_piece_is_lost_however_the_walls_are_cut_off(text in closed_map(4, 3, b"01CC"), cuts: [bool; 4]) {
        let [left, top, right, bottom] = cuts.map(usize::from);
        let lines: Vec<_> = text.lines().map(|row| &row[left..row.len() - right]).collect();
        let cut = lines[top..lines.len() - bottom].join("/");
        let pieces = |text: &str| ['P', 'E', 'C'].map(|piece| text.matches(piece).count());
        prop_assert_eq!(pieces(&fixed(&cut)), pieces(&cut));
    }

    #[test]
    fn no_fix_lowers_the_number_of_collectibles_or_own_letters_between_the_walls(
        width in 5..11usize,
        inner_rows in proptest::collection::vec(
            prop_oneof!["1[0001C]{3,8}1", "[01CMX]{5,10}", "[0011CCMNXEP@2 Oo]{1,12}", "[CMX ]{1,10}"],
            1..6,
        ),
        declared in "|M|MN",
    ) {
        let wall = "1".repeat(width);
        let text = format!("{wall}\n{}\n{wall}\n", inner_rows.join("\n"));
        let settings = Settings::new(MapOptions::default().with_enemies(&declared).unwrap());
        let document = Document::from(text.as_str());
        let report = lint::check(&document, &settings);
        let one_by_one = report.diagnostics().iter().map(|found| lint::fix_one(&document, &settings, found));
        for fixed in one_by_one.chain([lint::fix(&document, &settings, FixSafety::Unsafe)]).flatten() {
            let after = String::from_utf8(fixed.to_bytes()).unwrap();
            for letter in ['C', 'M', 'N', 'X', '@', '2', 'P', 'E'] {
                prop_assert!(after.matches(letter).count() >= text.matches(letter).count(), "{text}\n{after}");
            }
        }
    }

    #[test]
    fn a_short_row_keeps_its_closing_wall_as_the_border(inside in "[0C]{1,4}", padding in " {0,5}") {
        let text = format!("11111111/1P0000E1/1{inside}1{padding}/1C000001/11111111");
        let mended = fixed(&text);
        prop_assert_eq!(mended.split('/').nth(2).unwrap(), format!("1{inside:0<6}1"));
    }

    #[test]
    fn a_second_map_is_never_deleted(
        first in valid_map(5, 3, b"001"),
        second in closed_map(5, 3, b"001"),
        between in "/|//|level 2/|/# next//",
    ) {
        let second = second.replace('\n', "/");
        let text = format!("{}/{between}{second}", rows(&first).join("/"));
        prop_assert!(fixed(&text).ends_with(&second));
    }
}

#[test]
fn the_faults_that_are_only_counted_claim_a_fix_only_if_they_have_one() {
    // A hundred small letters can be mended. The capital after them may be an enemy.
    let typos: String =
        ('a'..).filter(|c| c.is_lowercase() && !"pce".contains(*c)).take(100).collect();
    for (last, has_fix) in [('Z', false), ('\u{200B}', true)] {
        let wall = "1".repeat(106);
        let document = Document::from(format!("{wall}\n1PCE{typos}{last}1\n{wall}\n").as_str());
        let report = lint::check(&document, &Settings::default());
        let rest = report.diagnostics().iter().find(|found| found.labels().is_empty()).unwrap();
        assert_eq!(rest.fix().is_some(), has_fix, "{last:?}");
        assert_eq!(lint::fix_one(&document, &Settings::default(), rest).is_some(), has_fix);
    }
}

#[test]
fn a_mistyped_row_that_reads_as_text_keeps_the_only_pieces() {
    let after = fixed("2P?C?E?2/11111/10001/11111");
    assert_eq!(after, "2P?C?E?2/11111/10001/11111");
}
