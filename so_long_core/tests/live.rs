//! Live validation, and repair of many sealed areas.

use crate::support::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use so_long_core::generate::{Generator, Style};
use so_long_core::lint::{self, Level, LiveMap, Rule, Settings};
use so_long_core::{Document, LockedExit, MapOptions, Position, Tile};

fn settings(rule: LockedExit) -> Settings {
    let options =
        MapOptions::default().with_hazards("T").unwrap().with_symbol('é', Tile::Floor).unwrap();
    Settings::new(options.with_locked_exit(rule)).with_level(Rule::SealedArea, Level::Warning)
}

/// Widths on both sides of a word's end, and long enough for the searches around a tile to matter.
fn drawn() -> impl Strategy<Value = String> {
    let widths = select(vec![5, 9, 31, 62, 63, 64, 65, 127, 128, 130]);
    (select(Style::ALL), widths, 5..60usize, any::<u64>(), select(vec!["\n", "\r\n"])).prop_map(
        |(style, width, height, seed, end)| {
            Generator::new(style)
                .with_size(width, height)
                .generate(seed)
                .unwrap()
                .to_string()
                .replace('\n', end)
        },
    )
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_live_map_equals_a_fresh_check_after_any_edits(
        text in drawn(),
        rule in select(LockedExit::ALL),
        strokes in vec(vec((any::<Index>(), select(&b"1111111111100000000CCPET"[..])), 1..4), 1..40),
        last in (any::<Index>(), select(vec!["", "?", "\n", "00", "C"])),
    ) {
let mut live = LiveMap::new(text.as_str().into());
let settings = settings(rule);
        let tiles: Vec<usize> = (0..text.len()).filter(|&at| text.as_bytes()[at] > b' ').collect();
        for stroke in strokes {
            for (place, tile) in stroke {
                let at = *place.get(&tiles);
                live.splice(at..at + 1, &[tile]);
            }
            prop_assert_eq!(live.check(None, &settings), lint::check(live.document(), &settings));
        }
        let at = last.0.index(text.len());
        live.splice(at..at + 1, last.1.as_bytes());
        prop_assert_eq!(live.check(None, &settings), lint::check(live.document(), &settings));
    }

    /// A tile beyond ASCII sends the same map through the grammar.
    #[test]
    fn a_tidy_map_gets_the_report_that_the_grammar_gives(
        text in drawn(),
        rule in select(LockedExit::ALL),
        painted in vec((any::<Index>(), select(vec!["1", "1", "0", "C", "P", "E", "T"])), 0..30),
    ) {
        let mut text = text;
        for (place, tile) in painted {
            let at = place.index(text.len());
            if text.as_bytes()[at] > b' ' {
                text.replace_range(at..=at, tile);
            }
        }
        let seen = |text: &str| {
            let report = lint::check(&text.into(), &settings(rule));
            let reach: Vec<_> = (0..131 * 60).map(|at| report.is_reachable(Position::new(at % 131, at / 131))).collect();
            let found = report.diagnostics().iter().map(|found| (found.to_string(), found.fix(), found.span().map(|span| span.start())));
            (found.collect::<Vec<_>>(), reach)
        };
        prop_assert_eq!(seen(&text), seen(&text.replacen('0', "é", 1)));
    }

}

proptest! {
    // Each case is a large map.
    #![proptest_config(seeded(6))]

    #[test]
    fn repair_connects_a_crowd_of_sealed_collectibles(
        inside in vec(select(vec!["1", "1", "1", "1", "1", "C", "C", "0"]), 150 * 150),
        rule in select(LockedExit::ALL),
        exit in 1..150 * 150usize,
    ) {
        let mut inside = inside;
inside[0] = "P";
inside[exit] = "E";
        let rows: String = inside.chunks(150).map(|row| format!("1{}1\n", row.concat())).collect();
        let document = Document::from(format!("{0}\n{rows}{0}\n", "1".repeat(152)).as_str());
        let repair = lint::Fixer::new(&settings(rule)).repair_walls(&document).unwrap();
        let opened = document.text().iter().zip(repair.document().text()).filter(|(old, new)| old != new).count();
        prop_assert!(repair.lower_bound() <= opened && opened == repair.opened());
        prop_assert!(lint::check(repair.document(), &settings(rule)).is_valid());
    }
}
