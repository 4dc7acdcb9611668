//! The tile game, without a window.

use std::collections::HashSet;
use std::time::Duration;

use crate::support::{properties, seeded, valid_map};
use proptest::prelude::*;
use so_long_core::Direction::{self, Down, Left, Right, Up};
use so_long_core::game::{Event, Game, Mode, Status};
use so_long_core::{LockedExit, Map, Position, Tile};

fn game(rows: &str, mode: Mode, rule: LockedExit) -> Game {
    Game::new(
        Map::read(&rows.replace(' ', "\n").as_str().into(), &properties::options(rule)).unwrap(),
        mode,
        1,
    )
}

fn real_time(rows: &str) -> Game {
    game(rows, Mode::RealTime, LockedExit::Walkable)
}

fn wait(game: &mut Game, milliseconds: u64) -> Vec<Event> {
    game.advance(Duration::from_millis(milliseconds))
}

/// A direction, whether it goes down, whether to sprint, and how long to wait.
type Input = (Direction, bool, bool, u64);

fn inputs() -> impl Strategy<Value = Vec<Input>> {
    proptest::collection::vec(
        (
            proptest::sample::select(&Direction::ALL[..]),
            proptest::bool::weighted(0.7),
            any::<bool>(),
            0..500u64,
        ),
        0..60,
    )
}

fn replay(
    game: &mut Game,
    inputs: &[Input],
    frame: u64,
    mut watch: impl FnMut(&Game),
) -> Vec<Event> {
    let mut events = Vec::new();
    for &(direction, is_down, sprints, time) in inputs {
        if is_down {
            events.extend(game.press(direction))
        } else {
            game.release(direction)
        }
        game.set_sprinting(sprints);
        for start in (0..=time).step_by(frame as usize) {
            events.extend(wait(game, frame.min(time - start)));
            watch(game);
        }
    }
    events
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_rules_hold_on_any_input(map in valid_map(6, 4, b"000000011CMT"), mode in proptest::sample::select(Mode::ALL), inputs in inputs(), seed: u64) {
        let mut game = Game::new(map.clone(), mode, seed);
let mut here = map.player();
let mut moves = 0;
let mut taken = HashSet::new();
        let events = replay(&mut game, &inputs, 16, |game| {
            for actor in game.enemies().iter().chain([game.player()]) {
                let ahead = if actor.progress() > 0.0 { actor.position().step(actor.facing()) } else { None };
                assert!(ahead.into_iter().chain([actor.position()]).all(|place| map.tile(place) != Some(Tile::Wall)));
            }
            if std::mem::replace(&mut here, game.player().position()) != here {
                moves += 1;
                taken.extend(map.collectibles().filter(|&place| place == here));
            }
            assert_eq!((game.moves(), game.collected()), (moves, taken.len()));
            assert_eq!(game.status() == Status::Won, here == map.exit() && taken.len() == map.collectibles().count());
        });
        prop_assert_eq!(events.iter().filter(|event| matches!(event, Event::Moved(_))).count(), moves);
    }

    #[test]
    fn a_replay_at_another_frame_rate_ends_the_same(map in valid_map(8, 5, b"0000000000011CM"), inputs in inputs(), frame in 1..400u64, seed: u64) {
        let end = |frame| {
            let mut game = Game::new(map.clone(), Mode::RealTime, seed);
            (replay(&mut game, &inputs, frame, |_| {}), *game.player(), game.enemies().to_vec())
        };
        prop_assert_eq!(end(frame), end(7));
    }
}

#[test]
fn a_locked_exit_is_crossed_or_blocks() {
    for (rule, x) in [(LockedExit::Walkable, 2), (LockedExit::Blocks, 1)] {
        let mut game = game("11111 1PE01 1C001 11111", Mode::TurnBased, rule);
        game.press(Right);
        assert_eq!(
            (game.player().position().x, game.player().facing(), game.status()),
            (x, Right, Status::Playing)
        );
    }
}

#[test]
fn walking_sprinting_and_tapping_have_their_speeds() {
    for (sprints, is_tap, moves) in [(false, false, 15), (true, false, 30), (false, true, 1)] {
        let mut game = real_time(&format!("{0} 1P{1}CE1 {0}", "1".repeat(45), "0".repeat(40)));
        game.set_sprinting(sprints);
        game.press(Right);
        if is_tap {
            game.release(Right);
        }
        wait(&mut game, 4000);
        assert_eq!(game.moves(), moves);
    }
}

#[test]
fn an_early_turn_is_taken_at_the_next_opening() {
    let mut game = real_time("1111111 1P000E1 111C111 1111111");
    game.press(Right);
    wait(&mut game, 220);
    game.press(Down);
    game.release(Down);
    wait(&mut game, 1000);
    assert_eq!(game.player().position(), Position::new(3, 2));
}

#[test]
fn enemies_wait_for_the_first_move_and_cannot_be_passed() {
    for mode in [Mode::TurnBased, Mode::RealTime] {
        for gap in 0..4 {
            let mut game = game(
                &format!("{0} 1EPC{1}M1 {0}", "1".repeat(6 + gap), "0".repeat(gap)),
                mode,
                LockedExit::Walkable,
            );
            let start = game.enemies().to_vec();
            game.press(Up);
            wait(&mut game, 1000);
            assert_eq!(game.enemies(), start);
            game.set_sprinting(true);
            for _ in 0..6 {
                game.press(Right);
            }
            wait(&mut game, 3000);
            assert_eq!(game.status(), Status::Lost);
            game.restart();
            assert_eq!((game.status(), game.enemies()), (Status::Playing, start.as_slice()));
        }
    }
}

#[test]
fn a_hazard_kills_and_a_boxed_in_enemy_stands_still() {
    let mut game = real_time("111111111 1T0PCE1M1 111111111");
    game.press(Left);
    assert_eq!(wait(&mut game, 2000), [Event::Moved(1), Event::Lost]);
    assert_eq!(
        (game.enemies()[0].position(), game.enemies()[0].progress()),
        (Position::new(7, 1), 0.0)
    );
}

#[test]
fn a_seed_fixes_where_enemies_go() {
    let mut game =
        real_time("111111111 1P0C0E111 111111111 1M00000M1 101010101 100M00001 111111111");
    game.press(Right);
    game.release(Right);
    wait(&mut game, 30_000);
    insta::assert_snapshot!(format!("{:?}", game.enemies()));
}
