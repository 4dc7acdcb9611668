//! The solver.

use crate::support::{seeded, solving, valid_map};
use proptest::prelude::*;
use so_long_core::generate::{Generator, Style};
use so_long_core::route::{self, DEFAULT_EFFORT};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_solver_agrees_with_brute_force(map in valid_map(7, 5, b"00000000111CCTM")) {
        solving::routes_are_sound(&map, 10);
    }

    #[test]
    fn routes_win_and_bounds_hold_on_crowded_maps(map in valid_map(12, 8, b"0000001CCC")) {
        solving::routes_are_sound(&map, 0);
    }
}

/// Too many for the solver's own table of subsets, and still few enough for brute force.
#[test]
fn branching_agrees_with_brute_force() {
    for seed in 0..3 {
        let map = Generator::new(Style::Scatter)
            .with_size(9, 7)
            .with_collectibles(15)
            .generate(seed)
            .unwrap();
        solving::routes_are_sound(&map, 15);
    }
}

#[test]
fn a_cancelled_search_still_gives_a_winning_route() {
    let map =
        Generator::new(Style::Caves).with_size(80, 50).with_collectibles(400).generate(1).unwrap();
    let route = route::Solver::new().with_stop(so_long_core::Stop::when(|| true)).shortest(&map);
    assert!(!route.is_optimal());
    solving::wins_on_its_last_step(&map, &route);
}

/// Rungs of collectibles between two rails. Tours of single stops bound such a map badly.
#[test]
fn a_ladder_of_long_corridors_is_proved() {
    let wall = "1".repeat(21);
    let rung = format!("1{}1\n", "C".repeat(19));
    let rails = format!("1C{0}C{0}C1\n", "1".repeat(8)).repeat(2);
    let text = format!("{wall}\n{}{rung}{wall}\n", format!("{rung}{rails}").repeat(7));
    let map = text.replacen("CCC", "PCE", 1).parse().unwrap();
    let route = route::solve(&map, DEFAULT_EFFORT);
    assert!(route.is_optimal(), "{} for a bound of {}", route.moves(), route.lower_bound());
    solving::wins_on_its_last_step(&map, &route);
}
