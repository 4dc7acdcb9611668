//! The simulated player, and recordings.

use so_long_core::game::{Happening, Mode, Recording};
use so_long_core::generate::{Generator, Style};
use so_long_core::lint::Settings;
use so_long_core::route::{SeedSearch, Solver};
use so_long_core::{Definition, Map, MapOptions, Movement, Position, Tile};

fn options(movement: Movement) -> MapOptions {
    let enemy = Definition::new(Tile::Enemy).with_moves(movement);
    MapOptions::default().with_definition('M', enemy).unwrap().with_hazards("T").unwrap()
}

fn map(rows: &str, movement: Movement) -> Map {
    Map::read(&rows.replace(' ', "\n").as_str().into(), &options(movement)).unwrap()
}

fn win_rate(map: &Map, mode: Mode) -> f64 {
    Solver::new().with_mode(mode).simulate(map).unwrap().win_rate()
}

/// Returns an open room with so many enemies.
fn room(enemies: usize, movement: Movement) -> Map {
    let mut rows = vec!["1111111111111111111".to_owned(); 11];
    for row in &mut rows[1..10] {
        row.replace_range(1..18, &"0".repeat(17));
    }
    let pieces = [(2, 1, "P"), (15, 2, "C"), (3, 8, "C"), (9, 5, "C"), (16, 8, "E")];
    let starts =
        [(8, 4), (12, 6), (5, 8), (14, 2), (10, 7), (6, 3), (15, 5), (3, 6), (11, 3), (13, 8)];
    for (x, y, letter) in
        pieces.into_iter().chain(starts.into_iter().take(enemies).map(|(x, y)| (x, y, "M")))
    {
        rows[y].replace_range(x..=x, letter);
    }
    map(&rows.join(" "), movement)
}

#[test]
fn the_win_rate_is_one_with_nothing_deadly_and_zero_with_no_win() {
    for &mode in Mode::ALL {
        assert_eq!(win_rate(&room(0, Movement::Roam), mode), 1.0);
        let caged = map("111111111 1P0C0E1M1 111111111", Movement::Hunt);
        assert_eq!(win_rate(&caged, mode), 1.0, "{mode}");
        for &movement in Movement::ALL {
            assert_eq!(win_rate(&map("11111111 1P00MCE1 11111111", movement), mode), 0.0);
        }
    }
}

#[test]
fn the_win_rate_falls_as_a_room_gets_more_enemies() {
    for &mode in Mode::ALL {
        for &movement in Movement::ALL {
            // With turns, one follower already makes an open room impossible.
            if mode == Mode::TurnBased && matches!(movement, Movement::Chase | Movement::Hunt) {
                continue;
            }
            let rates = [1, 6, 10].map(|enemies| win_rate(&room(enemies, movement), mode));
            assert!(rates[0] > rates[1] && rates[1] > rates[2], "{movement}, {mode}: {rates:?}");
        }
    }
}

#[test]
fn the_simulated_player_does_the_same_on_every_machine() {
    let rates =
        [Mode::TurnBased, Mode::RealTime].map(|mode| win_rate(&room(3, Movement::Random), mode));
    assert_eq!(rates, [0.78, 0.57]);
}

#[test]
fn a_slip_into_a_hazard_is_a_death_on_that_hazard() {
    let bridge = map("11111111111 1TTTTTTTTT1 1P000000CE1 1TTTTTTTTT1 11111111111", Movement::Roam);
    for &mode in Mode::ALL {
        let plays = Solver::new().with_mode(mode).simulate(&bridge).unwrap();
        let deaths: u32 = plays.deaths().iter().map(|&(_, deaths)| deaths).sum();
        assert!(deaths > 0 && plays.win_rate() == f64::from(100 - deaths) / 100.0);
        assert!(plays.deaths().iter().all(|&(place, _)| bridge.tile(place) == Some(Tile::Hazard)));
    }
}

#[test]
fn the_farthest_attempt_takes_what_can_be_taken_and_ends_in_a_death() {
    let corridor = map("1111111111111 1PCC000000ME1 1111111111111", Movement::Hunt);
    let attempt = Solver::new().with_mode(Mode::TurnBased).farthest_attempt(&corridor);
    let last = attempt.moments().last().unwrap();
    assert_eq!(last.happening(), Some(Happening::Death));
    assert_eq!(attempt.taken_at(last), [Position::new(2, 1), Position::new(3, 1)]);
    assert!(
        attempt.moments().iter().any(|moment| moment.happening() == Some(Happening::CloseCall))
    );
}

#[test]
fn a_recording_of_a_route_marks_each_pause() {
    let level = room(1, Movement::Patrol);
    let route: so_long_core::route::Route = "R..R".parse().unwrap();
    let recording = Recording::of_replay(route.replay(Solver::new().game(&level)));
    let happenings = Vec::from_iter(recording.moments().iter().map(|moment| moment.happening()));
    assert_eq!(happenings, [None, None, Some(Happening::Pause), Some(Happening::Pause), None]);
    assert_eq!(recording.moments()[4].enemies()[0].position(), Position::new(9, 4));
}

#[test]
fn a_search_finds_a_map_with_the_wanted_win_rate() {
    let generator = Generator::new(Style::Rooms)
        .with_enemies(4)
        .with_settings(Settings::new(options(Movement::Roam)));
    let solver = Solver::new();
    let (_, found) =
        SeedSearch::default().with_win_rate(Some(0.4..=0.7)).run(&generator, 1, &solver).unwrap();
    assert!((0.4..=0.7).contains(&solver.simulate(&found).unwrap().win_rate()));
    let harmless = Generator::new(Style::Rooms);
    let refusal = SeedSearch::default()
        .with_win_rate(Some(0.4..=0.7))
        .run(&harmless, 1, &solver)
        .unwrap_err();
    assert!(refusal.to_string().contains("ask for more enemies"), "{refusal}");
}
