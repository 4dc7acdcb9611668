//! The generator.

use crate::support::{properties, seeded};
use proptest::prelude::*;
use so_long_core::generate::{Generator, Style};
use so_long_core::lint::Settings;
use so_long_core::{Direction, LockedExit, Map, Tile};

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_map_is_valid_and_exact(
        style in proptest::sample::select(Style::ALL),
        (width, height) in prop_oneof![(3..8usize, 3..8usize), (3..40usize, 3..25usize)],
        (crowding, enemy_share) in (prop_oneof![0..15usize, 0..=100usize, Just(100)], 0..=100usize),
        seed: u64,
    ) {
        let generator = Generator::new(style).with_size(width, height).with_settings(Settings::new(properties::options(LockedExit::Walkable)));
        let Some(room) = ((width - 2) * (height - 2)).checked_sub(3) else {
            prop_assert!(generator.generate(seed).is_err());
            return Ok(());
        };
        let extra = room * crowding / 100;
let collectibles = 1 + extra - extra * enemy_share / 100;
let enemies = extra * enemy_share / 100;
        let text = generator.with_collectibles(collectibles).with_enemies(enemies).generate(seed).unwrap().to_string();
        for &rule in LockedExit::ALL {
            let map = Map::read(&text.as_str().into(), &properties::options(rule)).unwrap();
            prop_assert_eq!((map.width(), map.height(), map.collectibles().count(), map.enemies().count()), (width, height, collectibles, enemies));
            prop_assert!(Direction::ALL.iter().all(|&direction| map.tile(map.player().step(direction).unwrap()) != Some(Tile::Enemy)), "{}", text);
        }
    }
}

#[test]
fn impossible_requests_say_why() {
    let refusal = |generator: Generator| generator.generate(0).unwrap_err().to_string();
    let small = || Generator::new(Style::Maze).with_size(5, 3);
    assert!(refusal(small().with_collectibles(2)).contains("do not fit"));
    assert!(refusal(small().with_collectibles(0)).contains("at least one"));
    assert!(refusal(small().with_enemies(1)).contains("no character"));
    assert!(refusal(small().with_size(usize::MAX, 9)).contains("4096×4096"));
}

/// A seed is a file format: these snapshots must never change.
#[test]
fn seeds_are_pinned() {
    for &style in Style::ALL {
        let generator = Generator::new(style)
            .with_settings(Settings::new(properties::options(LockedExit::Walkable)));
        let maps = [
            generator.generate(1),
            generator.clone().with_size(40, 18).generate(u64::MAX),
            generator.with_size(6, 5).with_collectibles(7).generate(2),
        ];
        insta::assert_snapshot!(style.name(), maps.map(|map| map.unwrap().to_string()).join("\n"));
    }
}
