//! The solver.

#![allow(clippy::unwrap_used, reason = "test helpers")]

mod support;

use std::ops::ControlFlow;

use proptest::prelude::*;
use so_long_core::generate::{Generator, Style};
use so_long_core::route::{self, DEFAULT_EFFORT};
use support::{seeded, solving, valid_map};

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
    let mut calls = 0;
    let route = route::solve_watched(&map, DEFAULT_EFFORT, |_| {
        calls += 1;
        ControlFlow::Break(())
    });
    assert!(calls > 0 && !route.is_optimal());
    solving::wins_on_its_last_step(&map, &route);
}
