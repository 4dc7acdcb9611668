//! What must hold for any file of Tiled's. The proptest and the fuzz target both run this.

#![allow(dead_code, unreachable_pub, reason = "test binaries and the fuzz crate share this file")]

use so_long_core::convert::{TileNames, from_tiled};
use so_long_core::{Document, MapOptions};

/// An import is a rectangle, or else an error of one line. The same bytes stand for every file.
pub fn import_is_sound(bytes: &[u8]) {
    let read = |_: &_| Ok::<_, String>(Document::from_bytes(bytes.to_vec()));
    let names = TileNames::default().with_default('1');
    match from_tiled("a.tmj", read, &MapOptions::default(), &names) {
        Ok(import) => {
            let text = str::from_utf8(import.map().text()).expect("a map is text");
            let mut widths = text.lines().map(|row| row.chars().count());
            let first = widths.next().expect("a map has a row");
            assert!(widths.all(|width| width == first));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}
