//! Text in the game's pixel font.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use egui::{Color32, Mesh, Pos2, Rect, Vec2, vec2};

pub(super) const HEIGHT: f32 = 5.0;
const SPACE: usize = 2;

/// The rows of each glyph.
static GLYPHS: LazyLock<BTreeMap<char, Vec<&str>>> = LazyLock::new(|| {
    let mut glyphs = BTreeMap::<char, Vec<&str>>::new();
    let lines: Vec<&str> = include_str!("../../assets/font.txt").lines().collect();
    for block in lines.split(|line| line.is_empty()).skip(1) {
        for row in block.iter().skip(1) {
            for (symbol, dots) in block[0].chars().zip(row.split(' ')) {
                glyphs.entry(symbol).or_default().push(dots);
            }
        }
    }
    glyphs
});

/// Returns the width of a text, in the font's pixels.
pub(super) fn width(text: &str) -> f32 {
    text.chars().map(advance).sum::<f32>() - 1.0
}

/// Draws a text. `dot` is the side of one of the font's pixels.
pub(super) fn write(mesh: &mut Mesh, text: &str, mut corner: Pos2, dot: f32, colour: Color32) {
    for symbol in text.chars() {
        for (y, row) in glyph(symbol).iter().enumerate() {
            for (x, _) in row.match_indices('#') {
                mesh.add_colored_rect(
                    Rect::from_min_size(corner + vec2(x as f32, y as f32) * dot, Vec2::splat(dot)),
                    colour,
                );
            }
        }
        corner.x += advance(symbol) * dot;
    }
}

fn glyph(symbol: char) -> &'static [&'static str] {
    GLYPHS.get(&symbol.to_ascii_uppercase()).map_or(&[], Vec::as_slice)
}

fn advance(symbol: char) -> f32 {
    (glyph(symbol).first().map_or(SPACE, |row| row.len()) + 1) as f32
}

#[test]
fn every_glyph_is_a_rectangle_of_five_rows() {
    for symbol in ('A'..='Z').chain('0'..='9').chain("/:!".chars()) {
        let rows = glyph(symbol);
        assert!(rows.len() == 5 && rows.iter().all(|row| row.len() == rows[0].len()), "{symbol}");
    }
}
