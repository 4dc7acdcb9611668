//! Inputs for the proptests.

#![allow(dead_code, reason = "a build with fewer features has fewer tests")]

pub(crate) mod enemies;
pub(crate) mod properties;
pub(crate) mod solving;
#[cfg(all(feature = "story", feature = "adventure"))]
pub(crate) mod text_games;
#[cfg(feature = "convert")]
pub(crate) mod tiled;
#[cfg(all(feature = "convert", feature = "adventure"))]
pub(crate) mod twee;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use so_long_core::{LockedExit, Map};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(42),
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        ..ProptestConfig::default()
    }
}

pub(crate) fn locked_exit() -> impl Strategy<Value = LockedExit> {
    proptest::sample::select(LockedExit::ALL)
}

/// A closed rectangle with each piece in it, whose paths may be blocked.
pub(crate) fn closed_map(
    width: usize,
    height: usize,
    tiles: &'static [u8],
) -> impl Strategy<Value = String> {
    let inside = (3..=width, 1..=height).prop_flat_map(move |(width, height)| {
        let others = proptest::collection::vec(proptest::sample::select(tiles), width * height - 3);
        (Just(width), others.prop_map(|others| [&others[..], b"PEC"].concat()).prop_shuffle())
    });
    inside.prop_map(|(width, tiles)| properties::close(&tiles, width))
}

pub(crate) fn valid_map(
    width: usize,
    height: usize,
    tiles: &'static [u8],
) -> impl Strategy<Value = Map> {
    (closed_map(width, height, tiles), locked_exit())
        .prop_filter_map("the map cannot be won", |(text, rule)| {
            Map::read(&text.as_str().into(), &properties::options(rule)).ok()
        })
}

/// A map after a few of the accidents that happen to real files.
pub(crate) fn damaged_map() -> impl Strategy<Value = Vec<u8>> {
    const ACCIDENTS: &[&[u8]] = &[
        b"",
        b"\n",
        b"\r\n",
        b"\r",
        b" ",
        b"\t",
        b",",
        b"0",
        b"1",
        b"P",
        b"E",
        b"C",
        b"p",
        b"O",
        b"X",
        b"\xEF\xBB\xBF",
        b"\xFF",
        b"\xC3\xA9",
        b"# note\n",
        b" # note",
        b"\n\n111\n101\n111\n",
    ];
    let accident = (any::<prop::sample::Index>(), 0..2usize, proptest::sample::select(ACCIDENTS));
    (closed_map(6, 4, b"0001C"), proptest::collection::vec(accident, 0..5)).prop_map(
        |(map, accidents)| {
            let mut bytes = map.into_bytes();
            for (at, replaced, inserted) in accidents {
                let at = at.index(bytes.len() + 1);
                bytes.splice(at..(at + replaced).min(bytes.len()), inserted.iter().copied());
            }
            bytes
        },
    )
}
