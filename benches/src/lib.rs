//! Workloads for the benchmarks: `cargo bench -p so_long_benches`.

pub mod server;
pub mod shapes;
pub mod usual_project;

use std::path::{Path, PathBuf};
use std::process::Command;

use so_long_core::Map;
use so_long_core::generate::{Generator, Style};

/// Builds `so_long` without its windows, and returns its path. `scratch` is `CARGO_TARGET_TMPDIR`.
pub fn program(scratch: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--package", "so_long_cli", "--no-default-features"]);
    assert!(
        cargo.current_dir(env!("CARGO_MANIFEST_DIR")).status().is_ok_and(|status| status.success())
    );
    Path::new(scratch).join("../release/so_long")
}

/// A square generated map with 50 collectibles.
pub fn map(style: Style, side: usize) -> Map {
    Generator::new(style)
        .with_size(side, side)
        .with_collectibles(50)
        .generate(1)
        .expect("the size is allowed")
}

/// A square hall, with the player and the exit in opposite corners.
pub fn hall(side: usize) -> String {
    let (wall, floor) = ("1".repeat(side), "0".repeat(side - 4));
    format!(
        "{wall}\n1PC{floor}1\n{}10{floor}E1\n{wall}\n",
        format!("100{floor}1\n").repeat(side - 4)
    )
}

/// A chain of scenes, each of which also leads back, with an ending last.
pub fn story(scenes: usize) -> String {
    let scene = |tag: usize| {
        let is_last = tag + 1 == scenes;
        let actions = format!(
            r#"{{"prompt": "Walk on", "result": {}}}, {{"prompt": "Turn back", "result": {}}}"#,
            tag + 1,
            tag / 2
        );
        format!(
            r#"{{"tag": {tag}, "title": "Scene {tag}", "description": ["The road goes on,", "and so do you."], "gameOver": {is_last}, "actions": [{}]}}"#,
            if is_last { "" } else { &actions }
        )
    };
    format!("[{}]", (0..scenes).map(scene).collect::<Vec<_>>().join(",\n"))
}
