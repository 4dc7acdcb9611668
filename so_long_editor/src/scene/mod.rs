//! Draws tiles, for the game and the editor alike.

mod atlas;
mod lens;

pub(crate) use atlas::{Atlas, as_image};
pub(crate) use lens::Lens;

use egui::Color32;

/// Around the map.
pub(crate) const NIGHT: Color32 = Color32::from_rgb(0x0D, 0x0F, 0x1C);
