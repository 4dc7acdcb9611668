//! No module imports one from a later layer. ARCHITECTURE.md has the same list.

#[path = "../../so_long_core/tests/support/layers.rs"]
mod layers;

use std::path::{Path, PathBuf};

use layers::{assert_layers, code_of};

const LAYERS: &[&[&str]] = &[
    &["error"],
    &["platform"],
    &["model"],
    &["work", "scene"],
    &["play", "adventure"],
    &["ui"],
    &["app"],
    &["unstable"],
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

#[test]
fn modules_import_only_from_earlier_layers() {
    assert_layers(&source(), "crate", LAYERS);
}

#[test]
fn the_model_knows_no_window_and_the_panels_change_no_document_or_file() {
    assert!(!code_of(&source().join("model")).contains("egui"));
    let panels = code_of(&source().join("ui"));
    for forbidden in ["&mut OpenMap", "&mut Documents", "&mut Project", "std::fs", "files::write"] {
        assert!(!panels.contains(forbidden), "a panel uses `{forbidden}`");
    }
}
