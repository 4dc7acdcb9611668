//! What can be reached, by which way, and which walls stand in it.

mod area_graph;
mod bits;
mod distances;
mod flood;
mod frame;
mod marks;
mod reachability;
mod repair;
mod search;
mod sweep;
mod terrain;

pub use distances::Distances;
pub(crate) use distances::shortest_path;
pub(crate) use flood::{Areas, Flood};
pub use reachability::{Obstacle, Reachability};
pub(crate) use repair::{MAX_REPAIR_TILES, Openings, connect, least_walled_in};
pub(crate) use search::{Search, steps_from};
pub(crate) use terrain::{Terrain, TerrainBuilder};
