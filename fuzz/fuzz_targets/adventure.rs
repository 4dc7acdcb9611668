#![no_main]

use so_long_core::Document;
use so_long_core::adventure::{Files, Limit, Limits};

// Four digits for the limits, and then the three files, with `|` between them.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((digits, rest)) = bytes.split_first_chunk::<4>() else { return };
    let limits = Limit::ALL
        .iter()
        .zip(digits)
        .fold(Limits::default(), |all, (&limit, digit)| all.with(limit, (digit % 8).into()));
    let mut parts = rest.split(|&byte| byte == b'|');
    let mut next = || Document::from_bytes(parts.next().unwrap_or_default().to_vec());
    so_long_fuzz::text_games::pack_is_sound(
        &Files::new(next(), next(), next()),
        limits,
        bytes.len() as u64,
    );
});
