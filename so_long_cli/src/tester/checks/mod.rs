//! Each kind of check, and which of them a run has.

pub(super) mod allocations;
pub(super) mod hand_in;
pub(super) mod leaks;
pub(super) mod maps;
pub(super) mod play;
pub(super) mod selection;
