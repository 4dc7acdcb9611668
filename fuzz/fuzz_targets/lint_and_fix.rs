#![no_main]

use so_long_fuzz::{locked_exit, properties};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    properties::fixes_converge(bytes, locked_exit(bytes.len() as u8));
});
