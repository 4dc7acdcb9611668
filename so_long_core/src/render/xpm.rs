//! XPM as MiniLibX reads it, and MLX42's XPM42.
//!
//! Students' files need only please those two, which forgive much that the format forbids. So
//! the strict decoder is asked for nothing but the meaning of a colour.

use std::collections::HashMap;

use image::{DynamicImage, Rgba, RgbaImage};
use image_extras::xpm::XpmDecoder;

const CLEAR: [u8; 4] = [0; 4];
/// MiniLibX shows this colour for a code or a colour name that it does not know.
const BLACK: [u8; 4] = [0, 0, 0, 0xFF];

/// Why a file is no picture, and at which of its lines, counted from 1.
#[derive(Debug)]
pub(super) struct Refusal {
    pub(super) line: usize,
    pub(super) reason: String,
}

pub(super) fn decode(text: &[u8], max_side: usize) -> Result<RgbaImage, Refusal> {
    let is_xpm42 = text.starts_with(b"!XPM42");
    let mut lines: Box<dyn Iterator<Item = &[u8]>> = if is_xpm42 {
        let lines = text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n');
        Box::new(lines.skip(1).map(|line| line.strip_suffix(b"\r").unwrap_or(line)))
    } else {
        Box::new(strings(text))
    };
    // Every part is a slice of `text`, so its address tells its line.
    let refusal = |part: &[u8], reason: String| {
        let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
        Refusal { line: memchr::memchr_iter(b'\n', before).count() + 1, reason }
    };
    let mut next_line = |wanted: &str| {
        let last_byte = &text[text.len().saturating_sub(1)..];
        lines.next().ok_or_else(|| refusal(last_byte, format!("the file ends before {wanted}")))
    };

    let header = next_line("it gives the picture's size")?;
    let Some(([width, height, colours, per_pixel], mode)) = read_header(header) else {
        let reason =
            "expected the width, the height, the number of colours and the characters per pixel";
        return Err(refusal(header, reason.to_owned()));
    };
    if width.max(height) > max_side {
        return Err(refusal(header, format!("a side may have up to {max_side} px")));
    }
    // Rows may be short, but a small file must not stand for a huge picture.
    if width * height > 4 * text.len() {
        return Err(refusal(header, format!("the file is too short for {width}×{height} px")));
    }
    let mut palette = HashMap::new();
    for _ in 0..colours {
        let line = next_line("its last colour")?;
        let entry = line.split_at_checked(per_pixel).and_then(|(code, rest)| {
            let words = String::from_utf8_lossy(rest);
            let colour =
                if is_xpm42 { xpm42_colour(&words, mode == Some("m")) } else { xpm_colour(&words) };
            Some((code, colour?))
        });
        let Some((code, colour)) = entry else {
            let example = if is_xpm42 { "#FF0000FF" } else { "c #FF0000" };
            return Err(refusal(line, format!("expected a code and a colour such as `{example}`")));
        };
        // Of a code that is given twice, MiniLibX keeps the last if it is short, else the first.
        if is_xpm42 || per_pixel <= 2 || !palette.contains_key(code) {
            palette.insert(code, colour);
        }
    }
    let mut image = RgbaImage::from_pixel(width as u32, height as u32, Rgba(CLEAR));
    for row in image.rows_mut() {
        for (pixel, code) in row.zip(next_line("its last row")?.chunks_exact(per_pixel)) {
            pixel.0 = palette.get(code).copied().unwrap_or(if is_xpm42 { CLEAR } else { BLACK });
        }
    }
    Ok(image)
}

/// Returns the four numbers of a header, and the word after them, which is XPM42's colour mode.
fn read_header(line: &[u8]) -> Option<([usize; 4], Option<&str>)> {
    let mut words = str::from_utf8(line).ok()?.split_whitespace();
    let mut number = || words.next()?.parse::<usize>().ok().filter(|&n| n > 0);
    Some(([number()?, number()?, number()?, number()?], words.next()))
}

/// Returns what stands between double quotes, outside comments. A backslash escapes nothing.
fn strings(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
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
    })
}

