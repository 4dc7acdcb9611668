#![no_main]

use so_long_fuzz::{closed_map, properties};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((text, rule)) = closed_map(bytes, 140) {
        properties::reachability_agrees(&text, rule);
    }
});
