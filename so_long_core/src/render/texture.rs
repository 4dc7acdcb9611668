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

/// The contents decide the format, since a PNG is often just renamed to `.xpm`. A picture
/// that is not square is stretched if it `fills_tile`, and else centred.
pub(super) fn decode(file: &[u8], fills_tile: bool) -> Result<Picture, Error> {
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
    for pixel in image.pixels_mut().filter(|pixel| pixel.0[..3] == MAGENTA) {
        *pixel = Rgba([0; 4]);
    }
    let (width, height) = image.dimensions();
    let side = width.max(height);
    if width > height && width.is_multiple_of(height) {
        // A picture of this shape is a strip of animation frames.
        image = imageops::crop_imm(&image, 0, 0, height, height).to_image();
    } else if !fills_tile {
        let mut square = RgbaImage::new(side, side);
        imageops::replace(
            &mut square,
            &image,
            ((side - width) / 2).into(),
            ((side - height) / 2).into(),
        );
        image = square;
    }
    let side = image.width().max(image.height());
    Ok(Picture(image).scaled(side.min(KEPT_SIDE)))
}

fn pixels(mut decoder: impl ImageDecoder) -> ImageResult<RgbaImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    decoder.set_limits(limits)?;
    Ok(DynamicImage::from_decoder(decoder)?.into_rgba8())
}
