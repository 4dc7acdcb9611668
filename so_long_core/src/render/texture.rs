//! Reads a student's XPM, XPM42 or PNG sprite.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageResult, Limits, Rgba, RgbaImage, imageops};

use super::{Error, Picture, xpm};
use crate::text::Document;

const MAX_SIDE: u32 = 8192;
/// The side that larger textures are scaled down to, so that a whole theme fits one atlas.
const KEPT_SIDE: u32 = 256;
/// The colour that MiniLibX programs use for "nothing".
const MAGENTA: [u8; 3] = [0xFF, 0x00, 0xFF];

/// Of a longer animation, the later frames are left out.
const MOST_FRAMES: usize = 32;

/// A student's own sprite: one picture, or the frames of an animation.
///
/// It is read from the contents of an XPM, XPM42 or PNG file of up to 8192×8192 pixels. `None` and
/// magenta are transparent. A picture that is several times as wide as it is high is a strip of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    /// There is at least one.
    pub(super) frames: Vec<Picture>,
}

impl Texture {
    /// Reads something that stands on the ground. If it is not square, it is centred.
    ///
    /// # Errors
    /// If the file is broken or too large.
    pub fn of_piece(file: &[u8]) -> Result<Self, Error> {
        Ok(Self { frames: frames_of(decode(file)?, false) })
    }

    /// Reads a floor or a wall. If it is not square, it is stretched.
    ///
    /// # Errors
    /// If the file is broken or too large.
    pub fn of_ground(file: &[u8]) -> Result<Self, Error> {
        Ok(Self { frames: frames_of(decode(file)?, true) })
    }

    /// Adds the frames of another texture after its own.
    #[must_use]
    pub fn followed_by(mut self, next: Self) -> Self {
        self.frames.extend(next.frames);
        self.frames.truncate(MOST_FRAMES);
        self
    }

    /// Makes each pixel of this colour transparent.
    #[must_use]
    pub fn with_transparent(mut self, colour: [u8; 3]) -> Self {
        for frame in &mut self.frames {
            clear_colour(&mut frame.0, colour);
        }
        self
    }

    #[cfg(feature = "project")]
    pub(crate) fn into_first_frame(mut self) -> Picture {
        self.frames.swap_remove(0)
    }
}

/// The contents decide the format, since a PNG is often just renamed to `.xpm`.
fn decode(file: &[u8]) -> Result<RgbaImage, Error> {
    let mut image = if file.starts_with(b"\x89PNG") {
        let decoded = PngDecoder::new(Cursor::new(file)).and_then(pixels);
        decoded.map_err(|reason| Error::BrokenPng(std::sync::Arc::new(reason)))?
    } else {
        let text = Document::from_bytes(file.to_vec());
        xpm::decode(text.text(), MAX_SIDE as usize).map_err(|refusal| Error::BrokenXpm {
            line: refusal.line,
            reason: refusal.reason.to_string(),
        })?
    };
    clear_colour(&mut image, MAGENTA);
    Ok(image)
}

fn clear_colour(image: &mut RgbaImage, colour: [u8; 3]) {
    for pixel in image.pixels_mut().filter(|pixel| pixel.0[..3] == colour) {
        *pixel = Rgba([0; 4]);
    }
}

fn frames_of(mut image: RgbaImage, fills_tile: bool) -> Vec<Picture> {
    let (width, height) = image.dimensions();
    if width > height && width.is_multiple_of(height) {
        let frame = |left| {
            Picture(imageops::crop_imm(&image, left, 0, height, height).to_image())
                .scaled(height.min(KEPT_SIDE))
        };
        return (0..width).step_by(height as usize).take(MOST_FRAMES).map(frame).collect();
    }
    let side = width.max(height);
    if !fills_tile {
        let mut square = RgbaImage::new(side, side);
        imageops::replace(
            &mut square,
            &image,
            ((side - width) / 2).into(),
            ((side - height) / 2).into(),
        );
        image = square;
    }
    vec![Picture(image).scaled(side.min(KEPT_SIDE))]
}

fn pixels(mut decoder: impl ImageDecoder) -> ImageResult<RgbaImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    decoder.set_limits(limits)?;
    Ok(DynamicImage::from_decoder(decoder)?.into_rgba8())
}
