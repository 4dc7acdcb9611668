//! What must hold for the route of any map. The proptests and the fuzz target both run this.

#![allow(dead_code, unreachable_pub, reason = "test binaries and the fuzz crate share this file")]

use std::collections::{HashSet, VecDeque};

use so_long_core::game::{Game, Mode, Status};
use so_long_core::route::{self, Route};
use so_long_core::{Direction, LockedExit, Map, Tile};

/// Searches every pair of a place and a set of taken collectibles.
pub fn brute_force(map: &Map) -> usize {
    let collectibles: Vec<_> = map.collectibles().collect();
    let all = (1u32 << collectibles.len()) - 1;
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(map.player(), 0, 0)]);
    while let Some((here, taken, moves)) = queue.pop_front() {
        for next in Direction::ALL.map(|direction| here.step(direction).unwrap()) {
            let taken = taken
                | collectibles.iter().position(|&at| at == next).map_or(0, |index| 1 << index);
            match map.tile(next).unwrap() {
                Tile::Exit if taken == all => return moves + 1,
                Tile::Exit if map.options().locked_exit() == LockedExit::Blocks => {}
                Tile::Wall | Tile::Hazard => {}
                _ if seen.insert((next, taken)) => queue.push_back((next, taken, moves + 1)),
                _ => {}
            }
        }
    }
    panic!("a valid map can be won:\n{map}");
}

/// Routes ignore enemies, so those are taken off the map.
pub fn wins_on_its_last_step(map: &Map, route: &Route) {
    let calm =
        Map::read(&map.to_string().replace('M', "0").as_str().into(), map.options()).unwrap();
    let mut game = Game::new(calm, Mode::TurnBased, 0);
    for step in route.inputs().flatten() {
        assert_eq!(game.status(), Status::Playing);
        game.press(step);
    }
    assert_eq!((game.status(), game.moves()), (Status::Won, route.moves()), "{route} on\n{map}");
}

pub fn routes_are_sound(map: &Map, most_for_brute_force: usize) {
    let routes = [0, 3_000, 30_000_000].map(|effort| route::solve(map, effort));
    let optimum = (map.collectibles().count() <= most_for_brute_force).then(|| brute_force(map));
    let best_known = optimum.into_iter().chain(routes.iter().map(Route::moves)).min().unwrap();
    for route in &routes {
        wins_on_its_last_step(map, route);
        assert!(route.lower_bound() <= best_known, "the bound is too high on\n{map}");
    }
    if let Some(optimum) = optimum {
        let route = route::solve(map, route::DEFAULT_EFFORT);
        assert_eq!((route.moves(), route.is_optimal()), (optimum, true), "on\n{map}");
    }
}
