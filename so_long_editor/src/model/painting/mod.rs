//! The tools that change a map, and the shapes and selections that they work with.

pub(super) mod clip;
pub(super) mod reshape;
pub(super) mod selection;
pub(super) mod shapes;
pub(super) mod tools;
