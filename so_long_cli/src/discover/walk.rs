//! Walks folders. Links to folders are not followed, so a loop of them cannot hold up a walk.

use std::fs;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use super::ignored::Ignored;
use crate::output::Unchecked;

/// The wanted files below `top` that git would not ignore, outside hidden folders.
pub(crate) fn unignored_files(
    top: &Path,
    is_wanted: fn(&Path) -> bool,
) -> (Vec<PathBuf>, Vec<Unchecked>) {
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    let real = dunce::canonicalize(top).unwrap_or_else(|_| top.to_owned());
    let mut folders = vec![(top.to_owned(), Ignored::above(&real), real)];
    while let Some((folder, above, real)) = folders.pop() {
        let ignored = above.entering(&real);
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let complain =
            |error| failures.push(Unchecked::new(&folder, format_args!("cannot read: {error}")));
        for entry in entries.map_err(complain).unwrap_or_default() {
            let (path, name, kind) = (entry.path(), entry.file_name(), entry.file_type().ok());
            if kind.is_some_and(|kind| kind.is_dir()) {
                if !name.as_encoded_bytes().starts_with(b".")
                    && !ignored.has(&real.join(&name), true)
                {
                    folders.push((path, ignored.clone(), real.join(name)));
                }
            } else if is_wanted(&path)
                && !ignored.has(&real.join(name), false)
                && (kind.is_some_and(|kind| kind.is_file()) || !path.is_dir())
            {
                files.push(path);
            }
        }
    }
    (files, failures)
}

/// The paths that a pattern matches. The `glob` crate follows links for `**`, so it only gets
/// the part before the first.
pub(super) fn matching(pattern: &str) -> Vec<PathBuf> {
    let expand =
        |pattern: &str| glob::glob(pattern).into_iter().flatten().flatten().collect::<Vec<_>>();
    let Some((before, below)) = pattern.find("**").map(|at| pattern.split_at(at)) else {
        return expand(pattern);
    };
    let Ok(below) = Pattern::new(below) else { return Vec::new() };
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let mut found = Vec::new();
    for top in if before.is_empty() { vec![PathBuf::from(".")] } else { expand(before) } {
        let entries = ignore::WalkBuilder::new(&top).standard_filters(false).build().flatten();
        let paths = entries.map(ignore::DirEntry::into_path);
        let matches = |path: &PathBuf| {
            path.strip_prefix(&top).is_ok_and(|rest| below.matches_path_with(rest, options))
        };
        found.extend(
            paths
                .filter(matches)
                .map(|path| path.strip_prefix(".").map(Path::to_owned).unwrap_or(path)),
        );
    }
    found
}
