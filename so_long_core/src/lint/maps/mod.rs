//! Reads a map for the rules, and holds what several of them share.
//!
//! ARCHITECTURE.md defines its four types: `MapFile`, `ParsedMap`, `TidyMap` and `LiveMap`.

pub(super) mod hints;
mod line_buffer;
pub(super) mod line_ends;
pub(super) mod live;
pub(super) mod map_file;
pub(super) mod parsed_map;
pub(super) mod paths;
pub(super) mod pieces;
pub(super) mod steps;
pub(super) mod streaming;
pub(super) mod tidy_map;
