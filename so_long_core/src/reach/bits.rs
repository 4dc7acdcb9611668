//! Rows as bit masks: 64 tiles to a word, the leftmost in bit 0.

/// Returns a bit for each byte of `chunk` that equals `byte`.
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

/// Compares eight bytes at a time in ordinary integers, which works on any processor.
#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline]
pub(crate) fn portable_equal_bits(chunk: &[u8; 64], byte: u8) -> u64 {
    const LOW_SEVEN: u64 = u64::from_le_bytes([0x7F; 8]);
    /// Multiplying by this number moves bit 0 of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    chunk.as_chunks::<8>().0.iter().rev().fold(0, |bits, part| {
        let differs = u64::from_le_bytes(*part) ^ u64::from_le_bytes([byte; 8]);
        let is_zero = !(((differs & LOW_SEVEN) + LOW_SEVEN) | differs | LOW_SEVEN);
        bits << 8 | (is_zero >> 7).wrapping_mul(GATHER) >> 56
    })
}

/// Returns the 64 bytes at the start of `bytes`, filled up with zeros.
#[inline]
pub(crate) fn first_chunk(bytes: &[u8]) -> [u8; 64] {
    bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut chunk = [0; 64];
        chunk[..bytes.len()].copy_from_slice(bytes);
        chunk
    })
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
                let plain = (0..64).map(|i| u64::from(chunk[i] == byte) << i).sum::<u64>();
                assert_eq!(equal_bits(&chunk, byte), plain);
                assert_eq!(portable_equal_bits(&chunk, byte), plain);
            }
        }
    }
}
