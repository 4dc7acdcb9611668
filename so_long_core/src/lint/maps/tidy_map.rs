//! Reads a tidy map straight into a terrain, without keeping its text.
//!
//! Tidy means: nothing but rows, all equally wide, with one known byte a tile and one kind of line
//! end. Such a text needs no grammar, and the rules need not read it again.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use super::line_buffer::LineBuffer;
use crate::grid::{MAX_MAP_BYTES, MapOptions, Position, Tile};
use crate::reach::{Terrain, TerrainBuilder};

/// A tidy map is its terrain and its kind of line end, without its text. Cloning is cheap.
#[derive(Clone, Debug)]
pub(crate) struct TidyMap {
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) has_crlf: bool,
    /// Whether the whole border is known to be `1`. An edit sets this to false.
    pub(crate) is_surely_closed: bool,
}

impl TidyMap {
    /// Reads a text, or returns `None` if it is not tidy.
    pub(crate) fn of_text(text: &[u8], options: &MapOptions) -> Option<Self> {
        if text.len() > MAX_MAP_BYTES {
            return None;
        }
        let mut rows = Rows::new(options, text.len());
        let used = rows.add_lines(text, 0)?;
        rows.finish(&text[used..])
    }

    /// Reads a stream, and returns `None` as soon as its text is not tidy. `size` is a guess at its
    /// length.
    pub(crate) fn of_stream(
        mut reader: impl Read,
        size: usize,
        options: &MapOptions,
    ) -> io::Result<Option<Self>> {
        let mut rows = Rows::new(options, size);
        let mut buffer = LineBuffer::new();
        loop {
            let held = buffer.text().len();
            match buffer.read_from(&mut reader) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
                Ok(0) => return Ok(rows.finish(buffer.text())),
                Ok(_) => {}
            }
            if buffer.total() > MAX_MAP_BYTES || !is_digit(buffer.text()[0]) {
                return Ok(None);
            }
            let Some(used) = rows.add_lines(buffer.text(), held) else {
                return Ok(None);
            };
            buffer.use_up(used);
            // Asking a small file for its end would be a fifth of its system calls.
            if buffer.total() == size && !buffer.was_filled {
                return Ok(rows.finish(buffer.text()));
            }
        }
    }

    /// Returns the bytes from the start of one row to the start of the next.
    pub(crate) fn stride(&self) -> usize {
        self.terrain.width() + 1 + usize::from(self.has_crlf)
    }

    /// Follows changes that moved no byte. Returns `None` if the text may not be tidy any more.
    pub(crate) fn follow(
        mut self,
        text: &[u8],
        changed: &[Range<usize>],
        options: &MapOptions,
    ) -> Option<Self> {
        let width = self.terrain.width();
        let stride = self.stride();
        let mut painted = Vec::new();
        for offset in changed.iter().cloned().flatten() {
            let x = offset % stride;
            let y = offset / stride;
            let byte = text[offset];
            if x >= width {
                let line_end = if x + 1 == stride { b'\n' } else { b'\r' };
                if byte != line_end {
                    return None;
                }
            } else if x == 0 && !is_digit(byte) {
                return None;
            } else {
                painted.push((Position::new(x, y), tile_of(byte, options)?));
            }
        }
        Arc::make_mut(&mut self.terrain).paint(painted);
        self.is_surely_closed = false;
        Some(self)
    }
}

/// Returns whether a byte is `0` or `1`. A line that starts otherwise may be a title, which only
/// the grammar can tell.
fn is_digit(byte: u8) -> bool {
    matches!(byte, b'0' | b'1')
}

#[inline]
fn tile_of(byte: u8, options: &MapOptions) -> Option<Tile> {
    if byte.is_ascii() { options.tile_for_path_rules(char::from(byte)) } else { None }
}

struct Rows<'a> {
    options: &'a MapOptions,
    size: usize,
    builder: Option<TerrainBuilder>,
    has_crlf: bool,
    /// Whether the top and the sides are walls so far.
    is_closed: bool,
    is_last_wall: bool,
}

impl<'a> Rows<'a> {
    fn new(options: &'a MapOptions, size: usize) -> Self {
        Self { options, size, builder: None, has_crlf: false, is_closed: true, is_last_wall: false }
    }

    /// Adds the whole lines of `text`, which has no line end before `from`. Returns their length.
    fn add_lines(&mut self, text: &[u8], from: usize) -> Option<usize> {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', &text[from..]).map(|at| from + at) {
            let has_crlf = text[start..end].ends_with(b"\r");
            self.has_crlf |= has_crlf && self.builder.is_none();
            if has_crlf != self.has_crlf {
                return None;
            }
            self.add(&text[start..], end - start - usize::from(has_crlf))?;
            start = end + 1;
        }
        Some(start)
    }

    /// Adds the row that `bytes` start with.
    fn add(&mut self, bytes: &[u8], width: usize) -> Option<()> {
        let is_first = self.builder.is_none();
        let builder = self
            .builder
            .get_or_insert_with(|| TerrainBuilder::new(width, self.size / (width + 1) + 1));
        if width != builder.width() || !is_digit(bytes[0]) {
            return None;
        }
        self.is_last_wall = builder.add_row(bytes, *b"01", |byte| tile_of(byte, self.options))?;
        self.is_closed &=
            bytes[0] == b'1' && bytes[width - 1] == b'1' && (self.is_last_wall || !is_first);
        Some(())
    }

    /// Ends the reading. `rest` is a last line without an end.
    fn finish(mut self, rest: &[u8]) -> Option<TidyMap> {
        if !rest.is_empty() {
            self.add(rest, rest.len())?;
        }
        Some(TidyMap {
            terrain: Arc::new(self.builder?.finish()),
            has_crlf: self.has_crlf,
            is_surely_closed: self.is_closed && self.is_last_wall,
        })
    }
}
