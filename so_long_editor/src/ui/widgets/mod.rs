//! The colours, icons and small controls that the panels share.

pub(super) mod click_guard;
pub(super) mod icons;
pub(super) mod look;
