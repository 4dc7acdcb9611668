#![doc = include_str!("../README.md")]

#[cfg(feature = "adventure")]
pub mod adventure;
mod ber;
#[cfg(feature = "convert")]
pub mod convert;
mod fault;
pub mod game;
pub mod generate;
mod grid;
#[cfg_attr(
    not(feature = "project"),
    allow(dead_code, unreachable_pub, reason = "see its own docs")
)]
mod json;
pub mod lint;
mod map;
mod named;
mod path;
#[cfg(feature = "project")]
pub mod project;
mod random;
#[cfg(feature = "render")]
pub mod render;
pub mod route;
mod stop;
#[cfg(feature = "story")]
pub mod story;
pub mod text;

pub use ber::Cell;
pub use grid::{
    Assumption, Definition, Dialect, Direction, Grid, LockedExit, MapOptions, Movement, Position,
    Tile, UnknownLetter,
};
#[cfg(any(feature = "story", feature = "adventure"))]
pub use lint::results::invalid_content::InvalidContent;
pub use map::{InvalidMap, Map};
pub use named::InvalidSetting;
pub use path::{Distances, Obstacle, Reachability};
pub use stop::Stop;
#[doc(no_inline)]
pub use text::Document;
