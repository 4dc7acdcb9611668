//! One pass before the parser, which blanks out what is forgiven and enforces the limits.

use std::ops::Range;

use super::Refusal;
use crate::diagnostic::MAX_LABELS;

const MAX_DEPTH: usize = 64;
/// The parser takes up to 240 bytes for a value. A real file of the largest size has fewer.
const MAX_VALUES: usize = 1 << 22;

/// Strict JSON with the very same offsets, and where it differs.
pub(super) struct Prepared {
    pub(super) text: String,
    pub(super) comments: Vec<Range<usize>>,
    pub(super) trailing_commas: Vec<Range<usize>>,
    /// Those between the entries of the outermost array.
    outer_commas: Vec<usize>,
}

impl Prepared {
    /// The text between the outermost brackets, split at their commas.
    pub(super) fn entries(&self) -> Option<impl Iterator<Item = Range<usize>>> {
        let whole = self.text.trim_ascii_end().strip_suffix(']')?;
        let first = whole.len() - whole.trim_ascii_start().strip_prefix('[')?.len();
        let starts = [first].into_iter().chain(self.outer_commas.iter().map(|comma| comma + 1));
        Some(
            starts
                .zip(self.outer_commas.iter().copied().chain([whole.len()]))
                .map(|(start, end)| start..end),
        )
    }
}

pub(super) fn prepare(text: &str) -> Result<Prepared, Refusal> {
    let mut bytes = text.as_bytes().to_vec();
    let (mut comments, mut trailing_commas, mut outer_commas) =
        (Vec::new(), Vec::new(), Vec::new());
    let (mut at, mut depth, mut values) = (0, 0usize, 0);
    // The last two characters that are neither space nor comment.
    let mut recent = [(0, b'['); 2];
    while let Some(&byte) = bytes.get(at) {
        let refuse = |length: usize, message: String, help| Refusal {
            at: Some(at..at + length),
            message,
            help,
        };
        if byte.is_ascii_whitespace() {
            at += 1;
            continue;
        } else if let Some(length) = comment_length(&bytes[at..]) {
            blank(&mut bytes, at..at + length, &mut comments);
            at += length;
            continue;
        }
        let mut length = 1;
        match byte {
            b'"' => {
                length = string_length(&bytes[at..]).map_err(|length| {
                    refuse(
                        length,
                        "this string does not end on its line".into(),
                        "close it with `\"`, and write a line break as `\\n`",
                    )
                })?;
            }
            b'[' | b'{' => (depth, values) = (depth + 1, values + 1),
            b',' => {
                values += 1;
                outer_commas.extend((depth == 1).then_some(at));
            }
            b']' | b'}' => {
                depth = depth.saturating_sub(1);
                if let [(_, before), (comma, b',')] = recent
                    && !b"[{,".contains(&before)
                {
                    blank(&mut bytes, comma..comma + 1, &mut trailing_commas);
                    outer_commas.pop_if(|last| *last == comma);
                }
            }
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(refuse(
                1,
                format!("this is nested deeper than {MAX_DEPTH}"),
                "look for brackets that are never closed",
            ));
        } else if values > MAX_VALUES {
            return Err(refuse(
                1,
                format!("the file has more than {MAX_VALUES} values"),
                "make it smaller",
            ));
        }
        recent = [recent[1], (at, byte)];
        at += length;
    }
    let text = String::from_utf8(bytes).expect("only whole characters are blanked");
    Ok(Prepared { text, comments, trailing_commas, outer_commas })
}

fn blank(bytes: &mut [u8], range: Range<usize>, places: &mut Vec<Range<usize>>) {
    bytes[range.clone()].fill(b' ');
    if places.len() < MAX_LABELS {
        places.push(range);
    }
}

fn comment_length(rest: &[u8]) -> Option<usize> {
    match rest {
        [b'#', ..] | [b'/', b'/', ..] => {
            Some(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()))
        }
        [b'/', b'*', body @ ..] => {
            Some(memchr::memmem::find(body, b"*/").map_or(rest.len(), |end| end + 4))
        }
        _ => None,
    }
}

/// With both quotes; or as `Err`, up to where its line ends.
fn string_length(rest: &[u8]) -> Result<usize, usize> {
    let mut is_escaped = false;
    for (at, &byte) in rest.iter().enumerate().skip(1) {
        match byte {
            b'\n' | b'\r' => return Err(at),
            b'"' if !is_escaped => return Ok(at + 1),
            _ => is_escaped = byte == b'\\' && !is_escaped,
        }
    }
    Err(rest.len())
}
