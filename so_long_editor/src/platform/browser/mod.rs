//! A page: files in memory, `localStorage`, Web Workers and a canvas.

pub(crate) mod files;
mod host;
mod jobs;
mod page;
pub(crate) mod storage;

pub(crate) use host::announce;
pub(crate) use jobs::{Worker, start_work};
pub(crate) use page::{open_window, set_title, take_arrivals};

use crate::model::Parcel;

pub(crate) const IS_BROWSER: bool = true;
/// The editor takes as many tiles as a square of this side has. A page has 32 bits of memory, and
/// checks the map on its only thread.
pub(crate) const LARGEST_SQUARE: usize = 4096;

/// Where shared links lead.
pub(crate) fn page_address() -> Option<String> {
    Some(host::page_address())
}

/// The page opens on the first.
pub(crate) fn samples() -> Vec<Parcel> {
    const BONUS: &str = "dialect = \"bonus\"\nhazards = \"T\"\n";
    macro_rules! sample {
        ($folder:literal, $name:literal, $rules:expr) => {
            Parcel::new(
                $name,
                $rules,
                include_bytes!(concat!("../../../../maps/", $folder, $name)).into(),
            )
        };
    }
    vec![
        sample!("", "old_keep.ber", ""),
        sample!("", "first_step.ber", ""),
        sample!("", "two_rooms.ber", ""),
        sample!("", "orchard.ber", ""),
        sample!("", "spiral.ber", ""),
        sample!("", "catacombs.ber", ""),
        sample!("bonus/", "night_watch.ber", BONUS),
        sample!("bonus/", "thorn_garden.ber", BONUS),
        sample!("bonus/", "crossroads.ber", BONUS),
        sample!("bonus/", "wraith_hall.ber", BONUS),
    ]
}
