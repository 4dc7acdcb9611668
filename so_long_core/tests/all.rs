//! The library's tests. They are one program, since each further one would be linked anew.

#![allow(clippy::unwrap_used, reason = "test helpers")]

#[cfg(all(feature = "story", feature = "adventure"))]
mod adventure;
mod difficulty;
mod enemies;
mod game;
mod generate;
mod harmless_fixes;
mod layers;
mod letters;
mod lint;
mod live;
#[cfg(all(feature = "project", feature = "render"))]
mod own_art;
mod parser;
mod pilot;
#[cfg(feature = "project")]
mod project;
mod reachability;
mod released;
#[cfg(all(feature = "project", feature = "render"))]
mod render;
mod route;
#[cfg(feature = "project")]
mod rules;
#[cfg(all(feature = "story", feature = "adventure"))]
mod story;
#[cfg(all(feature = "story", feature = "adventure"))]
mod story_logic;
mod support;
#[cfg(feature = "convert")]
mod tiled;
#[cfg(all(feature = "convert", feature = "adventure"))]
mod twee;
#[cfg(feature = "convert")]
mod twine_logic;
