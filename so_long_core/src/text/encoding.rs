//! Decoding a file to UTF-8, and encoding it back to the same bytes.

use encoding_rs::{UTF_8, UTF_16BE};

const MARK: &str = "\u{FEFF}";

/// What a file's byte-order mark says. Nothing is guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// The file has no mark. It is UTF-8, or bytes that are kept as they are.
    #[default]
    Plain,
    Utf8WithMark,
    Utf16 {
        big_endian: bool,
    },
}

impl Encoding {
    /// Decodes a file by its mark. Damaged UTF-16 is left as it is, so that it writes back byte for
    /// byte.
    pub(super) fn decode(mut bytes: Vec<u8>) -> (Self, Vec<u8>) {
        let Some((encoding, mark)) = encoding_rs::Encoding::for_bom(&bytes) else {
            return (Self::Plain, bytes);
        };
        if encoding == UTF_8 {
            bytes.drain(..mark);
            return (Self::Utf8WithMark, bytes);
        }
        match encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]) {
            Some(text) => {
                (Self::Utf16 { big_endian: encoding == UTF_16BE }, text.into_owned().into())
            }
            None => (Self::Plain, bytes),
        }
    }

    /// Encodes a text. It uses the standard library, because encoding_rs has no encoder for UTF-16.
    pub(super) fn encode(self, text: &[u8]) -> Vec<u8> {
        match self {
            Self::Plain => text.to_vec(),
            Self::Utf8WithMark => [MARK.as_bytes(), text].concat(),
            Self::Utf16 { big_endian } => {
                let to_bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                let text = String::from_utf8_lossy(text);
                MARK.encode_utf16().chain(text.encode_utf16()).flat_map(to_bytes).collect()
            }
        }
    }
}

/// Returns whether a file that starts with these bytes claims to be UTF-16.
pub(crate) fn has_utf16_mark(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
}
