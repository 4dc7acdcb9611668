//! A change to a document, which can be taken back.

use so_long_core::Document;
use so_long_core::lint::LiveMap;

/// Texts of one length are compared in blocks, so that far changes make small splices.
const BLOCK: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Splice {
    pub(crate) at: usize,
    pub(crate) old: Vec<u8>,
    pub(crate) new: Vec<u8>,
}

impl Splice {
    /// Returns the splice from `old` to `new`, cut down to the part that differs.
    pub(crate) fn trimmed(at: usize, old: &[u8], new: &[u8]) -> Option<Self> {
        let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let (old, new) = (&old[head..], &new[head..]);
        let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        let (old, new) = (old[..old.len() - tail].to_vec(), new[..new.len() - tail].to_vec());
        (old != new).then_some(Self { at: at + head, old, new })
    }
}

/// One change to a document. If it has several splices, each keeps its length, so that none moves
/// another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Patch {
    pub(crate) splices: Vec<Splice>,
    /// Empty documents in the old encoding and in the new, if the patch changes the encoding.
    encodings: Option<[Document; 2]>,
}

impl Patch {
    /// Makes a patch from splices, which must be in the order of `text`.
    pub(crate) fn new(text: &[u8], mut splices: Vec<Splice>) -> Self {
        if let [first, .., _] = splices.as_slice()
            && splices.iter().any(|splice| splice.old.len() != splice.new.len())
        {
            let at = first.at;
            let mut end = first.at;
            let mut new = Vec::new();
            for splice in &splices {
                new.extend_from_slice(&text[end..splice.at]);
                new.extend_from_slice(&splice.new);
                end = splice.at + splice.old.len();
            }
            splices = vec![Splice { at, old: text[at..end].to_vec(), new }];
        }
        Self { splices, encodings: None }
    }

    pub(crate) fn between(old: &Document, new: &Document) -> Self {
        let (before, after) = (old.text(), new.text());
        let splices = if before.len() == after.len() {
            let blocks = before.chunks(BLOCK).zip(after.chunks(BLOCK)).enumerate();
            blocks
                .filter_map(|(index, (old, new))| Splice::trimmed(index * BLOCK, old, new))
                .collect()
        } else {
            Splice::trimmed(0, before, after).into_iter().collect()
        };
        let emptied = |document: &Document| {
            let mut empty = document.clone();
            empty.splice(0..usize::MAX, &[]);
            // The copy does not keep the large buffer.
            empty.clone()
        };
        Self { splices, encodings: Some([old, new].map(emptied)).filter(|[old, new]| old != new) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.splices.is_empty() && self.encodings.is_none()
    }

    pub(crate) fn reversed(&self) -> Self {
        let reverse = |splice: &Splice| Splice {
            at: splice.at,
            old: splice.new.clone(),
            new: splice.old.clone(),
        };
        Self {
            splices: self.splices.iter().map(reverse).collect(),
            encodings: self.encodings.clone().map(|[old, new]| [new, old]),
        }
    }

    pub(crate) fn apply_live(&self, map: &mut LiveMap) {
        if self.encodings.is_some() {
            let mut document = map.document().clone();
            self.apply(&mut document);
            *map = LiveMap::new(document);
            return;
        }
        for splice in &self.splices {
            map.splice(splice.at..splice.at + splice.old.len(), &splice.new);
        }
    }

    pub(crate) fn apply(&self, document: &mut Document) {
        for splice in &self.splices {
            document.splice(splice.at..splice.at + splice.old.len(), &splice.new);
        }
        if let Some([_, empty]) = &self.encodings {
            let old = std::mem::replace(document, empty.clone());
            document.splice(0..0, old.text());
        }
    }
}
