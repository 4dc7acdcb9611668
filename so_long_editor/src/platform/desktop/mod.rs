//! Real files, threads and a native window.

pub(crate) mod files;
mod jobs;
pub(crate) mod storage;
mod window;

pub(crate) use jobs::{Worker, start_work};
pub(crate) use window::{announce, open_window, set_title};

use super::Arrival;
use crate::model::Parcel;

pub(crate) const IS_BROWSER: bool = false;
/// The editor takes as many tiles as a square of this side has.
pub(crate) const LARGEST_SQUARE: usize = 8192;

/// Where shared links lead. A desktop knows of no published page.
pub(crate) fn page_address() -> Option<String> {
    None
}

pub(crate) fn samples() -> Vec<Parcel> {
    Vec::new()
}

pub(crate) fn take_arrivals() -> Vec<Arrival> {
    Vec::new()
}
