//! Single characters, and how to show them safely.

use std::borrow::Cow;
use std::fmt;

/// What one column of a line holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Symbol {
    /// A character.
    Char(char),
    /// A byte that is not part of any UTF-8 character.
    Byte(u8),
}

impl Symbol {
    /// Splits bytes into symbols. Encoding them again gives the same bytes.
    pub fn decode(mut bytes: &[u8]) -> impl Iterator<Item = Symbol> {
        std::iter::from_fn(move || {
            let symbol = Self::first(bytes)?;
            bytes = &bytes[symbol.byte_len()..];
            Some(symbol)
        })
    }

    /// Appends the symbol's bytes to `bytes`.
    pub fn encode(self, bytes: &mut Vec<u8>) {
        match self {
            Self::Char(c) if c.is_ascii() => bytes.push(c as u8),
            Self::Char(c) => bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
            Self::Byte(byte) => bytes.push(byte),
        }
    }

    #[inline]
    pub(crate) fn first(bytes: &[u8]) -> Option<Self> {
        let &byte = bytes.first()?;
        if byte.is_ascii() {
            return Some(Self::Char(byte.into()));
        }
        let whole = bytes.get(..byte.leading_ones() as usize).and_then(|b| str::from_utf8(b).ok());
        Some(whole.and_then(|text| text.chars().next()).map_or(Self::Byte(byte), Self::Char))
    }

    pub(crate) fn is_visible(self) -> bool {
        matches!(self, Self::Char(c) if !is_unprintable(c) && !c.is_whitespace() && !is_zero_width(c))
    }

    pub(crate) fn byte_len(self) -> usize {
        match self {
            Self::Char(c) => c.len_utf8(),
            Self::Byte(_) => 1,
        }
    }
}

/// Names the symbol for a message, such as `` `X` ``, `a space` or `the byte 0x80`.
impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Byte(byte) => write!(f, "the byte 0x{byte:02X}"),
            Self::Char(' ') => f.write_str("a space"),
            Self::Char('\t') => f.write_str("a tab"),
            Self::Char(c) if !self.is_visible() => {
                write!(f, "the invisible character U+{:04X}", c as u32)
            }
            Self::Char(c) if c.is_ascii() => write!(f, "`{c}`"),
            Self::Char(c) => write!(f, "`{c}` (U+{:04X})", c as u32),
        }
    }
}

/// Makes text safe for a terminal: control characters, line breaks and direction
/// overrides become escapes such as `\u{1b}`.
///
/// ```
/// assert_eq!(so_long_core::text::printable("a\x1b[2Jb"), r"a\u{1b}[2Jb");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    Cow::Owned(safe)
}

fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

fn is_zero_width(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}')
}

impl From<char> for Symbol {
    fn from(c: char) -> Self {
        Self::Char(c)
    }
}
