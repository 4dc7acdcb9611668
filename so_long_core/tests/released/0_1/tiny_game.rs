//! A whole game on the library alone. Type moves such as `ddsa`, and Enter.
//!
//! `cargo run -p so_long_core --example tiny_game`

use std::error::Error;
use std::io::{self, Write};

use so_long_core::game::{Game, Mode, Status};
use so_long_core::generate::{Generator, Style};
use so_long_core::{Direction, Tile, route};

fn main() -> Result<(), Box<dyn Error>> {
    let map = Generator::new(Style::Maze).with_size(15, 7).with_collectibles(3).generate(42)?;
    let par = route::solve(&map, route::DEFAULT_EFFORT).moves();
    let (mut game, mut out) = (Game::new(map, Mode::TurnBased, 0), io::stdout());
    writeln!(
        out,
        "{}Take each * and reach the O, with w, a, s and d. Par is {par}.",
        picture(&game)
    )?;
    for line in io::stdin().lines() {
        for (_, direction) in line?
            .chars()
            .filter_map(|key| "wsad".chars().zip(Direction::ALL).find(|&(letter, _)| letter == key))
        {
            game.press(direction);
        }
        writeln!(out, "{}Moves: {}", picture(&game), game.moves())?;
        if game.status() == Status::Won {
            writeln!(out, "You win!")?;
            break;
        }
    }
    Ok(())
}

fn picture(game: &Game) -> String {
    let mut text = String::new();
    for (place, _) in game.map().tiles() {
        text += match game.ground(place) {
            _ if place == game.player().position() => "@ ",
            Some(Tile::Wall) => "##",
            Some(Tile::Collectible) => "* ",
            Some(Tile::Exit) => "O ",
            _ => "  ",
        };
        text.extend((place.x + 1 == game.map().width()).then_some('\n'));
    }
    text
}
