#![no_main]

use so_long_core::Map;
use so_long_fuzz::{closed_map, properties, solving};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((text, rule)) = closed_map(&bytes[..bytes.len().min(160)], 16)
        && let Ok(map) = Map::read(&text.as_str().into(), &properties::options(rule))
    {
        solving::routes_are_sound(&map, 7);
    }
});
