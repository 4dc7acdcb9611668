//! A set of tiles that is cheap when it has few.

use super::frame::split;

/// Marks are a sparse set of tiles: the words of a mask that are not zero, in order, each with its
/// index.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(pub(super) Vec<(usize, u64)>);

impl Marks {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|(_, bits)| bits.count_ones() as usize).sum()
    }

    /// Returns the bits of the marked tiles, in reading order.
    pub(super) fn bits(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|&(word, bits)| {
            let lowest_first = std::iter::successors(Some(bits), |bits| {
                Some(bits & (bits - 1)).filter(|&rest| rest != 0)
            });
            lowest_first.map(move |bits| 64 * word + bits.trailing_zeros() as usize)
        })
    }

    pub(super) fn contains(&self, bit: usize) -> bool {
        let (word, bit) = split(bit);
        self.find(word).is_ok_and(|at| self.0[at].1 & bit != 0)
    }

    /// Adds bits to a word. It is quick if `word` is at the end, or near it.
    #[inline]
    pub(super) fn push(&mut self, word: usize, bits: u64) {
        match self.0.iter().rposition(|&(known, _)| known <= word) {
            _ if bits == 0 => {}
            Some(at) if self.0[at].0 == word => self.0[at].1 |= bits,
            before => self.0.insert(before.map_or(0, |at| at + 1), (word, bits)),
        }
    }

    pub(super) fn set(&mut self, bit: usize, is_in: bool) {
        let (word, bit) = split(bit);
        match (self.find(word), is_in) {
            (Ok(at), true) => self.0[at].1 |= bit,
            (Ok(at), false) if self.0[at].1 == bit => drop(self.0.remove(at)),
            (Ok(at), false) => self.0[at].1 &= !bit,
            (Err(at), true) => self.0.insert(at, (word, bit)),
            (Err(_), false) => {}
        }
    }

    /// Returns the tiles that are also in the mask whose words `mask` gives.
    pub(super) fn within(&self, mask: impl Fn(usize) -> u64) -> Self {
        let both = self.0.iter().map(|&(word, bits)| (word, bits & mask(word)));
        Self(both.filter(|&(_, bits)| bits != 0).collect())
    }

    fn find(&self, word: usize) -> Result<usize, usize> {
        self.0.binary_search_by_key(&word, |&(word, _)| word)
    }
}
