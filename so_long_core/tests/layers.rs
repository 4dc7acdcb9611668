//! No module imports one from a later layer. ARCHITECTURE.md has the same list.

#![allow(clippy::unwrap_used, reason = "test helpers")]

use std::fs;
use std::path::Path;

const LAYERS: &[&[&str]] = &[
    &["text", "random"],
    &["named", "fault"],
    &["grid"],
    &["ber", "path", "json"],
    &["lint"],
    &["map"],
    &["game", "generate", "story", "adventure"],
    &["route"],
    &["render"],
    &["convert", "project"],
    &["command_line"],
];

fn layer_of(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("`{module}` is no module with a layer"))
}

fn code_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_of(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path)
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect(),
    }
}

#[test]
fn modules_import_only_from_earlier_layers() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        for import in code_of(&path).split("crate::").skip(1).filter(|_| module != "lib") {
            let end =
                if import.starts_with('{') { import.find('}') } else { import.find([':', ';']) };
            for imported in
                import[..end.unwrap()].split(['{', ',', ' ']).filter(|name| !name.is_empty())
            {
                assert!(
                    imported == module || layer_of(imported) < layer_of(module),
                    "`{module}` imports `{imported}`"
                );
            }
        }
    }
}
