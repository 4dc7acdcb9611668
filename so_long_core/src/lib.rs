#![doc = include_str!("../README.md")]

#[cfg(feature = "adventure")]
pub mod adventure;
mod ber;
mod diagnostic;
pub mod game;
pub mod generate;
#[cfg(any(feature = "story", feature = "adventure"))]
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
#[cfg(feature = "story")]
pub mod story;
pub mod text;

#[cfg(any(feature = "story", feature = "adventure"))]
pub use json::InvalidContent;
pub use map::{Dialect, Direction, InvalidMap, LockedExit, Map, MapOptions, Position, Tile};
pub use named::InvalidSetting;
pub use path::Distances;
#[doc(no_inline)]
pub use text::Document;
