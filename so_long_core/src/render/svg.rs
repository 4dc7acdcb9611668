//! Draws into SVG elements. Nothing of the map's text is written, so nothing needs escaping.

use std::collections::BTreeSet;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Theme;
use super::drawing::{BACKGROUND, Surface};
use super::picture::encode_png;

const LARGEST_SPRITE: u32 = 256;

pub(super) struct Svg<'a> {
    size: (u32, u32),
    theme: &'a Theme,
    tile_size: u32,
    used: BTreeSet<usize>,
    body: String,
}

impl<'a> Svg<'a> {
    pub(super) fn new(size: (u32, u32), theme: &'a Theme, tile_size: u32) -> Self {
        let mut svg = Self { size, theme, tile_size, used: BTreeSet::new(), body: String::new() };
        svg.fill(0..size.0, 0..size.1, BACKGROUND);
        svg
    }

    pub(super) fn finish(self) -> String {
        let (width, height) = self.size;
        let side = self.tile_size;
        let definition = |&picture: &usize| {
            // A sprite is embedded at the size that it is shown in, since some viewers blur
            // whatever they enlarge.
            let picture_at_size =
                self.theme.pictures()[picture].scaled(self.tile_size.min(LARGEST_SPRITE));
            let png = BASE64_STANDARD.encode(encode_png(&picture_at_size.0));
            format!(
                "<image id=\"s{picture}\" width=\"{side}\" height=\"{side}\" xlink:href=\"data:image/png;base64,{png}\"/>\n"
            )
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" shape-rendering=\"crispEdges\" \
             image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\">\n<defs>\n{}</defs>\n{}</svg>\n",
            self.used.iter().map(definition).collect::<String>(),
            self.body,
        )
    }
}

impl Surface for Svg<'_> {
    fn sprite(&mut self, picture: usize, x: u32, y: u32) {
        self.used.insert(picture);
        self.body += &format!("<use xlink:href=\"#s{picture}\" x=\"{x}\" y=\"{y}\"/>\n");
    }

    fn fill(&mut self, x: Range<u32>, y: Range<u32>, [red, green, blue, alpha]: [u8; 4]) {
        let opacity = if alpha < 0xFF {
            format!(" fill-opacity=\"{:.2}\"", f32::from(alpha) / 255.0)
        } else {
            String::new()
        };
        self.body += &format!(
            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}/>\n",
            x.start,
            y.start,
            x.len(),
            y.len(),
        );
    }
}
