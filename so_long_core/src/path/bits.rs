//! Rows as bit masks: 64 tiles to a word, the leftmost in bit 0.

use std::ops::Range;

/// A bit for each byte of `chunk` that equals `byte`.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
#[inline]
pub(crate) fn equal_bits(chunk: &[u8; 64], byte: u8) -> u64 {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};

    chunk.as_chunks::<16>().0.iter().rev().fold(0, |bits, part| {
        // SAFETY: every x86-64 processor has SSE2, and `part` is 16 readable bytes.
        let equal = unsafe {
            let bytes = _mm_loadu_si128(part.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte as i8)))
        };
        bits << 16 | equal as u64
    })
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use portable_equal_bits as equal_bits;

/// Eight bytes at a time in ordinary integers, for any processor.
#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline]
pub(crate) fn portable_equal_bits(chunk: &[u8; 64], byte: u8) -> u64 {
    const LOW_SEVEN: u64 = u64::from_le_bytes([0x7F; 8]);
    /// Multiplying by this moves bit 0 of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    chunk.as_chunks::<8>().0.iter().rev().fold(0, |bits, part| {
        let differs = u64::from_le_bytes(*part) ^ u64::from_le_bytes([byte; 8]);
        let is_zero = !(((differs & LOW_SEVEN) + LOW_SEVEN) | differs | LOW_SEVEN);
        bits << 8 | (is_zero >> 7).wrapping_mul(GATHER) >> 56
    })
}

/// Fills `mask` with a bit for each byte of `row` that is none of `excluded`.
pub(super) fn mask_without(row: &[u8], excluded: &[u8], mask: &mut Vec<u64>) {
    let word = |chunk: &[u8; 64]| !excluded.iter().fold(0, |bits, &b| bits | equal_bits(chunk, b));
    let (chunks, rest) = row.as_chunks::<64>();
    mask.clear();
    mask.extend(chunks.iter().map(word));
    // Always a last word with a clear bit, so that every run has an end.
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    mask.push(word(&last) & ((1 << rest.len()) - 1));
}

/// The runs of set bits in a mask from [`mask_without`].
pub(super) fn runs(mask: &[u64]) -> impl Iterator<Item = Range<usize>> {
    let (mut next_word, mut edges, mut carry) = (0, 0u64, 0);
    let mut next_edge = move || {
        while edges == 0 {
            let word = *mask.get(next_word)?;
            edges = word ^ (word << 1 | carry);
            carry = word >> 63;
            next_word += 1;
        }
        let edge = (next_word - 1) * 64 + edges.trailing_zeros() as usize;
        edges &= edges - 1;
        Some(edge)
    };
    std::iter::from_fn(move || Some(next_edge()?..next_edge()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn vector_and_portable_code_agree_with_a_plain_loop() {
        let mut random = Random::new(1);
        let bytes = [0, 1, b'0', b'1', 0x7F, 0x80, 0xB1, 0xFF];
        for _ in 0..2000 {
            let chunk = std::array::from_fn(|_| bytes[random.below(bytes.len())]);
            for byte in bytes {
                let plain = (0..64).map(|i| u64::from(chunk[i] == byte) << i).sum();
                assert_eq!(equal_bits(&chunk, byte), plain);
                assert_eq!(portable_equal_bits(&chunk, byte), plain);
            }
        }
    }

    #[test]
    fn runs_cross_words_and_end_with_the_row() {
        let mut row = [0; 128];
        row[3] = 1;
        let mut mask = Vec::new();
        mask_without(&row, &[1], &mut mask);
        assert_eq!(runs(&mask).collect::<Vec<_>>(), [0..3, 4..128]);
    }
}
