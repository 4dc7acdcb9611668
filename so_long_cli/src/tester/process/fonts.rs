//! Gives the private display each font that a program may ask for.
//!
//! A bare Xvfb has only `fixed`, and Xlib ends a program that loads any other. That is no fault of the
//! student's, whose own display has the font.

use std::path::Path;
use std::{fs, io};

/// The X server refuses a longer line in its list of aliases.
const LONGEST_NAME: usize = 200;
/// The usual short names that hold no size such as `9x15`.
const PLAIN_NAMES: [&str; 3] = ["variable", "lucidasans", "terminus"];

/// Writes a folder of fonts in which each font name in the program is an alias of `fixed`.
pub(super) fn write_aliases(program: &[u8], folder: &Path) -> io::Result<()> {
    let mut aliases = String::new();
    for text in program.split(|&byte| byte == 0).filter_map(|text| str::from_utf8(text).ok()) {
        if is_font_name(text) {
            aliases += &format!("\"{text}\" fixed\n");
        }
    }
    fs::write(folder.join("fonts.dir"), "0\n")?;
    fs::write(folder.join("fonts.alias"), aliases)
}

fn is_font_name(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " -*?.".contains(c);
    let has_size = text.split_once('x').is_some_and(|(width, rest)| {
        width.parse::<u8>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit())
    });
    let is_description = text.starts_with(['-', '*']) && text.matches(['-', '*']).count() >= 2;
    text.len() <= LONGEST_NAME
        && text.chars().all(is_plain)
        && (has_size || is_description || PLAIN_NAMES.iter().any(|name| text.starts_with(name)))
}
