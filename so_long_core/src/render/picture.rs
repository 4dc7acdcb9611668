//! Pixels.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage, imageops};

/// A square sprite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture(pub(super) RgbaImage);

impl Picture {
    /// The length of a side, in pixels.
    pub fn side(&self) -> usize {
        self.0.width() as usize
    }

    /// The pixels in reading order: red, green, blue and alpha, not premultiplied.
    pub fn rgba(&self) -> &[u8] {
        self.0.as_raw()
    }

    /// Returns the share of its outermost pixels, in percent, that have this colour and are opaque.
    pub(super) fn percent_of_rim(&self, [red, green, blue]: [u8; 3]) -> u32 {
        let last = self.0.width() - 1;
        let mut matches = 0;
        for along in 0..=last {
            for (x, y) in [(along, 0), (along, last), (0, along), (last, along)] {
                matches += u32::from(self.0.get_pixel(x, y).0 == [red, green, blue, 0xFF]);
            }
        }
        100 * matches / (4 * self.0.width())
    }

    pub(super) fn clear(side: u32) -> Self {
        Self(RgbaImage::new(side, side))
    }

    pub(super) fn under(mut self, top: &Self) -> Self {
        let top = top.scaled(self.0.width());
        for (below, above) in self.0.pixels_mut().zip(top.0.pixels()) {
            blend(&mut below.0, above.0);
        }
        self
    }

    pub(super) fn mirrored(&self) -> Self {
        Self(imageops::flip_horizontal(&self.0))
    }

    /// Returns the picture moved up by one pixel.
    pub(super) fn raised(&self) -> Self {
        let below = |x, y| self.0.get_pixel_checked(x, y + 1).copied().unwrap_or(Rgba([0; 4]));
        Self(RgbaImage::from_fn(self.0.width(), self.0.height(), below))
    }

    /// Enlarging keeps edges hard. Shrinking averages, weighted by alpha so that the colour
    /// of transparent pixels does not seep in.
    pub(super) fn scaled(&self, side: u32) -> Self {
        let source = |at: u32, length: u32| {
            let edge = |at: u32| (u64::from(at) * u64::from(length) / u64::from(side)) as u32;
            edge(at)..edge(at + 1).max(edge(at) + 1)
        };
        Self(RgbaImage::from_fn(side, side, |x, y| {
            let mut sums = [0u64; 4];
            let mut pixels = 0;
            for y in source(y, self.0.height()) {
                for x in source(x, self.0.width()) {
                    let [red, green, blue, alpha] = self.0.get_pixel(x, y).0.map(u64::from);
                    sums = [
                        sums[0] + red * alpha,
                        sums[1] + green * alpha,
                        sums[2] + blue * alpha,
                        sums[3] + alpha,
                    ];
                    pixels += 1;
                }
            }
            let mean = |sum: u64| sum.checked_div(sums[3]).unwrap_or(0) as u8;
            Rgba([mean(sums[0]), mean(sums[1]), mean(sums[2]), (sums[3] / pixels) as u8])
        }))
    }
}

/// Draws one pixel over another, in whole numbers so that every machine agrees.
#[inline]
pub(super) fn blend(below: &mut [u8; 4], above: [u8; 4]) {
    match above[3] {
        0 => {}
        255 => *below = above,
        alpha => {
            let top = u32::from(alpha) * 255;
            let rest = u32::from(below[3]) * u32::from(255 - alpha);
            let mix = |channel: usize| {
                ((u32::from(above[channel]) * top + u32::from(below[channel]) * rest)
                    / (top + rest)) as u8
            };
            *below = [mix(0), mix(1), mix(2), ((top + rest) / 255) as u8];
        }
    }
}

pub(super) fn encode_png(image: &RgbaImage) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    image
        .write_to(&mut png, ImageFormat::Png)
        .expect("a picture with pixels can be written to memory");
    png.into_inner()
}

#[cfg(feature = "serde")]
impl serde::Serialize for Picture {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.0.width(), self.rgba()).serialize(to)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Picture {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (side, rgba) = serde::Deserialize::deserialize(from)?;
        let image = RgbaImage::from_raw(side, side, rgba);
        image.map(Self).ok_or_else(|| serde::de::Error::custom("too few pixels"))
    }
}
