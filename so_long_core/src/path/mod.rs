//! What can be reached, by which way, and which walls stand in it.

mod area_graph;
mod bits;
mod blockade;
mod contacts;
mod distances;
mod flood;
mod frame;
mod marks;
mod mover;
mod patrol;
mod reachability;
mod repair;
mod sweep;
mod terrain;

pub(crate) use blockade::{Blockade, Pace, blockade};
pub use distances::Distances;
pub(crate) use distances::shortest_path;
pub(crate) use flood::{Areas, Flood};
pub(crate) use mover::{Mover, Stride};
pub(crate) use patrol::Patrol;
pub use reachability::{Obstacle, Reachability};
pub(crate) use repair::{MAX_REPAIR_TILES, Openings, connect, least_walled_in};
pub(crate) use terrain::{Terrain, TerrainBuilder};
