//! What must hold of the enemy-aware solver, for the proptests and the fuzz target.

#![allow(dead_code, unreachable_pub, reason = "test binaries and the fuzz crate share this file")]

use std::collections::HashSet;
use std::time::Duration;

use so_long_core::game::{Game, Mode, Status};
use so_long_core::lint::{self, Level, Rule, Settings};
use so_long_core::route::{Verdict, solve_alive};
use so_long_core::{Definition, Direction, LockedExit, Map, MapOptions, Movement, Tile};

const EFFORT: u64 = 20_000_000;
/// The exhaustive search follows at most this many games at a time.
const MOST_GAMES: usize = 3000;
/// A little over a tick, so that so many of them are so many ticks.
const TICK: Duration = Duration::from_nanos(16_666_667);

/// Returns options in which `M` and `K` are enemies and `T` is a hazard. Each enemy's movement, first
/// direction, stoppers and `blocks-path` come from two of the bytes, and the exits' rules from the last.
pub fn options_from(bytes: [u8; 5]) -> MapOptions {
    let has_bit = |byte: u8, bit: usize| byte >> bit & 1 == 1;
    let mut options = MapOptions::default().with_hazards("T").expect("the letter is free");
    for (letter, movement, bits) in [('M', bytes[0], bytes[1]), ('K', bytes[2], bytes[3])] {
        let moves = Movement::ALL[usize::from(movement) % Movement::ALL.len()];
        let mut enemy = Definition::new(Tile::Enemy).with_moves(moves);
        if moves == Movement::Patrol {
            enemy = enemy.with_first(Direction::ALL[usize::from(bits >> 6)]);
        }
        for (bit, &tile) in Definition::STOPPERS.iter().enumerate() {
            enemy = enemy.with_stopped_by(tile, has_bit(bits, bit));
        }
        enemy = enemy.with_blocks_path(has_bit(bits, 4) && has_bit(bits, 5));
        options = options.with_definition(letter, enemy).expect("each setting is for an enemy");
    }
    let rule = if has_bit(bytes[4], 0) { LockedExit::Blocks } else { LockedExit::Walkable };
    options.with_locked_exit(rule).with_several_exits(has_bit(bytes[4], 1))
}

/// Types a route's letters into the game, as a person at the keys would.
pub fn wins(map: &Map, mode: Mode, seed: u64, route: &str) -> bool {
    let mut game = Game::new(map.clone(), mode, seed);
    game.set_sprinting(true);
    for letter in route.chars() {
        assert_eq!(game.status(), Status::Playing, "{route} goes on after the end");
        if let Ok(direction) = letter.to_string().parse() {
            game.press(direction);
            game.release(direction);
        }
        game.advance(8 * TICK);
    }
    game.status() == Status::Won && game.moves() == route.replace('.', "").len()
}

/// The fewest moves that win within `horizon` turns or ticks, by trying everything in the real game.
pub fn fewest_moves(map: &Map, mode: Mode, seed: u64, horizon: usize) -> Option<usize> {
    let mut games = vec![Game::new(map.clone(), mode, seed)];
    let mut fewest = None::<usize>;
    let speeds: &[bool] = if mode == Mode::RealTime { &[false, true] } else { &[false] };
    for _ in 0..horizon {
        // The fewest moves come first, so that they are the ones that are kept.
        games.sort_by_key(Game::moves);
        let mut seen = HashSet::new();
        let mut next = Vec::new();
        for game in &games {
            let is_gliding = game.player().progress() > 0.0;
            let can_wait = mode == Mode::RealTime && (is_gliding || game.moves() > 0);
            let mut keys = Vec::new();
            if !is_gliding {
                keys.extend(Direction::ALL.map(Some));
            }
            if can_wait {
                keys.push(None);
            }
            for (key, &is_sprinting) in
                keys.into_iter().flat_map(|key| speeds.iter().map(move |speed| (key, speed)))
            {
                let mut after = game.clone();
                after.set_sprinting(is_sprinting);
                if let Some(direction) = key {
                    after.press(direction);
                    after.release(direction);
                }
                after.advance(TICK);
                let player = after.player();
                let is_gliding = after.player().progress() > 0.0;
                let has_bumped = key.is_some() && !is_gliding && after.moves() == game.moves();
                let left: Vec<_> = map.collectibles().map(|place| after.ground(place)).collect();
                let state = (
                    player.position(),
                    is_gliding.then(|| (player.facing(), player.progress().to_bits())),
                    left,
                    // Enemies that react to the player differ between games at the same time.
                    Vec::from_iter(after.enemies().iter().map(|enemy| {
                        (enemy.position(), enemy.facing(), enemy.progress().to_bits())
                    })),
                );
                match after.status() {
                    Status::Won => {
                        fewest =
                            Some(fewest.map_or(after.moves(), |moves| moves.min(after.moves())))
                    }
                    Status::Playing if !has_bumped && seen.insert(state) => next.push(after),
                    _ => {}
                }
            }
        }
        // Each game that is kept is a real one, so a win is still a proof when the rest are dropped.
        next.truncate(MOST_GAMES);
        games = next;
    }
    fewest
}

/// `map` is small.
pub fn verdicts_hold(map: &Map, seed: u64) {
    let settings = Settings::new(map.options().clone()).with_level(Rule::EnemyBlocks, Level::Error);
    let is_blocked = !lint::check(&map.to_string().as_str().into(), &settings).passed();
    for (mode, horizon) in [(Mode::TurnBased, 40), (Mode::RealTime, 160)] {
        let fewest = || fewest_moves(map, mode, seed, horizon);
        match solve_alive(map, mode, seed, EFFORT) {
            Verdict::Won(route) => {
                assert!(
                    wins(map, mode, seed, &route.to_string()),
                    "{mode}, seed {seed}: {route} loses\n{map}"
                );
                assert!(
                    !is_blocked,
                    "the rule fires, but {route} wins ({mode}, seed {seed})\n{map}"
                );
                let bound_holds = mode == Mode::RealTime
                    || fewest().is_none_or(|moves| route.lower_bound() <= moves);
                assert!(route.lower_bound() <= route.moves() && bound_holds, "seed {seed}\n{map}");
                assert!(route.is_optimal() || !must_be_decided(map, mode), "{route}\n{map}");
            }
            Verdict::Impossible(cause) => {
                assert_eq!(fewest(), None, "{mode}, seed {seed}: {cause:?}\n{map}")
            }
            Verdict::Unknown => {
                assert!(!must_be_decided(map, mode), "{map}");
                assert!(!is_blocked || fewest().is_none(), "{mode}, seed {seed}\n{map}");
            }
        }
    }
}

/// A small game in turns is always decided, with the fewest moves, if no enemy draws.
fn must_be_decided(map: &Map, mode: Mode) -> bool {
    let draws = map.assumptions().iter().any(|enemy| enemy.definition().moves().uses_seed());
    mode == Mode::TurnBased && !draws && map.enemies().count() <= 2
}
