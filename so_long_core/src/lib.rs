#![doc = include_str!("../README.md")]

mod ber;
mod diagnostic;
pub mod lint;
mod map;
mod named;
mod path;
#[cfg(feature = "project")]
pub mod project;
mod random;
pub mod text;

pub use map::{Dialect, Direction, InvalidMap, LockedExit, Map, MapOptions, Position, Tile};
pub use named::InvalidSetting;
pub use path::Distances;
#[doc(no_inline)]
pub use text::Document;
