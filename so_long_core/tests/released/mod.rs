//! The example programs of each release, as they were released. They must still compile, so never
//! change them. The released READMEs beside them are doc tests, which `src/lib.rs` includes.

#![allow(dead_code, reason = "they are compiled, and not run")]

#[rustfmt::skip]
#[path = "0_1"]
mod version_0_1 {
    mod hardest_seed;
    mod mend;
    #[cfg(feature = "serde")]
    mod scoreboard;
    mod tiny_game;
}