/// Returns the colour after the key `c`, or else after the first key.
fn xpm_colour(words: &str) -> Option<[u8; 4]> {
    let words: Vec<_> = words.split_whitespace().collect();
    let from = words.iter().position(|&word| word == "c").unwrap_or(0) + 1;
    let is_key = |word: &&&str| ["s", "m", "g", "g4"].contains(*word);
    let name = words
        .get(from..)?
        .iter()
        .take_while(|word| !is_key(word))
        .copied()
        .collect::<Vec<_>>()
        .join(" ");
    Some(
        match name
            .strip_prefix('#')
            .and_then(|digits| Some((digits.len(), u32::from_str_radix(digits, 16).ok()?)))
        {
            // MiniLibX ignores the alpha of `#AARRGGBB`.
            Some((6 | 8, value)) => (value << 8 | 0xFF).to_be_bytes(),
            _ if name.eq_ignore_ascii_case("transparent") => CLEAR,
            _ => standard_colour(&name).unwrap_or(BLACK),
        },
    )
}

/// Reads a colour that is a name of X11's, `None`, or one of the longer or shorter hexadecimal
/// forms.
fn standard_colour(name: &str) -> Option<[u8; 4]> {
    let one_pixel =
        format!("/* XPM */\nstatic char *x[] = {{\n\"1 1 1 1\",\n\". c {name}\",\n\".\"\n}};\n");
    let image = XpmDecoder::new(one_pixel.as_bytes()).and_then(DynamicImage::from_decoder).ok()?;
    Some(image.into_rgba8().get_pixel(0, 0).0)
}

/// Reads a colour of the form `#RRGGBBAA`. Like MLX42, it takes two characters for each channel and
/// reads as many digits as they start with, so a short or misspelt colour is no error.
fn xpm42_colour(words: &str, is_grey: bool) -> Option<[u8; 4]> {
    let digits = words.trim().strip_prefix('#')?;
    if !digits.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let [red, green, blue, alpha] = [0, 2, 4, 6].map(|start| {
        let channel = digits.chars().skip(start).take(2).map_while(|c| c.to_digit(16));
        channel.fold(0, |value, digit| value * 16 + digit as u8)
    });
    let grey =
        ((299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000) as u8;
    Some(if is_grey { [grey, grey, grey, alpha] } else { [red, green, blue, alpha] })
}

#[test]
fn it_reads_what_the_students_libraries_read() {
    let pixels = |text: &str| {
        Vec::from_iter(decode(text.as_bytes(), 99).unwrap().pixels().map(|pixel| pixel.0))
    };
    let xpm = r#""7 1 6 1" "a c #010101" "a c #020202" "\ c #80030405" "t c transparent" "u c blurple" "n s x c light blue m white" "a\tun?""#;
    assert_eq!(
        pixels(xpm),
        [[2, 2, 2, 255], [3, 4, 5, 255], CLEAR, BLACK, [173, 216, 230, 255], BLACK, CLEAR]
    );
    assert_eq!(
        pixels("!XPM42\r\n2 1 2 1 c\r\n* #FF000080\r\n. #00000000\r\n*.\r\n"),
        [[255, 0, 0, 128], CLEAR]
    );
    assert_eq!(pixels("!XPM42\n1 1 1 1 c\n* #1020FFF\n*\n"), [[0x10, 0x20, 0xFF, 0x0F]]);
}

#[test]
fn a_refusal_names_its_line() {
    for (text, line, reason) in [
        ("\"99 99 1 1\"\n\"a c red\"", 1, "too short"),
        ("/* XPM */\n\n\"1 x 1 1\"", 3, "the width"),
        ("!XPM42\n1 1 2 1 c\n* #000000FF\n. red\n*\n", 4, "a colour"),
        ("!XPM42\n1 2 1 1 c\n* #000000FF\n*\n", 4, "last row"),
        ("", 1, "size"),
    ] {
        let refusal = decode(text.as_bytes(), 99).unwrap_err();
        assert!(refusal.line == line && refusal.reason.contains(reason), "{text}: {refusal:?}");
    }
}
