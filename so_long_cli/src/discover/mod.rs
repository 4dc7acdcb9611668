//! Turns the arguments of `lint` into the sorted list of what to check.

mod pattern;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use so_long_core::project::{self, EntryKind, Kind, Listing, Member, Project, is_side_file};

use crate::output::{Unchecked, shown};

/// Files past this size, and pipes and devices, are checked one at a time.
const HUGE_BYTES: u64 = 32 << 20;

pub(crate) struct Target {
    /// For standard input, it has the name that `--stdin-filename` gives.
    pub(crate) member: Member,
    pub(crate) origin: Origin,
}

/// How a target came to be checked.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Input,
    Named,
    /// A search of this folder has found it.
    Search(std::sync::Arc<Path>),
}

impl Target {
    pub(crate) fn path(&self) -> &Path {
        self.member.path()
    }

    pub(crate) fn is_huge(&self) -> bool {
        self.origin != Origin::Input
            && self
                .member
                .metadata()
                .is_some_and(|file| file.kind != EntryKind::File || file.size > HUGE_BYTES)
    }

    fn sort_key(&self) -> &[u8] {
        let bytes = self.path().as_os_str().as_encoded_bytes();
        let bytes = bytes.strip_suffix(b"/").unwrap_or(bytes);
        bytes.strip_prefix(b"./").unwrap_or(bytes)
    }
}

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) targets: Vec<Target>,
    pub(crate) unchecked: Vec<Unchecked>,
    /// The folders in which nothing was found, not even an excluded file.
    pub(crate) empty_folders: Vec<Unchecked>,
    has_excluded: bool,
}

pub(crate) fn find(project: &Project, arguments: &[&Path], input_name: Option<&Path>) -> Found {
    let default = [Path::new(if input_name.is_some() { "-" } else { "." })];
    let arguments = if arguments.is_empty() { &default } else { arguments };
    let add = |mut found: Found, argument: &&Path| {
        found.add_argument(project, argument, input_name);
        found
    };
    let mut found = match arguments {
        // Starting the threads would take longer than checking one small map.
        [only] => add(Found::default(), only),
        _ => arguments.par_iter().fold(Found::default, add).reduce(Found::default, Found::joined),
    };
    if !found.targets.is_empty() || !found.unchecked.is_empty() || found.has_excluded {
        found.empty_folders.clear();
    }
    found
        .targets
        .sort_by(|a, b| a.sort_key().cmp(b.sort_key()).then_with(|| a.origin.cmp(&b.origin)));
    found.targets.dedup_by(|a, b| a.sort_key() == b.sort_key());
    found
}

impl Found {
    fn joined(mut self, other: Self) -> Self {
        self.targets.extend(other.targets);
        self.unchecked.extend(other.unchecked);
        self.empty_folders.extend(other.empty_folders);
        self.has_excluded |= other.has_excluded;
        self
    }

    fn add_argument(&mut self, project: &Project, argument: &Path, input_name: Option<&Path>) {
        if argument.as_os_str() == "-" {
            let name = input_name.unwrap_or(argument);
            match project.member(name) {
                Ok(member) => self.targets.push(Target { member, origin: Origin::Input }),
                Err(error) => self.add_failure(name.to_owned(), error),
            }
        } else if let Some(pattern) = argument.to_str()
            && pattern.contains(['*', '?', '['])
            && project.storage().metadata(argument).is_none()
        {
            let mut paths = pattern::matching(pattern);
            paths.retain(|path| !path.file_name().is_some_and(is_side_file));
            if paths.is_empty() {
                self.unchecked.push(Unchecked::new(argument, "no file matches this pattern"));
            }
            for path in paths {
                self.add_path(project, &path);
            }
        } else {
            self.add_path(project, argument);
        }
    }

    fn add_path(&mut self, project: &Project, path: &Path) {
        let Listing { members, failures, excluded, ignored, .. } = project.list(path);
        self.has_excluded |= !excluded.is_empty();
        if members.is_empty() && failures.is_empty() {
            self.empty_folders.push(nothing_found(path, ignored));
        }
        for (path, error) in failures {
            self.add_failure(path, error);
        }
        let is_named =
            matches!(members.as_slice(), [only] if only.path().as_os_str() == path.as_os_str());
        let origin = if is_named { Origin::Named } else { Origin::Search(path.into()) };
        self.targets
            .extend(members.into_iter().map(|member| Target { member, origin: origin.clone() }));
    }

    fn add_failure(&mut self, path: PathBuf, error: project::Error) {
        self.unchecked.push(Unchecked { path, failure: error.into() });
    }
}

fn nothing_found(folder: &Path, ignored: Vec<PathBuf>) -> Unchecked {
    let mut reason = "no map, story or adventure was found in this folder".to_owned();
    if let Some(first) = ignored.iter().min() {
        let more = match ignored.len() - 1 {
            0 => String::new(),
            others => format!(" and {others} more"),
        };
        reason += &format!(
            "; the search passed over ignored files ({}{more}), which are checked if you name them",
            shown(first)
        );
    }
    Unchecked::new(folder, reason)
}

/// Returns whether a named path may be ours at all. Many programs have an `items.json` or a
/// `locations.json`.
pub(crate) fn is_related(project: &Project, path: &Path) -> bool {
    let is_common_name = ["items.json", "locations.json"].iter().any(|name| path.ends_with(name));
    !is_common_name || Kind::in_search(project.storage(), path).is_some()
}
