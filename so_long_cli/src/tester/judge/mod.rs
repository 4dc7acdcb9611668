//! Running one case, and saying whether what the program did was right.

pub(super) mod examiner;
pub(super) mod probe;
pub(super) mod runner;
pub(super) mod verdict;
