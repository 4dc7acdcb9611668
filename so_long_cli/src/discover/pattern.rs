//! Expands a pattern such as `*.ber`. Windows shells leave that to the program.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

/// Returns the paths that a pattern matches. As in a shell, ignore files do not count.
pub(super) fn matching(pattern: &str) -> Vec<PathBuf> {
    let Some((before, below)) = pattern.find("**").map(|at| pattern.split_at(at)) else {
        return expand(pattern);
    };
    let Ok(below) = Pattern::new(below) else { return Vec::new() };
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let mut found = Vec::new();
    // The `glob` crate follows links for `**`, so it only gets the part before the first `**`.
    for top in if before.is_empty() { vec![PathBuf::from(".")] } else { expand(before) } {
        for entry in ignore::WalkBuilder::new(&top).standard_filters(false).build().flatten() {
            let path = entry.path();
            if path.strip_prefix(&top).is_ok_and(|rest| below.matches_path_with(rest, options)) {
                found.push(without_dot(path).to_owned());
            }
        }
    }
    found
}

fn expand(pattern: &str) -> Vec<PathBuf> {
    glob::glob(pattern).into_iter().flatten().flatten().collect()
}

/// Turns `./maps` into `maps`. The path `.` stays as it is.
fn without_dot(path: &Path) -> &Path {
    match path.strip_prefix(".") {
        Ok(rest) if !rest.as_os_str().is_empty() => rest,
        _ => path,
    }
}
