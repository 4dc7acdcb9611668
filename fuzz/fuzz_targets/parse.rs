#![no_main]

use so_long_fuzz::properties;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    properties::writing_back_is_lossless(bytes);
    properties::the_grammar_reads_any_text(bytes);
    properties::the_grammar_sees_through_dressing(bytes);
});
