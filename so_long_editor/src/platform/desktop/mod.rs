//! Real files, threads and a native window.

pub(crate) mod files;
mod jobs;
mod program;
pub(crate) mod storage;
mod watch;
mod window;

pub(crate) use jobs::{Worker, start_work};
pub(crate) use program::run_program;
pub(crate) use watch::Watch;
pub(crate) use window::{announce, open_window, request_paste, set_title, take_arrivals};

use super::{Abilities, Sample};

pub(crate) const ABILITIES: Abilities = Abilities {
    has_disk: true,
    tab_modifier: egui::Modifiers::COMMAND,
    sudden_end: "crash",
    wheel_scrolls_by_points: false,
};

/// The editor takes as many tiles as a square of this side has.
pub(crate) const LARGEST_SQUARE: usize = 8192;

/// A desktop has no samples.
pub(crate) const SAMPLES: &[Sample] = &[];

/// Returns where shared links lead. A desktop knows of no published page.
pub(crate) fn page_address() -> Option<String> {
    None
}

/// Returns false, since a desktop only learns of a touch screen when it is touched.
pub(crate) fn has_touch_screen() -> bool {
    false
}

pub(crate) fn copy_link(context: &egui::Context, link: &str) {
    context.copy_text(link.to_owned());
}

/// Returns whether the last link was copied. A desktop's clipboard always takes it.
pub(crate) fn was_link_copied() -> Option<bool> {
    Some(true)
}
