#![no_main]

use so_long_core::Map;
use so_long_fuzz::{closed_map, enemies, properties};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The exhaustive search can only take a small map.
    let Some((text, rule)) = closed_map(&bytes[..bytes.len().min(20)], 7) else { return };
    if let Ok(map) = Map::read(&text.as_str().into(), &properties::options(rule)) {
        enemies::verdicts_hold(&map, bytes.get(20).copied().unwrap_or(0).into());
    }
});
