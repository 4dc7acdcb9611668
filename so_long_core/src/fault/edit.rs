//! Changes to a document's text.

use std::ops::Range;

use crate::text::{Document, Encoding, Symbol};

/// A range of a document's text, and the text that takes its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Edit {
    bytes: Range<usize>,
    text: String,
}

impl Edit {
    /// The range in [`Document::text`]. It is empty where text is only inserted.
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// The new text. It is empty where text is only deleted.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Makes a document again with some parts replaced, and every other byte as it was. Replacements
/// must come in the order of the text.
pub(crate) struct Rewrite<'a> {
    document: &'a Document,
    encoding: Encoding,
    written: Vec<u8>,
    copied_to: usize,
    has_changed: bool,
    /// The edits are only kept on request, because those of a whole file can outweigh it many
    /// times.
    edits: Option<Vec<Edit>>,
}

impl<'a> Rewrite<'a> {
    pub(crate) fn new(document: &'a Document) -> Self {
        let encoding = document.encoding();
        let written = Vec::new();
        Self { document, encoding, written, copied_to: 0, has_changed: false, edits: None }
    }

    /// Returns a rewrite that also lists its edits.
    pub(crate) fn recording(document: &'a Document) -> Self {
        Self { edits: Some(Vec::new()), ..Self::new(document) }
    }

    pub(crate) fn replace(&mut self, bytes: Range<usize>, with: impl IntoIterator<Item = char>) {
        self.written.extend_from_slice(&self.document.text()[self.copied_to..bytes.start]);
        let start = self.written.len();
        for c in with {
            Symbol::Char(c).encode(&mut self.written);
        }
        self.copied_to = bytes.end;
        self.has_changed = true;
        if let Some(edits) = &mut self.edits {
            edits
                .push(Edit { bytes, text: String::from_utf8_lossy(&self.written[start..]).into() });
        }
    }

    pub(crate) fn delete(&mut self, bytes: Range<usize>) {
        self.replace(bytes, None);
    }

    /// Drops the byte-order mark, and with it any encoding but UTF-8.
    pub(crate) fn save_as_utf8(&mut self) {
        self.encoding = Encoding::Plain;
        self.has_changed = true;
    }

    pub(crate) fn changes_encoding(&self) -> bool {
        self.encoding != self.document.encoding()
    }

    /// Returns the edits so far, if they are being recorded.
    pub(crate) fn take_edits(&mut self) -> Vec<Edit> {
        self.edits.take().unwrap_or_default()
    }

    /// Returns the new document, or `None` if nothing was changed.
    pub(crate) fn finish(mut self) -> Option<Document> {
        self.has_changed.then(|| {
            self.written.extend_from_slice(&self.document.text()[self.copied_to..]);
            Document::saved_as(self.encoding, self.written)
        })
    }
}
