//! Winning with the enemies alive, and the rule about those that nobody gets past.

use crate::support::{closed_map, enemies, properties, seeded, valid_map};
use proptest::prelude::*;
use so_long_core::game::Mode;
use so_long_core::lint::{self, Level, Rule, Settings};
use so_long_core::route::{DEFAULT_EFFORT, Verdict, solve, solve_alive};
use so_long_core::{LockedExit, Map, Position};

fn map(rows: &str) -> Map {
    Map::read(&rows.replace('/', "\n").as_str().into(), &properties::options(LockedExit::Walkable))
        .unwrap()
}

#[test]
fn an_enemy_in_a_corridor_is_blamed_by_the_solver_and_by_the_rule() {
    let corridor = map("1111111111111/1P0000M000CE1/1111111111111");
    for &mode in Mode::ALL {
        let Verdict::Impossible(cause) = solve_alive(&corridor, mode, 3, DEFAULT_EFFORT) else {
            panic!("{mode}")
        };
        assert_eq!(cause.position(), Position::new(6, 1));
    }
    let settings = Settings::new(corridor.options().clone());
    let document = corridor.to_string().as_str().into();
    assert!(lint::check(&document, &settings).diagnostics().is_empty());
    let report = lint::check(&document, &settings.with_level(Rule::EnemyBlocks, Level::Warning));
    let columns =
        report.diagnostics()[0].labels().iter().map(|label| label.span().unwrap().start().column());
    assert_eq!(columns.take(2).collect::<Vec<_>>(), [7, 12]);
}

#[test]
fn a_niche_is_waited_in_and_no_effort_is_no_guess() {
    let niche = map("1111111111111/1P0000M000CE1/1101111111111/1111111111111");
    let verdict = solve_alive(&niche, Mode::RealTime, 0, DEFAULT_EFFORT);
    let route = verdict.route().unwrap();
    assert!(
        route.to_string().contains('.')
            && enemies::wins(&niche, Mode::RealTime, 0, &route.to_string())
    );
    assert_eq!((route.moves(), route.lower_bound(), route.is_optimal()), (12, 10, false));
    assert_eq!(solve_alive(&niche, Mode::RealTime, 0, 0), Verdict::Unknown);
}

/// Returns maps with two letters of any behaviour, hazards, either exit rule, and one exit or several.
fn map_with_letters(
    width: usize,
    height: usize,
    tiles: &'static [u8],
) -> impl Strategy<Value = Map> {
    (closed_map(width, height, tiles), any::<[u8; 5]>()).prop_filter_map(
        "the map is invalid, or has no enemy",
        |(text, bytes)| {
            let map = Map::read(&text.as_str().into(), &enemies::options_from(bytes)).ok()?;
            (!map.assumptions().is_empty()).then_some(map)
        },
    )
}

fn found_routes_win(map: &Map, seed: u64, effort: u64) {
    for &mode in Mode::ALL {
        if let Verdict::Won(route) = solve_alive(map, mode, seed, effort) {
            assert!(enemies::wins(map, mode, seed, &route.to_string()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn verdicts_hold_for_every_movement(map in map_with_letters(5, 3, b"000000111MKTCE"), seed in 0..100u64) {
        enemies::verdicts_hold(&map, seed);
    }

    #[test]
    fn routes_past_every_movement_win(map in map_with_letters(12, 7, b"00000000000000001111CCMKTE"), seed in 0..100u64) {
        found_routes_win(&map, seed, 2_000_000);
    }

    #[test]
    fn verdicts_hold_in_the_real_game(map in valid_map(5, 3, b"0000111MMT"), seed in 0..100u64) {
        enemies::verdicts_hold(&map, seed);
    }

    #[test]
    fn routes_past_many_collectibles_win(map in valid_map(14, 9, b"00000000000001111CCCCCM"), seed in 0..100u64) {
        found_routes_win(&map, seed, 10_000_000);
    }

    #[test]
    fn without_enemies_it_is_the_plain_route(map in valid_map(6, 5, b"00011CT")) {
        prop_assert_eq!(solve_alive(&map, Mode::RealTime, 0, DEFAULT_EFFORT), Verdict::Won(solve(&map, DEFAULT_EFFORT)));
    }
}

#[test]
fn a_player_who_is_too_slow_loses_in_real_time_however_he_walks() {
    // An infinitely fast player would slip past, so only following every tick proves this loss.
    let verdict = solve_alive(&map("111111/1MCEP1/111111"), Mode::RealTime, 0, DEFAULT_EFFORT);
    let Verdict::Impossible(cause) = verdict else { panic!("{verdict:?}") };
    assert_eq!(cause.position(), Position::new(4, 1));
}
