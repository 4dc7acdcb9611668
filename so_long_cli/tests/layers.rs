//! No module imports one from a later layer. ARCHITECTURE.md has the same list.

#[path = "../../so_long_core/tests/support/layers.rs"]
mod layer_check;

use std::path::Path;

const LAYERS: &[&[&str]] = &[
    &["output", "windows"],
    &["args", "discover", "files", "progress"],
    &["report", "solving", "played"],
    &["content", "server", "tester"],
    &["commands"],
    &["cli"],
    &["classic", "manual"],
];

#[test]
fn modules_import_only_from_earlier_layers() {
    layer_check::assert_layers(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate", LAYERS);
}

#[test]
fn the_testers_modules_import_only_from_those_before_them() {
    let layers: &[&[&str]] = &[
        &["process"],
        &["cases"],
        &["judge"],
        &["watch"],
        &["learn"],
        &["checks", "playing"],
        &["report"],
        &["subject"],
    ];
    layer_check::assert_layers(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tester"),
        "crate::tester",
        layers,
    );
}
