//! Decoding a file to UTF-8, and encoding it back to the same bytes.

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
const MARK: u16 = 0xFEFF;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// UTF-8, or bytes that are kept as they are.
    #[default]
    Plain,
    Utf8WithMark,
    Utf16 {
        big_endian: bool,
        marked: bool,
    },
}

impl Encoding {
    pub(super) fn decode(mut bytes: Vec<u8>) -> (Self, Vec<u8>) {
        if bytes.starts_with(UTF8_MARK) {
            bytes.drain(..UTF8_MARK.len());
            return (Self::Utf8WithMark, bytes);
        }
        decode_utf16(&bytes).unwrap_or((Self::Plain, bytes))
    }

    pub(super) fn encode(self, text: &[u8]) -> Vec<u8> {
        match self {
            Self::Plain => text.to_vec(),
            Self::Utf8WithMark => [UTF8_MARK, text].concat(),
            Self::Utf16 { big_endian, marked } => {
                let to_bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                let text = String::from_utf8_lossy(text);
                let mark = marked.then_some(MARK);
                mark.into_iter().chain(text.encode_utf16()).flat_map(to_bytes).collect()
            }
        }
    }
}

/// Broken UTF-16 is not decoded, so that writing it back stays lossless.
fn decode_utf16(bytes: &[u8]) -> Option<(Encoding, Vec<u8>)> {
    let (big_endian, marked) = match bytes {
        [0xFF, 0xFE, ..] => (false, true),
        [0xFE, 0xFF, ..] => (true, true),
        [1..=127, 0, 1..=127, 0, ..] => (false, false),
        [0, 1..=127, 0, 1..=127, ..] => (true, false),
        _ => return None,
    };
    // In UTF-16, any digit, bracket or line end holds a zero byte. Without one, the mark is
    // two stray bytes, which a fix or an edit may have moved to the start.
    if bytes.len() > 2 && !bytes.contains(&0) {
        return None;
    }
    let (pairs, []) = bytes.as_chunks::<2>() else { return None };
    let from_bytes = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units = pairs.iter().skip(usize::from(marked)).map(|&pair| from_bytes(pair));
    let text: String = char::decode_utf16(units).collect::<Result<_, _>>().ok()?;
    (!text.contains('\0')).then(|| (Encoding::Utf16 { big_endian, marked }, text.into_bytes()))
}
