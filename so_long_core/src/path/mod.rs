//! What can be reached, by which way, and which walls stand in it.

mod bits;
mod blockade;
mod distances;
mod flood;
mod patrol;
mod regions;
mod repair;

pub(crate) use bits::equal_bits;
pub(crate) use blockade::{Blockade, Pace, blockade};
pub use distances::Distances;
pub(crate) use distances::shortest_path;
pub(crate) use flood::flood;
pub(crate) use patrol::{Patrol, Stride, beat_of};
pub(crate) use regions::Regions;
pub(crate) use repair::{MAX_REPAIR_TILES, Openings, connect, reach_without_walls};
