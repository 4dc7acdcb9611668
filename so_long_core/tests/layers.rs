//! No module imports one from a later layer. ARCHITECTURE.md has the same list.

#[path = "support/layers.rs"]
mod layer_check;
use std::path::Path;

const LAYERS: &[&[&str]] = &[
    &["text", "random", "stop"],
    &["named", "fault"],
    &["grid"],
    &["ber", "reach", "json", "story::logic"],
    &["enemies", "story::reading", "adventure::reading"],
    &["lint"],
    &["map"],
    &["game", "generate", "story", "adventure"],
    &["route"],
    &["render"],
    &["convert", "project"],
];

#[test]
fn modules_import_only_from_earlier_layers() {
    layer_check::assert_layers(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate", LAYERS);
}
