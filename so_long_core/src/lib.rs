#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "adventure")]
pub mod adventure;
pub mod ber;
#[cfg(feature = "convert")]
pub mod convert;
mod enemies;
mod fault;
pub mod game;
pub mod generate;
mod grid;
#[cfg_attr(
    not(feature = "project"),
    allow(dead_code, unreachable_pub, reason = "each text game reads a part")
)]
mod json;
pub mod lint;
mod map;
mod named;
#[cfg(feature = "project")]
pub mod project;
mod random;
mod reach;
#[cfg(feature = "render")]
pub mod render;
pub mod route;
mod stop;
#[cfg(feature = "story")]
pub mod story;
pub mod text;

// A config may name any rule, so the rules of both text games, and what they read, are in every build.
#[cfg(not(feature = "adventure"))]
#[allow(dead_code, unreachable_pub, reason = "only the rules are left to read it")]
mod adventure {
    pub(crate) mod reading;
}
#[cfg(not(feature = "story"))]
#[allow(dead_code, reason = "only the rules are left to read it")]
mod story {
    pub(crate) mod logic;
    pub(crate) mod reading;
}

pub use grid::{
    Assumption, Definition, Dialect, Direction, Edge, Grid, LockedExit, MapOptions, Movement,
    Position, Tile, UnknownLetter,
};
#[cfg(any(feature = "story", feature = "adventure"))]
pub use lint::results::invalid_content::InvalidContent;
pub use map::{InvalidMap, Map};
pub use named::InvalidSetting;
pub use reach::{Distances, Obstacle, Reachability};
pub use stop::Stop;
#[doc(no_inline)]
pub use text::Document;

#[cfg(doctest)]
#[doc = include_str!("../tests/released/0_1/README.md")]
struct ReleasedReadme;
