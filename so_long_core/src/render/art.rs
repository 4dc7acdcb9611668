//! Reads the built-in pixel art, whose format is described at the top of its file.

use std::collections::BTreeMap;

use image::Rgba;

use super::Picture;

const SIDE: u32 = 16;

pub(super) fn parts() -> BTreeMap<&'static str, Picture> {
    let mut palette = BTreeMap::from([('.', Rgba([0; 4]))]);
    let mut parts = BTreeMap::new();
    let mut name = "";
    let mut y = 0;
    for line in
        include_str!("../../assets/night_quest.txt").lines().filter(|line| !line.starts_with('#'))
    {
        match *line.split_whitespace().collect::<Vec<_>>() {
            [] => {}
            ["=", symbol, hex] => {
                let colour = u32::from_str_radix(&format!("{hex:f<8}"), 16)
                    .expect("a colour is hexadecimal");
                palette.extend(symbol.chars().map(|symbol| (symbol, Rgba(colour.to_be_bytes()))));
            }
            ["@", next] => (name, y) = (next, 0),
            ["@", next, row] => (name, y) = (next, row.parse().expect("a row is a number")),
            _ => {
                assert!(line.len() == SIDE as usize && y < SIDE, "the sprite {name} is not 16×16");
                let part = parts.entry(name).or_insert_with(|| Picture::clear(SIDE));
                for (x, symbol) in (0..).zip(line.chars()) {
                    part.0.put_pixel(x, y, palette[&symbol]);
                }
                y += 1;
            }
        }
    }
    parts
}
