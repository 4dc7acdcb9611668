//! Checks that no module imports one from its own layer or a later one.
//!
//! The editor and the CLI include this file too.

#![allow(clippy::unwrap_used, reason = "test helpers")]

use std::fs;
use std::path::Path;

/// Checks the modules in the folder `source`, whose path in its crate is `prefix`.
///
/// `layers` names every module, from the lowest layer to the highest. A submodule such as
/// `story::reading` may have a layer of its own. Imports from outside `prefix` are not looked at.
pub(crate) fn assert_layers(source: &Path, prefix: &str, layers: &[&[&str]]) {
    let module_of = |path: &str| {
        let names = layers
            .iter()
            .enumerate()
            .flat_map(|(layer, names)| names.iter().map(move |name| (layer, *name)));
        let containing =
            names.filter(|(_, name)| format!("{path}::").starts_with(&format!("{name}::")));
        containing
            .max_by_key(|(_, name)| name.len())
            .unwrap_or_else(|| panic!("`{path}` is in no layer"))
    };
    for file in rust_files(source) {
        let names: Vec<&str> = file.split('/').collect();
        if matches!(names[..], ["lib" | "main" | "mod"]) {
            continue;
        }
        let (layer, module) = module_of(&names.join("::"));
        let code = code_of(&source.join(&file).with_extension("rs"));
        // A path that climbs out of its top module would get past this check.
        let depth = names.len() - usize::from(names.last() == Some(&"mod"));
        assert!(
            !code.contains(&"super::".repeat(depth + usize::from(code.contains("mod tests {")))),
            "`{file}` imports another layer through `super`"
        );
        for path in imports_in(&code, prefix) {
            let (imported_layer, imported) = module_of(&path);
            assert!(imported == module || imported_layer < layer, "`{file}` imports `{imported}`");
        }
    }
}

/// Returns the code of a file or of a whole folder, without its comments.
pub(crate) fn code_of(path: &Path) -> String {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.map(|entry| code_of(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// Returns the path of each Rust file below `folder`, without the extension.
fn rust_files(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if path.is_dir() {
            files.extend(rust_files(&path).iter().map(|file| format!("{name}/{file}")));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(name.to_owned());
        }
    }
    files
}

/// Returns each path in `code` that starts with `prefix`, without it.
fn imports_in(code: &str, prefix: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for rest in code.split(&format!("{prefix}::")).skip(1) {
        if let Some(group) = rest.strip_prefix('{') {
            let group = &group[..group.find('}').unwrap()];
            paths
                .extend(group.split([',', ' ']).filter(|name| !name.is_empty()).map(str::to_owned));
        } else {
            let is_in_path =
                |letter: &char| letter.is_alphanumeric() || matches!(letter, '_' | ':');
            paths.push(rest.chars().take_while(is_in_path).collect());
        }
    }
    paths
}
