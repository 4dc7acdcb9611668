//! The reachability checker on grids that need not be valid maps.

use crate::support::properties::{obstacles_agree, options};
use crate::support::{locked_exit, seeded};
use proptest::prelude::*;
use so_long_core::lint::{self, Rule, Settings};
use so_long_core::{Grid, LockedExit, MapOptions, Obstacle, Position, Reachability, Tile};

fn any_rectangle() -> impl Strategy<Value = String> {
    let tiles = prop_oneof![Just(&b"0000111TTEECMP"[..]), Just(&b"0000000000000000011111TTE"[..])];
    (prop_oneof![1..9usize, 60..135usize], 1..9usize, tiles).prop_flat_map(
        |(width, height, tiles)| {
            let all = proptest::collection::vec(proptest::sample::select(tiles), width * height);
            (all, 0..=width * height).prop_map(move |(mut all, player)| {
                if let Some(tile) = all.get_mut(player) {
                    *tile = b'P';
                }
                String::from_utf8(all.chunks(width).collect::<Vec<_>>().join(&b'\n')).unwrap()
            })
        },
    )
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_grid_gets_the_obstacles_of_a_plain_search(text in any_rectangle(), rule in locked_exit()) {
        obstacles_agree(&text, rule);
    }
}

#[test]
fn a_sealed_collectible_is_told_what_seals_it() {
    for (row, cause) in [
        ("1PE1C1", "walls are in the way"),
        ("1PETC1", "a hazard is in the way"),
        ("1PE0C1", "around the exit"),
    ] {
        let text = format!("111111\n{row}\n111111\n");
        let report =
            lint::check(&text.as_str().into(), &Settings::new(options(LockedExit::Blocks)));
        let [found] = report.diagnostics() else { panic!("{report:?}") };
        assert_eq!(found.rule(), Rule::UnreachableCollectible);
        assert!(found.help().unwrap().contains(cause), "{found}");
    }
}

#[test]
fn a_crowd_of_exits_is_crossed_like_one() {
    let mut grid = Grid::new(80_000, 3).unwrap();
    for x in 2..79_990 {
        grid.set(Position::new(x, 1), Tile::Exit);
    }
    grid.set(Position::new(1, 1), Tile::Player);
    let far_end = Position::new(79_995, 1);
    for (rule, obstacle) in
        [(LockedExit::Walkable, None), (LockedExit::Blocks, Some(Obstacle::LockedExit))]
    {
        let checker = Reachability::new(&grid, &MapOptions::default().with_locked_exit(rule));
        assert_eq!(checker.obstacle(far_end), obstacle);
    }
}

#[test]
fn a_walkable_exit_does_not_split_a_sealed_area() {
    let error = "111111111\n1CEC01PC1\n111111111\n".parse::<so_long_core::Map>().unwrap_err();
    let messages: Vec<_> = error.diagnostics().iter().map(|found| found.message()).collect();
    assert_eq!(
        messages,
        ["the player cannot reach 2 collectibles", "the player cannot reach the exit"]
    );
}
