//! A project of the usual shape: a few small levels, some with enemies, and more maps that are
//! broken on purpose.

use so_long_core::MapOptions;
use so_long_core::generate::{Generator, Style};
use so_long_core::lint::Settings;

/// The one level in which an enemy bars the way.
pub const BARRED_LEVEL: &str = "maps/bonus/corridor.ber";

/// The config of a folder whose enemies are `M`, with the rule about them on.
pub const CONFIG: &str = "enemies = 'M'\nrules.'ber/enemy-blocks' = 'warning'\n";

fn level(style: Style, (width, height): (usize, usize), enemies: usize) -> String {
    let options = MapOptions::default().with_enemies("M").expect("the letter is free");
    let generator =
        Generator::new(style).with_settings(Settings::new(options)).with_size(width, height);
    let map = generator.with_collectibles(5).with_enemies(enemies).generate(1);
    map.expect("the size is allowed").to_string()
}

/// Returns the path and the text of each of the 13 maps. The median map has 162 tiles.
pub fn maps() -> Vec<(&'static str, String)> {
    let plain = level(Style::Rooms, (18, 9), 0);
    let corridor = "1111111111111\n1P0000M000CE1\n1111111111111\n".to_owned();
    vec![
        ("maps/first.ber", plain.clone()),
        ("maps/second.ber", level(Style::Caves, (30, 14), 0)),
        ("maps/bonus/caves.ber", level(Style::Caves, (18, 9), 2)),
        ("maps/bonus/rooms.ber", level(Style::Rooms, (34, 15), 6)),
        ("maps/bonus/maze.ber", level(Style::Maze, (27, 13), 3)),
        (BARRED_LEVEL, corridor),
        ("maps/invalid/no_exit.ber", plain.replace('E', "0")),
        ("maps/invalid/no_player.ber", plain.replace('P', "0")),
        ("maps/invalid/no_collectible.ber", plain.replace('C', "0")),
        ("maps/invalid/two_players.ber", plain.replacen('C', "P", 1)),
        ("maps/invalid/open_wall.ber", plain.replacen("11", "10", 1)),
        ("maps/invalid/not_rectangular.ber", plain.replacen('\n', "1\n", 1)),
        ("maps/invalid/no_path.ber", "1111111\n1PC01E1\n1111111\n".to_owned()),
    ]
}
