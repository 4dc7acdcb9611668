//! The built-in pictures that tell the letters of one tile apart.

use std::collections::BTreeMap;

use image::imageops;

use super::{Picture, art};
use crate::grid::{Definition, MapOptions, Movement, Tile};

/// Each further letter with the same shape has its hue turned by this many degrees more. It is near
/// the golden angle, so no two of many letters come close.
const HUE_STEP: i32 = 137;

/// Returns the frames of each letter that should not look like its tile, facing right. An enemy's
/// shape tells how it moves, and letters with the same shape differ in colour.
pub(super) fn of(options: &MapOptions) -> Vec<(char, Tile, Vec<Picture>)> {
    let art = art::parts();
    let mut looks = Vec::new();
    let mut uses = BTreeMap::<&str, i32>::new();
    for (letter, tile) in options.symbols() {
        let is_first_of_tile = options.symbol(tile) == Some(letter);
        if options.definition(letter).is_some_and(Definition::is_unknown) {
            looks.push((letter, tile, vec![art["unknown"].clone()]));
            continue;
        }
        let shape = match (tile, options.enemy(letter).moves()) {
            (Tile::Floor | Tile::Wall, _) if is_first_of_tile => continue,
            (Tile::Floor | Tile::Wall, _) => "rune",
            (Tile::Player, _) => "ranger_down",
            (Tile::Collectible, _) => "shard",
            (Tile::Exit, _) => "haven",
            (Tile::Hazard, _) => "thorns",
            (Tile::Enemy, Movement::Roam) => "wraith",
            (Tile::Enemy, Movement::Patrol) => "sentry",
            (Tile::Enemy, Movement::Random) => "bat",
            (Tile::Enemy, Movement::Chase) => "boar",
            (Tile::Enemy, Movement::Hunt) => "watcher",
        };
        let earlier = *uses.entry(shape).and_modify(|uses| *uses += 1).or_default();
        if is_first_of_tile && (tile != Tile::Enemy || shape == "wraith") {
            continue;
        }
        let mut frames = match shape {
            "ranger_down" => vec![art["legs_standing"].clone().under(&art[shape])],
            "wraith" => Vec::from(
                ["wraith_hem_0", "wraith_hem_1"].map(|hem| art[hem].clone().under(&art[shape])),
            ),
            _ if tile == Tile::Enemy => vec![art[shape].clone(), art[shape].raised()],
            _ => vec![art[shape].clone()],
        };
        if earlier > 0 {
            for frame in &mut frames {
                imageops::colorops::huerotate_in_place(&mut frame.0, earlier * HUE_STEP % 360);
            }
        }
        looks.push((letter, tile, frames));
    }
    looks
}
