//! A page: `localStorage`, Web Workers and a canvas.

pub(crate) mod archive;
pub(crate) mod files;
mod host;
mod jobs;
mod page;
pub(crate) mod storage;

pub(crate) use host::{
    adopt_work, announce, forget_link, has_adopted_work, has_touch_screen, pick_files,
    project_of_tab, set_project_of_tab, was_link_copied,
};
pub(crate) use jobs::{Watch, Worker, start_work};
pub(crate) use page::{open_window, request_paste, set_title, take_arrivals};

use super::{Abilities, Sample};

pub(crate) const ABILITIES: Abilities = Abilities {
    has_disk: false,
    // A browser keeps Ctrl with these keys for its own windows and tabs.
    tab_modifier: egui::Modifiers::ALT,
    sudden_end: "reload",
    wheel_scrolls_by_points: true,
};

/// The editor takes as many tiles as a square of this side has. A page has 32 bits of memory, and
/// checks the map on its only thread.
pub(crate) const LARGEST_SQUARE: usize = 4096;

const BONUS: &str = "dialect = \"bonus\"\nhazards = \"T\"\n";

macro_rules! sample {
    ($folder:literal, $name:literal, $rules:expr) => {
        Sample {
            name: $name,
            rules: $rules,
            map: include_bytes!(concat!("../../../../maps/", $folder, $name)),
        }
    };
}

const MOVEMENTS: &str = include_str!("../../../../maps/movements/so_long.toml");

/// The page opens on the first of these.
pub(crate) const SAMPLES: &[Sample] = &[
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
    sample!("movements/", "roam.ber", MOVEMENTS),
    sample!("movements/", "patrol.ber", MOVEMENTS),
    sample!("movements/", "random.ber", MOVEMENTS),
    sample!("movements/", "chase.ber", MOVEMENTS),
    sample!("movements/", "hunt.ber", MOVEMENTS),
];

/// Starts nothing, since a page cannot run a program.
pub(crate) fn run_program(
    _: &egui::Context,
    _program: std::path::PathBuf,
    _name: std::path::PathBuf,
    _map: Vec<u8>,
) -> Option<super::Job<Result<super::ProgramRun, crate::error::Failure>>> {
    None
}

/// Asks the browser to copy a link. [`was_link_copied`] tells later whether it has.
pub(crate) fn copy_link(_: &egui::Context, link: &str) {
    host::copy_link(link);
}

/// Returns where shared links lead.
pub(crate) fn page_address() -> Option<String> {
    Some(host::page_address())
}
