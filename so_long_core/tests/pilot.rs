//! The pilot, against games whose enemies do not move as it was told.

use so_long_core::game::{Game, Mode, Status};
use so_long_core::route::{Pilot, Tempo};
use so_long_core::{Definition, Direction, Map, MapOptions, Movement, Position, Tile};

const HALL: &str =
    "11111111111\n1P000000001\n10110001101\n10C10M01C01\n10000000001\n100000000E1\n11111111111\n";
const NICHE: &str = "1111111111111\n1P00000M00CE1\n1110111111111\n1111111111111\n";

fn map(text: &str, moves: Movement) -> Map {
    let enemy = Definition::new(Tile::Enemy).with_moves(moves);
    Map::read(&text.into(), &MapOptions::default().with_definition('M', enemy).unwrap()).unwrap()
}

fn wins(text: &str, told: Movement, real: Movement, seed: u64) -> bool {
    let mut pilot = Pilot::new(map(text, told), Mode::TurnBased, seed);
    let mut game = Game::new(map(text, real), Mode::TurnBased, seed + 100);
    while game.status() == Status::Playing && game.moves() < 400 {
        game.press(pilot.choose(Tempo::default()).unwrap_or(Direction::Up));
        let enemies = Vec::from_iter(game.enemies().iter().map(|enemy| enemy.position()));
        pilot.see(game.player().position(), &enemies, true);
    }
    game.status() == Status::Won
}

#[test]
fn it_wins_without_knowing_the_seed_or_even_the_movement() {
    use Movement::{Chase, Patrol, Random, Roam};
    for (told, real) in
        [(Random, Random), (Roam, Roam), (Patrol, Patrol), (Roam, Patrol), (Chase, Random)]
    {
        let won = (0..9).filter(|&seed| wins(HALL, told, real, seed)).count();
        assert!(won >= 8, "told {told}, against {real}: {won} of 9");
    }
}

#[test]
fn in_real_time_it_waits_in_a_niche_for_a_patrol_to_pass() {
    let map = map(NICHE, Movement::Patrol);
    let mut pilot = Pilot::new(map.clone(), Mode::RealTime, 0);
    let mut player = map.player();
    let mut beat = (7..=11).chain((1..=11).rev()).chain(1..=11).map(|x| Position::new(x, 1));
    let mut enemy = beat.next().unwrap();
    while player != map.exit() {
        let step = pilot.choose(Tempo::default());
        player = step.and_then(|step| player.step(step)).unwrap_or(player);
        assert_ne!(player, enemy);
        enemy = beat.next().unwrap();
        assert!(player != enemy || player == map.exit());
        pilot.see(player, &[enemy], true);
    }
}

#[test]
fn a_track_is_possible_only_by_the_right_movement() {
    let player = Position::new(1, 1);
    let track = |places: &[(usize, usize)]| {
        Vec::from_iter(places.iter().map(|&(x, y)| (player, Position::new(x, y))))
    };
    let shows =
        |moves, mode, places| Game::new(map(HALL, moves), mode, 0).could_show(&track(places));
    let turning = &[(6, 3), (5, 3), (4, 3)];
    assert!(shows(Movement::Patrol, Mode::RealTime, turning));
    // By turns, a patrol is seen to rest as it turns round.
    assert!(!shows(Movement::Patrol, Mode::TurnBased, turning));
    assert!(shows(Movement::Random, Mode::TurnBased, turning));
    assert!(shows(Movement::Chase, Mode::TurnBased, &[(4, 3), (4, 2)]));
    assert!(!shows(Movement::Chase, Mode::TurnBased, &[(5, 2)]));
    assert!(!shows(Movement::Random, Mode::TurnBased, &[(4, 2)]));
}
