//! Reads a student's XPM or PNG sprite.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageResult, Limits, Rgba, RgbaImage, imageops};
use image_extras::xpm::XpmDecoder;

use super::{Error, Picture};
use crate::text::Document;

const MAX_SIDE: u32 = 8192;
/// The side that larger textures are scaled down to, so that a whole theme fits one atlas.
const KEPT_SIDE: u32 = 256;
/// The colour that MiniLibX programs use for "nothing".
const MAGENTA: [u8; 3] = [0xFF, 0x00, 0xFF];

/// The contents decide the format, since a PNG is often just renamed to `.xpm`. A picture
/// that is not square is stretched if it `fills_tile`, and else centred.
pub(super) fn decode(file: &[u8], fills_tile: bool) -> Result<Picture, Error> {
    let decoded = if file.starts_with(b"\x89PNG") {
        PngDecoder::new(Cursor::new(file)).and_then(pixels)
    } else {
        let tidy = tidy_xpm(Document::from_bytes(file.to_vec()).text())
            .ok_or_else(|| Error("it is not a whole XPM or PNG picture".to_owned()))?;
        XpmDecoder::new(tidy.as_slice()).and_then(pixels)
    };
    let mut image =
        decoded.map_err(|reason| Error(format!("it is not a readable picture: {reason}")))?;
    image
        .pixels_mut()
        .filter(|pixel| pixel.0[..3] == MAGENTA)
        .for_each(|pixel| *pixel = Rgba([0; 4]));
    let (width, height) = image.dimensions();
    let side = width.max(height);
    if width > height && width.is_multiple_of(height) {
        // A strip of animation frames.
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

/// MiniLibX reads only the strings of an XPM file, so real ones have any line ends, names
/// and commas around them. The decoder is strict, and gets the strings in a clean frame.
fn tidy_xpm(mut text: &[u8]) -> Option<Vec<u8>> {
    let mut strings = std::iter::from_fn(|| {
        loop {
            text = &text[memchr::memchr2(b'"', b'/', text)?..];
            let (opening, closing): (usize, &[u8]) = match text {
                [b'"', ..] => (1, b"\""),
                [_, b'*', ..] => (2, b"*/"),
                [_, b'/', ..] => (2, b"\n"),
                _ => (1, b""),
            };
            let (inside, rest) =
                text[opening..].split_at(memchr::memmem::find(&text[opening..], closing)?);
            text = &rest[closing.len()..];
            if closing == b"\"" {
                return Some(inside);
            }
        }
    });
    let mut header = str::from_utf8(strings.next()?)
        .ok()?
        .split_whitespace()
        .map(|number| number.parse::<usize>().ok().filter(|&n| n > 0));
    let [width, height, colours, per_pixel] =
        [header.next()??, header.next()??, header.next()??, header.next()??];
    let mut tidy = format!(
        "/* XPM */\nstatic char *sprite[] = {{\n\"{width} {height} {colours} {per_pixel}\""
    )
    .into_bytes();
    for line in 0..colours.checked_add(height)? {
        let string = strings.next()?;
        let kept = if line < colours {
            string.trim_ascii_end()
        } else {
            string.get(..width.checked_mul(per_pixel)?)?
        };
        tidy.extend([b",\n\"", kept, b"\""].concat());
    }
    tidy.extend(b"\n};\n");
    Some(tidy)
}
