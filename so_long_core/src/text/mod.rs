//! Text as people save it: encodings, lines and characters. Knows no game format.

mod document;
mod encoding;
mod lines;
mod symbol;
mod words;

pub use document::Document;
pub(crate) use encoding::{Encoding, has_utf16_mark};
pub use lines::Line;
pub(crate) use lines::{Ending, line_end, lines_in};
pub use symbol::{Symbol, printable};
pub use words::count;
#[cfg(any(feature = "story", feature = "adventure"))]
pub(crate) use words::paste_damage;
pub(crate) use words::quoted;
