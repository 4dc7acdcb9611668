//! The maps and arguments that a program is tried on.

pub(super) mod case;
pub(super) mod faults;
pub(super) mod label;
pub(super) mod pocket;
pub(super) mod rows;
pub(super) mod spelling;
pub(super) mod standard;
