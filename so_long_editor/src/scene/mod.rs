//! Draws tiles, for the game and the editor alike.

pub(crate) mod atlas;
mod thumbnail;
mod viewport;

pub(crate) use atlas::Atlas;
pub(crate) use thumbnail::thumbnail_mesh;
pub(crate) use viewport::{Viewport, place_of, rect_of};

use egui::Color32;

/// The colour around the map.
pub(crate) const NIGHT: Color32 = Color32::from_rgb(0x0D, 0x0F, 0x1C);
