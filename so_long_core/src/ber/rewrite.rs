//! Writes a document again with some parts replaced, and every other byte as it was.

use std::ops::Range;

use crate::text::{Document, Symbol};

/// Replacements must come in the order of the text.
pub(crate) struct Rewrite<'a> {
    document: &'a Document,
    written: Vec<u8>,
    copied_to: usize,
    has_changed: bool,
}

impl<'a> Rewrite<'a> {
    pub(crate) fn new(document: &'a Document) -> Self {
        Self { document, written: Vec::new(), copied_to: 0, has_changed: false }
    }

    pub(crate) fn replace(&mut self, bytes: Range<usize>, with: impl IntoIterator<Item = char>) {
        self.written.extend_from_slice(&self.document.text()[self.copied_to..bytes.start]);
        with.into_iter().for_each(|c| Symbol::Char(c).encode(&mut self.written));
        self.copied_to = bytes.end;
        self.has_changed = true;
    }

    pub(crate) fn delete(&mut self, bytes: Range<usize>) {
        self.replace(bytes, None);
    }

    /// `None` if nothing was replaced.
    pub(crate) fn finish(mut self) -> Option<Document> {
        self.has_changed.then(|| {
            self.written.extend_from_slice(&self.document.text()[self.copied_to..]);
            self.document.with_text(self.written)
        })
    }
}
