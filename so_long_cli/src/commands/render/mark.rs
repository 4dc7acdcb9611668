//! The mark by which `render` knows its own pictures.
//!
//! A mark holds a checksum of the rest of the file. Paint programs keep comments, so without one, a
//! picture that the user has painted over would still pass for ours.

/// The words before the checksum. The number is the version of the mark.
const WORDS: &str = "Drawn by so_long render (mark 1): ";
/// The size of the chunk that ends every PNG.
const PNG_END: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Png,
    Svg,
    Dot,
    Mermaid,
}

impl Format {
    /// Returns the file with its mark.
    pub(super) fn marked(self, mut file: Vec<u8>) -> Vec<u8> {
        let at = file.len() - self.bytes_after_mark();
        file.splice(at..at, self.mark(crc32fast::hash(&file)));
        file
    }

    /// Returns whether the file is as [`marked`](Self::marked) has left it.
    pub(super) fn is_marked(self, file: &[u8]) -> bool {
        let Some(start) = file.len().checked_sub(self.mark(0).len() + self.bytes_after_mark())
        else {
            return false;
        };
        let end = file.len() - self.bytes_after_mark();
        self.marked([&file[..start], &file[end..]].concat()) == file
    }

    fn bytes_after_mark(self) -> usize {
        if matches!(self, Self::Png) { PNG_END } else { 0 }
    }

    fn mark(self, checksum: u32) -> Vec<u8> {
        let words = format!("{WORDS}{checksum:08x}");
        match self {
            Self::Png => {
                let chunk = format!("tEXtComment\0{words}").into_bytes();
                let data_length = (chunk.len() - "tEXt".len()) as u32;
                [
                    &data_length.to_be_bytes(),
                    chunk.as_slice(),
                    &crc32fast::hash(&chunk).to_be_bytes(),
                ]
                .concat()
            }
            Self::Svg => format!("<!-- {words} -->\n").into_bytes(),
            Self::Dot => format!("// {words}\n").into_bytes(),
            Self::Mermaid => format!("%% {words}\n").into_bytes(),
        }
    }
}
