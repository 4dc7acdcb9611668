//! Lower bounds for the order of the stops, from the quick and weak to the slow and exact.

pub(super) mod branch;
pub(super) mod cuts;
pub(super) mod simplex;
pub(super) mod tree_bound;
