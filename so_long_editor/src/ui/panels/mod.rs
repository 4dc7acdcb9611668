//! The panels around the canvas. Each reads a snapshot, returns commands, and changes nothing.

pub(super) mod inspector;
pub(super) mod map_list;
pub(super) mod menus;
pub(super) mod start;
pub(super) mod status;
pub(super) mod tabs;
pub(super) mod timeline;
pub(super) mod toolbox;
