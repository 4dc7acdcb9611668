//! A window on a stream of lines, which stays in the processor's cache.

use std::io::{self, Read};
use std::ops::Range;

/// Most maps fit in the first window, which is cheap to set up.
const FIRST_SIZE: usize = 4 << 10;
const FULL_SIZE: usize = 128 << 10;
/// A byte's address and its place in the stream leave the same remainder by this number. Some AMD
/// processors take five times as long to copy from a file if they do not.
const ALIGNMENT: usize = 64;

pub(super) struct LineBuffer {
    bytes: Vec<u8>,
    /// The part of `bytes` that has been read, and is not used up.
    held: Range<usize>,
    /// How many bytes of the stream are used up.
    used: usize,
    /// Whether the last read may have been cut short by the size of `bytes`.
    pub(super) was_filled: bool,
}

impl LineBuffer {
    pub(super) fn new() -> Self {
        Self { bytes: vec![0; FIRST_SIZE], held: 0..0, used: 0, was_filled: false }
    }

    /// Returns the text that has been read and is not used up.
    pub(super) fn text(&self) -> &[u8] {
        &self.bytes[self.held.clone()]
    }

    /// Returns the number of bytes that have been read in all.
    pub(super) fn total(&self) -> usize {
        self.used + self.held.len()
    }

    /// Drops this many bytes from the start of the text.
    pub(super) fn use_up(&mut self, count: usize) {
        self.held.start += count;
        self.used += count;
    }

    /// Adds to the text, and returns the number of new bytes, which is 0 at the end of the stream.
    pub(super) fn read_from(&mut self, reader: &mut impl Read) -> io::Result<usize> {
        let length = self.held.len();
        if self.was_filled {
            self.bytes.resize(self.bytes.len().max(FULL_SIZE).max(2 * (length + ALIGNMENT)), 0);
        }
        let start = self.used.wrapping_sub(self.bytes.as_ptr().addr()) % ALIGNMENT;
        if start != self.held.start {
            self.bytes.copy_within(self.held.clone(), start);
            self.held = start..start + length;
        }
        let count = reader.read(&mut self.bytes[self.held.end..])?;
        self.held.end += count;
        self.was_filled = self.held.end + ALIGNMENT >= self.bytes.len();
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_arrives_once_however_much_is_held_back() {
        let stream: Vec<u8> = (0..3 * FULL_SIZE + 17).map(|at| (at % 251) as u8).collect();
        for line in [1, 63, 4095, 4096, FULL_SIZE - 1, 2 * FULL_SIZE + 5] {
            let mut buffer = LineBuffer::new();
            let mut reader = &stream[..];
            let mut seen = Vec::new();
            while buffer.read_from(&mut reader).unwrap() > 0 {
                assert_eq!(buffer.text().as_ptr().addr() % ALIGNMENT, seen.len() % ALIGNMENT);
                let whole_lines = buffer.text().len() / line * line;
                seen.extend_from_slice(&buffer.text()[..whole_lines]);
                buffer.use_up(whole_lines);
            }
            seen.extend_from_slice(buffer.text());
            assert!(seen == stream && buffer.total() == stream.len(), "lines of {line}");
        }
    }
}
