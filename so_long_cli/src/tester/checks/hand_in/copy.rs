//! Copies the hand-in, and tells the student's files in it from the graphics library's.

use std::fs;
use std::path::{Path, PathBuf};

use crate::output::Failure;

/// Sets of files that give a folder away as MiniLibX, MLX42 or a build of CMake's.
const LIBRARY_SIGNS: [&[&str]; 6] = [
    &["src/mlx_internal.h", "src/mlx_init.c"],
    &["mlx_int.h", "mlx_init.c"],
    &["mlx_init_loop.m"],
    &["mlx_init.swift"],
    &["include/MLX42/MLX42_Int.h", "src/mlx_init.c"],
    &["CMakeCache.txt"],
];
/// Students keep copies of these among their own headers.
const LIBRARY_HEADERS: [&str; 5] =
    ["mlx.h", "mlx_int.h", "MLX42.h", "MLX42_Int.h", "MLX42_Input.h"];
const MAKEFILES: [&str; 3] = ["Makefile", "makefile", "GNUmakefile"];

pub(crate) fn has_makefile(folder: &Path) -> bool {
    MAKEFILES.iter().any(|name| folder.join(name).is_file())
}

/// Copies the project. Links are followed, so that `make clean` cannot reach the original through one. Objects stay behind,
/// and so does CMake's cache, which names the original's folder.
pub(super) fn make(project: &Path, copy: &Path) -> Result<PathBuf, Failure> {
    fs::create_dir_all(copy)?;
    let copy = fs::canonicalize(copy)?;
    let scratch = copy.parent().map(Path::to_owned);
    let mut walk = ignore::WalkBuilder::new(project);
    walk.standard_filters(false).follow_links(true).filter_entry(move |entry| {
        let is_left =
            [".git", "CMakeCache.txt", "CMakeFiles"].iter().any(|name| entry.file_name() == *name);
        let is_scratch = entry.path().is_dir() && fs::canonicalize(entry.path()).ok() == scratch;
        !is_left && !is_scratch && entry.path().extension().is_none_or(|extension| extension != "o")
    });
    // A broken link, or a loop of them, holds nothing to copy.
    for entry in walk.build().flatten() {
        let from = entry.path();
        let relative = entry.path().strip_prefix(project)?;
        let to = copy.join(relative);
        if from.is_dir() {
            fs::create_dir_all(&to)?;
        } else if from.is_file() {
            fs::copy(from, &to).map_err(|error| Failure::at(from, error))?;
        }
    }
    Ok(copy)
}

pub(super) fn is_own(file: &Path, copy: &Path) -> bool {
    let is_library = |folder: &Path| {
        LIBRARY_SIGNS.iter().any(|signs| signs.iter().all(|sign| folder.join(sign).exists()))
    };
    file.starts_with(copy)
        && !file.ancestors().skip(1).take_while(|folder| *folder != copy).any(is_library)
        && !LIBRARY_HEADERS.iter().any(|name| file.ends_with(name))
}

pub(super) fn own_files(copy: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let walk = ignore::WalkBuilder::new(copy)
        .standard_filters(false)
        .hidden(true)
        .sort_by_file_path(Path::cmp)
        .build();
    let is_wanted = |path: &PathBuf| {
        path.extension()
            .is_some_and(|extension| extensions.iter().any(|wanted| extension == *wanted))
    };
    walk.flatten()
        .map(ignore::DirEntry::into_path)
        .filter(|path| is_wanted(path) && is_own(path, copy))
        .collect()
}
