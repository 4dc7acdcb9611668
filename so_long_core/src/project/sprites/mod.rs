//! A student's own sprites: what a config can name, and which file shows which tile.

#[cfg(feature = "render")]
mod edges;
#[cfg(feature = "render")]
mod frames;
mod key;
#[cfg(feature = "render")]
mod load;
#[cfg(feature = "render")]
mod names;
#[cfg(feature = "render")]
mod pick;

pub(crate) use key::TRANSPARENT;
pub use key::TextureKey;
#[cfg(feature = "render")]
pub use pick::TextureChoice;
