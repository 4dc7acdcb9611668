//! The one walker of a project's folders.

mod ignore_files;

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ignore_files::{IgnoreFiles, Ignored};

use super::{EntryKind, Error, Storage};

/// The files that a search of a folder has found. It reads no `so_long.toml`.
#[derive(Default)]
pub(super) struct Search {
    /// In no fixed order. Each starts with the searched folder, unless that is `.`.
    pub(super) paths: Vec<PathBuf>,
    pub(super) unreadable: Vec<(PathBuf, Error)>,
    pub(super) ignored: Vec<PathBuf>,
    pub(super) is_cut_short: bool,
}

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    OwnFiles,
    /// At most this many folders are read, the nearest first.
    Folders(usize),
}

/// A folder that is still to be read.
struct Visit {
    path: PathBuf,
    real_path: PathBuf,
    /// The ignore files of the folders above it.
    above: IgnoreFiles,
    /// The folder is hidden or ignored, and is only read for the files that git tracks.
    is_passed_over: bool,
}

impl Search {
    pub(super) fn run(
        storage: &Storage,
        top: &Path,
        depth: Depth,
        is_wanted: &dyn Fn(&Path) -> bool,
    ) -> Self {
        let mut search = Self::default();
        let real_path = storage.real_path(top).unwrap_or_else(|| top.to_owned());
        let above = IgnoreFiles::above(storage, &real_path);
        let mut waiting = VecDeque::from([Visit {
            path: top.to_owned(),
            real_path,
            above,
            is_passed_over: false,
        }]);
        let mut folders_read = 0;
        while let Some(visit) = waiting.pop_front() {
            if depth == Depth::Folders(folders_read) {
                search.is_cut_short = true;
                break;
            }
            folders_read += 1;
            match search.read(storage, &visit, depth, is_wanted) {
                Ok(subfolders) => waiting.extend(subfolders),
                Err(error) => search.unreadable.push((visit.path, error)),
            }
        }
        search
    }

    /// Takes the wanted files of one folder, and returns the subfolders to read.
    fn read(
        &mut self,
        storage: &Storage,
        visit: &Visit,
        depth: Depth,
        is_wanted: &dyn Fn(&Path) -> bool,
    ) -> Result<Vec<Visit>, Error> {
        let entries = storage.entries(&visit.path)?;
        let ignore_files = visit.above.clone().entering(storage, &visit.real_path);
        let is_passed_over =
            visit.is_passed_over && !ignore_files.is_root_of_repository(&visit.real_path);
        let folder = visit.path.strip_prefix(".").unwrap_or(&visit.path);
        let mut subfolders = Vec::new();
        for (name, kind) in entries {
            let path = folder.join(&name);
            let is_folder = kind == EntryKind::Folder;
            let is_taken = if is_folder {
                depth != Depth::OwnFiles && name != ".git"
            } else {
                // A link may lead to a folder, and only a second look at the disk tells.
                !is_side_file(&name)
                    && is_wanted(&path)
                    && (kind == EntryKind::File || !storage.is_folder(&path))
            };
            if !is_taken {
                continue;
            }
            let real_path = visit.real_path.join(&name);
            let ignored = ignore_files.verdict(&real_path, is_folder);
            let is_hidden = is_folder && name.as_encoded_bytes().starts_with(b".");
            let must_be_tracked = is_passed_over || is_hidden || ignored == Ignored::ByGit;
            if ignored == Ignored::ByTools
                || (must_be_tracked && !ignore_files.tracks(storage, &real_path))
            {
                if !is_hidden {
                    self.ignored.push(path);
                }
            } else if is_folder {
                subfolders.push(Visit {
                    path,
                    real_path,
                    above: ignore_files.clone(),
                    is_passed_over: must_be_tracked,
                });
            } else {
                self.paths.push(path);
            }
        }
        Ok(subfolders)
    }
}

/// Returns whether a program has made a file of this name beside the real one: Emacs's lock link
/// `.#a.ber`, or macOS's attributes `._a.ber`. No search takes it.
pub fn is_side_file(name: impl AsRef<OsStr>) -> bool {
    matches!(name.as_ref().as_encoded_bytes(), [b'.', b'#' | b'_', ..])
}

/// Orders paths as people count: `2` comes before `10`, and a folder's own files before those of its
/// subfolders.
pub fn natural_order(a: &Path, b: &Path) -> Ordering {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    a.parent()
        .cmp(&b.parent())
        .then_with(|| alphanumeric_sort::compare_str(stem(a), stem(b)))
        .then_with(|| a.cmp(b))
}
